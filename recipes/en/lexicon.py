"""Derive the English pack's lists of first names, animate nouns and lower-case words.

python recipes/en/lexicon.py DATA lang/en/data
"""

from __future__ import annotations

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from vectors import commonest, load_vocab

LEAST_BEARERS = 100
COMMON = 5000  # bearers; a rarer name is often a surname
SURE, LIKELY = 0.99, 0.75


def rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def first_names(path: Path) -> Iterator[tuple[str, str]]:
    for row in rows(path):
        counts = {gender: int(row[gender]) for gender in ("female", "male")}
        total, gender = sum(counts.values()), max(counts, key=counts.__getitem__)
        if total >= LEAST_BEARERS:
            share = counts[gender] / total
            if share >= SURE:
                kind = gender if total >= COMMON else f"rare_{gender}"
            else:
                kind = f"mostly_{gender}" if share >= LIKELY else "either"
            yield kind, row["name"].casefold()


def animate_nouns(path: Path) -> Iterator[tuple[str, str]]:
    """By the first sense; nouns with a later sense that is a person are `maybe_person`."""
    for row in rows(path):
        if row["lemma"].isalpha():
            if row["first_sense"] != "other":
                yield row["first_sense"], row["lemma"]
            elif int(row["person"]):
                yield "maybe_person", row["lemma"]


def ambiguous_names(names: Iterable[str], path: Path) -> Iterator[tuple[str, str]]:
    """First names that are also a word for a thing, a place or a group."""
    others = {row["lemma"] for row in rows(path) if row["first_sense"] != "person"}
    yield from (("also_a_noun", name) for name in names if name in others)


def write(path: Path, entries: Iterable[tuple[str, str]]) -> None:
    classes = defaultdict(list)
    for kind, word in entries:
        classes[kind].append(word)
    lines = (f"{kind}\t{' '.join(sorted(words))}\n" for kind, words in sorted(classes.items()))
    path.write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with ssa_names and wordnet")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    nouns = args.data / "wordnet" / "nouns.tsv"
    names = list(first_names(args.data / "ssa_names" / "names.tsv"))
    write(args.output / "first_names.tsv", names)
    write(args.output / "ambiguous_names.tsv", ambiguous_names((name for _, name in names), nouns))
    write(args.output / "nouns.tsv", animate_nouns(nouns))
    spellings = commonest(load_vocab()).values()
    write(args.output / "lower_case.tsv", (("lower", word) for word in spellings if word.islower()))


if __name__ == "__main__":
    main()
