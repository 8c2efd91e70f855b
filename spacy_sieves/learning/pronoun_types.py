"""Whether a pronoun stands for something concrete, for an event, or for nothing."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..mentions import AMBIGUOUS, CONCRETE, EVENTIVE, NULL, Mention
from ..resolution.context import Context
from .event_features import described_pronouns
from .tables import Examples, Table

TYPES = (CONCRETE, EVENTIVE, NULL)
COMMITTEES = {EVENTIVE: "event_type", NULL: "null_type"}  # each weighs its type against concrete

TypeRule = Callable[[Context, Mention], str | None]  # None abstains

_NO_CANDIDATES = Table.of(1, {})


def is_ambiguous(mention: Mention) -> bool:
    return bool(mention.marks & AMBIGUOUS)


@dataclass(frozen=True)
class PronounTypes:
    """Types the pronouns marked AMBIGUOUS.

    Without weights the first rule that answers decides. With them, rules and models vote. The
    models see the named mention `features`, or else all of them.
    """

    # In order, by the names that weights know them by.
    rules: Mapping[str, TypeRule] = field(default_factory=dict)
    features: Sequence[str] = ()
    precise: Sequence[TypeRule] = ()  # those that overrule the encoder

    def run(self, context: Context) -> None:
        pronouns = context.select(is_ambiguous)
        committees = {kind: context.setup.committee(name) for kind, name in COMMITTEES.items()}
        if not pronouns or not any(committees.values()):
            for pronoun in pronouns:
                answers = (rule(context, pronoun) for rule in self.rules.values())
                pronoun.type = next(filter(None, answers), CONCRETE)
            return
        examples = self.examples(context, pronouns)
        scores = np.zeros((len(TYPES), len(pronouns)))
        for kind, committee in committees.items():
            scores[TYPES.index(kind)] = committee.scores(examples) if committee else -np.inf
        for pronoun, best in zip(pronouns, scores.argmax(axis=0).tolist(), strict=True):
            pronoun.type = TYPES[best]

    def insist(self, context: Context) -> None:
        for rule in self.precise:
            for pronoun in context.select(is_ambiguous):
                pronoun.type = rule(context, pronoun) or pronoun.type

    def examples(self, context: Context, pronouns: Sequence[Mention]) -> Examples:
        answers = {
            name: np.array([(None, *TYPES).index(rule(context, p)) for p in pronouns])
            for name, rule in self.rules.items()
        }
        # The verdict of the rules alone, which is that of the first to answer.
        table = np.array([*answers.values(), np.ones(len(pronouns), int)])
        answers["rules"] = table[(table > 0).argmax(axis=0), np.arange(len(pronouns))]
        votes = {
            f"{rule}:{kind}": answer == code
            for rule, answer in answers.items()
            for code, kind in enumerate(TYPES, 1)
        }
        rows = np.arange(len(pronouns))
        described = described_pronouns(context, [p.index for p in pronouns], self.features)
        said = Table.of(len(rows), {f"rule_{name}": answer for name, answer in answers.items()})
        return Examples(described, _NO_CANDIDATES, said, rows, np.zeros_like(rows), votes)
