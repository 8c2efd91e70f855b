"""Wikipedia and news without coreference labels, parsed by the bundled pipeline."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from corpora import BLANK, RESOLVER
from spacy.tokens import Doc

from spacy_sieves.corpora.document import Document
from spacy_sieves.training.corpus import parse

SHORTEST_PARAGRAPH, SHORTEST_ARTICLE, LONGEST_OPENING = 100, 800, 5000  # characters
BATCH = 200  # articles
PASSAGE = 30  # sentences


def opening(path: Path) -> str:
    text = ""
    for line in path.read_text("utf-8").splitlines():
        if (
            len(line) >= SHORTEST_PARAGRAPH
            and not line.startswith("<")
            and len(text) < LONGEST_OPENING
        ):
            text += line.strip() + "\n\n"
    return text.strip()


def parsed_articles(folder: Path, cache: Path | None) -> Iterator[Doc]:
    texts = ((path.stem, opening(path)) for path in sorted(folder.glob("*.txt")))
    articles = [Document(name, text) for name, text in texts if len(text) >= SHORTEST_ARTICLE]
    for start in range(0, len(articles), BATCH):
        yield from parse(articles[start : start + BATCH], BLANK, RESOLVER, cache)


def parsed_news(data: Path, cache: Path | None) -> list[Doc]:
    """ANERcorp, which has a word a line."""
    lines = (data / "anercorp/train.txt").read_text("utf-8").splitlines()
    lines += (data / "anercorp/test.txt").read_text("utf-8").splitlines()
    text = " ".join(line.rpartition(" ")[0] for line in lines if line)
    sentences = re.sub(r" ([.،,:؟)])", r"\1", text).split(". ")
    starts = range(0, len(sentences), PASSAGE)
    passages = [Document("", ". ".join(sentences[at : at + PASSAGE]) + ".") for at in starts]
    return parse(passages, BLANK, RESOLVER, cache)
