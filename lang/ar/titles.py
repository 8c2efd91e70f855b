"""Titles and the names that follow them, with no comma between."""

from __future__ import annotations

from collections.abc import Mapping

from spacy.symbols import ADJ, NOUN, PROPN, X

from spacy_sieves import mentions as m
from spacy_sieves import roles, traits
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import words
from .repairs import is_person
from .spelling import ARTICLE

_ANNEXED = (roles.NOUN_MODIFIER, roles.APPOSITION, roles.ADJECTIVE)
_IN_TITLE = (NOUN, ADJ, PROPN, X)
_LONGEST_TITLE = 4
_TITLE_WORDS = 7


def is_nationality(syntax: Syntax, word: int) -> bool:
    """As the title in الفرنسي زين الدين زيدان."""
    key = syntax.keys[word]
    named = word + 1 < syntax.size and is_person(syntax, word + 1)
    return named and key.startswith(ARTICLE) and key.endswith(("ي", "ية"))


def is_title_under_name(syntax: Syntax, noun: int) -> bool:
    """Some trees hang الدكتور on the name after it, whose phrase then holds it."""
    name = syntax.head[noun]
    return noun < name <= noun + 3 and is_person(syntax, name) and _is_title(syntax, noun)


def _is_title(syntax: Syntax, noun: int) -> bool:
    features = syntax.morph[noun]
    person = features.get("Animacy") == "Hum" or syntax.stems[noun] in words.TITLES
    return person and syntax.pos[noun] == NOUN and features.get("Number") == "Sing"


def _title_before(syntax: Syntax, person: Mention, people: Mapping[int, Mention]) -> int | None:
    """The nearest person in the unbroken phrase before a name, whatever the tree says."""
    start = person.start
    if person.kind != m.NAME or syntax.morph[start - 1].get("Definite") == "Cons":
        return None
    for word in range(start - 1, max(start - _TITLE_WORDS, -1), -1):
        if syntax.sentence[word] != person.sentence or syntax.pos[word] not in _IN_TITLE:
            break
        if word in people:
            is_object = person.role == roles.OBJECT and people[word].role == roles.SUBJECT
            return None if is_object or people[word].kind == m.NAME else word
    return None


def mark_appositives(syntax: Syntax, found: list[Mention]) -> None:
    """A person's titles and name follow each other unmarked, and treebanks call them modifiers."""
    people = {
        mention.head: mention
        for mention in found
        if mention.likely & (traits.ANIMACY | traits.NUMBER) == traits.HUMAN | traits.SINGULAR
        and mention.kind <= m.NOMINAL
    }
    for person in people.values():
        title = _title_above(syntax, person, people)
        if title is None:
            title = _title_before(syntax, person, people)
        if title is not None:
            person.role, person.governor = roles.APPOSITION, title
            person.marks |= m.APPOSITIVE


def _title_above(syntax: Syntax, person: Mention, people: Mapping[int, Mention]) -> int | None:
    head = person.head
    if person.role not in _ANNEXED or syntax.morph[head - 1].get("Definite") == "Cons":
        return None
    if syntax.child(head, roles.CASE) is not None:
        return None
    for word in (head, *syntax.ancestors(head, _LONGEST_TITLE)):
        if word != head and word in people:
            return word
        if syntax.role[word] not in _ANNEXED or syntax.head[word] > word:
            break
    return None


def name_after_title(syntax: Syntax, head: int) -> int | None:
    """The name in الرئيس اللبناني إميل لحود, as against the owner in ابن أحمد."""
    features = syntax.morph[head]
    if not _is_title(syntax, head):
        return None
    for child in syntax.children[head]:
        owns = child == head + 1 and features.get("Definite") == "Cons"
        if (
            child > head
            and is_person(syntax, child)
            and syntax.role[child] in (roles.NOUN_MODIFIER, roles.APPOSITION)
            and syntax.left[child] == child
            and not owns
        ):
            return child
    return None
