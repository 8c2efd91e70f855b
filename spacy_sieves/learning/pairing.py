"""Chooses a bounded number of candidates for many anaphors at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from ..mentions import INDEFINITE, NAME
from .mention_features import EntityColumns
from .tables import distinct, group_starts

Agrees = Callable[[int, int], bool]

_INDEX_BITS = 24  # a code is a group above a mention's number, so that one sort files them all
_INDEX = (1 << _INDEX_BITS) - 1
_NO_CODE = np.array([-1])
_HASH_SHIFT = np.uint64(_INDEX_BITS + 2)
# Only a name looks further back than so many words, and then at few candidates. Otherwise each
# phrase would have ever more of them as a book goes on.
_NEAR_WORDS, _FAR_NAMES = 2500, 2


class Reach(NamedTuple):
    """How far a learned sieve looks."""

    sentences: int  # for candidates that share no word with the anaphor
    nearest: int  # agreeing mentions before it
    following: int = 0  # phrases after it, in its sentence
    same_word: int = 0  # earlier phrases with its head word, in any sentence


def pairs(
    entities: EntityColumns,
    anaphors: np.ndarray,
    eligible: np.ndarray,
    agrees: Agrees,
    reach: Reach,
) -> tuple[np.ndarray, np.ndarray]:
    """Anaphors and candidates that the filter and the cannot-links allow, the latest first."""
    by_word_alone = reach.same_word and not reach.nearest and not reach.following
    found = [] if by_word_alone else _agreeing(entities, anaphors, eligible, agrees, reach)
    if reach.same_word:
        found += _sharing_a_word(entities, anaphors, eligible, reach.same_word)

    a, b = map(np.concatenate, zip(*found, strict=True))
    codes = a << _INDEX_BITS | _INDEX - b
    codes.sort()
    codes = codes[group_starts(codes)]
    a, b = codes >> _INDEX_BITS, _INDEX - (codes & _INDEX)
    free = entities.may_join(a, b)
    return a[free], b[free]


def _agreeing(
    entities: EntityColumns,
    anaphors: np.ndarray,
    eligible: np.ndarray,
    agrees: Agrees,
    reach: Reach,
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each candidate is filed under every kind of anaphor that it agrees with."""
    columns = entities.columns
    own, own_row = distinct(entities.traits[anaphors])
    others, other_row = distinct(entities.traits)
    antecedents = others.tolist()
    table = np.array([[*map(_agreement(agrees, one), antecedents)] for one in own.tolist()])
    groups, indices = (table.take(other_row, axis=1) & eligible).nonzero()
    filed, asked = groups << _INDEX_BITS | indices, own_row << _INDEX_BITS | anaphors

    looks_back = columns.pronominal[anaphors] | ~columns.marked(INDEFINITE)[anaphors]
    a, b = _neighbours(filed, asked[looks_back], np.arange(-reach.nearest, 0))
    near = columns.sentence[a] - columns.sentence[b] <= reach.sentences
    found = [(a[near], b[near])]
    if reach.following:
        a, b = _neighbours(filed, asked, np.arange(reach.following + 1))
        ahead = (columns.sentence[a] == columns.sentence[b]) & columns.phrasal[b]
        found.append((a[ahead], b[ahead]))
    return found


@lru_cache(maxsize=1 << 10)
def _agreement(agrees: Agrees, anaphor: int) -> Callable[[int], bool]:
    """Whether an antecedent's traits agree with these, remembered for each."""
    return cache(partial(agrees, anaphor))


def _neighbours(
    filed: np.ndarray, asked: np.ndarray, steps: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mentions so many steps from each asker among those filed in its group."""
    padded = np.concatenate([_NO_CODE, filed, _NO_CODE])
    places = (filed.searchsorted(asked) + 1)[:, None] + steps
    codes = padded.take(places, mode="clip")
    found = (codes >> _INDEX_BITS == (asked >> _INDEX_BITS)[:, None]).ravel().nonzero()[0]
    return asked[found // len(steps)] & _INDEX, codes.take(found) & _INDEX


def _sharing_a_word(
    entities: EntityColumns, anaphors: np.ndarray, eligible: np.ndarray, most: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Phrases are filed under their key; names also under their first and last words."""
    columns = entities.columns
    is_name, key = columns.kind == NAME, columns.key
    first, last = columns.word_hash[columns.name_start], columns.word_hash[columns.name_end - 1]
    hashes = np.array([key, first, last])
    codes = (hashes >> _HASH_SHIFT).astype(np.int64) << _INDEX_BITS | np.arange(columns.size)
    used = np.array([eligible, is_name & (first != key), is_name & (last != key) & (last != first)])
    filed = codes[used & (eligible & columns.phrasal)]
    filed.sort()
    asked = codes.take(anaphors, axis=1)[used.take(anaphors, axis=1)]
    steps = np.arange(-1, -most - 1, -1)
    a, b = _neighbours(filed, asked, steps)
    near = columns.head[a] - columns.head[b] <= _NEAR_WORDS
    names = asked[is_name[asked & _INDEX]]
    return [(a[near], b[near]), _neighbours(filed, names, steps[:_FAR_NAMES])]
