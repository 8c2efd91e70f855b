"""The names by which a sentence calls someone."""

from __future__ import annotations

from spacy.symbols import AUX, INTJ, PUNCT

from .. import roles, traits
from . import (
    APPOSITIVE,
    CLITIC,
    COORDINATION,
    INERT,
    NAME,
    NOMINAL,
    POSSESSIVE,
    PREDICATE,
    Mention,
    Mentions,
    is_phrase,
)

_SET_OFF = frozenset({roles.VOCATIVE, roles.BARE_OBLIQUE, roles.OTHER, roles.ROOT, roles.SUBJECT})
_QUOTATION_MARKS = frozenset("\"'«»")
_COMMAS = (",", "،")


def vocatives(mentions: Mentions) -> dict[int, Mention]:
    """By sentence."""
    found = {}
    addressing = {one.sentence for one in mentions if one.traits & traits.PERSON == traits.SECOND}
    labels = {start for start, _ in mentions.syntax.turn_labels}
    for mention in mentions:
        if mention.role == roles.VOCATIVE and is_phrase(mention):
            found[mention.sentence] = mention
        elif mention.kind == NAME:
            if mention.start in labels or mention.marks & PREDICATE:
                continue
            stands_apart = mention.likely & traits.HUMAN and (
                (mention.role in _SET_OFF and _is_set_off(mentions, mention))
                or (mention.utterance and _is_all_that_is_said(mentions, mention))
            )
            if stands_apart or (
                mention.sentence in addressing
                and (_opens(mentions, mention) or _closes(mentions, mention))
            ):
                found[mention.sentence] = mention
    return found


def _is_person(name: Mention) -> bool:
    return name.likely & traits.ANIMACY == traits.HUMAN


def _is_you(mention: Mention | None) -> bool:
    return bool(mention and mention.traits & traits.PERSON == traits.SECOND)


def _is_set_off(mentions: Mentions, name: Mention) -> bool:
    syntax = mentions.syntax
    before, after = name.name_start - 1, name.name_end
    opens = before < syntax.sentence_starts[name.sentence]
    return (
        (opens or syntax.pos[before] in (PUNCT, INTJ))
        and (after == syntax.size or syntax.pos[after] == PUNCT)
        and mentions.subjects.get(name.governor) is not name
    )


def _is_all_that_is_said(mentions: Mentions, name: Mention) -> bool:
    """As in: "My dear Mrs. Pike," he said."""
    around = mentions.syntax.forms[max(name.start - 1, 0) : name.end + 2]
    is_quoted = around[0] in _QUOTATION_MARKS and around[-1] in _QUOTATION_MARKS
    return is_quoted and around[-2] in _COMMAS and _is_person(name)


def _opens(mentions: Mentions, name: Mention) -> bool:
    """As in "Ben can you come?", with or without a comma."""
    syntax, after = mentions.syntax, name.name_end
    before = range(syntax.sentence_starts[name.sentence], name.name_start)
    if not _is_person(name) or len(before) > 3:
        return False
    if any(syntax.pos[word] not in (PUNCT, INTJ) for word in before):
        return False
    after += after < syntax.size and syntax.forms[after] in _COMMAS
    after += after < syntax.size and syntax.pos[after] == AUX
    you = mentions.at.get(after)
    return bool(you and _is_you(you) and not you.marks & (POSSESSIVE | CLITIC))


def _closes(mentions: Mentions, name: Mention) -> bool:
    """As in "Did you tell Peter, Monica?", but not "Did you meet my sister, Monica?"."""
    syntax, comma = mentions.syntax, name.name_start - 1
    rest = range(name.name_end, syntax.sentence_starts[name.sentence + 1])
    if comma < 1 or syntax.forms[comma] not in _COMMAS:
        return False
    before = mentions.at.get(comma - 1)
    if before and before.kind == NOMINAL and before.likely & traits.HUMAN:
        return False
    # After a person's name, a recogniser takes many another for a town's.
    is_person = _is_person(name) or bool(before and before.kind == NAME and _is_person(before))
    return is_person and all(syntax.pos[word] == PUNCT for word in rest)


def set_apart(mentions: Mentions, name: Mention) -> None:
    """Undo a parser's taking the name for a part of the phrase before it."""
    if name.role in (roles.APPOSITION, roles.CONJUNCT):
        for outer in mentions.by_sentence[name.sentence]:
            if outer.head < name.start - 1 and outer.contains(name):
                outer.end = name.start - 1
                outer.core_end = min(outer.core_end, outer.end)
                if outer.marks & COORDINATION:
                    outer.marks |= INERT
        name.role, name.marks = roles.VOCATIVE, name.marks & ~APPOSITIVE
