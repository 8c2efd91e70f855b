"""A sieve that ranks candidates with a trained model, "no antecedent" among them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .. import standard
from ..constraints import agreement, same_gender
from ..mentions import PRONOUN_KINDS, Mention, can_be_antecedent, is_phrase, is_pronoun
from ..resolution.context import Constraint, Context, Verdict
from ..resolution.sieves import AnySieve
from ..resolution.traversal import nearest_first
from . import pair_features
from .columns import Columns
from .linking import LINKING, NEGLIGIBLE, SEARCHES, Choice
from .mention_features import EntityColumns, mention_table
from .pairing import Reach, pairs
from .planning import planned
from .tables import PRIOR, Examples, Table, group_starts, shares

_BATCH = 256  # anaphors; their pairs then stay in the processor's cache

Batch = tuple[np.ndarray, np.ndarray, Examples]  # each pair's two mention numbers, and features


class Pairs(NamedTuple):
    """Mention numbers, by anaphor and with its latest candidate first."""

    anaphors: np.ndarray
    candidates: np.ndarray
    prior: np.ndarray | None = None  # log-odds that a ranker has only to correct


@dataclass(frozen=True)
class LearnedSieve:
    name: str
    applies: Callable[[Mention], bool]
    reach: Reach
    among: Callable[[Mention], bool] = can_be_antecedent
    requires: Sequence[Constraint] = ()  # besides agreement, whatever the model says
    first: Sequence[float] = ()  # higher thresholds, so that sure links forestall doubtful ones
    agreement: Constraint = agreement  # for pronouns; phrases need only share a gender

    def refusal(self, context: Context, anaphor: Mention, candidate: Mention) -> str | None:
        agrees = self.agreement if anaphor.kind in PRONOUN_KINDS else same_gender
        return context.refusal((agrees, *self.requires), anaphor, candidate)

    def pairs(self, context: Context, anaphors: Sequence[Mention], reach: Reach) -> Pairs:
        entities = context.cached_for_sieve(EntityColumns)
        eligible = np.fromiter(map(self.among, context.mentions), bool, len(context.mentions))
        numbers = np.array([mention.index for mention in anaphors])
        return Pairs(*pairs(entities, numbers, eligible, context.setup.agrees, reach))

    def batches(self, context: Context, reach: Reach) -> Iterator[Batch]:
        anaphors = context.select(self.applies)
        if not anaphors or len(context.mentions) < 2:
            return
        context.start_sieve()
        entities = context.cached_for_sieve(EntityColumns)
        a, b, prior = self.pairs(context, anaphors, reach)
        if not len(a):
            return
        mentions = context.cached(mention_table).beside(entities.table())
        columns = context.cached(Columns)
        for start, end in pairwise([*group_starts(a)[::_BATCH].tolist(), len(a)]):
            own, other = a[start:end], b[start:end]
            askers, rows = _renumber(own)
            candidates, candidate_rows = _renumber(other)
            features = {
                **pair_features.placement(columns, own, other, rows),
                **pair_features.agreement(entities.likely, own, other, rows),
                **pair_features.competition(entities, own, other, rows),
                **pair_features.similarity(columns, own, other),
                **(pair_features.wording(entities, own, other, rows) if reach.same_word else {}),
                **context.setup.pair_features(context, own, other),
            }
            tables = mentions.take(askers), mentions.take(candidates)
            votes = {} if prior is None else {PRIOR: prior[start:end]}
            if votes:
                features |= pair_features.prior(entities, other, rows, votes[PRIOR])
            examples = Examples(*tables, Table.of(len(own), features), rows, candidate_rows, votes)
            yield own, other, examples

    def run(self, context: Context) -> None:
        committee = context.setup.committee(self.name)
        if committee is None:
            return
        for a, b, examples in self.batches(context, Reach(*committee.options["reach"])):
            threshold = context.setup.threshold or committee.threshold
            odds = committee.scores(examples)
            self.decode(context, a, b, odds, threshold, committee.options["linking"])

    def decode(
        self,
        context: Context,
        a: np.ndarray,
        b: np.ndarray,
        odds: np.ndarray,
        threshold: float,
        linking: str,
    ) -> None:
        """In text order, so that each link informs the next through traits and cannot-links."""
        mentions, entities, rows = context.mentions, context.entities, a - a[0]
        linking = context.setup.linking or linking
        link, share = LINKING[linking], shares(odds, rows)
        linked = np.bincount(rows, share)[rows]
        kept = ((linked >= threshold) & (share > NEGLIGIBLE) | context.watched).nonzero()[0]
        if not len(kept):
            return
        anaphors, none = a[kept].tolist(), (1 - linked[kept]).tolist()
        candidates = map(mentions.__getitem__, b[kept].tolist())
        options = [*zip(candidates, share[kept].tolist(), strict=True)]
        choices = []
        for start, end in pairwise([*group_starts(a[kept]).tolist(), len(kept)]):
            anaphor = mentions[anaphors[start]]
            refusal = partial(self.refusal, context, anaphor)
            choices.append(
                Choice(anaphor, options[start:end], none[start], threshold, entities.of, refusal)
            )
        levels = [*(level for level in self.first if level > threshold), threshold]
        turns: Iterable[Choice] = choices
        if linking in SEARCHES:
            levels, turns = [threshold], planned(context, choices, linking)
        for least in levels:
            for choice in turns:
                anaphor, ranked = choice.anaphor, choice.ranked
                if entities.resolved[anaphor.index]:
                    continue
                if context.watched:
                    own = context.verdicts[anaphor]
                    own[:] = (verdict for verdict in own if verdict.sieve != self.name)
                    self._explain(context, choice)
                    ranked = [option for option in ranked if option[1] > NEGLIGIBLE]
                offer = Choice(anaphor, ranked, choice.none, least, entities.of, choice.refusal)
                for antecedent, score in link(offer):
                    entities.join(anaphor, antecedent, self.name, score)
                    entities.rankings[anaphor] = ranked

    def _explain(self, context: Context, choice: Choice) -> None:
        anaphor, scored = choice.anaphor, dict(choice.ranked)
        nearby = filter(self.among, nearest_first(context, anaphor))
        close = (one for one in nearby if anaphor.sentence - one.sentence <= self.reach.sentences)
        for candidate in sorted({*close, *scored}, key=lambda mention: -mention.index):
            refusal = choice.refusal(candidate)
            if refusal or candidate in scored:
                context.verdicts[anaphor].append(
                    Verdict(self.name, candidate, refusal, scored.get(candidate))
                )


def _renumber(indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values in order, and each one's place among them."""
    lowest = indices.min()
    above = indices - lowest
    used = np.bincount(above) > 0
    return used.nonzero()[0] + lowest, (used.cumsum() - 1)[above]


LEARNED_PHRASE = LearnedSieve("learned_phrase", is_phrase, Reach(6, 6, 0, 8), among=is_phrase)
LEARNED_PRONOUN = LearnedSieve("learned_pronoun", is_pronoun, Reach(10, 18, 3))
_GUESSES = {one.name for one in (standard.CATAPHORA, standard.PRONOUN, standard.UNSURE_PRONOUN)}


def with_learning(rules: Sequence[AnySieve]) -> tuple[AnySieve, ...]:
    """A whole order: the rules, with the learned sieves for those that guess at pronouns."""
    first = next((at for at, rule in enumerate(rules) if rule.name in _GUESSES), len(rules))
    later = (rule for rule in rules[first:] if rule.name not in _GUESSES)
    return *rules[:first], LEARNED_PHRASE, LEARNED_PRONOUN, *later
