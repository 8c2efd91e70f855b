"""`spacy-sieves adapt`: raw texts in, a loadable pipeline out."""

from __future__ import annotations

import argparse
from pathlib import Path

from ..errors import SievesError
from ..training.adaptation import CONFIDENCE, METHODS, ROUNDS, adapt, check_method
from ..training.corpus import Corpus, parse
from ..training.mixture import Mixture
from .evaluate import add_convention_options, annotated
from .options import add_encoding_option, add_pipeline_options, positive
from .texts import TEXTS_HELP, add_text_options, raw_texts
from .train import Pupil, parsed_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help=TEXTS_HELP)
    add("output", type=Path, help="a new folder for the pipeline")
    add("--method", choices=METHODS, default=METHODS[0])
    add("--rounds", type=positive, help=f"(default: {ROUNDS}, or {Mixture.iterations} for em)")
    add_guess_options(parser)
    add_text_options(parser)
    add_encoding_option(parser)
    add_pipeline_options(parser)


def add_guess_options(parser: argparse.ArgumentParser) -> None:
    """For learning from a pipeline's answers."""
    add = parser.add_argument
    add("--confidence", type=float, default=CONFIDENCE, help="the least score of a link to learn")
    add("--fast", action="store_true", help="make a pipeline that runs without the encoder")
    add("--dev", type=Path, help="an annotated corpus to tune on and to show the gain")
    add("--seed", type=int, default=0)
    add_convention_options(parser)


def check_guess_options(args: argparse.Namespace) -> None:
    if not 0 <= args.confidence <= 1:
        raise SievesError(f"--confidence must be from 0 to 1, not {args.confidence}")


def dev_corpora(pupil: Pupil, args: argparse.Namespace) -> list[Corpus]:
    return [parsed_corpus(annotated(args.dev, args), pupil.nlp, args)] if args.dev else []


def run(args: argparse.Namespace) -> int:
    check_guess_options(args)
    pupil = Pupil(args)
    check_method(pupil.resolver, args.method)
    documents = raw_texts(args.paths, args)
    dev = dev_corpora(pupil, args)
    pupil.make_folder()
    docs = parse(documents, pupil.nlp, pupil.resolver)
    options = {name: getattr(args, name) for name in ("rounds", "confidence", "fast", "seed")}
    pupil.save(adapt(pupil.resolver, docs, args.method, dev=dev, **options), dev)
    return 0
