"""The clauses that a pronoun of type "event" may stand for, and rules that choose one."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from spacy.symbols import PART

from .. import roles
from ..detection import tidy
from ..mentions import EVENT, EVENTIVE, Mention
from ..syntax import Syntax
from .context import Context

EventRule = Callable[[Context, Mention], int | None]  # the clause's head word; None abstains

_MOST_BEFORE, _MOST_AFTER = 12, 6
_SENTENCES_BEFORE, _SENTENCES_AFTER = 3, 1
_LONGEST_CLAUSE = 60
_OUTSIDE_CLAUSE = frozenset({roles.CONJUNCT, roles.PARATAXIS, roles.COORDINATOR})


def is_event_pronoun(mention: Mention) -> bool:
    return mention.type == EVENTIVE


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
    return Mention(syntax, EVENT, verb, *tidy(syntax, verb, start, end))
