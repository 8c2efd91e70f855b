"""The English word lists: those written in `data/lists`, and those that recipes derive."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from spacy_sieves.detection import read_pronouns
from spacy_sieves.mentions import DEFINITE, DEMONSTRATIVE, INDEFINITE, QUANTIFIED
from spacy_sieves.wordlists import WordLists, read_classes, words

DATA = Path(__file__).with_name("data")
LISTS = WordLists(DATA / "lists", str)

PRONOUNS = read_pronouns(LISTS.folder / "pronouns.tsv", str)
ACRONYMS_LIKE_PRONOUNS = words("US IT WHO")
SOMEONE = words("someone somebody anyone anybody everyone everybody")
INDEFINITE_PRONOUNS = SOMEONE | words("something anything everything")
DETERMINERS = {
    form: marks
    for marks, forms in {
        INDEFINITE: "a an another some other such several",
        DEFINITE: "the",
        DEMONSTRATIVE: "this that these those",
        QUANTIFIED | INDEFINITE: "every each no any many few most what which either neither",
    }.items()
    for form in forms.split()
}
NEVER_MENTIONS = words(". there etc etc. hmm 's 'm 're 've 'll 'd n't % $")
LIMITED = words("ltd ltd.")  # set off by a comma, it is no mention of its own
STOP_WORDS = words("'s ' mr. mrs. ms. mr mrs ms dr. dr inc. inc corp. ltd. co.")
HONORIFICS = words("mr. mr mrs. mrs ms. ms dr. dr sir")
EXCLUSIVE_TITLES = {x + stop: x for x in words("mr mrs miss jr sr") for stop in ("", ".")}
ALL_TITLES = LISTS["titles"] | LISTS["male_titles"] | LISTS["female_titles"]
PLACE_OF_DEMONYM = {people: place for place, people in (x.split(":") for x in LISTS["demonyms"])}

_IRREGULAR_PLURALS = {"people": "person", "children": "child", "wives": "wife", "folk": "person"}
_PLURAL_ENDINGS = (("men", "man"), ("ies", "y"), ("s", ""), ("es", ""))


@cache
def word_list(name: str) -> dict[str, str]:
    """The class of each word in one of the derived lists."""
    return read_classes(DATA / f"{name}.tsv")


def singular(noun: str) -> str:
    forms = [noun.removesuffix(old) + new for old, new in _PLURAL_ENDINGS if noun.endswith(old)]
    listed = next((form for form in forms if form in word_list("nouns")), noun.removesuffix("s"))
    return _IRREGULAR_PLURALS.get(noun, listed)


def is_ordinary(key: str) -> bool:
    """Whether the word is usually written in lower case, as no name is."""
    known = word_list("lower_case")
    return key in known or singular(key) in known or singular(key) in word_list("nouns")
