"""Model-labels the treebank's proper nouns as people, places and organisations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from spacy_sieves.corpora.document import Document, Word
from spacy_sieves_lang.hi.spelling import normalise

HINER_TYPES = {"PERSON": "PER", "LOCATION": "LOC", "ORGANIZATION": "ORG"}
NO_NAME = "O"
# The treebank tags offices as proper nouns, but they name nobody.
OFFICES = ("मंत्री", "राष्ट्रपति", "सचिव", "अध्यक्ष", "राज्यपाल", "न्यायाधीश", "आयुक्त", "निदेशक")
Labelled = Iterator[tuple[list[str], str]]


def features(forms: Sequence[str], start: int, end: int) -> list[str]:
    name = [normalise(form) for form in forms[start:end]]
    before, after = ["", *forms][start], [*forms, ""][end]
    return [
        *(f"word={word}" for word in name),
        *(f"ending={name[-1][-size:]}" for size in (2, 3, 4)),
        f"name={' '.join(name)}",
        f"last={name[-1]}",
        f"length={min(len(name), 4)}",
        f"initial={any(word.endswith('.') for word in name)}",
        f"before={normalise(before)}",
        f"after={normalise(after)}",
    ]


def names(document: Document) -> Iterator[tuple[list[Word], list[str]]]:
    """Each run of proper nouns, and its features."""
    for sentence in document.sentences:
        words, forms = sentence.words, [word.form for word in sentence.words]
        for last in (i for i, word in enumerate(words) if word.xpos == "NNP"):
            if normalise(forms[last]).endswith(OFFICES):
                continue
            first = last
            while first and (
                words[first - 1].xpos == "NNPC"
                or (first > 1 and forms[first - 1] == "-" and words[first - 2].xpos == "NNPC")
            ):
                first -= 1
            yield words[first : last + 1], features(forms, first, last + 1)


def from_hiner(path: Path) -> Labelled:
    for block in path.read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if "\t" in line]
        forms, tags = [row[0] for row in rows], [*(row[1] for row in rows), NO_NAME]
        for start, tag in enumerate(tags):
            if tag.startswith("B-") and tag != "B-NUMEX":
                end = next(i for i in range(start + 1, len(tags)) if tags[i][0] != "I")
                yield features(forms, start, end), HINER_TYPES.get(tag[2:], NO_NAME)


def from_anaphora_corpus(documents: list[Document]) -> Labelled:
    """Its name tags are noisy, so they count only where its animacy agrees."""
    for document in documents:
        for words, row in names(document):
            misc = words[-1].misc
            label, human = misc.get("NE", "")[2:], misc.get("SemProp") == "h"
            if misc.get("Karaka") == "k7t":
                yield row, NO_NAME
            elif label == "ORG" or label == ("PER" if human else "LOC"):
                yield row, label


def train_labeller(hiner: Path, anaphora: list[Document]) -> Pipeline:
    rows, labels = zip(*from_hiner(hiner), *from_anaphora_corpus(anaphora), strict=True)
    model = LogisticRegression(C=5, class_weight="balanced", max_iter=200)
    return make_pipeline(CountVectorizer(analyzer=list), model).fit(rows, labels)


def label_names(document: Document, labeller: Pipeline) -> None:
    """Names that end in the same word within an article pool their evidence."""
    for word in document.words:
        word.misc["NER"] = NO_NAME
    found = list(names(document))
    if not found:
        return
    chances = labeller.predict_proba([row for _, row in found])
    namesakes = defaultdict(list)
    for (words, _), chance in zip(found, chances, strict=True):
        namesakes[words[-1].form].append(chance)
    for (words, _), chance in zip(found, chances, strict=True):
        pooled = np.average(alike := namesakes[words[-1].form], 0, np.max(alike, axis=1) ** 4)
        label = labeller.classes_[np.argmax(chance + 2 * pooled)]
        for index, word in enumerate(words if label != NO_NAME else ()):
            word.misc["NER"] = f"{'I' if index else 'B'}-{label}"
