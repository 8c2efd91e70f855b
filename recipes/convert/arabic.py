"""CAMeL Lab's lexicons of Arabic nouns and names, and the articles of Arabic Wikipedia."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ..encoder.sources import texts_of
from ..wordlists import read_table
from .files import Place, folder_files

RESERVED = Path(__file__).parents[1] / "everyday" / "RESERVED.txt"
_ARABIC_WORD, _MARKS = re.compile("[\u0621-\u064a]+"), re.compile("[\u0640\u064b-\u0652]")
_RUN = 8  # words
NAMES = (
    "official_releases/lrec-coling2024_release/data/camel-morph-msa/camel_morph_msa/"
    "MSA-Noun-Prop-LEX.csv"
)
_BUCKWALTER = str.maketrans(
    "'|>&<}AbptvjHxd*rzs$SDTZEgfqklmnhwYy{PJVG", "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىياپچڤگ"
)
_REMARK = re.compile(r"_?\(.*?\)")
_NOT_A_LETTER = re.compile("[^\u0621-\u063a\u0641-\u064a\u067e-\u06af]")


def _bare(word: str) -> str:
    return _NOT_A_LETTER.sub("", word.replace("ٱ", "ا"))


def _names(table: str) -> Iterator[tuple[str, ...]]:
    """A name without a stated gender has that of its ending."""
    for row in csv.DictReader(io.StringIO(table)):
        stated = dict(feature.split(":") for feature in row["FEAT"].split())
        gender = row["COND-T"][0].lower() if stated["gen"] == "-" else stated["gen"]
        yield _bare(row["LEMMA"].translate(_BUCKWALTER)), stated["rat"], gender, row["GLOSS"]


def _nouns(table: str, english: dict[str, str]) -> Iterator[tuple[str, ...]]:
    """By the first senses of its glosses, a noun is human (r), not human (i) or both (b)."""
    glosses: dict[str, set[str]] = {}
    for row in csv.DictReader(io.StringIO(table)):
        if row["POS"] == "NOUN":
            glosses.setdefault(row["LEMMA_ARA"], set()).update(row["GLOSS"].split(";"))
    for lemma, own in glosses.items():
        keys = (_REMARK.sub("", gloss).lower() for gloss in own)
        if human := {english[key] == "person" for key in keys if key in english}:
            kind = "b" if len(human) > 1 else "r" if True in human else "i"
            yield _bare(lemma), lemma, kind, ";".join(sorted(own))


def lexicon(place: Place) -> None:
    names = sorted(set(_names(place.home("camel_morph").read(NAMES))))
    place.write_table("names.tsv", [("name", "rat", "gen", "gloss"), *names])
    wordnet = read_table(place.data / "en" / "wordnet" / "nouns.tsv")
    english = {row["lemma"]: row["first_sense"] for row in wordnet}
    english |= dict.fromkeys(("person", "people", "human", "individual"), "person")  # filed apart
    nouns = sorted(_nouns(place.home("chainbank").read("data/lemmas.csv"), english))
    place.write_table("nouns.tsv", [("lemma", "vocalised", "rat", "gloss"), *nouns])


def word_runs(text: str) -> set[tuple[str, ...]]:
    """Runs of Arabic words that are too long for two texts to share by chance."""
    words = _ARABIC_WORD.findall(_MARKS.sub("", text))
    return {tuple(words[start : start + _RUN]) for start in range(len(words) - _RUN + 1)}


def wikipedia(place: Place) -> None:
    """An article a file, but none that shares its wording with one that is reserved for scoring.

    ARCD's articles are Wikipedia's too, and the dump has no titles to tell them by.
    """
    reserved = set(RESERVED.read_text("utf-8").split())
    articles = texts_of(place.clones, "ar-arcd", lambda name: f"arcd-{name}" in reserved)
    runs = {run for _, text in articles for run in word_runs(text)}
    for path, content in folder_files(place.home("arabic_wikipedia"), "ar-arz/20170120/ar"):
        if runs.isdisjoint(word_runs(content.decode("utf-8"))):
            (place.output / Path(path).name).write_bytes(content)
