"""Work that is done once for each distinct token."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_MOST_REMEMBERED = 20_000


class Remembered(Generic[K, V]):
    """A bounded cache that answers for a whole text's keys at once."""

    def __init__(self) -> None:
        self._known: dict[K, V] = {}

    def values(self, keys: Sequence[K], compute: Callable[[K], V]) -> list[V]:
        """Each key's value. `compute` is asked only for new keys."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}  # not cleared, since another thread may be reading it
        known = self._known
        try:
            return [*map(known.__getitem__, keys)]
        except KeyError:
            known.update({key: compute(key) for key in set(keys).difference(known)})
            return [*map(known.__getitem__, keys)]
