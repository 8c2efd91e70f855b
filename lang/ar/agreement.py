"""What an Arabic noun or name can be, and which pronouns may stand for it."""

from __future__ import annotations

from functools import lru_cache

from spacy_sieves import mentions, traits
from spacy_sieves.syntax import Syntax
from spacy_sieves.traits import DUAL, FEMININE, GROUP, HUMAN, MASCULINE, PLURAL, SINGULAR, THIRD

from .words import LISTS, classes

_EITHER = MASCULINE | FEMININE
_LIKE_ONE_WOMAN = FEMININE | SINGULAR
_FEMININE_ENDINGS = ("ا", "ي", "اء", "ت")
_GENDERS = {"m": MASCULINE, "f": FEMININE}
_LETTERS = _GENDERS | {"s": SINGULAR, "d": DUAL, "p": PLURAL, "h": HUMAN, "t": traits.NONHUMAN}
_SOUND_PLURAL_ENDINGS = ("ون", "ين", "و")


def agrees(anaphor: int, antecedent: int) -> bool:
    """The morphological filter: person, number and gender, with Arabic's exceptions."""
    if not anaphor & antecedent & traits.PERSON:
        return False
    numbers = anaphor & antecedent & traits.NUMBER
    if numbers & DUAL or (numbers and anaphor & antecedent & traits.GENDER):
        return True
    if anaphor & _LIKE_ONE_WOMAN == _LIKE_ONE_WOMAN:
        return bool(antecedent & PLURAL and antecedent & traits.NONHUMAN & ~GROUP)
    is_masculine_plural = anaphor & PLURAL and anaphor & MASCULINE
    return bool(is_masculine_plural and antecedent & traits.ANIMACY == HUMAN | GROUP)


def of_word(syntax: Syntax, noun: int) -> tuple[int, int]:
    """`of_noun` for a word of the text."""
    return of_noun(syntax.stems[noun], traits.from_morphology(syntax.morph[noun]))


@lru_cache(maxsize=1 << 16)
def of_noun(stem: str, tagged: int) -> tuple[int, int]:
    """What the noun can be, and what it probably is. `tagged` is what the tagger says of it."""
    listed, tagged = classes("nouns").get(stem, ""), _corrected(stem, tagged)
    animacy = tagged & HUMAN or (GROUP if stem in LISTS["institutions"] else traits.THING)
    if stem in LISTS["quantifiers"]:
        return traits.of(THIRD), traits.of(THIRD)
    if tagged & DUAL:
        possible, likely = traits.NUMBER, DUAL | animacy
    elif stem in LISTS["collectives"]:
        gender = FEMININE if stem.endswith("ة") else MASCULINE
        possible = SINGULAR | PLURAL | HUMAN | GROUP
        likely = gender | (tagged & traits.NUMBER or SINGULAR) | HUMAN | GROUP
    elif tagged & PLURAL or stem in LISTS["people"]:
        possible, likely = _of_plural(stem, bool(listed), animacy)
    else:
        possible, likely = _of_singular(stem, tagged, bool(listed), animacy)
    return traits.of(THIRD | possible), traits.of(THIRD | likely)


def _corrected(stem: str, tagged: int) -> int:
    """The word lists know a noun better than the tagger does."""
    nouns = classes("nouns")
    known = sum(map(_LETTERS.__getitem__, classes("forms").get(stem, "")))
    singular = next((stem[: -len(e)] for e in _SOUND_PLURAL_ENDINGS if stem.endswith(e)), "")
    if stem in LISTS["people"]:
        known = known & ~traits.ANIMACY | HUMAN
    elif stem.endswith("ات") and nouns.get(stem[:-2]) == "h" and stem not in classes("concord"):
        known = HUMAN | FEMININE | PLURAL
    elif not known and ("h" in nouns.get(singular, "") or stem.endswith(("يون", "يين"))):
        known = HUMAN | MASCULINE | (tagged & DUAL or PLURAL)
    return _in_concord(stem, traits.of(known, otherwise=tagged))


def _in_concord(stem: str, bits: int) -> int:
    """The adjectives and relative words that follow a noun in a large text have the last word."""
    concord = classes("concord").get(stem)
    if concord == "p":
        return HUMAN | PLURAL | MASCULINE
    if concord == "m":
        return bits & traits.ANIMACY | MASCULINE | SINGULAR
    if concord == "f" and not stem.endswith("ة"):
        number = SINGULAR if stem in classes("nouns") and bits & SINGULAR else PLURAL
        is_woman = number == SINGULAR and bits & HUMAN
        is_human = is_woman or stem in LISTS["people"]
        return FEMININE | number | (HUMAN if is_human else traits.NONHUMAN)
    return bits


def _of_plural(stem: str, may_be_singular: bool, animacy: int) -> tuple[int, int]:
    """Plurals of things take ها, whatever the gender of their singular."""
    possible = PLURAL | SINGULAR * may_be_singular
    if stem.endswith(("ون", "ين")) and animacy == HUMAN:
        possible |= DUAL | HUMAN
    if animacy != HUMAN:
        return possible, _LIKE_ONE_WOMAN | PLURAL | animacy
    women = stem.endswith("ات") or stem in LISTS["feminine_nouns"]
    return possible, PLURAL | HUMAN | (FEMININE if women else MASCULINE)


def _of_singular(stem: str, tagged: int, listed: bool, animacy: int) -> tuple[int, int]:
    """A noun that is not a known singular may be a broken plural that the tagger missed."""
    gender = tagged & traits.GENDER or (FEMININE if stem.endswith("ة") else MASCULINE)
    if animacy == HUMAN and not stem.endswith(("ة", *_FEMININE_ENDINGS)):
        gender = MASCULINE
    if stem in LISTS["either_gender"]:
        gender = _EITHER
    elif stem in LISTS["feminine_nouns"]:
        gender = FEMININE
    doubtful = not listed or stem.endswith(_FEMININE_ENDINGS) or stem in LISTS["feminine_nouns"]
    if stem.endswith("ة"):
        possible = FEMININE | gender | SINGULAR | PLURAL * (animacy == HUMAN)
    else:
        possible = (_EITHER if doubtful or gender & FEMININE else gender) | SINGULAR
        possible |= PLURAL * (not listed or animacy == HUMAN)
    return possible, gender | SINGULAR | animacy


@lru_cache(maxsize=1 << 16)
def of_name(first: str, label: int) -> tuple[int, int]:
    """Countries and cities are feminine, but for a few. A person's first name gives the gender."""
    listed = classes("names").get(first, "")
    if label == mentions.PERSON or (label == mentions.UNLABELLED and listed.islower()):
        gender = sum(_GENDERS.get(letter, 0) for letter in listed)
        likely = HUMAN | (gender or (_EITHER if first.endswith("ة") else MASCULINE))
    elif label == mentions.PLACE:
        likely = traits.PLACE | (MASCULINE if first in LISTS["masculine_places"] else FEMININE)
    else:
        likely = GROUP | traits.THING | (FEMININE if first.endswith("ة") else _EITHER)
    if concord := classes("concord").get(f"name {first}"):
        likely = likely & ~traits.GENDER | _GENDERS[concord]
    # A people goes by its ancestor's or its country's name.
    number = SINGULAR | PLURAL * (not listed.islower())
    return traits.of(THIRD | number), traits.of(THIRD | SINGULAR | likely)
