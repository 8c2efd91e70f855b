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
_FEW_NUMBERS = 100_000  # summing fewer is not worth a sparse matrix


def bucket(counts: np.ndarray) -> np.ndarray:
    """Exact up to 4, then ever coarser."""
    return _BUCKETS.take(counts, mode="clip")


def category(bits: np.ndarray, wanted: int) -> np.ndarray:
    """Which of some neighbouring marks or traits each item has, as one small number."""
    lowest = wanted & -wanted
    return (bits & wanted) >> lowest.bit_length() - 1


def _categories(features: Features) -> np.ndarray:
    if not features:
        return np.empty(0, np.int16)
    try:
        return np.concatenate([*features.values()], dtype=np.int16, casting="same_kind")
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
        codes = _categories(features).reshape(len(features), rows).T.copy()
        names: tuple[str, ...] = ()
        for name, matrix in reals.items():
            names += (name,) * matrix.shape[1]
        blocks = [*reals.values()] or [np.empty((rows, 0), np.float32)]
        return cls(tuple(features), codes, names, np.concatenate(blocks, axis=1, dtype=np.float32))

    def take(self, rows: np.ndarray) -> Table:
        """These rows."""
        codes, reals = self.codes.take(rows, axis=0), self.reals.take(rows, axis=0)
        return Table(self.names, codes, self.real_names, reals)

    def beside(self, more: Table) -> Table:
        """With the categories of another table of the same items."""
        codes = np.concatenate([self.codes, more.codes], axis=1)
        return Table(self.names + more.names, codes, self.real_names, self.reals)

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


class _Pick(NamedTuple):
    """Where a layout finds its features in one kind of table, and their one-hot columns."""

    columns: slice | np.ndarray
    real_columns: slice | np.ndarray
    first: np.ndarray
    last: np.ndarray
    width: int


@dataclass
class Layout:
    """The features that a model was trained on. It picks them from a table by name."""

    sizes: dict[str, int]  # the last category of each stands for any that training never saw
    reals: list[str]
    _picks: dict[tuple[str, ...], _Pick] = field(default_factory=dict, compare=False)

    def encode(self, table: Table) -> Part:
        """The table in the model's columns."""
        pick = self._picks.get(table.names) or self._picks.setdefault(
            table.names, self._pick(table)
        )
        codes = np.add(table.codes[:, pick.columns], pick.first, order="C")
        np.maximum(np.minimum(codes, pick.last, out=codes), pick.first, out=codes)
        return Part(codes, table.reals[:, pick.real_columns], pick.width)

    def _pick(self, table: Table) -> _Pick:
        if missing := {*self.sizes, *self.reals} - {*table.names, *table.real_names}:
            raise SievesError(
                f"The weights need features that this pack lacks: {', '.join(sorted(missing))}."
            )
        starts = np.cumsum([0, *self.sizes.values()], dtype=np.int32)
        columns = _index([table.names.index(name) for name in self.sizes])
        real_columns = _index(
            [i for r in self.reals for i, name in enumerate(table.real_names) if name == r]
        )
        return _Pick(columns, real_columns, starts[:-1], starts[1:] - 1, int(starts[-1]))


def _index(places: list[int]) -> slice | np.ndarray:
    """A slice where one will do, since that copies nothing."""
    is_prefix = places == [*range(len(places))]
    return slice(len(places)) if is_prefix else np.array(places)


def sum_rows(matrix: np.ndarray, picks: np.ndarray) -> np.ndarray:
    """For each row of `picks`, the sum of those rows of the matrix."""
    if picks.size * matrix.shape[1] < _FEW_NUMBERS:
        return np.add.reduce(matrix.take(picks.T, axis=0))
    return Part(picks, matrix, len(matrix)).one_hot() @ matrix


def latest(flags: np.ndarray, otherwise: int) -> np.ndarray:
    """For each place, the last flagged one up to it. `otherwise` is 0 or less."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), otherwise))


def occurrences(values: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """How often each value is in a sorted array."""
    return ordered.searchsorted(values, "right") - ordered.searchsorted(values)


def group_starts(rows: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins."""
    differs = np.empty(len(rows), bool)
    differs[:1], differs[1:] = True, rows[1:] != rows[:-1]
    return differs.nonzero()[0]


def distinct(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values in order, and each value's place among them. `np.unique` is slower."""
    ordered = np.sort(values)
    ordered = ordered[group_starts(ordered)]
    return ordered, ordered.searchsorted(values)


def first_equal(values: np.ndarray) -> np.ndarray:
    """For each value, the place where it first occurs."""
    order = values.argsort(kind="stable")
    ordered = values[order]
    firsts = np.empty_like(order)
    firsts[order] = order[ordered.searchsorted(ordered)]
    return firsts


def shares(scores: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Softmax over each anaphor's candidates and "none", whose score is 0."""
    odds = np.exp(np.minimum(scores, 60, dtype=np.float64))
    return odds / (1 + np.bincount(rows, odds))[rows]
