"""Titles and the names that follow them, with no comma between."""

from __future__ import annotations

from collections.abc import Mapping

from spacy.symbols import NOUN

from spacy_sieves import mentions, roles, traits
from spacy_sieves.detection import ENTITY_LABELS
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from .spelling import ARTICLE
from .words import LISTS

_ANNEXED = (roles.NOUN_MODIFIER, roles.APPOSITION, roles.ADJECTIVE)
_LONGEST_TITLE = 4


def is_person(syntax: Syntax, word: int) -> bool:
    return ENTITY_LABELS.get(syntax.entity_type[word]) == mentions.PERSON


def is_nationality(syntax: Syntax, word: int) -> bool:
    """As the title in الفرنسي زين الدين زيدان."""
    key = syntax.keys[word]
    named = word + 1 < syntax.size and is_person(syntax, word + 1)
    return named and key.startswith(ARTICLE) and key.endswith(("ي", "ية"))


def mark_appositives(syntax: Syntax, found: list[Mention]) -> None:
    """A person's titles and name follow each other unmarked, and treebanks call them modifiers."""
    people = {
        mention.head: mention
        for mention in found
        if mention.likely & (traits.ANIMACY | traits.NUMBER) == traits.HUMAN | traits.SINGULAR
        and mention.kind in mentions.PHRASE_KINDS
    }
    for person in people.values():
        if (title := _title_above(syntax, person, people)) is not None:
            person.role, person.governor = roles.APPOSITION, title
            person.marks |= mentions.APPOSITIVE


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
    is_human = features.get("Animacy") == "Hum" or syntax.stems[head] in LISTS["titles"]
    if not is_human or syntax.pos[head] != NOUN or features.get("Number") != "Sing":
        return None
    first = head + 1 + (features.get("Definite") == "Cons")  # a word that is annexed is an owner
    for child in syntax.children[head]:
        is_beside = syntax.role[child] in (roles.NOUN_MODIFIER, roles.APPOSITION)
        if is_beside and first <= child == syntax.left[child] and is_person(syntax, child):
            return child
    return None
