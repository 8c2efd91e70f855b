"""Reads a corpus in whichever format it has."""

from __future__ import annotations

import re
from pathlib import Path

from ..errors import SievesError
from .conll2012 import parse_conll2012
from .conllu import parse_conllu
from .document import Document
from .files import DEFAULT_ENCODING, read_text, visible_files
from .gap import parse_gap

_CORPUS_SUFFIX = re.compile(r"\.(conllu|\w*conll|tsv)", re.IGNORECASE)
_CONLL_2012 = re.compile(r"(^|[\r\n])[ \t]*#\s*begin document")
_GAP = re.compile(r"\s*[^\r\n]*Pronoun-offset", re.IGNORECASE)


def read_corpus(path: Path | str, encoding: str = DEFAULT_ENCODING) -> list[Document]:
    """The documents of a CoNLL-U, CoNLL-2012 or GAP file, or of a folder of such files."""
    path = Path(path)
    files = [path]
    if path.is_dir():
        files = [file for file in visible_files(path) if _CORPUS_SUFFIX.fullmatch(file.suffix)]
        if not files:
            raise SievesError(f"{path} has no .conllu, .conll or .tsv file")
    documents = [d for file in files for d in parse_corpus(read_text(file, encoding), file)]
    if not documents:
        raise SievesError(f"{path} has no documents")
    return documents


def parse_corpus(content: str, path: Path) -> list[Document]:
    if _CONLL_2012.search(content):
        return parse_conll2012(content, path)
    if path.suffix.lower() == ".tsv" or _GAP.match(content):
        return parse_gap(content, path)
    return parse_conllu(content, path)
