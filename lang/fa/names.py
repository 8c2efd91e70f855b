"""Finds people's names, and makes each one a phrase of its own in the tree.

The script has no capitals and most surnames are also adjectives, so the entity recogniser
misses many names. Their neighbours and their other occurrences make up for that.
"""

from collections.abc import Iterator

from spacy.symbols import ADJ, AUX, NOUN, PROPN, PUNCT, VERB, X

from spacy_sieves import mentions, roles
from spacy_sieves.syntax import Syntax

from .words import LISTS, PRONOUNS, VAGUE_CLASSES, is_title, noun

PERSON = "PER"
_PERSON_TYPES = frozenset({PERSON, "PERSON"})
_NAME_TAGS = frozenset({NOUN, PROPN, ADJ, X})
_FIRST_NAME_ENDINGS = ("الدین", "الله")
_NAME_ENDINGS = (*_FIRST_NAME_ENDINGS, "زاده", "نژاد", "پور", "فر", "نیا", "آبادی")
_INNER = frozenset({roles.POSSESSOR, roles.NOUN_MODIFIER, roles.FLAT, roles.ADJECTIVE})
_BOUND = {key for key, x in PRONOUNS.items() if x.marks & (mentions.CLITIC | mentions.REFLEXIVE)}
_MOST_HONORIFICS, _LONGEST_NAME = 4, 6

Name = tuple[int, int]


def mark_people(syntax: Syntax) -> None:
    """Give each name, with its honorifics, one head and the type PER. No other word keeps it."""
    names = list(_names(syntax))
    names += _repeated_surnames(syntax, names)
    types, honorifics = syntax.entity_type, LISTS["honorifics"]
    types[:] = ["" if entity_type in _PERSON_TYPES else entity_type for entity_type in types]
    for start, end in sorted(names):
        first = start
        limit = max(syntax.sentence_starts[syntax.sentence[start]], start - _MOST_HONORIFICS)
        while first > limit and syntax.keys[first - 1] in honorifics and types[first - 1] != PERSON:
            first -= 1
        _gather(syntax, first, end)
        _free_object(syntax, first, end)
        for word in range(first, end):
            syntax.entities[word], types[word], syntax.pos[word] = (start, end), PERSON, PROPN


def _names(syntax: Syntax) -> Iterator[Name]:
    keys, types, first_names = syntax.keys, syntax.entity_type, LISTS["first_names"]
    places, speakers, end = LISTS["place_names"], _speakers(syntax), 0
    for word, tag in enumerate(syntax.pos):
        known = keys[word] in first_names
        possible = tag == PROPN or types[word] or known or word in speakers
        if not possible or word < end or tag == PUNCT:
            continue
        if noun(keys[word]).group not in VAGUE_CLASSES and not known:
            continue
        if word == end > 0 and _is_common_noun(syntax, word):
            continue
        # The recogniser may take a lone first name for a place or an organisation.
        mistyped = known and syntax.entities.get(word) == (word, word + 1)
        free = word in speakers or not types[word] or (mistyped and keys[word] not in places)
        if types[word] in _PERSON_TYPES:
            yield word, (end := _name_end(syntax, word, syntax.entities[word][1]))
        elif free and _opens_name(syntax, word, word in speakers):
            yield word, (end := _name_end(syntax, word, word + 1))


def _speakers(syntax: Syntax) -> set[int]:
    """The first word and the subjects before a verb and its colon."""
    found, since = set[int](), 0
    for colon in [word for word, key in enumerate(syntax.keys) if key == ":" and word]:
        if syntax.pos[colon - 1] == VERB:
            start = max(since, syntax.sentence_starts[syntax.sentence[colon]])
            found.add(start)
            found.update(w for w in range(start, colon) if syntax.role[w] == roles.SUBJECT)
        since = colon + 1
    return found


def _opens_name(syntax: Syntax, word: int, speaks: bool) -> bool:
    keys, pos, places = syntax.keys, syntax.pos, LISTS["place_names"]
    key, following = keys[word], min(word + 1, syntax.size - 1)
    known, group = key in LISTS["first_names"], noun(key).group
    if pos[word] not in _NAME_TAGS or not key.isalpha() or keys[following] == "-":
        return False
    if key in places and not known:
        return False
    unlisted = group == "unknown" or (speaks and key[-1] == "ی" and key[-2:] != "ای")
    before_place = syntax.entity_type[following] == "LOC" or keys[following] in places
    proper = following > word and pos[following] == PROPN and not before_place
    goes_on = proper or keys[following] in _NAME_ENDINGS
    if pos[word] == PROPN:
        titled = word > 0 and keys[word - 1] in LISTS["honorifics"]
        return known or speaks or titled or goes_on or is_title(keys[following])
    if known:
        personal = unlisted or (group == "animate" and not before_place)  # not امیر کویت
        opens = word == 0 or keys[word - 1] == "."  # as no adjective does, so شیرین is a name
        stands_out = opens if pos[word] == ADJ else goes_on or personal
        return speaks or stands_out or keys[following] == "گفت"
    alone = pos[following] not in _NAME_TAGS or syntax.role[following] == roles.COMPOUND
    return speaks and unlisted and (alone or goes_on) and syntax.morph[word].get("Number") != "Plur"


def _name_end(syntax: Syntax, start: int, end: int) -> int:
    """The recogniser often stops short of a surname, and sometimes runs on into a title."""
    limit = min(syntax.sentence_starts[syntax.sentence[start] + 1], max(end, start + _LONGEST_NAME))
    for word in range(start + 1, limit):
        if (
            syntax.pos[word] == PUNCT
            or is_title(syntax.keys[word])
            or _is_common_noun(syntax, word)
        ):
            return word
        if word >= end and not _continues_name(syntax, start, word):
            return word
    return limit


def _is_common_noun(syntax: Syntax, word: int) -> bool:
    """Before its owner, or as a part of its verb: سارا خانه‌اش را فروخت, رضا دروغ گفت."""
    in_verb = syntax.role[word] == roles.COMPOUND and syntax.pos[syntax.head[word]] == VERB
    owned = (
        syntax.role[word + 1 : word + 2] == [roles.POSSESSOR] and syntax.keys[word + 1] in _BOUND
    )
    return owned or (in_verb and syntax.keys[word] not in LISTS["first_names"])


def _continues_name(syntax: Syntax, start: int, word: int) -> bool:
    key, before, tag = syntax.keys[word], syntax.keys[word - 1], syntax.pos[word]
    if key in _NAME_ENDINGS:
        return True
    if tag not in _NAME_TAGS or not key.isalpha() or noun(key).group == "time":
        return False
    attached = syntax.role[word] in _INNER and start <= syntax.head[word] < word
    lacks_surname = before in LISTS["first_names"] or before in _FIRST_NAME_ENDINGS
    if tag == PROPN or syntax.role[word] == roles.FLAT:
        return lacks_surname or (attached and not syntax.entity_type[word])
    common = noun(key).group not in ("unknown", "animate")
    if common and _may_be_subject(syntax, start):
        return False
    before_verb = syntax.pos[word + 1 : word + 2] in ([VERB], [AUX])
    if lacks_surname and not common:
        return attached or not before_verb
    return attached and (lacks_surname or (not common and tag != ADJ))


def _repeated_surnames(syntax: Syntax, names: list[Name]) -> Iterator[Name]:
    """The other occurrences of the names' last words, with any first name before them."""
    keys, pos = syntax.keys, syntax.pos
    taken = {word for start, end in names for word in range(start, end)}
    surnames = {keys[end - 1] for _, end in names} - set(_NAME_ENDINGS)
    pairs = {(keys[end - 2], keys[end - 1]) for start, end in names if end - start > 1}
    endings = surnames | {second for _, second in pairs}
    for word in [word for word, key in enumerate(keys) if key in endings and word not in taken]:
        opens = word == syntax.sentence_starts[syntax.sentence[word]]
        titled = not opens and keys[word - 1] in LISTS["honorifics"]
        common = noun(keys[word]).group != "unknown" or pos[word] == ADJ
        alone = opens or titled or syntax.role[word] == roles.SUBJECT or pos[word] == PROPN
        free = pos[word] in _NAME_TAGS and (opens or not syntax.entity_type[word])
        in_full = (keys[word - 1], keys[word]) in pairs or _follows_unknown_noun(syntax, word)
        whole = in_full and not opens and word - 1 not in taken
        if whole or ((alone or not common) and free and keys[word] in surnames):
            taken.add(word)
            yield word - whole, word + 1


def _follows_unknown_noun(syntax: Syntax, word: int) -> bool:
    """Which, before a known surname, is a first name."""
    before = word - 1
    if syntax.head[word] != before or syntax.pos[before] not in (NOUN, PROPN):
        return False
    singular = syntax.morph[before].get("Number") != "Plur"
    return singular and noun(syntax.keys[before]).group == "unknown"


def _gather(syntax: Syntax, first: int, end: int) -> None:
    """Hang a name's words on its first, which takes the place of the highest of them."""
    head, role = syntax.head, syntax.role
    if end - first > 1:
        top = min(range(first, end), key=lambda word: len(syntax.ancestors(word, 100)))
        syntax.attach(first, first if head[top] == top else head[top], role[top])
        for word in range(first + 1, end):
            syntax.attach(word, first, roles.FLAT)
    if role[first] in (roles.FLAT, roles.COMPOUND, roles.ADJECTIVE, roles.CASE, roles.MARKER):
        role[first] = roles.POSSESSOR if head[first] < first else roles.SUBJECT
    if role[first] == roles.SUBJECT and role[head[first]] == roles.OBJECT:
        syntax.attach(first, head[head[first]])  # an object has no subject of its own
    if role[first] == roles.POSSESSOR and first:
        # After a whole title, the name is in apposition to it, and no owner.
        tag = syntax.pos[first - 1]
        named = tag == PROPN or syntax.entity_type[first - 1]
        if named or (end - first > 1 and tag == ADJ) or syntax.keys[first - 1] == "،":
            role[first] = roles.APPOSITION


def _free_object(syntax: Syntax, name: int, end: int) -> None:
    """A person's name owns nothing, so a noun after it belongs to the verb: رضا پرتقال خورد."""
    role, verb = syntax.role, syntax.head[name]
    if end == syntax.size or syntax.head[end] != name or syntax.pos[end] not in (NOUN, PROPN):
        return
    if role[end] in (roles.POSSESSOR, roles.FLAT) and syntax.pos[verb] == VERB and verb > end:
        if _may_be_subject(syntax, name):
            role[name] = roles.SUBJECT
        if role[name] != roles.OBJECT:
            syntax.attach(end, verb, roles.OBJECT)
            syntax.hand_over(name, end, range(end, verb))


def _may_be_subject(syntax: Syntax, word: int) -> bool:
    """It is parsed as the object of a third-person verb that has no subject."""
    verb = syntax.head[word]
    is_object = syntax.role[word] == roles.OBJECT and syntax.morph[verb].get("Person") == "3"
    return is_object and syntax.child(verb, roles.SUBJECT) is None
