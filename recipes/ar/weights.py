"""Train the Arabic pack's learned sieves for one genre.

python recipes/ar/weights.py DATA QURANA news lang/ar/data/news.npz --cache FOLDER
python recipes/ar/weights.py DATA QURANA classical lang/ar/data/classical.npz --cache FOLDER
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import treebanks
from corpora import RESOLVER, blurred, dev_corpus, training_corpora

from spacy_sieves.learning.lexicon import Lexicon
from spacy_sieves.learning.weights import Weights
from spacy_sieves.training.corpus import Corpus
from spacy_sieves.training.lexicon import frequent_words
from spacy_sieves.training.trainer import Options, train
from spacy_sieves_lang.ar import LEARNED_DOUBTFUL, LEARNED_PRONOUN, pack

FREQUENT_WORDS = 300
RANKER = {"members": 4, "width": 32, "second_width": 16, "batch_size": 96, "learning_rate": 0.004}


class Plan(NamedTuple):
    noises: tuple[float, ...]  # each training text is parsed once with each
    window: int
    ranker: dict[str, float]
    thresholds: tuple[float, float]  # of the two learned sieves


PLANS = {
    "news": Plan(
        (0.65,), 5, {"epochs": 3, "weight_decay": 1.5, "feature_dropout": 0.4}, (0.6, 0.4)
    ),
    "classical": Plan(
        (0.5, 0.65), 17, {"epochs": 2, "weight_decay": 2.0, "feature_dropout": 0.45}, (0.5, 0.4)
    ),
}


def lexicon(corpora: Sequence[Corpus]) -> Lexicon:
    """Without vectors, since the pack has its own in `usage.npz`."""
    texts = (RESOLVER.speller.words(doc).keys for corpus in corpora for doc in corpus.docs)
    return Lexicon(frequent_words(texts, FREQUENT_WORDS), [], np.zeros((0, 1), np.int8))


def fit(genre: str, taught: Sequence[Corpus], dev: Corpus) -> Weights:
    plan = PLANS[genre]
    options = Options(
        parameters=RANKER | plan.ranker,
        voters=["logistic_regression"],
        window=plan.window,
        tune_thresholds=False,
    )
    weights = train(RESOLVER, taught, [dev], options, lexicon(taught))
    for sieve, threshold in zip((LEARNED_PRONOUN, LEARNED_DOUBTFUL), plan.thresholds, strict=True):
        weights.committees[sieve.name].threshold = threshold
    return weights


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = treebanks.arguments(description)
    parser.add_argument("genre", choices=pack.weights)
    parser.add_argument("--cache", type=Path, help="a folder for parses")
    return parser


def load(args: argparse.Namespace) -> tuple[list[Corpus], Corpus]:
    folder = args.data / "padt_pronouns" if args.genre == "news" else args.qurana
    taught = []
    with tempfile.TemporaryDirectory() as scratch:
        for noise in PLANS[args.genre].noises:
            resolver = blurred(Path(scratch) / str(noise), noise)
            cache = args.cache and args.cache / f"noise{noise}"
            taught += training_corpora(args.genre, folder, cache, resolver)
    return taught, dev_corpus(args.genre, folder, args.cache)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    args.output.write_bytes(fit(args.genre, *load(args)).to_bytes())


if __name__ == "__main__":
    main()
