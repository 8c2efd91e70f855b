"""Derive what cuts Persian text into words: compounds, phrases and the clitic splitter."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from spacy_sieves.corpora.document import Document
from spacy_sieves.training.clitics import train_splitter
from spacy_sieves_lang.fa.spelling import HALF_SPACE, normalise
from spacy_sieves_lang.fa.tokens import CLITICS, PERSON_CLITICS, is_affixed
from spacy_sieves_lang.fa.words import DATA

from ..job import Job
from ..wordlists import write_lines
from .corpora import (
    REFLEXIVE_STEMS,
    TRAINING_FILES,
    first_names,
    read_mehr,
    read_treebank,
    retokenise,
    written_words,
)

# These are words of their own however often they are joined to a neighbour.
FREE_WORDS = {"را", "است", "و", "او", "وی", "ما", "من", "شما"}
FEWEST_USES = 2


def half_space_pairs(running: list[str]) -> tuple[list[str], list[str]]:
    """Pairs seen with a half-space: those mostly written as one word, and the others.

    The pack's own lists of titles and nouns say which of their words are one.
    """
    joined: Counter[tuple[str, str]] = Counter()
    for word, count in Counter(running).items():
        for gap in re.finditer(f"{HALF_SPACE}+", word):
            joined[normalise(word[: gap.start()]), normalise(word[gap.end() :])] += count
    forms = list(map({word: normalise(word) for word in set(running)}.get, running))
    spaced, whole = Counter(pairwise(forms)), Counter(forms)
    compounds, phrases = set(), set()
    for first, second in joined:
        if not (first.isalpha() and second.isalpha()) or is_affixed(first, second):
            continue
        if second in PERSON_CLITICS or second.startswith("ها"):
            continue
        if {first, second} & FREE_WORDS or spaced[first, second] > whole[first + second]:
            phrases.add(f"{first} {second}")
        elif whole[first + second] >= FEWEST_USES and len(first) > 1 and len(second) > 1:
            compounds.add(f"{first} {second}")
    lists = " ".join((DATA / name).read_text("utf-8") for name in ("honorifics.txt", "nouns.tsv"))
    halves = (word.split(HALF_SPACE) for word in lists.split() if word.count(HALF_SPACE) == 1)
    listed = {" ".join(map(normalise, pair)) for pair in halves}
    return sorted(compounds | listed), sorted(phrases - listed)


def treebank_pieces(treebanks: list[Document]) -> Iterator[list[str]]:
    for sentence in (sentence for treebank in treebanks for sentence in treebank.sentences):
        retokenise(sentence)
        yield from ([word.form for word in run] for run in written_words(sentence))


def listed_pieces(lists: Path) -> Iterator[list[str]]:
    """PerDT's training words: those in its clitic tables split, and the others whole."""
    splits = {}
    for name in ("clitic_nouns.tsv", "clitic_adjectives.tsv"):
        for line in (lists / name).read_text("utf-8").splitlines():
            word, host, _, clitic = line.split("\t")
            glide = "ی" * clitic.startswith("ی")
            if host not in REFLEXIVE_STEMS:
                splits[word] = [host + glide, clitic.removeprefix("ی")]
    for word in (lists / "train_tokens.txt").read_text("utf-8").split():
        yield splits.get(word, [word])


def vetted(
    listed: list[list[str]], gold: list[list[str]], news: list[Document]
) -> Iterator[list[str]]:
    """The tables know no context, so a word that a treebank has is left to the treebank.

    They also split سالم (healthy) as "my year". News is hardly ever in the first or second
    person singular, so its words with those endings are taken to be whole, as are its names.
    """
    seen = {normalise("".join(pieces)) for pieces in set(map(tuple, gold))}
    printed = {normalise(word.form) for article in news for word in article.words}
    whole = {form for form in printed if form.endswith(("م", "ت")) and not form.endswith("ست")}
    yield from ([form] for form in sorted(whole))
    named = (word for article in news for word in article.words if word.misc["NER"].endswith("PER"))
    yield from ([word.form] for word in named)
    for pieces in listed:
        form = normalise("".join(pieces))
        if form not in seen and form not in whole:
            yield pieces


def make(job: Job) -> None:
    treebanks = [read_treebank(job, name) for name in TRAINING_FILES]
    listed = list(listed_pieces(job.input("fa/perdt_lists")))
    news = read_mehr(job, "train")
    edited = [*(t for t in treebanks if "iperudt" not in t.name), *news]
    running = [word.form for document in edited for word in document.words]
    pairs = half_space_pairs(running + [pieces[0] for pieces in listed])
    for name, lines in zip(("compounds.txt", "phrases.txt"), pairs, strict=True):
        write_lines(job.output("fa", name), lines)
    words = list(treebank_pieces(treebanks))
    words += vetted(listed, words, news)
    words += [[word] for name in first_names(job) for word in name.split()]
    train_splitter(CLITICS, words).save(job.output("fa", "clitics.npz"))
