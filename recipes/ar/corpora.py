"""The two Arabic coreference corpora, parsed from raw text, and what each can teach."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import spacy

from spacy_sieves import mentions
from spacy_sieves.corpora.document import Word
from spacy_sieves.mentions import Mention
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.scoring import Conventions, Gold
from spacy_sieves.training.corpus import Corpus, Types, annotated_types, is_written
from spacy_sieves_lang.ar.pipeline import PIPELINE
from spacy_sieves_lang.ar.words import ENDING

from ..job import Job
from ..sieves import with_parser

FOLDERS = {"news": "ar/padt_pronouns", "classical": "ar/qurana"}


def has_antecedent(word: Word) -> bool:
    return word.feats.get("Person") == "3" and ".." in word.misc.get("Ant", "")


def is_written_or_ending(mention: Mention) -> bool:
    return is_written(mention) or bool(mention.marks & ENDING)


def concrete_pronouns(gold: Gold) -> Types:
    """QurAna gives no types, but a pronoun with an antecedent is concrete."""
    return {word.start: mentions.CONCRETE for word in gold.words if has_antecedent(word)}


def blurred(job: Job, resolver: Resolver, strength: float) -> Resolver:
    """The resolver, with noise in its parser's token vectors.

    The bundled parser has seen the training texts. With noise, it errs on them as on new ones.
    """
    nlp, random = spacy.load(PIPELINE.path), np.random.default_rng(round(100 * strength))
    for layer in nlp.get_pipe("tok2vec").model.walk():
        for name in {"E", "W"}.intersection(layer.param_names):
            weights = layer.get_param(name)
            noise = strength * weights.std() * random.standard_normal(weights.shape, np.float32)
            layer.set_param(name, weights + noise)
    folder = job.work / "ar" / f"noise{strength}"
    folder.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(folder)
    return with_parser(resolver, folder)


def annotated(job: Job, resolver: Resolver, split: str) -> Corpus:
    """The corpus of the resolver's genre."""
    documents = job.read(f"{FOLDERS[resolver.genre]}/{split}.conllu")
    news = resolver.genre == "news"
    return Corpus(
        documents,
        job.parse(documents, resolver),
        Conventions(judged=has_antecedent, sparse=True),
        marks=is_written if news else is_written_or_ending,
        types=annotated_types if news else concrete_pronouns,
        figures=["pronoun_link", "pronoun_named"],
    )


def training_corpora(job: Job, resolver: Resolver) -> Iterator[Corpus]:
    corpus = annotated(job, resolver, "train")
    if resolver.genre == "classical":
        # QurAna marks every pronoun, so it also teaches which have no antecedent.
        yield replace(corpus, conventions=Conventions(judged=has_antecedent))
    else:
        yield corpus
        # A pronoun that has no label there may still refer.
        yield replace(annotated(job, resolver, "more"), marks=mentions.is_phrase)
