"""Everything that sieves know about one text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from spacy.symbols import ADJ, NOUN, NUM, PROPN, VERB, X

from ..mentions import PHRASE_KINDS, Mention, Mentions
from ..mentions.discourse import Discourse
from .calibration import Calibration
from .entities import Entities

if TYPE_CHECKING:
    from ..encoder.reading import Reading, Sighting
    from ..learning.committee import Committee
    from ..learning.tables import Features
    from ..learning.weights import Weights

T = TypeVar("T")

CONTENT_TAGS = frozenset({NOUN, PROPN, ADJ, NUM, VERB, X})

Computation = Callable[["Context"], T]
Candidates = Callable[["Context", Mention], Iterable[Mention]]
Constraint = Callable[["Context", Mention, Mention], bool]  # of an anaphor and a candidate


@dataclass(frozen=True)
class Setup:
    """What the pack and the user's settings decide for every text."""

    agrees: Callable[[int, int], bool]
    traversal: Candidates
    mention_features: Callable[[Context], Features]
    pair_features: Callable[[Context, np.ndarray, np.ndarray], Features]
    stop_words: Collection[str] = frozenset()
    aliases: Mapping[tuple[str, ...], int] = field(default_factory=dict)
    genre: str | None = None
    weights: Weights | None = None
    threshold: float | None = None
    linking: str | None = None
    calibration: Calibration = field(default_factory=Calibration)

    def committee(self, name: str) -> Committee | None:
        return self.weights.committees.get(name) if self.weights else None


class Verdict(NamedTuple):
    sieve: str
    candidate: Mention
    refused_by: str | None
    score: float | None = None


class Context:
    def __init__(self, mentions: Mentions, discourse: Discourse, setup: Setup) -> None:
        self.syntax = syntax = mentions.syntax
        self.mentions, self.discourse, self.setup = mentions, discourse, setup

        def content_words(mention: Mention) -> list[str]:
            """The stems in a phrase's core, without function words."""
            return [
                syntax.stems[word]
                for word in range(mention.core_start, mention.core_end)
                if mention.kind in PHRASE_KINDS and syntax.pos[word] in CONTENT_TAGS
                if syntax.keys[word] not in setup.stop_words
            ]

        self.content_words = content_words
        self.reading: Reading | None = None  # the encoder's
        self.placed: Sequence[Mention | None] = ()  # the mention for each of its sightings
        self.vouched: Collection[Mention] = ()  # those whose traits the user gave
        self.entities = Entities(mentions, content_words)
        self.watched = False  # whether sieves record their verdicts, for `explain`
        self.verdicts: dict[Mention, list[Verdict]] = defaultdict(list)  # by anaphor
        self._cache: dict[Computation[object], Any] = {}
        self._cached_for_sieve: set[Computation[object]] = set()

    def cached(self, compute: Computation[T]) -> T:
        """The function's result for this text, computed once."""
        if compute not in self._cache:
            self._cache[compute] = compute(self)
        return self._cache[compute]

    def cached_for_sieve(self, compute: Computation[T]) -> T:
        """As `cached`, for what depends on the entities as the current learned sieve found them."""
        self._cached_for_sieve.add(compute)
        return self.cached(compute)

    def start_sieve(self) -> None:
        """Forget what was cached for the sieve before."""
        while self._cached_for_sieve:
            del self._cache[self._cached_for_sieve.pop()]

    def sighted(self) -> Iterator[tuple[Mention, Sighting, int]]:
        """The mentions that the encoder saw, each with what it saw and that sighting's number."""
        for number, sighting in enumerate(self.reading.sightings if self.reading else ()):
            if mention := self.placed[number]:
                yield mention, sighting, number

    def refusal(
        self, requires: Iterable[Constraint], anaphor: Mention, candidate: Mention
    ) -> str | None:
        """The name of the first constraint or cannot-link that keeps the two apart."""
        for constraint in requires:
            if not constraint(self, anaphor, candidate):
                return constraint.__name__
        return self.entities.obstacle(anaphor, candidate)

    def select(self, applies: Callable[[Mention], bool]) -> list[Mention]:
        """The mentions that pass the test and have no antecedent yet."""
        passing, resolved = self.cached(_passing), self.entities.resolved
        if applies not in passing:
            passing[applies] = list(filter(applies, self.mentions))
        return [mention for mention in passing[applies] if not resolved[mention.index]]


def _passing(context: Context) -> dict[Callable[[Mention], bool], list[Mention]]:
    """The mentions that pass each test that has been tried."""
    return {}
