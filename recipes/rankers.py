"""Trains each pack's ranker, which corrects the encoder's scores from the pack's features.

The encoder is too sure of the texts that it was trained on, so a ranker learns only from others.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import spacy

from spacy_sieves.learning.lexicon import Lexicon
from spacy_sieves.pipeline.pack import load_pack
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.pipeline.settings import Settings
from spacy_sieves.training.corpus import Corpus
from spacy_sieves.training.lexicon import frequent_words
from spacy_sieves.training.trainer import Options, train

from .ar.corpora import annotated
from .encoder.english import is_free
from .encoder.splits import is_held_out, training_files
from .fa.weights import mehr
from .hi.weights import news
from .job import Job
from .sieves import everyday, passages, write_weights

Reader = Callable[[Job, Resolver, str], list[Corpus]]

RANKER = {"members": 3, "width": 24, "second_width": 16, "epochs": 3}
RANKER |= {"feature_dropout": 0.4, "weight_decay": 2.0}
FREQUENT_WORDS = 200
NEWS_WEIGHT = 0.5  # their conventions are not those of the text that users bring


def ontogum(job: Job, resolver: Resolver, split: str) -> list[Corpus]:
    documents = job.read(f"en/ontogum/{split}.conllu")
    documents = [one for one in documents if split == "dev" or not is_free(one)]
    return [Corpus(documents, job.parse(documents, resolver))]


CORPORA: dict[str, Reader] = {
    "en": ontogum,
    "fa": lambda *arguments: [mehr(*arguments)],
    "ar": lambda *arguments: [annotated(*arguments)],
    "hi": news,
}


def make(job: Job, code: str) -> None:
    resolver = Resolver(load_pack(code), Settings(), spacy.blank(code).tokenizer)
    files = (str(file.relative_to(job.data)) for file in training_files(job, code))
    unseen = [one for file in files for one in job.read(file) if is_held_out(one.name)]
    taught, dev = (
        [own, *(replace(one, weight=NEWS_WEIGHT) for one in CORPORA[code](job, resolver, split))]
        for split, own in (
            ("train", passages(job, resolver, unseen)),
            ("dev", everyday(job, resolver, "dev")),
        )
    )
    texts = (resolver.speller.words(doc).keys for corpus in taught for doc in corpus.docs)
    frequent = frequent_words(texts, FREQUENT_WORDS, also=resolver.pack.detector.pronouns)
    # Without word vectors, since the encoder has read for meaning.
    lexicon = Lexicon(frequent, [], np.zeros((0, 1), np.int8))
    weights = train(resolver, taught, dev, Options(parameters=RANKER), lexicon)
    write_weights(job, resolver, weights, f"encoder/{resolver.genre}.npz")


make_en, make_fa, make_ar, make_hi = (partial(make, code=x) for x in ("en", "fa", "ar", "hi"))
