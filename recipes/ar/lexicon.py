"""Derive the Arabic word lists from CAMeL Lab's lexicons.

    python recipes/ar/lexicon.py DATA lang/ar/data

The bundled pipeline reads these classes, so train it again when they change.
"""

from __future__ import annotations

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from spacy_sieves_lang.ar.spelling import normalise

NOUN_CLASSES = {"r": "h", "i": "t", "b": "ht"}  # human, thing


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as source:
        return list(csv.DictReader(source, delimiter="\t", quoting=csv.QUOTE_NONE))


def name_class(row: dict[str, str]) -> str:
    """A person's gender as m or f; that of a place or thing in capitals."""
    gender = row["gen"].replace("u", "m")
    return gender.upper() if row["rat"] == "i" else gender


def write(path: Path, entries: Iterable[tuple[str, str]]) -> None:
    found: dict[str, set[str]] = defaultdict(set)
    for word, letters in entries:
        if (form := normalise(word)).isalpha():
            found[form].update(letters)
    lines = (f"{form}\t{''.join(sorted(found[form]))}\n" for form in sorted(found))
    path.write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with lexicon/")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    nouns, names = (rows(args.data / "lexicon" / f"{name}.tsv") for name in ("nouns", "names"))
    write(args.output / "nouns.tsv", ((row["lemma"], NOUN_CLASSES[row["rat"]]) for row in nouns))
    write(args.output / "names.tsv", ((row["name"], name_class(row)) for row in names))


if __name__ == "__main__":
    main()
