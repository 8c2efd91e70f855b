"""Finds people's names, and makes each one a phrase of its own in the tree."""

from __future__ import annotations

from spacy.symbols import ADJ, NOUN, PROPN, PUNCT, X

from spacy_sieves import roles
from spacy_sieves.syntax import Syntax

from . import words

PERSON_TYPES = frozenset({"PER", "PERS", "PERSON"})
_NAME_TAGS = frozenset({NOUN, PROPN, ADJ, X})
_NAME_ENDINGS = words.spelled("زاده نژاد پور فر فرد نیا الدین الله آبادی")
_MOST_HONORIFICS = 4
_LONGEST_NAME = 8
_INNER = frozenset({roles.POSSESSOR, roles.NOUN_MODIFIER, roles.FLAT, roles.ADJECTIVE})


def find_people(syntax: Syntax) -> dict[int, tuple[int, int]]:
    """For the first word of each name with its honorifics, where the name proper starts and ends."""
    keys, pos, types = syntax.keys, syntax.pos, syntax.entity_type
    first_names, honorifics = words.listed("first_names"), words.listed("honorifics")
    names: list[tuple[int, int]] = []
    end = 0
    for word in [w for w, tag in enumerate(pos) if tag == PROPN or types[w] or keys[w] in first_names]:
        if word < end or keys[word] in honorifics or pos[word] == PUNCT:
            continue
        if types[word] in PERSON_TYPES and not is_title(syntax, word):
            end = _name_end(syntax, word, syntax.entities[word][1])
        elif not types[word] and _opens_name(syntax, word):
            end = _name_end(syntax, word, word + 1)
        else:
            continue
        names.append((word, end))
    names += _bare_surnames(syntax, names)
    people = {}
    taken = {word for start, end in names for word in range(start, end)}
    for start, end in names:
        first, opening = start, syntax.sentence_starts[syntax.sentence[start]]
        limit = max(opening, start - _MOST_HONORIFICS)
        while first > limit and keys[first - 1] in honorifics and first - 1 not in taken:
            first -= 1
        people[first] = start, end
    return people


def _opens_name(syntax: Syntax, word: int) -> bool:
    """For the names that the entity recogniser missed."""
    known = syntax.keys[word] in words.listed("first_names")
    if syntax.pos[word] == PROPN:
        return known or (word > 0 and syntax.keys[word - 1] in words.listed("honorifics"))
    following = syntax.pos[word + 1 : word + 2] == [PROPN] and not syntax.entity_type[word + 1]
    unlisted = words.noun(syntax.keys[word]).group in (words.UNKNOWN, words.ANIMATE)
    return known and syntax.pos[word] == NOUN and (following or unlisted)


def _name_end(syntax: Syntax, start: int, end: int) -> int:
    """The recogniser often stops short of a surname, and sometimes runs on into a title."""
    limit = min(syntax.sentence_starts[syntax.sentence[start] + 1], start + _LONGEST_NAME)
    at = start + 1
    while at < limit and syntax.pos[at] != PUNCT and not is_title(syntax, at):
        if at >= end and not _continues_name(syntax, start, at):
            break
        at += 1
    return at


def _continues_name(syntax: Syntax, start: int, word: int) -> bool:
    key, entity_type = syntax.keys[word], syntax.entity_type[word]
    if key in _NAME_ENDINGS:
        return True
    if syntax.pos[word] not in _NAME_TAGS or not key.isalpha():
        return False
    attached = syntax.role[word] in _INNER and start <= syntax.head[word] < word
    if entity_type:
        return entity_type in PERSON_TYPES and (attached or word == start + 1)
    after_first_name = syntax.keys[word - 1] in words.listed("first_names")
    unlisted = words.noun(key).group == words.UNKNOWN and syntax.pos[word] != ADJ
    if syntax.pos[word] == PROPN or syntax.role[word] == roles.FLAT:
        return attached or after_first_name
    return attached and (after_first_name or unlisted)


def is_title(syntax: Syntax, word: int) -> bool:
    return words.noun(syntax.keys[word]).group == words.TITLE


def _bare_surnames(syntax: Syntax, names: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Most surnames are also adjectives, so alone they are known only from the full name."""
    keys, pos = syntax.keys, syntax.pos
    surnames = {keys[end - 1] for start, end in names if end - start > 1}
    taken = {word for start, end in names for word in range(start, end)}
    found = []
    for word in [word for word, key in enumerate(keys) if key in surnames and word not in taken]:
        opens = word == syntax.sentence_starts[syntax.sentence[word]]
        titled = keys[word - 1] in words.listed("honorifics")
        alone = opens or titled or syntax.role[word] == roles.SUBJECT or pos[word] == PROPN
        if alone and pos[word] in _NAME_TAGS and (opens or not syntax.entity_type[word]):
            found.append((word, word + 1))
    return found


def gather(syntax: Syntax, start: int, end: int) -> None:
    """Hang a name's words on its first, which takes the place of the highest of them."""
    head, role = syntax.head, syntax.role
    if end - start > 1:
        top = min(range(start, end), key=lambda word: len(syntax.ancestors(word, syntax.size)))
        head[start], role[start] = start if head[top] == top else head[top], role[top]
        for word in range(start + 1, end):
            head[word], role[word] = start, roles.FLAT
    if role[start] in (roles.FLAT, roles.COMPOUND, roles.ADJECTIVE):
        role[start] = roles.POSSESSOR if head[start] < start else roles.SUBJECT
