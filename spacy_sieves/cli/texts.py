"""Raw texts for the subcommands that learn from them."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from ..batch.inputs import Inputs
from ..batch.loading import DEFAULT_MAX_LENGTH
from ..batch.readers import DEFAULT_TEXT_FIELD, READERS, Reader
from ..corpora.document import Document
from ..errors import SievesError
from .console import warn
from .options import positive

TEXTS_HELP = "files or folders of text, as for resolve"
_MOST_CHARACTERS = 1_000_000


def add_text_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--limit", type=positive, default=_MOST_CHARACTERS, metavar="N", help="characters to read")
    add("--input-format", choices=READERS, help="as for resolve")
    add("--text-field", default=DEFAULT_TEXT_FIELD, metavar="NAME", help="as for resolve")


def raw_texts(paths: Sequence[str], args: argparse.Namespace) -> list[Document]:
    """All are held in memory, so reading stops at the limit."""
    longest = getattr(args, "max_length", DEFAULT_MAX_LENGTH)
    inputs = Inputs(paths, args.input_format, Reader(args.encoding, args.text_field, longest))
    if inputs.passed_over:
        warn(f"passing over files of other types, such as {inputs.passed_over[0]}")
    documents, size = list[Document](), 0
    for record in inputs.records():
        if size >= args.limit:
            warn(f"learning from only the first {len(documents)} text(s); see --limit")
            break
        if record.problem:
            raise SievesError(record.problem)
        documents.append(Document(record.where, record.text))
        size += len(record.text)
    return documents
