"""How likely it is that two mentions of one entity really corefer."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter

from ..mentions import KIND_NAMES, NAME, PHRASE_KINDS, Mention
from .context import Context

# The main mention, the first one's chance, and the chances so far by mention and by a name's words.
_Walk = tuple[Mention | None, float, dict[Mention, float], dict[tuple[str, ...], float]]

_LIKELY = 0.5
_START = attrgetter("start")


def confidence(context: Context, mention: Mention, main: Mention) -> float:
    """The probability that following the mention's possible links leads to `main`."""
    return support(context, (mention,), main)


def support(context: Context, some: Iterable[Mention], main: Mention) -> float:
    """The sum of these mentions' confidences."""
    chances, curve = context.cached(_Chances)[main], context.setup.calibration.edit
    return sum([curve(KIND_NAMES[one.kind], chances.get(one, 0.0)) for one in some])


class _Chances(dict[Mention, dict[Mention, float]]):
    """By main mention. One pass over its entity answers for all of the entity's mentions."""

    def __init__(self, context: Context) -> None:
        self._entities, self._keys = context.entities, context.syntax.keys
        self._links = {join.anaphor: join for join in reversed(context.entities.joins)}
        self._from_first: dict[int, dict[Mention, float]] = {}

    def __missing__(self, main: Mention) -> dict[Mention, float]:
        entity, of_first = self._entities.of[main.index], 1.0
        if main in self._links:
            if entity not in self._from_first:
                self._from_first[entity] = self._reach(entity, None, 1.0)
            of_first = self._from_first[entity][main]
        self[main] = chances = self._reach(entity, main, of_first)
        return chances

    def _reach(self, entity: int, main: Mention | None, of_first: float) -> dict[Mention, float]:
        """`of_first` is the probability for the mention that has no antecedent."""
        keys = self._keys
        chances: dict[Mention, float] = {}
        words = {tuple(keys[main.core_start : main.core_end]): 1.0} if main else {}
        walk = main, of_first, chances, words
        for mention in sorted(self._entities.members[entity], key=_START):
            if mention not in chances:
                self._chance(mention, walk)
        return chances

    def _chance(self, mention: Mention, walk: _Walk) -> float:
        main, value, chances, by_words = walk
        chances[mention] = 0.0  # a link ahead may lead back here
        if link := self._links.get(mention):
            # A learned sieve's whole ranking, or else the one link that was made.
            options = self._entities.rankings.get(mention) or [(link.antecedent, link.score)]
            entity_of, value = self._entities.of, 0.0
            for other, share in options:
                if other in chances:
                    value += share * chances[other]
                elif entity_of[other.index] == entity_of[mention.index]:
                    value += share * self._chance(other, walk)
        if mention is main:
            value = 1.0
        elif mention.kind in PHRASE_KINDS:
            # A name that is likely linked is as sure as before, or doubt would pile up over a book.
            words = tuple(self._keys[mention.core_start : mention.core_end])
            before = by_words.get(words, 0.0)
            if _LIKELY < value < before:
                value = before
            if mention.kind == NAME and value > before:
                by_words[words] = value
        chances[mention] = value = value if value < 1.0 else 1.0
        return value
