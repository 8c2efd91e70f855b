"""Ways to turn one anaphor's scored candidates into links."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from ..constraints import agreement, same_gender
from ..context import Context
from ..mentions import PRONOUN, Mention

Ranked = Sequence[tuple[Mention, float]]  # nearest first, with probabilities
Links = Iterator[tuple[Mention, float]]


def refused_by(context: Context, anaphor: Mention, candidate: Mention) -> str | None:
    constraint = agreement if anaphor.kind >= PRONOUN else same_gender
    if not constraint(context, anaphor, candidate):
        return constraint.__name__
    return context.entities.obstacle(anaphor, candidate)


def best_first(
    context: Context, anaphor: Mention, ranked: Ranked, none: float, threshold: float
) -> Links:
    """The likeliest entity, whose probability is the sum of its mentions'."""
    entity_of = context.entities.of
    totals: dict[int, float] = {}
    best: dict[int, tuple[Mention, float]] = {}
    for option in ranked:
        entity = entity_of[option[0].index]
        if entity in totals:
            totals[entity] += option[1]
            if option[1] > best[entity][1]:
                best[entity] = option
        else:
            totals[entity], best[entity] = option[1], option
    remaining = none + sum(totals.values())
    for entity in sorted(totals, key=totals.__getitem__, reverse=True):
        if totals[entity] < threshold * remaining:
            return
        if refused_by(context, anaphor, best[entity][0]) is None:
            yield best[entity][0], totals[entity] / remaining
            return
        remaining -= totals[entity]


def merge_all(
    context: Context, anaphor: Mention, ranked: Ranked, none: float, threshold: float
) -> Links:
    """Every candidate that is likely enough when set against "none" alone."""
    for candidate, probability in ranked:
        score = probability / (probability + none)
        if score >= threshold and refused_by(context, anaphor, candidate) is None:
            yield candidate, score


def closest_first(
    context: Context, anaphor: Mention, ranked: Ranked, none: float, threshold: float
) -> Links:
    by_distance = sorted(ranked, key=lambda option: option[0].index > anaphor.index)
    return islice(merge_all(context, anaphor, by_distance, none, threshold), 1)


LINKING = {way.__name__: way for way in (best_first, closest_first, merge_all)}
