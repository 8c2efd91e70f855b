"""Trains every learned step of a pack in order, each on what the steps before it leave."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from tqdm import tqdm

from ..errors import SievesError
from ..learning.committee import Committee
from ..learning.events import EventSieve
from ..learning.lexicon import Lexicon
from ..learning.linking import LINKING
from ..learning.pronoun_types import COMMITTEES
from ..learning.sieve import LearnedSieve
from ..learning.weights import Weights
from ..pipeline.resolver import Resolver
from ..pipeline.settings import check_choices
from ..resolution.context import Context
from ..scoring import Gold
from . import lessons, mixture
from .calibration import calibrate
from .corpus import Corpus
from .estimators import make_estimator
from .evaluation import merit
from .lessons import Lesson
from .lexicon import frequent_words, from_texts
from .selection import pos_select
from .voting import FOLDS, fit_committee

Teacher = Callable[[Context, Gold, Corpus], Iterator[Lesson]]
Text = tuple[Context, Gold, Corpus]

_THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6)
FEATURES, NEGATIVES = ("entity", "mention_pair"), ("window", "between")
POSITIVES = ("all", "pos_select")


class NothingToLearnError(SievesError):
    """The corpora gave no learned step both right and wrong answers."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """docs/training.md describes each."""

    estimator: str = "ranker"
    parameters: Mapping[str, Any] = field(default_factory=dict)
    voters: Sequence[str] = ("logistic_regression", "ranker")  # for pronoun types and events
    voter_parameters: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by voter
    features: str = "entity"
    linking: str = "best_first"
    negatives: str = "window"
    positives: str = "all"
    window: int | None = None  # sentences, in the place of each learned sieve's own
    threshold: float = 0.5  # of the learned sieves, unless a dev corpus tunes it
    tune_thresholds: bool = True
    folds: int = FOLDS  # to weigh the models on, where there is no dev corpus
    seed: int = 0

    def __post_init__(self) -> None:
        check_choices("features", [self.features], FEATURES)
        check_choices("linking", [self.linking], LINKING)
        check_choices("negatives", [self.negatives], NEGATIVES)
        check_choices("positives", [self.positives], POSITIVES)
        make_estimator(self.estimator, self.parameters)

    def wants(self, feature: str) -> bool:
        """Whether the learned sieves are to see the feature."""
        if self.estimator == "em":
            return feature in mixture.FEATURES
        return self.features == "entity" or not feature.startswith("entity_")


def train(
    resolver: Resolver,
    corpora: Sequence[Corpus],
    dev: Sequence[Corpus],
    options: Options | None = None,
    lexicon: Lexicon | None = None,
) -> Weights:
    """Weights for the resolver's pack and sieve order.

    Without a `lexicon`, that of the resolver's weights is used, and those weights are kept for
    any step that the corpora cannot teach.
    """
    options = options or Options()
    base = None if lexicon else resolver.using(learned=True).setup.weights
    lexicon = lexicon or (base.lexicon if base else corpus_lexicon(resolver, corpora))
    weights = Weights(resolver.pack.code, lexicon, dict(base.committees) if base else {})
    weights.encoder = resolver.encoding.encoder.model.name if resolver.encoding else None
    resolver = resolver.using(weights, learned=True, threshold=None)
    trainer = _Trainer(resolver, weights, options, corpora, dev)
    trained = trainer.run()
    # An encoder that makes no mistake on the corpus leaves a ranker nothing to correct.
    linked = any(document.clusters for corpus in corpora for document in corpus.documents)
    if not trained and not (resolver.encoding and linked):
        raise NothingToLearnError(
            "The corpus has no coreference that the learned sieves could learn from."
        )
    for committee in trained if dev and options.tune_thresholds else ():
        _tune_threshold(committee, resolver, dev)
    if dev:
        weights.calibration = calibrate(resolver, dev)
    return weights


def corpus_lexicon(resolver: Resolver, corpora: Sequence[Corpus]) -> Lexicon:
    """The corpora's frequent words, with vectors made from those texts."""
    texts = [resolver.speller.words(doc).keys for corpus in corpora for doc in corpus.docs]
    return from_texts(frequent_words(texts, also=resolver.pack.detector.pronouns), texts)


class _Trainer:
    def __init__(
        self,
        resolver: Resolver,
        weights: Weights,
        options: Options,
        corpora: Sequence[Corpus],
        dev: Sequence[Corpus],
    ) -> None:
        self.resolver, self.weights, self.options = resolver, weights, options
        self.train, self.dev = self._texts(corpora), self._texts(dev)
        self.voters = [
            make_estimator(name, options.voter_parameters.get(name), options.seed)
            for name in options.voters
        ]

    def _texts(self, corpora: Sequence[Corpus]) -> list[Text]:
        texts = (
            (self.resolver.analyse(doc), gold, corpus)
            for corpus in corpora
            for doc, gold in zip(corpus.docs, corpus.golds, strict=True)
        )
        return [text for text in texts if text[0].mentions]

    def run(self) -> list[Committee]:
        """Returns the link-making committees that were trained."""
        contexts = [context for context, _, _ in (*self.train, *self.dev)]
        for kind, name in () if self.resolver.encoding else COMMITTEES.items():
            self._vote(name, partial(lessons.type_lessons, self.resolver.pack.pronoun_types, kind))
        for context in contexts:
            self.resolver.prepare(context)
        trained = []
        for sieve in tqdm(self.resolver.sieves, "training", unit="sieve", disable=None):
            if isinstance(sieve, LearnedSieve):
                trained.append(self._rank(sieve))
            elif isinstance(sieve, EventSieve):
                trained.append(self._vote(sieve.name, partial(lessons.event_lessons, sieve)))
            for context in contexts:
                sieve.run(context)
        return [committee for committee in trained if committee]

    def _vote(self, name: str, teacher: Teacher) -> Committee | None:
        # Two parses of one text must not fall into different folds.
        by_text: dict[str, list[Lesson]] = defaultdict(list)
        for context, gold, corpus in self.train:
            by_text[gold.document.text] += teacher(context, gold, corpus)
        taught = [lessons.combine(same) for same in by_text.values() if same]
        return self._keep(name, fit_committee(taught, (), self.voters, folds=self.options.folds))

    def _rank(self, sieve: LearnedSieve) -> Committee | None:
        options = self.options
        if options.estimator == "em" and sieve.reach.same_word and not self.resolver.encoding:
            return None  # agreement and salience cannot say whether two phrases corefer
        reach = (
            sieve.reach
            if options.window is None
            else sieve.reach._replace(sentences=options.window)
        )
        teacher = partial(lessons.link_lessons, sieve, reach)
        taught = _taught(teacher, self.train)
        if options.negatives == "between":
            taught = [lessons.between_only(lesson) for lesson in taught]
        if options.positives == "pos_select":
            taught = pos_select(taught, options.seed)
        committee = fit_committee(
            taught,
            _taught(teacher, self.dev),
            [make_estimator(options.estimator, options.parameters, options.seed)],
            options.wants,
            options.folds,
        )
        if committee:
            committee.threshold = options.threshold
            committee.options = {"reach": list(reach), "linking": options.linking}
        return self._keep(sieve.name, committee)

    def _keep(self, name: str, committee: Committee | None) -> Committee | None:
        if committee:
            self.weights.committees[name] = committee
        return committee


def _taught(teacher: Teacher, texts: Sequence[Text]) -> list[Lesson]:
    return [lesson for text in texts for lesson in teacher(*text)]


def _tune_threshold(committee: Committee, resolver: Resolver, dev: Sequence[Corpus]) -> None:
    """The best on dev. One long chain can tip a score, so each is averaged with its neighbours."""
    scores = []
    for committee.threshold in _THRESHOLDS:
        scores.append(merit(resolver, dev))
    smoothed = np.convolve(np.pad(scores, 1, mode="edge"), [1, 2, 1], mode="valid")
    ranked = zip(smoothed.tolist(), _THRESHOLDS, strict=True)
    _, committee.threshold = max(ranked, key=lambda trial: (trial[0], -abs(trial[1] - 0.5)))
