"""`spacy-sieves explain`: why a mention got its antecedent."""

from __future__ import annotations

import argparse
import re
from pathlib import Path

from ..batch.loading import component, too_long
from ..corpora.files import read_text
from ..errors import SievesError
from .options import add_encoding_option, add_pipeline_options, load_pipeline


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a text file")
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("mention", nargs="?", help="its words; each occurrence is explained")
    which.add_argument("--at", type=int, metavar="OFFSET", help="a character within it")
    add_encoding_option(parser)
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    text = read_text(args.file, args.encoding)
    if len(text) > args.max_length:
        raise SievesError(f"{args.file}: {too_long(args.max_length)}")
    nlp = load_pipeline(args)
    doc = nlp(text)
    if args.mention:
        pattern = r"\s+".join(map(re.escape, args.mention.split()))
        places = [doc.char_span(*match.span()) for match in re.finditer(pattern, text, re.I)]
    else:
        inside = 0 <= args.at < len(text)
        places = [doc.char_span(args.at, args.at + 1, alignment_mode="expand")] if inside else []
    explanations, refusal = [], SievesError(f"{args.file} has no such words")
    for span in filter(None, places):
        try:
            explanations.append(str(component(nlp).explain(span)))
        except SievesError as error:
            refusal = error
    if not explanations:
        raise refusal
    print("\n\n".join(explanations))
    return 0
