"""A text as the encoder reads it, whichever tokenizer has cut it.

A unit is a run of letters and digits, or one other character. So a word keeps its clitics.
In a script without spaces, a unit also ends where a token does.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from spacy.pipeline import Sentencizer

from ..text.spelling import is_unspaced
from ..text.words import Words

SPACE = "\u2581"  # opens a unit that follows white space, as in the base model's pieces

_SENTENCE_ENDS = frozenset(Sentencizer.default_punct_chars)


@dataclass(frozen=True)
class Prose:
    forms: list[str]  # normalised
    starts: np.ndarray  # characters of the text as given
    ends: np.ndarray
    blocks: np.ndarray  # the number of each unit's paragraph, turn or list item

    @classmethod
    def of(
        cls, words: Words, normalise: Callable[[str], str], clitics: Container[str] = ()
    ) -> Prose:
        """`clitics` are the keys of words that belong to the one before, even after a space."""
        typed: list[str] = []
        rows: list[list[int]] = []  # start, end, block, follows a space
        opening, literals = set(words.block_starts), set(words.literals)
        block, open_word = 0, False
        columns = zip(words.typed, words.offsets, words.ends, words.spaced, strict=True)
        for word, (token, offset, end, spaced) in enumerate(columns):
            block += word in opening
            spaced = spaced and not (
                words.keys[word] in clitics and open_word and word not in opening
            )
            if word in literals:
                token = f"`{token.replace(' ', SPACE)}`"
            runs = [(0, len(token), False)] if word in literals else _runs(token)
            for start, stop, wordy in runs:
                # Markup inside a token makes it longer than what is read of it.
                last = end if stop == len(token) else min(offset + stop, end)
                joins = open_word and wordy and not spaced
                if joins and not (is_unspaced(token[start]) or is_unspaced(typed[-1][-1])):
                    typed[-1] += token[start:stop]
                    rows[-1][1] = last
                else:
                    typed.append(token[start:stop])
                    rows.append([min(offset + start, last - 1), last, block, spaced])
                open_word, spaced = wordy, False
        spelling = {unit: normalise(unit) for unit in set(typed)}
        kept = [(spelling[x], row) for x, row in zip(typed, rows, strict=True) if spelling[x]]
        table = np.array([row[:3] for _, row in kept], np.int64).reshape(-1, 3)
        return cls([SPACE * row[3] + form for form, row in kept], *table.T)

    def __len__(self) -> int:
        return len(self.forms)

    def __getitem__(self, units: slice) -> Prose:
        return Prose(self.forms[units], self.starts[units], self.ends[units], self.blocks[units])

    @cached_property
    def sentences(self) -> np.ndarray:
        """The number of each unit's sentence, going by punctuation alone."""
        opens, ended = np.diff(self.blocks, prepend=self.blocks[:1]) > 0, False
        for unit, form in enumerate(self.forms):
            if ended and (form[0] == SPACE or (form[0].isalpha() and is_unspaced(form[0]))):
                opens[unit] = True
            last = form[-1]
            ended = last in _SENTENCE_ENDS or (ended and not opens[unit] and not last.isalnum())
        return opens.cumsum()

    def units(self, start: int, end: int) -> tuple[int, int]:
        """The first unit that these characters touch, and the one after the last."""
        return int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end))


@lru_cache(maxsize=1 << 15)
def _runs(token: str) -> list[tuple[int, int, bool]]:
    """Each unit's start and end in the token, and whether it is a word."""
    runs: list[tuple[int, int, bool]] = []
    for at, character in enumerate(token):
        # A space inside a token is one that the pack's spelling closes up.
        wordy = unicodedata.category(character).startswith(("L", "M", "N", "Z", "Cf"))
        if wordy and runs and runs[-1][2]:
            runs[-1] = runs[-1][0], at + 1, True
        else:
            runs.append((at, at + 1, wordy))
    return runs
