"""Learning from raw text: a resolver's own answers stand in for a corpus's annotation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from spacy.tokens import Doc

from .. import mentions
from ..corpora.document import Document
from ..errors import SievesError
from ..learning.weights import Weights
from ..pipeline.resolver import Resolver
from ..pipeline.settings import check_choices
from .corpus import Corpus, everything
from .evaluation import predicted_clusters
from .trainer import NothingToLearnError, Options, train

METHODS = ("self_training", "co_training", "em")
ROUNDS, CONFIDENCE = 2, 0.6
_THRESHOLD = 0.35


def adapt(
    resolver: Resolver,
    docs: Sequence[Doc],
    method: str = METHODS[0],
    *,
    dev: Sequence[Corpus] = (),
    rounds: int | None = None,
    confidence: float = CONFIDENCE,
    fast: bool = False,
    seed: int = 0,
) -> Weights:
    """Weights for the resolver's pack from parsed `docs`, by one of METHODS.

    `fast` gives weights that run without the encoder. docs/training.md describes the rest.
    """
    check_method(resolver, method)
    options = guess_options(seed)
    views = [resolver]
    if resolver.encoding and (fast or method == "co_training"):
        views.append(without_encoder(resolver))
    try:
        if method == "em":
            parameters = {"iterations": rounds} if rounds else {}
            options = replace(options, estimator="em", parameters=parameters)
            return train(views[-1], [labelled(resolver, docs, 0)], dev, options)
        teacher = resolver
        views = views if method == "co_training" else views[-1:]
        pool: dict[bool, Corpus] = {}  # the latest answers with the encoder, and without it
        turns = [*reversed(range(len(views)))] * (rounds or ROUNDS)
        for turn in turns[:-1] if fast and len(views) > 1 else turns:
            pool[bool(teacher.encoding)] = labelled(teacher, docs, confidence)
            weights = train(views[turn], [*pool.values()], dev, options)
            teacher = views[turn].using(weights)
    except NothingToLearnError:
        raise SievesError(
            "The pipeline finds too few sure links in these texts to learn from. "
            "Give it more text, or lower the confidence."
        ) from None
    return weights


def guess_options(seed: int) -> Options:
    """For answers that are only guesses, by which folds should not weigh a model."""
    return Options(seed=seed, folds=0, threshold=_THRESHOLD)


def without_encoder(resolver: Resolver) -> Resolver:
    """The same pack and settings, for weights that are to run on features alone."""
    settings = replace(resolver.settings, encoder=False)
    return Resolver(resolver.pack, settings, resolver.tokenise, None, resolver.upstream)


def check_method(resolver: Resolver, method: str) -> None:
    """Raise a SievesError if the resolver cannot be adapted in this way."""
    check_choices("method", [method], METHODS)
    if method == "co_training" and not resolver.encoding:
        raise SievesError(
            "Co-training needs the encoder as one of its two views, and this pipeline runs "
            "without it. Use self_training or em."
        )


def labelled(teacher: Resolver, docs: Sequence[Doc], confidence: float) -> Corpus:
    """The teacher's clusters as a corpus, which does not teach the links that it is unsure of."""
    documents, doubted = [], {}
    for number, doc in enumerate(docs):
        context, name = teacher.resolve(teacher.analyse(doc)), str(number)
        documents.append(Document(name, doc.text, clusters=predicted_clusters(context), cores=True))
        unsure = [join.anaphor for join in context.entities.joins if join.score < confidence]
        # A pronoun that it left alone is more often a miss than one that has no antecedent.
        unsure += context.select(mentions.is_third_person_pronoun)
        doubted[name] = {context.syntax.offsets[mention.head] for mention in unsure}
    return Corpus(documents, docs, marks=everything, doubted=doubted)
