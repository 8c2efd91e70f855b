"""Annotated corpora: their model, readers and writers."""

from .conll2012 import read_conll2012, write_conll2012
from .conllu import read_conllu, write_conllu
from .document import Document, Extent, Sentence, Word
from .formats import read_corpus
from .gap import read_gap

__all__ = [
    "Document",
    "Extent",
    "Sentence",
    "Word",
    "read_conll2012",
    "read_conllu",
    "read_corpus",
    "read_gap",
    "write_conll2012",
    "write_conllu",
]
