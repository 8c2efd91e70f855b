"""Parts a subject from the next word, where a parser has read the two as one compound.

A subject in the direct case has no postposition and no capital to end it, so राधा जयपुर गई
looks like a first name and a surname.
"""

from __future__ import annotations

from spacy.symbols import NOUN, PROPN

from spacy_sieves import roles
from spacy_sieves.syntax import Syntax

from . import lexicon as lx

_PERSON_TYPES = ("PER", "PERSON")


def part_subjects(syntax: Syntax) -> None:
    """Call before anything reads `syntax.children`."""
    role, head = syntax.role, syntax.head
    names = [word for word, kind in enumerate(syntax.entity_type[:-1]) if kind in _PERSON_TYPES]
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
