"""How nouns and their governors are used in a large parsed text. See `recipes/ar/usage.py`."""

from __future__ import annotations

import re
from functools import cache, lru_cache

import numpy as np
from spacy.symbols import ADJ, ADP, NOUN, VERB

from spacy_sieves import mentions, roles
from spacy_sieves.resolution.context import Context
from spacy_sieves.syntax import Syntax

from .spelling import uninflected
from .words import DATA, LISTS

NOUN_HABITS = ("subject", "construct", "after_preposition", "annexed", "specified", "indefinite")
SLOT_HABITS = ("repeats_neighbour", "repeats_subject", "takes_plurals")
SCALE = 127  # vectors are stored as bytes
_PERSON_PREFIX = re.compile("^[يتا](?=...)")

base = lru_cache(maxsize=1 << 16)(uninflected)


@lru_cache(maxsize=1 << 16)
def _verb_base(stem: str) -> str:
    return _PERSON_PREFIX.sub("", uninflected(stem))


def slot(syntax: Syntax, word: int) -> str:
    """The place that a noun or pronoun fills, such as "the owner of prices". It may be empty."""
    stems, pos, head = syntax.stems, syntax.pos, syntax.head[word]
    before = pos[word - 1] if word else None
    if before == ADP:
        return f"{stems[word - 1]} {(_verb_base if pos[head] == VERB else base)(stems[head])}"
    if before in (NOUN, ADJ) and head == word - 1:
        return f"of {base(stems[head])}"
    if syntax.role[word] == roles.SUBJECT:
        return f"subject {_verb_base(stems[head])}"
    return f"object {_verb_base(stems[head])}" if pos[head] == VERB else ""


class Rows:
    """Each key's vector and habits. Row 0 is all zeros, and stands for an unknown key."""

    def __init__(self, keys: np.ndarray, vectors: np.ndarray, habits: np.ndarray) -> None:
        self.row = {key: row for row, key in enumerate(keys.tobytes().decode().split("\n"), 1)}
        self.vectors, self.habits = vectors / np.float32(SCALE), habits


@cache
def tables() -> tuple[Rows, Rows]:
    """The nouns and the slots. A slot's vector is the mean of those of the nouns that fill it."""
    with np.load(DATA / "usage.npz", allow_pickle=False) as arrays:
        nouns, slots = (
            Rows(*(arrays[f"{name}_{part}"] for part in ("keys", "vectors", "habits")))
            for name in ("noun", "slot")
        )
    return nouns, slots


class Usage:
    """What the tables say of each mention of one text."""

    def __init__(self, context: Context) -> None:
        (nouns, slots), syntax, stems = tables(), context.syntax, context.syntax.stems
        noun, host, place = np.array(
            [
                (
                    nouns.row.get(base(stems[one.head]), 0)
                    if one.kind in mentions.PHRASE_KINDS
                    else 0,
                    nouns.row.get(base(stems[one.head - 1]), 0)
                    if one.marks & mentions.CLITIC
                    else 0,
                    slots.row.get(_slot_of(syntax, one), 0),
                )
                for one in context.mentions
            ]
        ).T
        self.has_noun, self.has_slot = noun > 0, place > 0
        self.noun_habits, self.slot_habits = nouns.habits[noun], slots.habits[place]
        self.noun_vectors, self.host_vectors = nouns.vectors[noun], nouns.vectors[host]
        self.slot_vectors = slots.vectors[place]
        liking = self.slot_vectors @ _a_person()
        self.takes_people = self.has_slot * (liking * 15 + 3).clip(1, 6).astype(int)


def _slot_of(syntax: Syntax, mention: mentions.Mention) -> str:
    if mention.kind == mentions.DROPPED:
        return f"subject {_verb_base(syntax.stems[mention.head])}"
    return slot(syntax, mention.head)


@cache
def _a_person() -> np.ndarray:
    nouns, _ = tables()
    total = nouns.vectors[[nouns.row.get(base(title), 0) for title in sorted(LISTS["titles"])]].sum(
        0
    )
    return total / np.linalg.norm(total)
