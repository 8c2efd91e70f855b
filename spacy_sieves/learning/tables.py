"""Named features of many rows at once, and their encoding for a model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from ..errors import SievesError

Features = Mapping[str, ArrayLike]  # categories as small numbers from 0, one for each row

PRIOR = "encoder"  # the vote that holds the encoder's log-odds

_BUCKETS = np.searchsorted([1, 2, 3, 4, 5, 7, 10, 15, 23, 36, 64, 128], np.arange(129), "right")
_FEW_PICKS = 600  # fewer are not worth a sparse matrix


def bucket(counts: np.ndarray) -> np.ndarray:
    """Exact up to 4, then ever coarser."""
    return _BUCKETS.take(counts, mode="clip")


def category(bits: np.ndarray, wanted: int) -> np.ndarray:
    """Which of some neighbouring marks or traits each item has, as one small number."""
    lowest = wanted & -wanted
    return (bits & wanted) >> lowest.bit_length() - 1


def _categories(features: Features) -> np.ndarray:
    try:
        return np.array([*features.values()]).astype(np.int16, casting="same_kind")
    except TypeError:
        pass
    # NumPy also makes floats of an empty list, and of unsigned beside signed numbers.
    for name, values in features.items():
        if not np.array_equal(values, np.trunc(values)):
            raise SievesError(
                f"The feature {name!r} has fractions, but a feature is a category: a small whole "
                "number. Scale and round it, as in (10 * share).astype(int)."
            )
    return np.array([*features.values()], dtype=np.int16)


class Table(NamedTuple):
    names: tuple[str, ...]
    codes: np.ndarray  # a row of categories for each item
    real_names: tuple[str, ...]
    reals: np.ndarray

    @classmethod
    def of(
        cls, rows: int, features: Features, reals: Mapping[str, np.ndarray] | None = None
    ) -> Table:
        """Each of `reals` is a matrix, such as the items' word vectors."""
        reals = reals or {}
        codes = _categories(features).reshape(len(features), rows).T
        names = tuple(name for name, matrix in reals.items() for _ in range(matrix.shape[1]))
        blocks = [*reals.values()] or [np.empty((rows, 0), np.float32)]
        return cls(tuple(features), codes, names, np.concatenate(blocks, axis=1, dtype=np.float32))

    def take(self, rows: np.ndarray, more: Table | None = None) -> Table:
        """These rows, with the categories of `more` beside them."""
        names, codes = self.names, self.codes[rows]
        if more:
            names, codes = names + more.names, np.concatenate([codes, more.codes[rows]], axis=1)
        return Table(names, codes, self.real_names, self.reals[rows])

    def only(self, names: Sequence[str]) -> Table:
        """These categories, and no reals."""
        columns = [self.names.index(name) for name in names]
        return Table(tuple(names), self.codes[:, columns], (), self.reals[:, :0])


class Examples(NamedTuple):
    """Pairs of an anaphor and a candidate, sorted by anaphor. Each side is described once."""

    anaphors: Table
    antecedents: Table
    pairs: Table
    anaphor_rows: np.ndarray
    antecedent_rows: np.ndarray
    votes: Mapping[str, np.ndarray]  # what each rule says of each pair


class Part(NamedTuple):
    """A table in a model's columns."""

    codes: np.ndarray  # positions among the one-hot columns
    reals: np.ndarray
    width: int

    def one_hot(self, values: np.ndarray | None = None) -> csr_array:
        rows, features = self.codes.shape
        values = np.ones(self.codes.size, np.float32) if values is None else values
        starts = np.arange(rows + 1, dtype=np.int32) * features
        return csr_array((values, self.codes.ravel(), starts), shape=(rows, self.width))

    def take(self, rows: np.ndarray) -> Part:
        return Part(self.codes.take(rows, axis=0), self.reals.take(rows, axis=0), self.width)


class Encoded(NamedTuple):
    anaphors: Part
    antecedents: Part
    pairs: Part
    anaphor_rows: np.ndarray
    antecedent_rows: np.ndarray
    prior: np.ndarray | None = None

    def flat(self) -> Part:
        """One row a pair, as scikit-learn takes it."""
        parts = (
            self.anaphors.take(self.anaphor_rows),
            self.antecedents.take(self.antecedent_rows),
            self.pairs,
        )
        starts = np.cumsum([0, *(part.width for part in parts)]).tolist()
        codes = np.hstack([part.codes + at for part, at in zip(parts, starts, strict=False)])
        return Part(codes, np.hstack([part.reals for part in parts]), starts[-1])


@dataclass
class Layout:
    """The features that a model was trained on. It picks them from a table by name."""

    sizes: dict[str, int]  # the last category of each stands for any that training never saw
    reals: list[str]
    _picks: dict[tuple[str, ...], Sequence[np.ndarray]] = field(default_factory=dict, compare=False)

    def encode(self, table: Table) -> Part:
        if table.names not in self._picks:
            self._picks[table.names] = self._pick(table)
        columns, real_columns, last, starts = self._picks[table.names]
        codes = np.minimum(table.codes.take(columns, axis=1), last) + starts[:-1]
        return Part(np.maximum(codes, starts[:-1]), table.reals[:, real_columns], int(starts[-1]))

    def _pick(self, table: Table) -> Sequence[np.ndarray]:
        if missing := {*self.sizes, *self.reals} - {*table.names, *table.real_names}:
            raise SievesError(
                f"The weights need features that this pack lacks: {', '.join(sorted(missing))}."
            )
        sizes = np.array([*self.sizes.values()], dtype=np.int32)
        real_columns = [
            i for r in self.reals for i, name in enumerate(table.real_names) if name == r
        ]
        return (
            np.array([table.names.index(name) for name in self.sizes], dtype=int),
            np.array(real_columns, dtype=int),
            sizes - 1,
            np.concatenate([[0], sizes.cumsum()]).astype(np.int32),
        )


def sum_rows(matrix: np.ndarray, picks: np.ndarray) -> np.ndarray:
    """For each row of `picks`, the sum of those rows of the matrix."""
    if picks.size < _FEW_PICKS:
        return matrix.take(picks, axis=0).sum(axis=1)
    return Part(picks, matrix, len(matrix)).one_hot() @ matrix


def latest(flags: np.ndarray, otherwise: int) -> np.ndarray:
    """For each place, the last flagged one up to it. `otherwise` is 0 or less."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), otherwise))


def occurrences(values: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """How often each value is in a sorted array."""
    return ordered.searchsorted(values, "right") - ordered.searchsorted(values)


def group_starts(rows: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins."""
    return np.concatenate([[True], rows[1:] != rows[:-1]])[: len(rows)].nonzero()[0]


def shares(scores: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Softmax over each anaphor's candidates and "none", whose score is 0."""
    odds = np.exp(np.minimum(scores, 60, dtype=np.float64))
    return odds / (1 + np.bincount(rows, odds))[rows]
