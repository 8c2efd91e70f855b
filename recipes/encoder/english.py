"""The English corpora that allow commercial use, as passages whose marks are phrases' cores."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from spacy_sieves.corpora import Document, Extent, Sentence, Word, read_corpus
from spacy_sieves.corpora.passages import Mark, Passage
from spacy_sieves.training.encoder.lessons import LABEL_ONLY

FREE_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")  # CC BY and CC BY-SA

_LABELS = {
    name: label
    for label, names in {
        "person": "person PER",
        "organization": "organization ORG",
        "place": "place GPE LOC FAC",
        "thing": "object abstract substance animal plant time VEH",
        "event": "event",
    }.items()
    for name in names.split()
}


class Cores:
    """Trims a document's mentions of what follows their heads, names and conjuncts."""

    def __init__(self, document: Document) -> None:
        self._sentence_at = {w.start: s for s in document.sentences for w in s.words}

    def mark(self, extent: Extent, entity: int) -> Mark:
        sentence = self._sentence_at.get(extent.head_start, Sentence())
        inside = {
            number: word
            for number, word in enumerate(sentence.words, 1)
            if extent.start <= word.start < extent.end
        }
        head = next((n for n, word in inside.items() if word.head not in inside), None)
        head = next((n for n, word in inside.items() if word.start == extent.head_start), head)
        if head is None:
            return Mark(extent.start, extent.end, entity, "", _LABELS.get(extent.label, ""))
        letter = "p" if len(inside) == 1 and inside[head].upos == "PRON" else ""
        end = inside[_last(inside, head)].end
        return Mark(extent.start, end, entity, letter, _LABELS.get(extent.label, ""))


def _last(words: dict[int, Word], head: int) -> int:
    last = head
    for number, word in words.items():
        if number > head and word.head == head:
            named = words[head].upos == "PROPN" and words[min(last + 1, number)].form == "of"
            if (
                word.deprel in ("flat", "conj", "nummod", "compound", "dep")
                or (named and (word.upos == "PROPN" or word.deprel == "prep"))
                or (word.deprel == "pobj" and word.upos == "PROPN")
            ):
                last = _last(words, number)
    return last


def _passage(document: Document) -> Passage:
    cores = Cores(document)
    clusters = enumerate(document.clusters, 1)
    marks = [
        cores.mark(extent, number if len(cluster) > 1 else LABEL_ONLY)
        for number, cluster in clusters
        for extent in cluster
    ]
    return Passage(f"en-{document.name}", "", document.text, marks)


def litbank(file: Path) -> list[Passage]:
    return [_passage(document) for document in read_corpus(file)]


def is_free(document: Document) -> bool:
    return document.name.split("_")[1] in FREE_GENRES


def ontogum(file: Path, gum: Path) -> Iterator[Passage]:
    """OntoGUM's links, and the entity types that GUM gives the same texts."""
    typed = {document.name: document for document in read_corpus(gum)}
    for document in read_corpus(file):
        if is_free(document):
            passage, twin = _passage(document), _passage(typed[document.name])
            labels = {mark[:2]: mark for mark in twin.marks if twin.text == passage.text}
            linked = [x._replace(label=labels.pop(x[:2], x).label) for x in passage.marks]
            passage.marks = linked + [x._replace(entity=LABEL_ONLY) for x in labels.values()]
            yield passage


def gap(file: Path) -> Iterator[Passage]:
    for document in read_corpus(file):
        question = document.question
        assert question
        marks = [Mark(*question.pronoun[:2], 1, "p"), *(Mark(*x[:2], 1) for x in question.right)]
        marks += [Mark(*name[:2], number) for number, name in enumerate(question.wrong, 2)]
        yield Passage(f"en-gap-{document.name}", "", document.text, marks)
