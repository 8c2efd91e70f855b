"""Named conditions on an anaphor and a candidate. `explain` reports them by these names."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from spacy.symbols import ADJ, NOUN, NUM, PROPN

from . import mentions as m
from . import roles, traits
from .mentions import Mention
from .resolution.context import Constraint, Context


def within(sentences: int) -> Constraint:
    """A constraint: the candidate is at most so many sentences back."""

    def recent(context: Context, anaphor: Mention, candidate: Mention) -> bool:
        return anaphor.sentence - candidate.sentence <= sentences

    return recent


def agreement(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """The pack's filter passes what the two entities can be."""
    traits_of = context.entities.traits_of
    return context.setup.agrees(traits_of(anaphor), traits_of(candidate))


def likely_agreement(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """The pack's filter passes what the two entities probably are."""
    likely_of = context.entities.likely_of
    return context.setup.agrees(likely_of(anaphor), likely_of(candidate))


def same_number(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return bool(anaphor.likely & candidate.likely & traits.NUMBER)


def same_gender(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    traits_of = context.entities.traits_of
    return bool(traits_of(anaphor) & traits_of(candidate) & traits.GENDER)


def same_label(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return anaphor.label == candidate.label != m.UNLABELLED


def both_names(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return anaphor.kind == candidate.kind == m.NAME


def not_nested(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return anaphor.start >= candidate.end or candidate.start >= anaphor.end


def outside_core(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """A pronoun may refer to a phrase from within its relative clause, but not from its core."""
    return not candidate.core_start <= anaphor.head < candidate.core_end


def words_included(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """The anaphor's entity has no content word that the candidate's lacks."""
    return context.entities.words_of(anaphor) <= context.entities.words_of(candidate)


def nothing_new(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """The anaphor has no content word that the candidate's entity lacks."""
    return context.entities.words_of(candidate).issuperset(context.content_words(anaphor))


def modifiers_compatible(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """The anaphor has no noun or adjective that the candidate lacks."""
    return _tagged(context, anaphor, NOUN, PROPN, ADJ, NUM) <= _words(context, candidate)


def no_contrast(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Two nominals with one head differ if each has a modifier that the other lacks."""
    if anaphor.key != candidate.key or not anaphor.kind == candidate.kind == m.NOMINAL:
        return True
    if anaphor.marks & m.DEMONSTRATIVE or modifiers_compatible(context, anaphor, candidate):
        return True
    return modifiers_compatible(context, candidate, anaphor)


def no_new_number(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return _tagged(context, anaphor, NUM) <= _words(context, candidate)


def names_compatible(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """One's proper words are all among the other's: two places or first names would clash."""
    own, other = _tagged(context, anaphor, PROPN), _tagged(context, candidate, PROPN)
    return own <= other or other <= own


def one_name_in_other(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """One name's words are all in the other, whatever their titles, hyphens and spaces."""
    own, other = name_parts(context, anaphor), name_parts(context, candidate)
    return is_within(own, other) or is_within(other, own)


def name_parts(context: Context, name: Mention) -> list[str]:
    """The stems of a name's own words, without titles and punctuation."""
    stems = context.syntax.stems[name.name_start : name.name_end]
    return [stem for stem in stems if stem not in ("-", ".")]


def is_within(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether one name's parts are all in another, or are a run of its parts spaced otherwise."""
    runs = ("".join(full[start:end]) for start, end in combinations(range(len(full) + 1), 2))
    joined = "".join(short)
    return set(short) <= set(full) or (joined in "".join(full) and joined in runs)


def not_coargument(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Stricter than binding: a plain pronoun avoids its verb's subject in any role."""
    return (
        anaphor.governor != candidate.governor
        or candidate.role != roles.SUBJECT
        or bool(anaphor.marks & (m.REFLEXIVE | m.POSSESSIVE))
    )


def same_animacy(context: Context, predicate: Mention, subject: Mention) -> bool:
    """As against "she is a gem", whose traits would mislead later sieves."""
    return bool(predicate.likely & subject.likely & traits.ANIMACY)


def referring(context: Context, pronoun: Mention, candidate: Mention) -> bool:
    """Pronouns seldom take up a predicate, a date or an amount."""
    adverbial = candidate.label in (m.TIME, m.AMOUNT) or candidate.role == roles.BARE_OBLIQUE
    return not adverbial and not candidate.marks & m.PREDICATE


def in_focus(context: Context, pronoun: Mention, candidate: Mention) -> bool:
    """A pronoun for a thing reaches back one sentence, for an argument or a repeated thing."""
    if pronoun.traits & traits.HUMAN or pronoun.sentence == candidate.sentence:
        return True
    return pronoun.sentence - candidate.sentence == 1 and (
        candidate.role in roles.ARGUMENTS
        or candidate.kind == m.PRONOUN
        or len(context.entities.members_of(candidate)) > 1
    )


def in_own_turn(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """A label or the caller says who is speaking, so no quotation's speaker is guessed."""
    discourse = context.discourse
    return bool(discourse.turns) and not discourse.utterances[anaphor.utterance].quoted


def _words(context: Context, mention: Mention) -> set[str]:
    return set(context.syntax.stems[mention.start : mention.end])


def _tagged(context: Context, mention: Mention, *tags: int) -> set[str]:
    syntax, stop_words = context.syntax, context.setup.stop_words
    return {
        syntax.stems[word]
        for word in range(mention.core_start, mention.core_end)
        if syntax.pos[word] in tags and syntax.keys[word] not in stop_words
    }
