"""Moves mentions between two texts that differ only in white space."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate

from ..corpora.document import Extent


def respace(clusters: Iterable[Iterable[Extent]], source: str, target: str) -> list[list[Extent]]:
    if source == target:
        return [list(cluster) for cluster in clusters]
    letters_before = list(accumulate((not c.isspace() for c in source), initial=0))
    places = [at for at, character in enumerate(target) if not character.isspace()]

    def moved(start: int, end: int) -> tuple[int, int]:
        letters = places[letters_before[start] : letters_before[end]] or [-1]
        return letters[0], letters[-1] + 1

    def move(extent: Extent) -> Extent:
        parts = tuple(moved(*part) for part in extent.parts)
        return Extent(*moved(*extent[:2]), *moved(*extent[2:4]), extent.label, extent.kind, parts)

    return [list(map(move, cluster)) for cluster in clusters]
