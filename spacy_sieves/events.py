"""Links a pronoun of type "event" to a clause before or after it."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.symbols import PART

from . import mentions as m
from . import roles
from .context import Context, Verdict
from .detection import tidy
from .learning.columns import Columns
from .learning.committee import Committee
from .learning.event_features import event_examples
from .learning.tables import Examples, group_starts, shares
from .mentions import Mention
from .syntax import Syntax

EventRule = Callable[[Context, Mention], int | None]  # the clause's head word; None abstains
Choices = Iterator[tuple[Mention, int, float]]  # a pronoun, its verb and the score

_MOST_BEFORE, _MOST_AFTER = 12, 6
_SENTENCES_BEFORE, _SENTENCES_AFTER = 3, 1
_LONGEST_CLAUSE = 60
_OUTSIDE_CLAUSE = frozenset({roles.CONJUNCT, roles.PARATAXIS, roles.COORDINATOR})


def is_event_pronoun(mention: Mention) -> bool:
    return mention.type == m.EVENTIVE


def clause_heads(context: Context) -> list[int]:
    return list(filter(context.syntax.heads_clause, range(context.syntax.size)))


def nearby_clauses(context: Context, pronoun: Mention) -> tuple[list[int], list[int]]:
    """The heads of the clauses before the pronoun and after it, each nearest first."""
    heads, sentence = context.cached(clause_heads), context.syntax.sentence
    at = bisect_left(heads, pronoun.head)
    earliest, latest = pronoun.sentence - _SENTENCES_BEFORE, pronoun.sentence + _SENTENCES_AFTER
    before, after = reversed(heads[max(at - _MOST_BEFORE, 0) : at]), heads[at : at + _MOST_AFTER]
    return (
        [head for head in before if sentence[head] >= earliest],
        [head for head in after if sentence[head] <= latest and head != pronoun.head],
    )


def nearest_event(context: Context, pronoun: Mention) -> int | None:
    """The last clause before the pronoun's own that is no report of speech."""
    own = context.syntax.clause(pronoun.head)
    before, _ = nearby_clauses(context, pronoun)
    return next((h for h in before if h != own and not context.discourse.reports(h)), None)


def previous_main_clause(context: Context, pronoun: Mention) -> int | None:
    """The nearest earlier main clause, or what it reports."""
    syntax = context.syntax
    own = syntax.clause(pronoun.head)
    for head in nearby_clauses(context, pronoun)[0]:
        if head != own and syntax.role[head] == roles.ROOT:
            said = syntax.child(head, roles.COMPLEMENT) if context.discourse.reports(head) else None
            return head if said is None or said == own else said
    return None


def following_complement(context: Context, pronoun: Mention) -> int | None:
    """The clause that the pronoun announces, as the complement of it or of its governor."""
    syntax = context.syntax
    announced = (roles.COMPLEMENT, roles.CLAUSAL_SUBJECT, roles.NOUN_CLAUSE)
    for owner in (pronoun.head, *syntax.ancestors(pronoun.head, 2)):
        for child in syntax.children[owner]:
            if syntax.left[child] > pronoun.head and syntax.role[child] in announced:
                return child
    return None


@dataclass(frozen=True)
class EventSieve:
    """Without weights the first rule that answers decides. With them, rules and models vote.

    Of the pronoun, the models see the named mention `features`, or else all of them.
    """

    rules: Sequence[EventRule]
    name: str = "event"
    features: Sequence[str] = ()

    def run(self, context: Context) -> None:
        pronouns = context.select(is_event_pronoun)
        committee = context.setup.committee(self.name)
        if committee and pronouns:
            choices = self._by_vote(context, pronouns, committee)
        else:
            choices = self._by_rule(context, pronouns)
        # An event's extent leaves out all of its pronouns, so it is made once they are known.
        by_verb: dict[int, dict[Mention, float]] = defaultdict(dict)
        for pronoun, verb, score in choices:
            by_verb[verb][pronoun] = score
        for verb, scores in by_verb.items():
            context.entities.add(event := event_mention(context.syntax, verb, *scores))
            for pronoun, score in scores.items():
                refusal = context.entities.obstacle(pronoun, event)
                if pronoun is context.watched:
                    context.verdicts.append(Verdict(self.name, event, refusal, score))
                if refusal is None:
                    context.entities.join(pronoun, event, self.name, score)

    def _by_rule(self, context: Context, pronouns: Sequence[Mention]) -> Choices:
        for pronoun in pronouns:
            answers = (rule(context, pronoun) for rule in self.rules)
            verb = next((verb for verb in answers if verb is not None), None)
            if verb is not None:
                yield pronoun, verb, 1.0

    def _by_vote(
        self, context: Context, pronouns: Sequence[Mention], committee: Committee
    ) -> Choices:
        a, verbs, examples = self.batch(context, pronouns)
        if not len(a):
            return
        share = shares(committee.scores(examples), examples.anaphor_rows)
        threshold = context.setup.threshold or committee.threshold
        for places in np.split(np.arange(len(a)), group_starts(a)[1:]):
            pronoun, best = context.mentions[a[places[0]]], places[share[places].argmax()]
            chosen = share[best] >= threshold
            if context.watched and pronoun is context.watched:
                for place in places[places != best] if chosen else places:
                    event = event_mention(context.syntax, int(verbs[place]), pronoun)
                    context.verdicts.append(Verdict(self.name, event, None, float(share[place])))
            if chosen:
                yield pronoun, int(verbs[best]), float(share[best])

    def batch(
        self, context: Context, pronouns: Sequence[Mention]
    ) -> tuple[np.ndarray, np.ndarray, Examples]:
        """Each pair's pronoun, as a mention number, its verb and its features."""
        rows = []
        for pronoun in pronouns:
            answers = [rule(context, pronoun) for rule in self.rules]
            before, after = nearby_clauses(context, pronoun)
            for verb in sorted({*before, *after, *(v for v in answers if v is not None)}):
                rows.append([pronoun.index, verb, *(answer == verb for answer in answers)])
        a, verbs, *said = np.array(rows, dtype=int).reshape(-1, 2 + len(self.rules)).T
        votes = {rule.__name__: vote for rule, vote in zip(self.rules, said, strict=True)}
        columns = context.cached(Columns)
        return a, verbs, event_examples(context, columns, a, verbs, votes, self.features)


def event_mention(syntax: Syntax, verb: int, *pronouns: Mention) -> Mention:
    """The verb's clause, up to any of the pronouns that lies within it."""
    start, end = verb, verb + 1
    before = [child for child in reversed(syntax.children[verb]) if child < verb]
    for side in (before, [child for child in syntax.children[verb] if child > verb]):
        for child in side:
            left, right = syntax.left[child], syntax.right[child]
            opens = (
                child < verb and syntax.role[child] == roles.MARKER and left == syntax.left[verb]
            )
            too_long = max(end, right) - min(start, left) > _LONGEST_CLAUSE
            if (
                syntax.role[child] in _OUTSIDE_CLAUSE
                or any(left <= pronoun.head < right for pronoun in pronouns)
                or opens
                or too_long
            ):
                break
            start, end = min(start, left), max(end, right)
    # A loose particle at the end leads on to the next clause.
    end -= end - 1 > verb and syntax.role[end - 1] == roles.OTHER and syntax.pos[end - 1] == PART
    return Mention(syntax, m.EVENT, verb, *tidy(syntax, verb, start, end))
