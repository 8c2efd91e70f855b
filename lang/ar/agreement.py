"""What an Arabic noun or name can be, and which pronouns may stand for it."""

from __future__ import annotations

from functools import lru_cache

from spacy_sieves import mentions as m
from spacy_sieves import traits as t

from . import words
from .lexicon import classes

_EITHER = t.MASCULINE | t.FEMININE
_LIKE_ONE_WOMAN = t.FEMININE | t.SINGULAR
_FEMININE_ENDINGS = ("ا", "ي", "اء", "ت")
_GENDERS = {"m": t.MASCULINE, "f": t.FEMININE}
_LETTERS = _GENDERS | {"s": t.SINGULAR, "d": t.DUAL, "p": t.PLURAL, "h": t.HUMAN, "t": t.NONHUMAN}
_SOUND_PLURAL_ENDINGS = ("ون", "ين", "و")


def agrees(anaphor: int, antecedent: int) -> bool:
    """The morphological filter: person, number and gender, with Arabic's exceptions."""
    if not anaphor & antecedent & t.PERSON:
        return False
    numbers = anaphor & antecedent & t.NUMBER
    if numbers & t.DUAL or (numbers and anaphor & antecedent & t.GENDER):
        return True
    if anaphor & _LIKE_ONE_WOMAN == _LIKE_ONE_WOMAN:
        return bool(antecedent & t.PLURAL and antecedent & (t.THING | t.PLACE | t.ANIMAL))
    is_masculine_plural = anaphor & t.PLURAL and anaphor & t.MASCULINE
    return bool(is_masculine_plural and antecedent & t.ANIMACY == t.HUMAN | t.GROUP)


@lru_cache(maxsize=1 << 16)
def of_noun(stem: str, tagged: int) -> tuple[int, int]:
    """What the noun can be, and what it probably is. `tagged` is what the tagger says of it."""
    listed, tagged = classes("nouns").get(stem, ""), _corrected(stem, tagged)
    human = tagged & t.HUMAN
    animacy = t.HUMAN if human else t.GROUP if stem in words.INSTITUTIONS else t.THING
    if stem in words.QUANTIFIERS:
        return t.of(t.THIRD), t.of(t.THIRD)
    if tagged & t.DUAL:
        possible, likely = t.NUMBER, t.DUAL | animacy
    elif stem in words.COLLECTIVES:
        gender = t.FEMININE if stem.endswith("ة") else t.MASCULINE
        possible = t.SINGULAR | t.PLURAL | t.HUMAN | t.GROUP
        likely = gender | (tagged & t.NUMBER or t.SINGULAR) | t.HUMAN | t.GROUP
    elif tagged & t.PLURAL or stem in words.PEOPLE:
        possible, likely = _of_plural(stem, tagged, bool(listed), animacy)
    else:
        possible, likely = _of_singular(stem, tagged, bool(listed), animacy)
    return t.of(t.THIRD | possible), t.of(t.THIRD | likely)


def _corrected(stem: str, tagged: int) -> int:
    """The word lists know a noun better than the tagger does."""
    nouns = classes("nouns")
    known = sum(map(_LETTERS.__getitem__, classes("forms").get(stem, "")))
    singular = next((stem[: -len(e)] for e in _SOUND_PLURAL_ENDINGS if stem.endswith(e)), "")
    if stem in words.PEOPLE:
        known = known & ~t.ANIMACY | t.HUMAN
    elif not known and nouns.get(stem) in ("h", "t"):
        known = _LETTERS[nouns[stem]]
    elif stem.endswith("ات") and nouns.get(stem[:-2]) == "h" and stem not in classes("concord"):
        known = t.HUMAN | t.FEMININE | t.PLURAL
    elif not known and ("h" in nouns.get(singular, "") or stem.endswith(("يون", "يين"))):
        known = t.HUMAN | t.MASCULINE | (tagged & t.DUAL or t.PLURAL)
    return _in_concord(stem, sum(known & field or tagged & field for field in t.FIELDS.values()))


def _in_concord(stem: str, bits: int) -> int:
    """The adjectives and relative words that follow a noun in a large text have the last word."""
    concord = classes("concord").get(stem)
    if concord == "p":
        return t.HUMAN | t.PLURAL | t.MASCULINE
    if concord == "m":
        return bits & t.ANIMACY | t.MASCULINE | t.SINGULAR
    if concord == "f" and not stem.endswith("ة"):
        number = t.SINGULAR if stem in classes("nouns") and bits & t.SINGULAR else t.PLURAL
        is_woman = number == t.SINGULAR and bits & t.HUMAN
        return t.FEMININE | number | (t.HUMAN if is_woman or stem in words.PEOPLE else t.NONHUMAN)
    return bits


def _of_plural(stem: str, tagged: int, may_be_singular: bool, animacy: int) -> tuple[int, int]:
    """Plurals of things take ها, whatever the gender of their singular."""
    possible = t.PLURAL | t.SINGULAR * may_be_singular
    if stem.endswith("ات"):
        possible |= t.FEMININE * (animacy != t.HUMAN)
    elif stem.endswith(("ون", "ين")) and animacy == t.HUMAN:
        possible |= t.DUAL | t.HUMAN
    if animacy != t.HUMAN:
        return possible, _LIKE_ONE_WOMAN | t.PLURAL | animacy
    women = stem.endswith("ات") or stem in words.FEMININE_NOUNS
    return possible, t.PLURAL | t.HUMAN | (t.FEMININE if women else t.MASCULINE)


def _of_singular(stem: str, tagged: int, listed: bool, animacy: int) -> tuple[int, int]:
    """A noun that is not a known singular may be a broken plural that the tagger missed."""
    gender = tagged & t.GENDER or (t.FEMININE if stem.endswith("ة") else t.MASCULINE)
    if animacy == t.HUMAN and not stem.endswith(("ة", *_FEMININE_ENDINGS)):
        gender = t.MASCULINE
    if stem in words.EITHER_GENDER:
        gender = _EITHER
    elif stem in words.FEMININE_NOUNS:
        gender = t.FEMININE
    doubtful = not listed or stem.endswith(_FEMININE_ENDINGS) or stem in words.FEMININE_NOUNS
    if stem.endswith("ة"):
        possible = t.FEMININE | gender | t.SINGULAR | t.PLURAL * (animacy == t.HUMAN)
    else:
        possible = (_EITHER if doubtful or gender & t.FEMININE else gender) | t.SINGULAR
        possible |= t.PLURAL * (not listed or animacy == t.HUMAN)
    return possible, gender | t.SINGULAR | animacy


@lru_cache(maxsize=1 << 16)
def of_name(first: str, label: int) -> tuple[int, int]:
    """Countries and cities are feminine, but for a few. A person's first name gives the gender."""
    listed = classes("names").get(first, "")
    if label == m.PERSON or (label == m.UNLABELLED and listed.islower()):
        gender = sum(_GENDERS.get(letter, 0) for letter in listed)
        likely = t.HUMAN | (gender or (_EITHER if first.endswith("ة") else t.MASCULINE))
    elif label == m.PLACE:
        likely = t.PLACE | (t.MASCULINE if first in words.MASCULINE_PLACES else t.FEMININE)
    else:
        likely = t.GROUP | t.THING | (t.FEMININE if first.endswith("ة") else _EITHER)
    if concord := classes("concord").get(f"name {first}"):
        likely = likely & ~t.GENDER | _GENDERS[concord]
    # A people goes by its ancestor's or its country's name.
    number = t.SINGULAR | t.PLURAL * (not listed.islower())
    return t.of(t.THIRD | number), t.of(t.THIRD | t.SINGULAR | likely)
