"""Train the Arabic pack's learned sieves for one genre."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from spacy_sieves.learning.lexicon import Lexicon
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.training.corpus import Corpus
from spacy_sieves.training.lexicon import frequent_words
from spacy_sieves.training.trainer import Options, train
from spacy_sieves_lang.ar import LEARNED_DOUBTFUL, LEARNED_PRONOUN, pack

from ..job import Job
from ..sieves import Corpora, everyday_links, plain_resolver, write_weights
from .corpora import annotated, blurred, training_corpora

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


def lexicon(resolver: Resolver, taught: Sequence[Corpus]) -> Lexicon:
    """Without vectors, since the pack has its own in `usage.npz`."""
    texts = (resolver.speller.words(doc).keys for corpus in taught for doc in corpus.docs)
    return Lexicon(frequent_words(texts, FREQUENT_WORDS), [], np.zeros((0, 1), np.int8))


def corpora(job: Job, resolver: Resolver) -> Corpora:
    """Those of the resolver's genre."""
    noisy = (blurred(job, resolver, noise) for noise in PLANS[resolver.genre].noises)
    taught = [corpus for one in noisy for corpus in training_corpora(job, one)]
    dev = [annotated(job, resolver, "dev")]
    if resolver.genre == "news":
        # These are new to the parser, which therefore needs no noise.
        taught.append(everyday_links(job, resolver, "train"))
        dev.append(everyday_links(job, resolver, "dev"))
    return Corpora(taught, dev)


def make(job: Job, genre: str) -> None:
    resolver, plan = plain_resolver(pack, genre=genre), PLANS[genre]
    taught, dev = corpora(job, resolver)
    options = Options(
        parameters=RANKER | plan.ranker,
        voters=["logistic_regression"],
        window=plan.window,
        tune_thresholds=False,
    )
    weights = train(resolver, taught, dev, options, lexicon(resolver, taught))
    for sieve, threshold in zip((LEARNED_PRONOUN, LEARNED_DOUBTFUL), plan.thresholds, strict=True):
        weights.committees[sieve.name].threshold = threshold
    if genre == "news":
        write_weights(job, resolver, weights, "news.npz")
    else:  # QurAna marks too few links to calibrate on
        job.output("ar", "classical.npz").write_bytes(weights.to_bytes())


make_news, make_classical = partial(make, genre="news"), partial(make, genre="classical")
