"""Turns a sieve's or an edit's raw score into the share of such cases that are right."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TypeVar

import numpy as np

from .entities import Join

Numbers = TypeVar("Numbers", float, np.ndarray)
Curves = Mapping[str, Sequence[float]]  # a slope and an offset, on the scale of log-odds

_SUREST = 1e-3


def log_odds(probability: Numbers) -> Numbers:
    """Of one probability or an array of them. It is finite even for 0 and 1."""
    if isinstance(probability, np.ndarray):
        clipped = probability.clip(_SUREST, 1 - _SUREST)
        return np.log(clipped / (1 - clipped))
    bounded = min(max(probability, _SUREST), 1 - _SUREST)  # NumPy is slow on single numbers
    return math.log(bounded / (1 - bounded))


@dataclass(frozen=True)
class Calibration:
    """A score without a curve stays as it is, as that of a user's own rule does."""

    links: Curves = field(default_factory=dict)  # by sieve
    edits: Curves = field(default_factory=dict)  # by the kind of mention that is replaced

    @classmethod
    def from_disk(cls, path: Path) -> Calibration:
        return cls(**json.loads(path.read_bytes()))

    def to_disk(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), sort_keys=True) + "\n", "utf-8")

    def over(self, other: Calibration) -> Calibration:
        """These curves, and the other's for the sieves that they lack."""
        return Calibration({**other.links, **self.links}, self.edits)

    def adjust(self, joins: list[Join]) -> None:
        for place, join in enumerate(joins if self.links else ()):
            joins[place] = join._replace(score=_through(self.links.get(join.sieve), join.score))

    def edit(self, kind: str, score: float) -> float:
        return _through(self.edits.get(kind), score)


def _through(curve: Sequence[float] | None, score: float) -> float:
    if curve is None:
        return score
    slope, offset = curve
    return 1 / (1 + math.exp(-slope * log_odds(score) - offset))
