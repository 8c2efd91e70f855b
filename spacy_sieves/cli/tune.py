"""`spacy-sieves tune`: the sieve order that suits a corpus."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from ..batch.loading import component
from ..training.ordering import tune
from .console import table, warn
from .evaluate import add_convention_options, annotated
from .options import add_encoding_option, add_pipeline_options, load_pipeline
from .train import parsed_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, help="an annotated corpus, as for evaluate")
    add_convention_options(parser)
    add_encoding_option(parser)
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    """The settings go to standard output, so that they can be saved and given to --config."""
    documents = annotated(args.corpus, args)
    nlp = load_pipeline(args)
    resolver = component(nlp).resolver
    tuned = tune(resolver, [parsed_corpus(documents, nlp, args)])
    dropped = [sieve.name for sieve in resolver.sieves if sieve.name not in tuned.sieves]
    rows = [
        (name, tuned.precision.get(name), "dropped" if name in dropped else "kept")
        for name in (*tuned.sieves, *dropped)
    ]
    report = table(("sieve", "precision", ""), rows)
    warn(f"the score went from {tuned.before:.1f} to {tuned.after:.1f}\n{report}")
    print(json.dumps({**args.config, "add": [], "sieves": tuned.sieves}, ensure_ascii=False))
    return 0
