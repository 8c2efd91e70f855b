"""What the recipes for the packs' weights share."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import spacy

from spacy_sieves.corpora import Document
from spacy_sieves.learning.weights import Weights
from spacy_sieves.pipeline.pack import LanguagePack
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.pipeline.settings import Settings
from spacy_sieves.training.calibration import calibrate
from spacy_sieves.training.corpus import Corpus, annotated_events, annotated_types, passage_marks

from .job import Job


class Corpora(NamedTuple):
    """What `corpora(job, resolver)` returns in each pack's `weights.py`."""

    train: list[Corpus]
    dev: list[Corpus]


def plain_resolver(pack: LanguagePack, **settings: Any) -> Resolver:
    """One without the encoder, as the packs' own weights are trained."""
    return Resolver(pack, Settings(encoder=False, **settings), spacy.blank(pack.code).tokenizer)


def with_parser(resolver: Resolver, folder: Path) -> Resolver:
    """The same resolver, with that pipeline in the place of the bundled one."""
    pack = resolver.pack
    assert pack.pipeline
    other = replace(pack, pipeline=replace(pack.pipeline, path=folder))
    return Resolver(other, resolver.settings, resolver.tokenise, resolver.own_weights)


def everyday(job: Job, resolver: Resolver, split: str, nlp: spacy.Language | None = None) -> Corpus:
    """The other corpora have no chat, mail or short, plain texts, which many users resolve."""
    return passages(job, resolver, job.read(f"everyday/{resolver.pack.code}/{split}.txt"), nlp)


def everyday_links(job: Job, resolver: Resolver, split: str) -> Corpus:
    """Without types and events. Outside English they are few, and at odds with the pack's rules."""
    return replace(everyday(job, resolver, split), types=None, events=None)


def passages(
    job: Job, resolver: Resolver, documents: list[Document], nlp: spacy.Language | None = None
) -> Corpus:
    return Corpus(
        documents,
        job.parse(documents, resolver, nlp),
        marks=passage_marks(documents, resolver.pack),
        types=annotated_types,
        events=annotated_events,
    )


def write_weights(job: Job, resolver: Resolver, weights: Weights, name: str) -> None:
    """Calibrated on everyday text alone, since the other corpora leave right links unmarked."""
    weights.calibration = calibrate(resolver.using(weights), [everyday(job, resolver, "dev")])
    job.output(resolver.pack.code, name).write_bytes(weights.to_bytes())
