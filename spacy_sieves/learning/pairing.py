"""Chooses a bounded number of candidates for many anaphors at once."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..mentions import INDEFINITE, NAME
from .mention_features import EntityColumns

Agrees = Callable[[int, int], bool]

_INDEX_BITS = 24  # a code is a group above a mention's number, so that one sort files them all
_INDEX = (1 << _INDEX_BITS) - 1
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

    codes = np.sort(np.concatenate([a << _INDEX_BITS | _INDEX - b for a, b in found]))
    codes = codes[np.diff(codes, prepend=-1) > 0]
    a, b = codes >> _INDEX_BITS, _INDEX - (codes & _INDEX)
    free = np.fromiter(map(set.isdisjoint, entities.shunned[a], entities.sides[b]), bool, len(a))
    free &= entities.entity[a] != entities.entity[b]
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
    own, own_row = np.unique(entities.traits[anaphors], return_inverse=True)
    others, other_row = np.unique(entities.traits, return_inverse=True)
    table = np.array([[_agree(agrees, x, y) for y in others.tolist()] for x in own.tolist()])
    groups, indices = np.nonzero(table[:, other_row] & eligible)
    filed, asked = groups << _INDEX_BITS | indices, own_row << _INDEX_BITS | anaphors

    looks_back = columns.pronominal[anaphors] | ~columns.marked(INDEFINITE)[anaphors]
    a, b = _neighbours(filed, asked[looks_back], -np.arange(1, reach.nearest + 1))
    near = columns.sentence[a] - columns.sentence[b] <= reach.sentences
    found = [(a[near], b[near])]
    if reach.following:
        a, b = _neighbours(filed, asked, np.arange(reach.following + 1))
        ahead = (columns.sentence[a] == columns.sentence[b]) & columns.phrasal[b]
        found.append((a[ahead], b[ahead]))
    return found


@lru_cache(maxsize=1 << 16)
def _agree(agrees: Agrees, anaphor: int, antecedent: int) -> bool:
    return agrees(anaphor, antecedent)


def _neighbours(
    filed: np.ndarray, asked: np.ndarray, steps: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mentions so many steps from each asker among those filed in its group."""
    places = np.searchsorted(filed, asked)[:, None] + steps
    codes = np.append(filed, -1)[places.clip(-1, len(filed))]
    rows, columns = np.nonzero(codes >> _INDEX_BITS == (asked >> _INDEX_BITS)[:, None])
    return asked[rows] & _INDEX, codes[rows, columns] & _INDEX


def _sharing_a_word(
    entities: EntityColumns, anaphors: np.ndarray, eligible: np.ndarray, most: int
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Phrases are filed under their key; names also under their first and last words."""
    columns = entities.columns
    is_name = columns.kind == NAME
    first, last = columns.word_hash[columns.name_start], columns.word_hash[columns.name_end - 1]
    hashes = np.stack(
        [columns.key, np.where(is_name, first, columns.key), np.where(is_name, last, columns.key)]
    )
    codes = (hashes >> _HASH_SHIFT).astype(np.int64) << _INDEX_BITS | np.arange(columns.size)
    distinct = np.stack(
        [eligible, hashes[1] != columns.key, (hashes[2] != columns.key) & (last != first)]
    )
    filed = np.sort(codes[distinct & eligible & columns.phrasal])
    asked, steps = codes[:, anaphors][distinct[:, anaphors]], -np.arange(1, most + 1)
    a, b = _neighbours(filed, asked, steps)
    near = columns.head[a] - columns.head[b] <= _NEAR_WORDS
    names = asked[is_name[asked & _INDEX]]
    return [(a[near], b[near]), _neighbours(filed, names, steps[:_FAR_NAMES])]
