"""Mends two mistakes that parsers make with personal names in a script without capitals."""

from __future__ import annotations

from collections import Counter

from spacy.symbols import NOUN, PROPN

from spacy_sieves import roles
from spacy_sieves.syntax import Syntax

from . import lexicon as lx

PERSON_TYPES = ("PER", "PERSON")


def part_subjects(syntax: Syntax) -> None:
    """A subject has no postposition to end it, so राधा जयपुर गई may be read as one name.

    Call this before anything reads `syntax.children`.
    """
    role, head = syntax.role, syntax.head
    names = [word for word, kind in enumerate(syntax.entity_type[:-1]) if kind in PERSON_TYPES]
    joined = [word for word in names if _ends_a_name_within_a_phrase(syntax, word)]
    subjects = {head[w]: w for w, own in enumerate(role) if own == roles.SUBJECT} if joined else {}
    for word in joined:
        if word not in syntax.entities:
            continue
        phrase, start = head[word], syntax.entities[word][0]
        verb = next(
            (w for w in syntax.ancestors(phrase, 3) if syntax.pos[w] not in (NOUN, PROPN)), 0
        )
        stolen = subjects.get(verb) == phrase
        if verb < phrase or (verb in subjects and not (stolen and _is_a_place(syntax, phrase))):
            continue
        if stolen:
            role[phrase] = roles.OBLIQUE
        for part in range(start, word):
            head[part] = word
        head[word], role[word], subjects[verb] = verb, roles.SUBJECT, word
        for part in range(word + 1, syntax.entities[word][1]):
            del syntax.entities[part]
            syntax.entity_type[part] = ""
        syntax.entities.update(dict.fromkeys(range(start, word + 1), (start, word + 1)))


def _ends_a_name_within_a_phrase(syntax: Syntax, word: int) -> bool:
    following = word + 1
    return (
        syntax.role[word] in (roles.COMPOUND, roles.NOUN_MODIFIER)
        and syntax.head[word] > word
        and syntax.pos[following] in (NOUN, PROPN)
        and syntax.keys[following] not in lx.HONORIFICS
        and (syntax.entities[word][1] == following or syntax.keys[following] in lx.PLACE_NAMES)
    )


def _is_a_place(syntax: Syntax, word: int) -> bool:
    return syntax.stems[word] in lx.PLACES or syntax.keys[word] in lx.PLACE_NAMES


def spread_names(syntax: Syntax) -> None:
    """A word that the text mostly uses as a person's name is one throughout."""
    stems, kinds = syntax.stems, syntax.entity_type
    named = Counter(stem for stem, kind in zip(stems, kinds, strict=True) if kind in PERSON_TYPES)
    others = [
        word
        for word, stem in enumerate(stems)
        if stem in named and kinds[word] not in PERSON_TYPES and syntax.pos[word] in (NOUN, PROPN)
    ]
    named.subtract(stems[word] for word in others)
    for word in others:
        if named[stems[word]] > 0 and stems[word] not in lx.PEOPLE:
            syntax.pos[word], kinds[word] = PROPN, PERSON_TYPES[0]
