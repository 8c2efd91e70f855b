"""`spacy-sieves fine-tune`: an annotated corpus in, a folder for the `encoder` setting out."""

from __future__ import annotations

import argparse
import json
import shlex
from dataclasses import replace
from pathlib import Path

from ..errors import SievesError
from ..learning.weights import Weights
from ..pipeline.requirements import import_extra
from ..pipeline.resolver import Resolver
from ..training.calibration import calibrate
from ..training.trainer import corpus_lexicon
from .evaluate import CORPUS_HELP, add_convention_options
from .options import add_encoding_option, add_pipeline_options, positive
from .train import DEV_HELP, Pupil, parsed_corpus, print_gain, split_corpus

_PASSES, _RATE = 3, 3e-5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", type=Path, help=CORPUS_HELP)
    add("output", type=Path, help="a new folder for the encoder")
    add("--dev", type=Path, help=DEV_HELP)
    add("--passes", type=positive, default=_PASSES, metavar="N", help="(default: %(default)s)")
    add("--rate", type=float, default=_RATE, help="the learning rate (default: %(default)s)")
    add("--seed", type=int, default=0)
    add_convention_options(parser)
    add_encoding_option(parser)
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    if not 0 < args.rate < 1:
        raise SievesError(f"--rate must be between 0 and 1, not {args.rate}")
    for module in ("torch", "onnx"):
        import_extra(module, "train")
    from ..training.encoder.tuning import fine_tune

    documents, held_out = split_corpus(args)
    pupil = Pupil(args)
    old, folder = pupil.resolver, pupil.folder
    if not old.encoding:
        raise SievesError("this pipeline runs without the encoder, so there is none to fine-tune")
    pupil.make_folder()
    corpus = parsed_corpus(documents, pupil.nlp, args)
    dev = [parsed_corpus(held_out, pupil.nlp, args)] if held_out else []
    fine_tune(old, corpus, folder, args.passes, args.rate, args.seed)
    settings = replace(old.settings, encoder=str(folder))
    new = Resolver(old.pack, settings, old.tokenise, upstream=old.upstream)
    if dev and new.encoding:
        # The old encoder's rankers and curves do not fit this one.
        lexicon = old.setup.weights.lexicon if old.setup.weights else corpus_lexicon(old, [corpus])
        name, curves = new.encoding.encoder.model.name, calibrate(new, dev)
        weights = Weights(old.pack.code, lexicon, encoder=name, calibration=curves)
        new.encoding.weights_of(new.genre).write_bytes(weights.to_bytes())
        print_gain(old, new.using(weights), dev)
    config = json.dumps({"encoder": str(folder)}, ensure_ascii=False)
    print(f"Saved. Use it with --config {shlex.quote(config)}.")
    return 0
