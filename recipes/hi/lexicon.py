"""Derive the Hindi pack's lists of place names, nouns for people and nouns in ā.

python recipes/hi/lexicon.py DATA CORPORA lang/hi/data
"""

from __future__ import annotations

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from spacy_sieves.corpora.conllu import read_conllu
from spacy_sieves_lang.hi.spelling import normalise

Tallies = dict[str, Counter[str]]


def mostly(tallies: Tallies, value: str, at_least: int, share: float) -> set[str]:
    return {
        word
        for word, tally in tallies.items()
        if tally[value] >= max(at_least, share * tally.total())
    }


def animacy(corpora: Path) -> Tallies:
    """A noun that is no noun as a rule, such as a numeral, falls short of any share."""
    tallies: Tallies = defaultdict(Counter)
    for document in read_conllu(corpora / "hdtb_anaphora" / "train.conllu"):
        for word in document.words:
            if word.deprel != "compound":
                value = word.misc.get("SemProp", "") if word.upos == "NOUN" else ""
                tallies[normalise(word.lemma)][value] += 1
    return tallies


def declining_nouns(corpora: Path) -> set[str]:
    """Those seen with e for their ā, unless the word without the ā is a commoner noun."""
    lemmas: Counter[str] = Counter()
    declined = set()
    for document in read_conllu(corpora / "hdtb_ud" / "train.conllu"):
        for word in (word for word in document.words if word.upos == "NOUN"):
            lemma = normalise(word.lemma)
            lemmas[lemma] += 1
            if lemma.endswith("ा") and normalise(word.form) == lemma[:-1] + "े":
                declined.add(lemma)
    return {lemma for lemma in declined if lemmas[lemma] > max(lemmas[lemma[:-1]], 1)}


def name_types(data: Path) -> Tallies:
    """How often each word is a whole place name, and how often anything else."""
    tallies: Tallies = defaultdict(Counter)
    lines = (data / "hiner" / "validation.original.conll").read_text("utf-8").splitlines()
    for line, following in pairwise(lines):
        word, _, tag = line.partition("\t")
        if re.fullmatch("[ऀ-ॣ]{3,}", word):
            tallies[normalise(word)]["" if "\tI-" in following else tag] += 1
    return tallies


def write(path: Path, words: Iterable[str]) -> None:
    path.write_text("".join(f"{word}\n" for word in sorted(words)), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with hiner")
    parser.add_argument("corpora", type=Path, help="the folder with hdtb_ud and hdtb_anaphora")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    write(args.output / "people.txt", mostly(animacy(args.corpora), "h", 2, 0.6))
    write(args.output / "declining_nouns.txt", declining_nouns(args.corpora))
    write(args.output / "place_names.txt", mostly(name_types(args.data), "B-LOCATION", 2, 0.8))


if __name__ == "__main__":
    main()
