"""Which words of an English phrase name its entity, and how they are written the second time."""

from __future__ import annotations

from spacy.symbols import ADJ, ADP, NOUN, NUM, PRON, PROPN

from spacy_sieves import mentions, roles, traits
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax
from spacy_sieves.wordlists import words

from .words import HONORIFICS, LISTS, is_ordinary, word_list

_PROPER_TYPES = ("PERSON", "NORP", "GPE", "ORG", "LANGUAGE")
_OPENING_MARKS = ('"', "'", "(", "[", ":")
_ADDRESS = HONORIFICS | LISTS["male_titles"] | LISTS["female_titles"]  # Mrs. Tom Pike is not Tom
_AFTER_NAMES = words("jr. jr sr. sr junior senior ii iii iv")
_PARTICLES = words("van von de der den du da di del della la le bin ibn al el -")
_INTRODUCING = {"a": "the", "an": "the", "some": "the", "one": "the", "another": "the other"}
_JOINING = (["and"], ["or"], ["&"], [","])
_IDENTIFYING = words("of in on at for from by with under about to between near against")


def opens_sentence(syntax: Syntax, word: int) -> bool:
    first = syntax.sentence_starts[syntax.sentence[word]]
    return word == first or syntax.forms[word - 1] in _OPENING_MARKS


def extent(syntax: Syntax, main: Mention) -> tuple[int, int] | None:
    start, end, keys = main.core_start, main.core_end, syntax.keys
    if main.marks & mentions.COORDINATION:
        return start, _with_last_name(syntax, end)
    if main.kind == mentions.NOMINAL:
        if syntax.pos[main.head] == PRON or main.marks & mentions.QUANTIFIED:
            return None  # "those who came"
        return start, _without_asides(syntax, main)
    has_article = start < main.name_start and keys[main.name_start - 1] == "the"
    if main.likely & traits.ANIMACY == traits.HUMAN and not has_article:
        return _whole_name(syntax, main)
    is_own_ending = keys[end : end + 1] == ["'s"] and syntax.entities.get(end, (end,))[0] < end
    return start, end + (is_own_ending and main.role != roles.POSSESSOR)  # Sainsbury's


def _with_last_name(syntax: Syntax, end: int) -> int:
    """A parser may close "Ann and botanist Mary Finch" at the office."""
    if syntax.pos[end - 1] != NOUN or word_list("nouns").get(syntax.keys[end - 1]) != "person":
        return end
    while end < syntax.size and syntax.pos[end] == PROPN:
        end += 1
    return end


def _without_asides(syntax: Syntax, main: Mention) -> int:
    """The end of the core, before what a parser has hung on it: "the sofa like a queen"."""
    for word in range(main.head + 1, main.core_end):
        if syntax.pos[word] == ADP and syntax.keys[word] not in _IDENTIFYING:
            return word
    return main.core_end


def _whole_name(syntax: Syntax, main: Mention) -> tuple[int, int]:
    """A part of a name may be a relative's whole name, so every capitalised neighbour stays."""
    start, end, keys = main.name_start, main.name_end, syntax.keys
    first, limit = syntax.sentence_starts[main.sentence : main.sentence + 2]
    while start > first and _extends_name(syntax, main, start - 1):
        start -= 1
    while end < limit and syntax.forms[end - 1][0].isupper():
        comma = keys[end] == "," and end + 1 < limit and keys[end + 1] in ("jr.", "sr.")
        if not comma and not (keys[end] in _AFTER_NAMES and syntax.forms[end][0].isupper()):
            break
        end += 1 + comma
    start += keys[start] in ("-", "dear", "dearest") and start + 1 < end
    return start, end


def _extends_name(syntax: Syntax, main: Mention, word: int) -> bool:
    key = syntax.keys[word]
    if key in _PARTICLES:
        return word >= main.core_start
    if not syntax.forms[word][0].isupper() or syntax.entity_type[word] not in ("", "PERSON"):
        return False
    if key in _ADDRESS:
        return True
    is_in_phrase = word >= main.core_start and syntax.pos[word] in (PROPN, ADJ, NOUN)
    if key in word_list("first_names"):
        return is_in_phrase or syntax.pos[word] == PROPN
    return is_in_phrase and key not in word_list("nouns") and key not in word_list("lower_case")


def citation(syntax: Syntax, main: Mention, name: str) -> str:
    """What was introduced with "a" or with a number is "the" from then on."""
    start = main.core_start
    typed, key = syntax.typed[start], syntax.keys[start]
    if not name.startswith(typed) or name.isupper():
        return name
    introduces = (
        start < main.head and main.kind == mentions.NOMINAL and syntax.keys[start + 1] != "of"
    )
    if key in _INTRODUCING and (introduces or (start < main.head and key in ("a", "an"))):
        return _INTRODUCING[key] + name.removeprefix(typed)
    counts = syntax.role[start] == roles.NUMERAL and syntax.pos[start] == NUM
    if (
        introduces
        and counts
        and main.likely & traits.PLURAL
        and not main.marks & mentions.COORDINATION
    ):
        return f"the {typed.lower()}{name.removeprefix(typed)}"
    named = main.kind == mentions.NAME and (main.name_start == start or main.likely & traits.HUMAN)
    proper = named or syntax.pos[start] == PROPN or syntax.entity_type[start] in _PROPER_TYPES
    if (proper and key != "the") or not opens_sentence(syntax, start):
        return name
    is_common = typed.istitle() and not _is_mistagged_name(syntax, main)
    return name[0].lower() + name[1:] if is_common else name


def _is_mistagged_name(syntax: Syntax, main: Mention) -> bool:
    """A sentence's first capital tells a tagger nothing, so it may take a name for a noun."""
    first, end = main.core_start, main.core_end
    key, rest = syntax.keys[first], syntax.keys[first + 1 : end]
    is_listed, is_unusual = key in word_list("first_names"), not is_ordinary(key)
    if rest[:1] == ["'s"]:
        return is_listed or is_unusual
    joins_name = rest[:1] in _JOINING and len(rest) > 1 and syntax.forms[end - 1][0].isupper()
    return is_listed + is_unusual + joins_name > 1


def as_owner(syntax: Syntax, main: Mention, name: str) -> str:
    """Before 's a phrase loses its place or source, which would seem to be the owner."""
    for word in range(main.head + 1, main.core_end) if main.kind == mentions.NOMINAL else ():
        if syntax.pos[word] == ADP and syntax.keys[word] != "of":
            kept = name.partition(f" {syntax.typed[word]} ")[0]
            return name if main.marks & mentions.COORDINATION else kept
    return name
