"""Train the Arabic pack's learned sieves for one genre.

python recipes/ar/weights.py DATA QURANA news lang/ar/data/news.npz --cache FOLDER
python recipes/ar/weights.py DATA QURANA classical lang/ar/data/classical.npz --cache FOLDER
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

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
NOISES = (0.65, 0.8)  # each training text is parsed once with each
WINDOWS = {"news": 5, "classical": 17}
THRESHOLDS = {"news": (0.6, 0.4), "classical": (0.5, 0.4)}  # of the two learned sieves
RANKER = {
    "members": 4,
    "width": 32,
    "second_width": 16,
    "epochs": 2,
    "batch_size": 96,
    "learning_rate": 0.004,
    "weight_decay": 3.0,
    "feature_dropout": 0.5,
}


def lexicon(corpora: Sequence[Corpus]) -> Lexicon:
    """Without vectors, since the pack has its own in `usage.npz`."""
    texts = (RESOLVER.speller.words(doc).keys for corpus in corpora for doc in corpus.docs)
    return Lexicon(frequent_words(texts, FREQUENT_WORDS), [], np.zeros((0, 1), np.int8))


def fit(genre: str, taught: Sequence[Corpus], dev: Corpus) -> Weights:
    options = Options(
        parameters=RANKER,
        voters=["logistic_regression"],
        window=WINDOWS[genre],
        tune_thresholds=False,
    )
    weights = train(RESOLVER, taught, [dev], options, lexicon(taught))
    for sieve, threshold in zip(
        (LEARNED_PRONOUN, LEARNED_DOUBTFUL), THRESHOLDS[genre], strict=True
    ):
        weights.committees[sieve.name].threshold = threshold
    return weights


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = treebanks.arguments(description)
    parser.add_argument("genre", choices=pack.weights)
    parser.add_argument("--cache", type=Path, help="a folder for parses")
    return parser


def load(args: argparse.Namespace, noises: Sequence[float] = NOISES) -> tuple[list[Corpus], Corpus]:
    folder = args.data / "padt_pronouns" if args.genre == "news" else args.qurana
    taught = []
    with tempfile.TemporaryDirectory() as scratch:
        for noise in noises:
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
