"""What an English name or noun can be, and which pronouns may stand for it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from spacy_sieves import mentions, traits
from spacy_sieves.traits import FEMININE, HUMAN, MASCULINE, NEUTER, PLURAL, SINGULAR, THIRD

from .words import ALL_TITLES, HONORIFICS, LISTS, SOMEONE, singular, word_list

_EITHER = MASCULINE | FEMININE
_PERSON = HUMAN | _EITHER
_THING = traits.THING | NEUTER
_GROUP = traits.GROUP | NEUTER
_LIKELY_BY_CLASS = {"person": _PERSON, "animal": traits.ANIMAL | traits.GENDER, "group": _GROUP}
_LIKELY_BY_LABEL = {
    mentions.PERSON: _PERSON,
    mentions.ORGANISATION: _GROUP,
    mentions.PLACE: traits.PLACE | NEUTER,
    mentions.UNLABELLED: traits.ANIMACY | traits.GENDER,
}
_NAME_GENDERS = {"female": FEMININE, "male": MASCULINE, "either": _EITHER}
_AGENT_ENDINGS = ("er", "or", "ist", "ee", "man", "ian", "ant", "ent")
_PEOPLE = SOMEONE | {"person", "human", "individual"}


def agrees(anaphor: int, antecedent: int) -> bool:
    """As usual, but a group may be "they" even where it has also been "it"."""
    they = anaphor & (traits.NUMBER | traits.PERSON) == PLURAL | THIRD
    if they and antecedent & traits.GROUP and not antecedent & HUMAN:
        antecedent |= PLURAL
    return traits.agree(anaphor, antecedent)


def _listed_gender(keys: Sequence[str], kind: str) -> int:
    is_male, is_female = (not LISTS[f"{x}_{kind}"].isdisjoint(keys) for x in ("male", "female"))
    return MASCULINE * is_male | FEMININE * is_female


@lru_cache(maxsize=1 << 16)
def of_noun(noun: str, plural: bool) -> tuple[int, int]:
    """What it can be, and probably is. Only nouns that mean a gender have one."""
    lemma = (singular(noun) if plural else noun).rpartition("-")[2]
    number = THIRD | (PLURAL if plural else SINGULAR)
    if gender := _listed_gender([lemma], "nouns"):
        return traits.of(number | gender | HUMAN | traits.ANIMAL), traits.of(
            number | gender | HUMAN
        )
    kind = "person" if lemma in _PEOPLE else word_list("nouns").get(lemma, "")
    likely = traits.of(number | _LIKELY_BY_CLASS.get(kind, _THING))
    if kind in ("person", "group"):
        return traits.of(number | PLURAL), likely  # "they" suits one of these too
    if kind or lemma.endswith(_AGENT_ENDINGS):
        return traits.of(number), likely
    return traits.of(number | traits.THING | traits.PLACE | NEUTER), likely


def given_name(parts: tuple[str, ...]) -> str:
    """After a title, a lone word is a surname, and so there is none."""
    bare = [word for word in parts if word not in ALL_TITLES]
    return bare[0] if len(bare) > 1 or len(bare) == len(parts) else ""


def is_first_name(word: str) -> bool:
    """Of the word before a surname: as against an occupation or another unlisted title."""
    return word in word_list("first_names") or word not in word_list("nouns")


def is_only_a_first_name(word: str) -> bool:
    """As against "Rose" or "Georgia"."""
    return word in word_list("first_names") and word not in word_list("ambiguous_names")


@lru_cache(maxsize=1 << 16)
def of_name(parts: tuple[str, ...], label: int, plural: bool) -> tuple[int, int]:
    """What it can be, and probably is. `parts` are its words, with any titles before it."""
    one = THIRD | SINGULAR
    given = given_name(parts)
    name_class = word_list("first_names").get(given, "")
    gender = _NAME_GENDERS.get(name_class.rpartition("_")[2], 0)
    may_be_person = label in (mentions.PERSON, mentions.UNLABELLED)
    before = parts[:-1] or parts
    titled = _listed_gender(before, "titles")
    if parts[0] in HONORIFICS or (may_be_person and not ALL_TITLES.isdisjoint(before)):
        possible = one | PLURAL * plural | HUMAN | (titled or _EITHER)
        return possible, one | HUMAN | (titled or gender or _EITHER)
    if gender and may_be_person:
        possible = gender if name_class in ("female", "male") else _EITHER
        surely_a_person = label == mentions.PERSON and is_only_a_first_name(given)
        if not surely_a_person or name_class.startswith(("mostly", "either")):
            possible |= NEUTER
        return traits.of(one | possible), one | HUMAN | gender
    likely = _LIKELY_BY_LABEL.get(label, _THING)
    last_class = word_list("nouns").get(parts[-1], "")
    if gender and len(parts) <= 2 and last_class != "group" and is_only_a_first_name(given):
        likely |= HUMAN | gender  # entity recognisers often take people for firms or places
    many = PLURAL * (plural or label != mentions.PERSON)
    return traits.of(one | many), THIRD | (PLURAL if plural else SINGULAR) | likely
