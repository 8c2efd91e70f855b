"""More of PADT train as a pronoun corpus, from the model-labelled `antecedents.tsv`."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from spacy_sieves.corpora.conllu import parse_conllu
from spacy_sieves.corpora.document import Document, Extent, Word

LABELS = Path(__file__).with_name("antecedents.tsv")
PASSAGE = 40  # sentences
_NUMBER = re.compile(r"# sent_id = padt-train-(\d+)")


def more_passages(data: Path) -> list[Document]:
    """The runs of sentences that `padt_pronouns` leaves out."""
    source = data / "ud_padt/train.conllu"
    taken = set(_NUMBER.findall((data / "padt_pronouns/train.conllu").read_text("utf-8")))
    blocks = [f"{block}\n\n" for block in source.read_text("utf-8").strip().split("\n\n")]
    content = []
    for is_taken, group in groupby(blocks, lambda block: _NUMBER.findall(block)[0] in taken):
        run = [] if is_taken else list(group)
        for start in range(0, len(run), PASSAGE):
            content += [f"# newdoc id = more{len(content)}\n", *run[start : start + PASSAGE]]
    labels = defaultdict(list)
    for line in LABELS.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            sentence, word, answer = line.split("\t")
            labels[sentence].append((int(word), answer))
    return [_labelled(passage, labels) for passage in parse_conllu("".join(content), source)]


def _labelled(passage: Document, labels: dict[str, list[tuple[int, str]]]) -> Document:
    sentences = {s.meta["sent_id"].rpartition("-")[2]: s.words for s in passage.sentences}
    clusters: dict[Extent, list[Extent]] = {}
    for number, words in sentences.items():
        for place, answer in labels[number]:
            pronoun, (sentence, _, span) = words[place - 1], answer.partition(":")
            if not span:
                pronoun.misc["RefType"] = answer.title()
            elif sentence in sentences:
                first, last = (sentences[sentence][int(end) - 1] for end in span.split("-"))
                pronoun.misc.update(RefType="Concrete", Ant=answer.replace("-", ".."))
                noun = _extent(first, last)
                clusters.setdefault(noun, [noun]).append(_extent(pronoun, pronoun))
    passage.clusters = list(clusters.values())
    return passage


def _extent(first: Word, last: Word) -> Extent:
    return Extent(first.start, last.end, first.start, last.end)
