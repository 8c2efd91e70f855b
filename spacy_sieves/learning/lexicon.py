"""The words that trained models know: frequent ones by number, and many more as vectors."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat

import numpy as np

VECTOR_SCALE = 127  # unit vectors are stored as bytes
_ROW_BITS = 32
_ROW = (1 << _ROW_BITS) - 1


class Lexicon:
    def __init__(self, frequent: Sequence[str], words: Sequence[str], vectors: np.ndarray) -> None:
        self.frequent, self.words, self.stored_vectors = frequent, words, vectors
        # One entry a word, so that a text's words are looked up once.
        self._entries = {word: row for row, word in enumerate(words, 1)}
        for word, number in {word: number for number, word in enumerate(frequent, 1)}.items():
            self._entries[word] = number << _ROW_BITS | self._entries.get(word, 0)
        unknown = np.zeros((1, vectors.shape[1]))
        self.vectors = np.vstack([unknown, vectors / VECTOR_SCALE], dtype=np.float32)

    def look_up(self, keys: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each word's row in `vectors`, which has the commoner words first, and its number.

        An unknown word has row 0, and all but the frequent words have number 0.
        """
        entries = np.fromiter(map(self._entries.get, keys, repeat(0)), np.int64, len(keys))
        return entries & _ROW, entries >> _ROW_BITS
