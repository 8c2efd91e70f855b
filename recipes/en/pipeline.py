"""Train the bundled English pipeline on EWT and GUM.

    python recipes/en/pipeline.py DATA lang/en/data/pipeline

Neither treebank marks names as spaCy does, so they are model-labelled by en_core_web_md, and
their types are corrected from GUM's entity annotation. `--without-gum` trains the stand-in
that parses GUM's texts for the learned sieves.
"""

from __future__ import annotations

import argparse
import copy
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_sieves.corpora.conllu import read_conllu
from spacy_sieves.corpora.document import Document
from spacy_sieves.spelling import plain
from spacy_sieves.training.pipeline import train_pipeline

FEATURES = {"Number", "Person", "Poss", "PronType", "Reflex", "VerbForm", "Tense"}
LABELS_OF_TYPE = {
    "person": ("PERSON", "NORP"),
    "organization": ("ORG", "GPE", "NORP"),
    "place": ("GPE", "LOC", "FAC", "ORG"),
}
NAME_LABELS = {"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "PRODUCT", "WORK_OF_ART"}
RECASED_EVERY = 25


def label_names(document: Document, nlp: spacy.Language) -> None:
    words = document.words
    spaces = [document.text[word.end : word.end + 1].isspace() for word in words]
    doc = nlp(Doc(nlp.vocab, words=[word.form for word in words], spaces=spaces))
    types = {extent.head_start: extent.label for cluster in document.clusters for extent in cluster}
    openers = {sentence.words[0].start for sentence in document.sentences}
    for word in words:
        word.misc["NER"] = "O"
    for entity in doc.ents:
        inside, label = words[entity.start : entity.end], entity.label_
        if any(word.start in openers for word in inside[1:]):
            continue
        annotated = [types[word.start] for word in inside if word.start in types]
        if label in NAME_LABELS and len(annotated) == 1:
            allowed = LABELS_OF_TYPE.get(annotated[0], ("PRODUCT", "WORK_OF_ART", "NORP", "ORG"))
            label = label if label in allowed else allowed[0]
        for index, word in enumerate(inside):
            word.misc["NER"] = f"{'I' if index else 'B'}-{label}"


def recased(documents: list[Document]) -> list[Document]:
    """A sample again in capitals and in lower case, as some people type."""
    sample = [s for document in documents for s in document.sentences][::RECASED_EVERY]
    copies = [Document("recased", sentences=copy.deepcopy(sample[i::2])) for i in range(2)]
    for document, recase in zip(copies, (str.upper, str.lower), strict=True):
        for word in document.words:
            word.form = recase(word.form)
    return copies


def read(paths: list[Path], nlp: spacy.Language) -> list[Document]:
    documents = [document for path in paths for document in read_conllu(path)]
    for document in documents:
        label_names(document, nlp)
        for word in document.words:
            word.feats = {name: value for name, value in word.feats.items() if name in FEATURES}
    return documents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with ud_ewt and gum")
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--without-gum", action="store_true")
    args = parser.parse_args()
    treebanks = ["ud_ewt"] if args.without_gum else ["ud_ewt", "gum"]
    nlp = spacy.load("en_core_web_md", enable=["ner"])
    train = read([args.data / name / "train.conllu" for name in treebanks], nlp)
    dev = read([args.data / treebanks[-1] / "dev.conllu"], nlp)
    train_pipeline("en", plain, train + recased(train), dev, args.output, args.steps)


if __name__ == "__main__":
    main()
