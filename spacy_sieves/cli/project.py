"""`spacy-sieves project`: a text and its translation in, a loadable pipeline out."""

from __future__ import annotations

import argparse
import json
from itertools import groupby, zip_longest
from pathlib import Path

from ..batch.loading import DEFAULT_LANG, PipelineChoice, component, too_long
from ..corpora.document import Document
from ..corpora.files import DEFAULT_ENCODING, numbered_lines, read_text
from ..corpora.passages import marked_up
from ..errors import SievesError
from ..training.adaptation import guess_options, without_encoder
from ..training.corpus import parse
from ..training.projection import project
from ..training.trainer import train
from .adapt import add_guess_options, check_guess_options, dev_corpora
from .options import add_encoding_option, add_pipeline_options
from .train import Pupil

_PASSAGES = "projected.txt"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("original", type=Path, help="a sentence a line, with an empty line between documents")
    add("translation", type=Path, help="the same lines in the pipeline's language")
    add("output", type=Path, help="a new folder for the pipeline")
    add("--original-lang", default=DEFAULT_LANG, metavar="CODE", help="(default: %(default)s)")
    add_guess_options(parser)
    add_encoding_option(parser)
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    check_guess_options(args)
    originals, translations = _parallel(args)
    pupil = Pupil(args)
    target = pupil.resolver
    if not target.encoding:
        raise SievesError("the encoder aligns the words, and this pipeline runs without it")
    config = json.dumps({"encoder": target.settings.encoder, "threads": target.settings.threads})
    nlp = PipelineChoice(args.original_lang, None, config, args.max_length).load()
    source = component(nlp).resolver
    if not source.encoding:
        raise SievesError(f"the {args.original_lang} pack has no rows for the encoder")
    dev = dev_corpora(pupil, args)
    pupil.make_folder()
    docs = parse(originals, nlp, source), parse(translations, pupil.nlp, target)
    passages, corpus = project(source, docs[0], target, docs[1], args.confidence)
    (pupil.folder / _PASSAGES).write_text("\n".join(map(marked_up, passages)), DEFAULT_ENCODING)
    marks = sum(len(passage.marks) for passage in passages)
    print(f"Projected {marks:,} mentions, which {pupil.folder / _PASSAGES} shows.")
    learner = without_encoder(target) if args.fast else target
    pupil.save(train(learner, [corpus], dev, guess_options(args.seed)), dev)
    return 0


def _parallel(args: argparse.Namespace) -> tuple[list[Document], list[Document]]:
    paths = args.original, args.translation
    sides = [numbered_lines(read_text(path, args.encoding).rstrip()) for path in paths]
    pairs = [*zip_longest(*([line.strip() for _, line in side] for side in sides), fillvalue="")]
    for number, pair in enumerate(pairs, 1):
        if any(pair) and not all(pair):
            lacking, other = paths if pair[1] else paths[::-1]
            raise SievesError(f"{lacking} has nothing for line {number} of {other}")
    documents: tuple[list[Document], list[Document]] = [], []
    for lines in (zip(*run, strict=True) for filled, run in groupby(pairs, all) if filled):
        for path, own, text in zip(paths, documents, map("\n".join, lines), strict=True):
            if len(text) > args.max_length:
                raise SievesError(f"{path}, document {len(own) + 1}: {too_long(args.max_length)}")
            own.append(Document(str(len(own)), text))
    if not documents[0]:
        raise SievesError(f"{args.original} has no text")
    return documents
