"""What an English name or noun can be, and which pronouns may stand for it."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

from spacy_sieves import mentions as m
from spacy_sieves import traits as t
from spacy_sieves.wordlists import read_classes

from . import words

DATA = Path(__file__).with_name("data")

_EITHER = t.MASCULINE | t.FEMININE
_PERSON = t.HUMAN | _EITHER
_THING = t.THING | t.NEUTER
_NOUN_CLASSES = {  # what a noun can be, and what it probably is
    "person": (t.ANY, _PERSON),
    "animal": (t.ANY, t.ANIMAL | t.GENDER),
    "group": (t.ANY, t.GROUP | t.NEUTER),
    "maybe_person": (t.ANY, _THING),
    None: (t.ANY, _THING),
}
_NAME_GENDERS = {
    "female": t.FEMININE,
    "mostly_female": t.FEMININE,
    "male": t.MASCULINE,
    "mostly_male": t.MASCULINE,
    "either": _EITHER,
}
_LIKELY_BY_LABEL = {
    m.PERSON: _PERSON,
    m.ORGANISATION: t.GROUP | t.NEUTER,
    m.PLACE: t.PLACE | t.NEUTER,
    m.TIME: _THING,
    m.AMOUNT: _THING,
    m.OTHER_NAME: _THING,
    m.UNLABELLED: t.ANIMACY | t.GENDER,
}


@cache
def _list(name: str) -> dict[str, str]:
    return read_classes(DATA / f"{name}.tsv")


def agrees(anaphor: int, antecedent: int) -> bool:
    """As usual, but "they" also takes one group, or one person whose gender is not known."""
    if anaphor & (t.NUMBER | t.PERSON) == t.PLURAL | t.THIRD and antecedent & t.GROUP:
        antecedent |= t.PLURAL
    return t.agree(anaphor, antecedent)


def singular(noun: str) -> str:
    if noun in words.IRREGULAR_PLURALS:
        return words.IRREGULAR_PLURALS[noun]
    endings = ("men", "man"), ("ies", "y"), ("s", ""), ("es", "")
    forms = [noun.removesuffix(old) + new for old, new in endings if noun.endswith(old)]
    return next((form for form in forms if form in _list("nouns")), noun.removesuffix("s"))


@lru_cache(maxsize=1 << 16)
def of_noun(noun: str, plural: bool) -> tuple[int, int]:
    """Gender comes only from nouns that mean one; an occupation has none."""
    lemma = singular(noun) if plural else noun
    number = t.THIRD | (t.PLURAL if plural else t.SINGULAR)
    gender = t.MASCULINE * (lemma in words.MALE_NOUNS) | t.FEMININE * (lemma in words.FEMALE_NOUNS)
    if gender:
        return t.of(number | gender | t.HUMAN | t.ANIMAL), t.of(number | gender | t.HUMAN)
    kind = (
        "person"
        if lemma in words.SOMEONE or lemma == "person"
        else _list("nouns").get(lemma.rpartition("-")[2])
    )
    likely = _NOUN_CLASSES[kind][1] if kind else _THING
    possible = (
        t.NONHUMAN | t.NEUTER
        if kind is None and lemma.isalpha() and not lemma.endswith(("er", "or", "ist", "ee", "man"))
        else t.ANIMACY
    )
    return t.of(number | possible), t.of(number | likely)


def name_class(word: str) -> str | None:
    return _list("first_names").get(word)


@lru_cache(maxsize=1 << 16)
def of_name(parts: tuple[str, ...], label: int, plural: bool) -> tuple[int, int]:
    """`parts` are the name's words, with any titles before it."""
    before = parts[:-1] or parts
    titled = t.MASCULINE * any(word in words.MALE_TITLES for word in before)
    titled |= t.FEMININE * any(word in words.FEMALE_TITLES for word in before)
    has_title = bool(titled) or any(word in words.TITLES for word in before)
    given = next((word for word in parts if word not in words.TITLES), parts[0])
    # After a title, a lone word is a surname.
    listed = None if has_title and given == parts[-1] else name_class(given)
    likely = _LIKELY_BY_LABEL[label]
    if has_title and label in (m.PERSON, m.UNLABELLED):
        return (
            t.of(t.THIRD | t.HUMAN | (titled or _EITHER)),
            t.of(
                t.THIRD
                | t.SINGULAR
                | t.HUMAN
                | (titled or _NAME_GENDERS.get(listed or "either", _EITHER))
            ),
        )
    if listed and label in (m.PERSON, m.UNLABELLED):
        likely = t.HUMAN | _NAME_GENDERS[listed]
    elif label == m.UNLABELLED and len(parts) > 1 and (noun := _list("nouns").get(parts[-1])):
        likely = _NOUN_CLASSES[noun][1]
    number = t.PLURAL if plural and likely & t.ANIMACY != t.HUMAN else t.SINGULAR
    return t.of(t.THIRD | (t.NUMBER if plural else t.SINGULAR)), t.of(t.THIRD | number | likely)
