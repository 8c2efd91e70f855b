"""The words that trained models know: frequent ones by number, and many more as vectors."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

VECTOR_SCALE = 127  # unit vectors are stored as bytes


class Lexicon:
    def __init__(self, frequent: Sequence[str], words: Sequence[str], vectors: np.ndarray) -> None:
        self.frequent, self.words, self.stored_vectors = frequent, words, vectors
        self._numbers = {word: number for number, word in enumerate(frequent, 1)}
        self._rows = {word: row for row, word in enumerate(words, 1)}
        unknown = np.zeros((1, vectors.shape[1]))
        self.vectors = np.vstack([unknown, vectors / VECTOR_SCALE], dtype=np.float32)

    def numbers(self, keys: Iterable[str]) -> list[int]:
        """0 for all but the frequent words."""
        number = self._numbers.get
        return [number(key, 0) for key in keys]

    def rows(self, keys: Iterable[str]) -> list[int]:
        """Places in `vectors`, which has the commoner words first; 0 for an unknown word."""
        row = self._rows.get
        return [row(key, 0) for key in keys]
