"""Reads the three Arabic treebanks as surface pieces."""

from __future__ import annotations

import argparse
from pathlib import Path

from surface import join_subject_endings, respell

from spacy_sieves.corpora.conllu import read_conllu
from spacy_sieves.corpora.document import Document


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with ud_padt, ud_pud and the rest")
    parser.add_argument("qurana", type=Path, help="the folder with QurAna's train and dev")
    return parser


def read(path: Path) -> list[Document]:
    documents = read_conllu(path)
    for document in documents:
        respell(document)
        for sentence in document.sentences:
            join_subject_endings(sentence)
    return documents


def training_sets(data: Path, qurana: Path) -> tuple[list[Document], list[Document]]:
    """The modern text and the Quran. PUD has only one file, and all of it is trained on."""
    modern = read(data / "ud_padt/train.conllu") + read(data / "ud_pud/test.conllu")
    return modern, read(qurana / "train.conllu")
