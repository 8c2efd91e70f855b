"""Scores every traversal, decoder and way to train on the same data, as one Markdown table.

    python -m benchmarks.methods train.txt dev.txt --lang en

The pack is stripped to what a new one has: `standard.UNIVERSAL` and no weights. It keeps its
parser and its detector. The raw-text methods see the training documents without their marks.
Nothing is tuned on dev, so every threshold is the default. With an encoder, a second set of
columns starts from that, without the pack's ranker. It is too sure of the texts that it was trained
on, so only those that its recipe keeps back are used here.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from recipes.encoder.splits import is_held_out
from spacy_sieves import standard
from spacy_sieves.batch.loading import component
from spacy_sieves.cli.evaluate import add_convention_options, annotated
from spacy_sieves.cli.options import add_encoding_option, add_pipeline_options, load_pipeline
from spacy_sieves.cli.train import parsed_corpus
from spacy_sieves.learning.encoder_sieves import with_encoder
from spacy_sieves.learning.linking import SEARCHES
from spacy_sieves.learning.weights import Weights
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.training.adaptation import adapt
from spacy_sieves.training.corpus import Corpus
from spacy_sieves.training.evaluation import evaluate
from spacy_sieves.training.trainer import Options, corpus_lexicon, train

FIGURES = ("conll_head", "pronoun_named")
GROUPS = ("Untrained", "Raw text", "Annotated")
Systems = Iterator[tuple[str, Resolver]]


def systems(start: Resolver, corpus: Corpus) -> Systems:
    yield "Untrained", start
    if start.encoding:
        yield from decoded("Untrained", start)
    else:
        for traversal in ("hobbs", "centering"):
            yield f"Untrained, `{traversal}`", start.using(traversal=traversal)
    for method in ("em", "self_training", *["co_training"] * bool(start.encoding)):
        yield f"Raw text, `{method}`", start.using(adapt(start, corpus.docs, method))
    if start.encoding:
        weights = adapt(start, corpus.docs, "co_training", fast=True)
        yield "Raw text, `co_training --fast`", start.using(weights)
    options = Options(folds=0)
    trained = start.using(train(start, [corpus], [], options))
    yield "Annotated", trained
    yield from decoded("Annotated", trained)
    options = replace(options, positives="pos_select")
    yield "Annotated, `pos_select`", start.using(train(start, [corpus], [], options))


def decoded(name: str, resolver: Resolver) -> Systems:
    return ((f"{name}, `{search}`", resolver.using(linking=search)) for search in SEARCHES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("train", type=Path, nargs="+")
    parser.add_argument("dev", type=Path)
    add_convention_options(parser)
    add_encoding_option(parser)
    add_pipeline_options(parser)
    args = parser.parse_args()

    nlp, every = load_pipeline(args), (x for file in args.train for x in annotated(file, args))
    documents = [document for document in every if is_held_out(document.name)]
    corpus, dev = (parsed_corpus(x, nlp, args) for x in (documents, annotated(args.dev, args)))
    given = component(nlp).resolver
    bare = replace(
        given.pack,
        sieves=standard.UNIVERSAL,
        learned_sieves=(),
        encoder_sieves=with_encoder(before=[standard.TURN_SPEAKER]),
        weights={},
        traversal="salience",
    )
    starts = {"": Resolver(bare, replace(given.settings, encoder=False), given.tokenise)}
    if given.encoding:
        name = given.encoding.encoder.model.name
        untrained = Weights(bare.code, corpus_lexicon(given, [corpus]), encoder=name)
        starts["Encoder: "] = Resolver(bare, given.settings, given.tokenise, untrained)
    header = [f"{start}`{figure}`" for start in starts for figure in FIGURES]
    rows: dict[str, dict[str, float]] = {}
    for start, first in starts.items():
        for name, resolver in systems(first, corpus):
            scores = evaluate(resolver, dev)
            rows.setdefault(name, {}).update({f"{start}`{x}`": scores[x] for x in FIGURES})
    print("| Method |", " | ".join(header), "|\n| --- |" + " ---: |" * len(header))
    for name, row in sorted(rows.items(), key=lambda item: GROUPS.index(item[0].partition(",")[0])):
        print("|", name, "|", " | ".join(f"{row[x]:.1f}" if x in row else "" for x in header), "|")


if __name__ == "__main__":
    main()
