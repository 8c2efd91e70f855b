"""Finds people's names, and makes each one a phrase of its own in the tree.

The script has no capitals and most surnames are also adjectives, so the entity recogniser
misses many names. Their neighbours and their other occurrences make up for that.
"""

from __future__ import annotations

from collections.abc import Iterator

from spacy.symbols import ADJ, AUX, NOUN, PRON, PROPN, PUNCT, VERB, X

from spacy_sieves import mentions as m
from spacy_sieves import roles
from spacy_sieves.syntax import Syntax

from . import words
from .repairs import free_from_name, lacks_subject

PERSON = "PER"
_PERSON_TYPES = frozenset({PERSON, "PERSON"})
_NAME_TAGS = frozenset({NOUN, PROPN, ADJ, X})
_FIRST_NAME_ENDINGS = ("الدین", "الله")
_NAME_ENDINGS = (*_FIRST_NAME_ENDINGS, "زاده", "نژاد", "پور", "فر", "نیا", "آبادی")
_INNER = frozenset({roles.POSSESSOR, roles.NOUN_MODIFIER, roles.FLAT, roles.ADJECTIVE})
_MOST_HONORIFICS = 4
_LONGEST_NAME = 6

Name = tuple[int, int]


def mark_people(syntax: Syntax) -> None:
    """Give each name, with its honorifics, one head and the type PER. No other word keeps it."""
    _retype_places(syntax)
    names = list(_names(syntax))
    taken = {word for start, end in names for word in range(start, end)}
    names += _repeated_surnames(syntax, names, taken)
    types, honorifics = syntax.entity_type, words.listed("honorifics")
    types[:] = ["" if entity_type in _PERSON_TYPES else entity_type for entity_type in types]
    owner: dict[int, int] = {}
    for start, end in sorted(names):
        first = start
        limit = max(syntax.sentence_starts[syntax.sentence[start]], start - _MOST_HONORIFICS)
        while first > limit and syntax.keys[first - 1] in honorifics and first - 1 not in owner:
            first -= 1
        _gather(syntax, first, end)
        for word in range(first, end):
            owner[word] = first
            syntax.entities[word], types[word], syntax.pos[word] = (start, end), PERSON, PROPN
    for word, head in enumerate(syntax.head if owner else ()):
        if head in owner and word not in owner:
            syntax.head[word] = owner[head]
    for first in dict.fromkeys(owner.values()):
        _set_off_titles(syntax, first, syntax.entities[first][1])
        free_from_name(syntax, first, syntax.entities[first][1])


def is_title(syntax: Syntax, word: int) -> bool:
    noun = words.noun(syntax.keys[word])
    return noun.group == words.TITLE and not noun.indefinite


def _retype_places(syntax: Syntax) -> None:
    """The recogniser may take دریاچه ارومیه for a person."""
    for start, end in set(syntax.entities.values()):
        key = syntax.keys[start]
        is_place = words.noun(key).group in (words.REGION, words.SITE)
        if (
            is_place
            and syntax.entity_type[start] == PERSON
            and key not in words.listed("first_names")
        ):
            syntax.entity_type[start:end] = ["LOC"] * (end - start)


def _names(syntax: Syntax) -> Iterator[Name]:
    keys, types = syntax.keys, syntax.entity_type
    first_names = words.listed("first_names")
    speakers = _speakers(syntax)
    end = 0
    for word, tag in enumerate(syntax.pos):
        possible = tag == PROPN or types[word] or keys[word] in first_names or word in speakers
        if not possible or word < end or tag == PUNCT:
            continue
        if words.noun(keys[word]).group >= words.HONORIFIC and keys[word] not in first_names:
            continue
        if word == end > 0 and _is_common_noun(syntax, word):
            continue
        if types[word] in _PERSON_TYPES:
            end = _name_end(syntax, word, syntax.entities[word][1])
        elif _follows_office(syntax, word):
            end = word + 2
        elif (word in speakers or not types[word] or _is_mistyped(syntax, word)) and _opens_name(
            syntax, word, word in speakers
        ):
            end = _name_end(syntax, word, word + 1)
        else:
            continue
        if _is_subject_and_object(syntax, word, end):
            end = word + 1
        yield word, end


def _is_subject_and_object(syntax: Syntax, start: int, end: int) -> bool:
    """علی مریم را دید: the second word is no surname, and the verb would have no subject."""
    if end - start != 2 or syntax.role[start] != roles.OBJECT:
        return False
    return syntax.keys[start + 1] in words.listed("first_names") and lacks_subject(syntax, start)


def _is_mistyped(syntax: Syntax, word: int) -> bool:
    """A lone first name that the recogniser took for a place or an organisation."""
    key = syntax.keys[word]
    alone = syntax.entities[word] == (word, word + 1) and syntax.role[word] in roles.ARGUMENTS
    return alone and key in words.listed("first_names") and key not in words.listed("place_names")


def _follows_office(syntax: Syntax, word: int) -> bool:
    """Two unknown words after "the president of France", which the recogniser runs together."""
    keys, places = syntax.keys, words.listed("place_names")
    if word < 2 or keys[word - 2] not in words.SOLE_OFFICES or keys[word - 1] not in places:
        return False
    pair = range(word, min(word + 2, syntax.size))
    unknown = [w for w in pair if words.noun(keys[w]).group == words.UNKNOWN]
    return sum(syntax.pos[w] in (NOUN, PROPN) and keys[w] not in places for w in unknown) == 2


def _speakers(syntax: Syntax) -> set[int]:
    """The word before "said"; and the first word and subjects before a verb and its colon."""
    found = {word - 1 for word, key in enumerate(syntax.keys) if key in words.SAID and word}
    found = {word for word in found if _is_first_name_or_unknown(syntax, word)}
    since = 0
    for colon in [word for word, key in enumerate(syntax.keys) if key == ":" and word]:
        if syntax.pos[colon - 1] == VERB:
            start = max(since, syntax.sentence_starts[syntax.sentence[colon]])
            found.update(w for w in range(start, colon) if syntax.role[w] == roles.SUBJECT)
            found.add(start)
        since = colon + 1
    return found


def _is_first_name_or_unknown(syntax: Syntax, word: int) -> bool:
    key = syntax.keys[word]
    if words.noun(key).group == words.UNKNOWN:
        return syntax.role[word] == roles.SUBJECT and key not in words.listed("adjectives")
    return key in words.listed("first_names") and words.noun(key).group == words.ANIMATE


def _opens_name(syntax: Syntax, word: int, speaks: bool) -> bool:
    key, tag = syntax.keys[word], syntax.pos[word]
    following = word + 1 if word + 1 < syntax.size else word
    if tag not in _NAME_TAGS or not key.isalpha() or syntax.keys[following] == "-":
        return False
    known = key in words.listed("first_names")
    noun = words.noun(key)
    unlisted = noun.group == words.UNKNOWN or (speaks and key[-1] == "ی" and key[-2:] != "ای")
    goes_on = following > word and (
        syntax.keys[following] in _NAME_ENDINGS
        or (syntax.pos[following] == PROPN and not _is_place(syntax, following))
    )
    if key in words.listed("place_names") and not known:
        return False
    if tag == PROPN:
        titled = word > 0 and syntax.keys[word - 1] in words.listed("honorifics")
        return known or speaks or titled or goes_on or is_title(syntax, following)
    if known:
        ruler = _is_place(syntax, following) and syntax.head[following] == word  # امیر کویت
        personal = unlisted or (noun.group == words.ANIMATE and not ruler)
        return speaks or (tag == NOUN and (goes_on or personal)) or _opens_clause(syntax, word)
    alone = syntax.pos[following] not in _NAME_TAGS or syntax.role[following] == roles.COMPOUND
    return speaks and unlisted and (alone or goes_on) and syntax.morph[word].get("Number") != "Plur"


def _opens_clause(syntax: Syntax, word: int) -> bool:
    """An adjective cannot, so شیرین there is a name."""
    before = syntax.keys[word - 1] if word else "."
    bare = syntax.role[word] not in (roles.ROOT, roles.COMPOUND, roles.ADVERBIAL_CLAUSE)
    return syntax.pos[word] == ADJ and before in (".", "؟", "!") and bare


def _is_place(syntax: Syntax, word: int) -> bool:
    return syntax.entity_type[word] == "LOC" or syntax.keys[word] in words.listed("place_names")


def _name_end(syntax: Syntax, start: int, end: int) -> int:
    """The recogniser often stops short of a surname, and sometimes runs on into a title."""
    limit = min(syntax.sentence_starts[syntax.sentence[start] + 1], max(end, start + _LONGEST_NAME))
    at = start + 1
    while at < limit and syntax.pos[at] != PUNCT and not is_title(syntax, at):
        if _is_common_noun(syntax, at) or (at >= end and not _continues_name(syntax, start, at)):
            break
        at += 1
    return at


def _is_common_noun(syntax: Syntax, word: int) -> bool:
    """Before its owner or its verb, as in رضا دروغ گفت. Surnames mostly end in ی."""
    key, following = syntax.keys[word], syntax.pos[word + 1 : word + 2]
    if following == [PRON] and syntax.role[word + 1] == roles.POSSESSOR:
        owner = words.PRONOUNS.get(syntax.keys[word + 1])
        return bool(owner and owner.marks & (m.CLITIC | m.REFLEXIVE))
    if syntax.role[word] == roles.COMPOUND and syntax.pos[syntax.head[word]] == VERB:
        return key not in words.listed("first_names")
    if following not in ([VERB], [AUX]) or syntax.keys[word + 2 : word + 3] == [":"]:
        return False
    common = words.noun(key).group not in (words.UNKNOWN, words.ANIMATE) and key[-1] != "ی"
    return common and key not in _NAME_ENDINGS


def _continues_name(syntax: Syntax, start: int, word: int) -> bool:
    key, entity_type, tag = syntax.keys[word], syntax.entity_type[word], syntax.pos[word]
    if key in _NAME_ENDINGS:
        return True
    group = words.noun(key).group
    if tag not in _NAME_TAGS or not key.isalpha() or group == words.TIME:
        return False
    attached = syntax.role[word] in _INNER and start <= syntax.head[word] < word
    if syntax.role[word] in (roles.OBJECT, roles.SUBJECT) and syntax.role[start] != roles.POSSESSOR:
        return False
    if entity_type in _PERSON_TYPES:
        return attached or word == start + 1
    before = syntax.keys[word - 1]
    lacks_surname = before in words.listed("first_names") or before in _FIRST_NAME_ENDINGS
    if tag == PROPN or syntax.role[word] == roles.FLAT:
        return lacks_surname or (attached and not entity_type)
    common = group not in (words.UNKNOWN, words.ANIMATE)
    if common and syntax.role[start] == roles.OBJECT and lacks_subject(syntax, start):
        return False
    if lacks_surname and not common:
        in_verb = syntax.pos[word + 1 : word + 2] in ([VERB], [AUX])
        return attached or not in_verb
    return attached and (lacks_surname or (not common and tag != ADJ))


def _repeated_surnames(syntax: Syntax, names: list[Name], taken: set[int]) -> list[Name]:
    keys, pos = syntax.keys, syntax.pos
    surnames = {keys[end - 1] for _, end in names} - set(_NAME_ENDINGS)
    pairs = {(keys[end - 2], keys[end - 1]) for start, end in names if end - start > 1}
    endings = surnames | {second for _, second in pairs}
    found = []
    for word in [word for word, key in enumerate(keys) if key in endings and word not in taken]:
        opens = word == syntax.sentence_starts[syntax.sentence[word]]
        titled = not opens and keys[word - 1] in words.listed("honorifics")
        common = words.noun(keys[word]).group != words.UNKNOWN or pos[word] == ADJ
        alone = opens or titled or syntax.role[word] == roles.SUBJECT or pos[word] == PROPN
        free = pos[word] in _NAME_TAGS and (opens or not syntax.entity_type[word])
        in_full = (keys[word - 1], keys[word]) in pairs or _follows_unknown_noun(syntax, word)
        if in_full and not opens and word - 1 not in taken:
            found.append((word - 1, word + 1))
        elif (alone or not common) and free and keys[word] in surnames:
            found.append((word, word + 1))
        taken.update(range(*found[-1]) if found else ())
    return found


def _follows_unknown_noun(syntax: Syntax, word: int) -> bool:
    """Which, before a known surname, is a first name."""
    before = word - 1
    if syntax.head[word] != before or syntax.pos[before] not in (NOUN, PROPN):
        return False
    singular = syntax.morph[before].get("Number") != "Plur"
    return singular and words.noun(syntax.keys[before]).group == words.UNKNOWN


def _gather(syntax: Syntax, start: int, end: int) -> None:
    """Hang a name's words on its first, which takes the place of the highest of them."""
    head, role = syntax.head, syntax.role
    if end - start > 1:
        top = min(range(start, end), key=lambda word: len(syntax.ancestors(word, 100)))
        head[start], role[start] = start if head[top] == top else head[top], role[top]
        for word in range(start + 1, end):
            head[word], role[word] = start, roles.FLAT
    if role[start] in (roles.FLAT, roles.COMPOUND, roles.ADJECTIVE, roles.CASE, roles.MARKER):
        role[start] = roles.POSSESSOR if head[start] < start else roles.SUBJECT


def _set_off_titles(syntax: Syntax, first: int, end: int) -> None:
    """A title beside a name is in apposition to it, where parsers often see a possessor."""
    role, pos = syntax.role, syntax.pos
    after = end + (pos[end : end + 1] == [PUNCT])
    if after < syntax.size and is_title(syntax, after) and syntax.head[after] == first:
        role[after] = roles.APPOSITION
    if role[first] == roles.POSSESSOR and first:
        before = first - 1
        full_name = end - first > 1 and pos[before] == ADJ
        named = pos[before] == PROPN or syntax.entity_type[before]
        if full_name or named or syntax.keys[before] == "،":
            role[first] = roles.APPOSITION
