"""Mentions that syntax or the speech situation keeps apart, whatever any sieve prefers."""

from __future__ import annotations

from .. import mentions as m
from .. import roles, traits
from .context import Constraint, Context
from .speakers import speakers as speakers

_WITHIN = frozenset({roles.POSSESSOR, roles.NOUN_MODIFIER, roles.COMPOUND, roles.CONJUNCT})
_EXEMPT = m.REFLEXIVE | m.APPOSITIVE | m.INERT


def binding(context: Context, unless: Constraint | None = None) -> None:
    """A verb's subject and objects differ, unless one is reflexive.

    `unless` takes an object and the subject, and says whether the language lets them be one.
    """
    mentions, syntax = context.mentions, context.syntax
    for mention in mentions:
        if mention.role in (roles.OBJECT, roles.INDIRECT_OBJECT) and not mention.marks & _EXEMPT:
            subject = mentions.subjects.get(mention.governor)
            if subject is None and mention.kind == m.PRONOUN:
                shares = syntax.role[mention.governor] in (roles.OPEN_COMPLEMENT, roles.CONJUNCT)
                subject = mentions.subject_of(mention.governor) if shares else None
            if (
                subject
                and subject is not mention
                and subject.traits & mention.traits & traits.THIRD
                and not (unless and unless(context, mention, subject))
            ):
                context.entities.separate("binding", (mention,), (subject,))


def i_within_i(context: Context) -> None:
    """A phrase differs from its possessor, its modifiers and its fellow conjuncts."""
    mentions, separate = context.mentions, context.entities.separate
    at = mentions.at
    for mention in mentions:
        if mention.marks & m.COORDINATION:
            members = [at[w] for w in context.syntax.children[mention.head] if w in at]
            members = [at[mention.head], *(one for one in members if one.role == roles.CONJUNCT)]
            separate("i_within_i", (mention,), (one for one in members if one is not mention))
        if mention.role in _WITHIN and not mention.marks & (_EXEMPT | m.PREDICATE):
            outer = at.get(mention.governor)
            if outer and outer.head != mention.head:
                separate("i_within_i", (mention,), (outer,))


STANDARD = (binding, i_within_i, speakers)
