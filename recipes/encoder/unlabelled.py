"""Passages without labels, on which the smaller encoder learns to read as its teacher does."""

from __future__ import annotations

import csv
import json
import random
import re
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from spacy_sieves.corpora.passages import Passage

from .sources import OTHER_LANGUAGES, pinned, texts_of

# The most passages of each source, and of each of its documents.
SHARES = {
    **{"en-fairytale": (700, 4), "fa-pquad": (1300, 20), "hi-pratham": (300, 9)},
    **{"ar-wikipedia": (900, 2), "ar-hindawi": (700, 4), "hi-bible": (700, 14)},
    **{f"{code}-ntrex": (40, 1) for code in OTHER_LANGUAGES},
}
_SENTENCE_END = re.compile(r"(?<=[.!?؟।])\s")
_PASSAGE = 900  # characters
_OPENING = 200


def passages(everyday: Path, clones: Path) -> Iterator[Passage]:
    """`everyday` lists the documents that are reserved for scoring, and the books that are free."""
    reserved = set((everyday / "RESERVED.txt").read_text("utf-8").split())
    with (everyday / "hindawi_public_domain.tsv").open(encoding="utf-8") as file:
        books = {
            Path(x["path"]).name.partition(".")[0] for x in csv.DictReader(file, delimiter="\t")
        }
    subjects = _reserved_subjects(reserved, clones)
    for source, (most, of_one) in SHARES.items():

        def wanted(name: str, source: str = source) -> bool:
            free = source != "ar-hindawi" or name in books
            sampled = (
                source not in ("ar-hindawi", "ar-wikipedia") or zlib.crc32(name.encode()) % 5 == 0
            )
            return free and sampled and f"{source.partition('-')[2]}-{name}" not in reserved

        found = [
            Passage(f"{source}-{name}@{start}-{end}-unlabelled", "", text[start:end], [])
            for name, text in texts_of(clones, source, wanted)
            if source != "ar-wikipedia" or not any(x in text[:_OPENING] for x in subjects)
            for start, end in islice(_stretches(text), of_one)
        ]
        yield from random.Random(0).sample(found, min(most, len(found)))


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while end := _SENTENCE_END.search(text, start + _PASSAGE):
        yield start, end.start()
        start = end.end()


def _reserved_subjects(reserved: set[str], clones: Path) -> list[str]:
    """The dump of Arabic Wikipedia has no titles, so its articles are told by their openings."""
    articles = json.loads(pinned(clones, "ar-arcd").read("data/arcd.json"))
    titles = (article["title"] for article in articles["data"])
    return [x.partition(" (")[0] for x in titles if f"arcd-{zlib.crc32(x.encode())}" in reserved]
