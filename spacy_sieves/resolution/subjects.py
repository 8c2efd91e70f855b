"""Subjects as candidates, above all for the unwritten subjects of languages that drop them."""

from __future__ import annotations

from collections.abc import Iterator

from .. import roles
from ..candidates import headed_by
from ..mentions import CONCRETE, Mention
from ..syntax import Syntax
from .context import Context
from .traversal import recent

RELATIVE_ROLES = (roles.RELATIVE_CLAUSE, roles.NOUN_CLAUSE)
_DEEPEST_RESUMPTIVE = 6
_SENTENCES = 4


def relative_clause(syntax: Syntax, word: int) -> int | None:
    """The head of the relative clause that the word is in, if that is near."""
    above = (word, *syntax.ancestors(word, _DEEPEST_RESUMPTIVE))
    return next((head for head in above if syntax.role[head] in RELATIVE_ROLES), None)


def subjects_above(context: Context, pronoun: Mention) -> Iterator[Mention]:
    """The subjects of the clauses around the pronoun, the innermost first."""
    syntax, subjects = context.syntax, context.mentions.subjects
    for word in (pronoun.head, *syntax.ancestors(pronoun.head)):
        subject = subjects.get(word)
        if subject is pronoun and (written := syntax.child(word, roles.SUBJECT)) is not None:
            yield from (one for one in headed_by(context, written) if one is not pronoun)
        elif subject and subject is not pronoun and subject.type == CONCRETE:
            yield subject
        elif not subject and syntax.role[word] in RELATIVE_ROLES:
            yield from headed_by(context, syntax.head[word])[-1:]


def earlier_subjects_above(context: Context, pronoun: Mention) -> Iterator[Mention]:
    """Those of `subjects_above` that precede the pronoun."""
    return (subject for subject in subjects_above(context, pronoun) if subject.head < pronoun.head)


def own_clause_subject(context: Context, verb: Mention) -> Iterator[Mention]:
    """The written subject of the same verb, or that of the verb that it completes."""
    syntax = context.syntax
    completes = syntax.role[verb.governor] == roles.OPEN_COMPLEMENT
    if (written := syntax.child(verb.governor, roles.SUBJECT)) is not None:
        yield from headed_by(context, written)
    elif completes and (above := context.mentions.subjects.get(syntax.head[verb.governor])):
        yield above


def previous_subjects(context: Context, anaphor: Mention) -> list[Mention]:
    """Recent subjects: the nearest sentence first, and in it the main clause's subject first."""
    role = context.syntax.role
    subjects = (one for one in recent(context, anaphor, _SENTENCES) if one.role == roles.SUBJECT)
    return sorted(subjects, key=lambda one: (-one.sentence, role[one.governor] != roles.ROOT))
