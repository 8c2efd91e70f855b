"""The Arabic word lists: those written in `data/lists`, and those that recipes derive."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from spacy_sieves import mentions, traits
from spacy_sieves.detection import read_pronouns
from spacy_sieves.syntax.turns import MailFields
from spacy_sieves.wordlists import WordLists, read_classes, read_lines

from .spelling import normalise

DATA = Path(__file__).with_name("data")
LISTS = WordLists(DATA / "lists", normalise)
# A relative word that names something, the written subject of a plural or dual verb, and a name
# after its title. Trained weights know these marks by their order.
FREE_RELATIVE, ENDING, TITLED = mentions.free_marks(3)


@cache
def classes(name: str) -> dict[str, str]:
    """The class of each word in one of the derived lists."""
    return dict(line.split("\t") for line in read_lines(DATA / f"{name}.tsv"))


def is_noun(key: str) -> bool:
    return key in classes("nouns") or key in classes("forms")


def _verbs(name: str) -> frozenset[str]:
    """The third persons of the verbs in a list."""
    forms = []
    for past, present in (pair.split("/") for pair in LISTS[name]):
        forms += [past + ending for ending in ("", "ت", "ا", "تا", "وا")]
        forms += [f"ي{present}", f"ت{present}", f"ي{present}ون", f"ي{present}ان"]
    return frozenset(forms)


ENTRIES = read_pronouns(LISTS.folder / "pronouns.tsv", normalise)
PRONOUNS, DEMONSTRATIVES, RELATIVES = (  # each key's traits
    {key: traits.of(entry.traits) for key, entry in ENTRIES.items() if entry.marks == marks}
    for marks in (0, mentions.DEMONSTRATIVE, mentions.RELATIVE)
)
SELF = LISTS.inline("نفس أنفس نفسي ذات")
SISTERS_OF_INNA = LISTS.inline("إن لأن لكن كأن لعل ليت")
SAYING_VERBS, GIVING_VERBS = _verbs("saying_verbs"), _verbs("giving_verbs")
REPORTING_VERBS = SAYING_VERBS | _verbs("other_reporting_verbs") | LISTS["reporting_participles"]
HOST_CLASSES = {normalise(x): int(n) for x, n in read_classes(LISTS.folder / "hosts.tsv").items()}
MAIL_FIELDS = MailFields(
    *map(LISTS.inline, ("من المرسل", "إلى المستلم", "الموضوع التاريخ نسخة المرفقات"))
)
_FOREIGN_SHAPES = ".*[پچژگٹڈڑںےہ].*", "ن?مي(?:شو|كن|كر|توان|خوا|دان|ده|رو|باش).+"
FOREIGN_WORD = "|".join([*sorted(LISTS["foreign_words"]), *_FOREIGN_SHAPES])
