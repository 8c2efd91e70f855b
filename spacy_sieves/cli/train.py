"""`spacy-sieves train`: an annotated corpus in, a loadable pipeline out."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..batch.loading import component
from ..corpora.convert import borrow_tags
from ..corpora.document import Document
from ..errors import SievesError
from ..learning.linking import LINKING
from ..learning.weights import Weights
from ..pipeline.resolver import Resolver
from ..training.corpus import Corpus, annotated_events, annotated_types, parse, passage_marks
from ..training.evaluation import evaluate
from ..training.trainer import FEATURES, NEGATIVES, POSITIVES, Options, train
from .console import table
from .evaluate import CORPUS_HELP, add_convention_options, annotated, conventions
from .options import add_encoding_option, add_pipeline_options, json_object, load_pipeline, positive

if TYPE_CHECKING:
    from spacy.language import Language

DEV_HELP = "the corpus to tune on (default: every eighth document)"
_HELD_OUT_EVERY = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, default = parser.add_argument, Options()
    add("corpus", type=Path, help=CORPUS_HELP)
    add("output", type=Path, help="a new folder for the pipeline")
    add("--dev", type=Path, help=DEV_HELP)
    add("--estimator", default=default.estimator, help="a preset or a scikit-learn classifier")
    add("--parameters", type=json_object, default={}, metavar="JSON", help="the estimator's")
    add("--features", choices=FEATURES, default=default.features)
    add("--linking", choices=LINKING, default=default.linking)
    add("--negatives", choices=NEGATIVES, default=default.negatives)
    add("--positives", choices=POSITIVES, default=default.positives)
    add("--window", type=positive, metavar="N", help="sentences to look back (default: the pack's)")
    add("--seed", type=int, default=default.seed)
    add_convention_options(parser)
    add_encoding_option(parser)
    add_pipeline_options(parser)


def parsed_corpus(documents: Sequence[Document], nlp: Language, args: argparse.Namespace) -> Corpus:
    docs = parse(documents, nlp, component(nlp).resolver)
    for document, doc in zip(documents, docs, strict=True):
        borrow_tags(document, doc)
    corpus = Corpus(documents, docs, conventions(args))
    # Without singletons or stated types, an unmarked pronoun may refer all the same.
    singletons = any(len(cluster) == 1 for document in documents for cluster in document.clusters)
    stated = any("RefType" in word.misc for document in documents for word in document.words)
    if stated or (singletons and not args.sparse and not documents[0].question):
        corpus.types, corpus.events = annotated_types, annotated_events
    if all(document.cores for document in documents):
        corpus.marks = passage_marks(documents, component(nlp).resolver.pack)
    return corpus


class Pupil:
    """The pipeline that a command teaches, and the new folder that it is saved in."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.folder = folder = args.output
        if folder.is_file() or (folder.exists() and any(folder.iterdir())):
            raise SievesError(f"{folder} exists already; name a new or an empty folder")
        self.nlp = load_pipeline(args)
        self.resolver = component(self.nlp).resolver
        if not self.resolver.settings.learned:
            raise SievesError('a pipeline with {"learned": false} would not use what it is taught')

    def make_folder(self) -> None:
        """Before the work, so that a folder that cannot be made loses none of it."""
        self.folder.mkdir(parents=True, exist_ok=True)

    def save(self, weights: Weights, dev: Sequence[Corpus]) -> None:
        coref = component(self.nlp)
        coref.use_weights(weights)
        self.nlp.to_disk(self.folder)
        print_gain(self.resolver, coref.resolver, dev)
        print(f"Saved. Load it with spacy.load({str(self.folder)!r}).")


def print_gain(before: Resolver, after: Resolver, dev: Sequence[Corpus]) -> None:
    for corpus in dev:
        old, new = evaluate(before, corpus), evaluate(after, corpus)
        rows = [(name, old.get(name), new[name]) for name in corpus.figures if name in new]
        print(table(("dev", "before", "after"), rows))


def split_corpus(args: argparse.Namespace) -> tuple[list[Document], list[Document]]:
    """The documents to train on, and those to tune on."""
    documents = annotated(args.corpus, args)
    if args.dev:
        return documents, annotated(args.dev, args)
    held_out = documents[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY]
    del documents[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY]
    return documents, held_out


def run(args: argparse.Namespace) -> int:
    names = "estimator parameters features linking negatives positives window seed".split()
    options = Options(**{name: getattr(args, name) for name in names})
    documents, held_out = split_corpus(args)  # first, since a corpus may name its language
    pupil = Pupil(args)
    pupil.make_folder()
    corpus = parsed_corpus(documents, pupil.nlp, args)
    dev = [parsed_corpus(held_out, pupil.nlp, args)] if held_out else []
    pupil.save(train(pupil.resolver, [corpus], dev, options), dev)
    return 0
