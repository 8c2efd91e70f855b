"""One text's words and mentions as NumPy columns, from which features are gathered."""

from __future__ import annotations

from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import get_type_hints

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.symbols import ADJ, AUX, DET, PRON, VERB

from .. import roles
from ..mentions import KIND_NAMES, PHRASE_KINDS, PRONOUN_KINDS
from ..resolution.context import CONTENT_TAGS, Context
from .tables import sum_rows

PADDING = 3


class _MentionFields:
    """Each is that field of `Mention`, for all mentions."""

    kind: np.ndarray
    marks: np.ndarray
    label: np.ndarray
    traits: np.ndarray
    likely: np.ndarray
    role: np.ndarray
    sentence: np.ndarray
    utterance: np.ndarray
    head: np.ndarray
    governor: np.ndarray
    start: np.ndarray
    end: np.ndarray
    core_start: np.ndarray
    core_end: np.ndarray
    name_start: np.ndarray
    name_end: np.ndarray


_FIELDS = tuple(get_type_hints(_MentionFields))
_fields_of = attrgetter(*_FIELDS)
_TAGS = np.arange(128)  # spaCy's numbers for parts of speech are all below this
_IS_PHRASE = np.isin(range(len(KIND_NAMES)), [*PHRASE_KINDS])
_IS_PRONOUN = np.isin(range(len(KIND_NAMES)), [*PRONOUN_KINDS])
_TAG_CODES = np.maximum(_TAGS - ADJ + 1, 0)
_IS_CONTENT = np.isin(_TAGS, [*CONTENT_TAGS])
_IS_DETERMINING = np.isin(_TAGS, [DET, PRON])
_IS_VERB = np.isin(_TAGS, [VERB, AUX])
_IS_MARKER = np.isin(roles.ALL, [roles.CASE, roles.MARKER])
_IS_CLAUSE = np.isin(roles.ALL, [*roles.CLAUSES, roles.OPEN_COMPLEMENT])
_PAD = np.zeros(PADDING + 1, np.int64)
_VECTOR_WORDS = 5
_ONE, _NOTHING = np.uint64(1), np.zeros(1, np.uint64)


class Columns(_MentionFields):
    """Attributes named `word_…` have a row for each word; the others, for each mention.

    `phrasal` tells names and nominals, and `pronominal` written and dropped pronouns.
    """

    def __init__(self, context: Context) -> None:
        assert context.setup.weights
        self.lexicon = context.setup.weights.lexicon
        self.syntax = syntax = context.syntax
        self.mentions, self.discourse = context.mentions, context.discourse
        self.size = len(context.mentions)
        values = np.fromiter(chain.from_iterable(map(_fields_of, self.mentions)), np.int64)
        by_field = values.reshape(self.size, len(_FIELDS)).T.copy()
        for name, values in zip(_FIELDS, by_field, strict=True):
            setattr(self, name, values)
        self.phrasal, self.pronominal = _IS_PHRASE[self.kind], _IS_PRONOUN[self.kind]
        self.key = np.array([hash_string(mention.key) for mention in self.mentions], np.uint64)

        def column(values: list[int]) -> np.ndarray:
            return np.fromiter(values, np.int64, syntax.size)

        self.word_pos = column(syntax.pos)
        self.word_is_content = _IS_CONTENT[self.word_pos]
        self.word_row, numbers = self.lexicon.look_up(syntax.keys)
        self.word_role, self.word_head = column(syntax.role), column(syntax.head)
        self.word_left, self.word_right = column(syntax.left), column(syntax.right)
        self.word_sentence = column(syntax.sentence)
        self.word_paragraph = column(syntax.paragraph)
        self.word_hash = np.fromiter(syntax.stem_hashes, np.uint64, syntax.size)
        self.word_bit = _ONE << (self.word_hash & np.uint64(63))
        self.sentence_starts = np.array(syntax.sentence_starts)
        # These two are padded, so a position just outside the text, also a negative one, gives 0.
        self.word_tag = _TAG_CODES[np.concatenate([self.word_pos, _PAD])]
        self.word_number = np.concatenate([numbers, _PAD])

        words = np.arange(syntax.size)
        is_child = self.word_head != words
        self.word_child_roles = np.zeros(syntax.size, np.int64)
        np.bitwise_or.at(self.word_child_roles, self.word_head, is_child << self.word_role)
        conjoined = (self.word_role == roles.CONJUNCT) & (
            _IS_VERB[self.word_pos] | self.has_child(words, roles.SUBJECT)
        )
        clause = np.where(_IS_CLAUSE[self.word_role] | conjoined, words, self.word_head)
        depth, above = is_child.astype(int), self.word_head
        for _ in range(3):
            clause, depth, above = clause[clause], depth + depth[above], above[above]
        self.word_clause, self.word_depth = clause, depth
        self.clause = clause[self.governor]
        self.paragraph = self.word_paragraph[self.head]

        self.word_marker = np.zeros(syntax.size, np.int64)  # its preposition or conjunction
        markers = _IS_MARKER[self.word_role].nonzero()[0]
        self.word_marker[self.word_head[markers]] = self.word_number[markers] + 1

    def has_child(self, words: np.ndarray, role: int) -> np.ndarray:
        """Whether each of the words has a dependent in the role."""
        return self.word_child_roles[words] & (1 << role) > 0

    def marked(self, marks: int) -> np.ndarray:
        """Whether each mention has any of the marks."""
        return self.marks & marks > 0

    @cached_property
    def head_vectors(self) -> np.ndarray:
        return self.lexicon.vectors.take(self.word_row[self.head] * self.phrasal, axis=0)

    @cached_property
    def governor_vectors(self) -> np.ndarray:
        return self.lexicon.vectors.take(self.word_row[self.governor], axis=0)

    @cached_property
    def phrase_vectors(self) -> np.ndarray:
        """The direction of the sum over the first few content words of each mention's core."""
        words = self.core_start[:, None] + np.arange(_VECTOR_WORDS)
        rows = (self.word_row * self.word_is_content).take(words, mode="clip")
        sums = sum_rows(self.lexicon.vectors, rows * (words < self.core_end[:, None]))
        return sums / (np.sqrt(np.einsum("ij,ij->i", sums, sums))[:, None] + np.float32(1e-6))

    @cached_property
    def neighbours(self) -> np.ndarray:
        """Hashes of the words before and after each mention."""
        return self.word_hash.take([self.start - 1, self.end], mode="clip")

    @cached_property
    def possessor(self) -> np.ndarray:
        """The number of the mention that owns each mention, or -1."""
        owner = np.full(self.syntax.size, -1)
        owners = np.flatnonzero(self.role == roles.POSSESSOR)
        owner[self.governor[owners]] = owners
        return owner[self.head]

    @cached_property
    def texts(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Hashes of each mention's words, of its core's content words and of its name."""
        everything = np.concatenate([_NOTHING, self.word_hash.cumsum()])
        content = (self.word_hash * self.word_is_content).cumsum()
        content = np.concatenate([_NOTHING, content])
        return (
            everything[self.end] - everything[self.start],
            content[self.core_end] - content[self.core_start],
            everything[self.name_end] - everything[self.name_start],
        )

    @cached_property
    def word_sets(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Bit sets of the content words in all of each mention, up to its head and in its name,
        and of the determiners up to its head."""
        bits = self.word_bit
        content = np.concatenate([bits * self.word_is_content, _NOTHING])
        determining = np.concatenate([bits * _IS_DETERMINING[self.word_pos], _NOTHING])
        return (
            _union(content, self.start, self.end),
            _union(content, self.core_start, self.name_end),
            _union(content, self.name_start, self.name_end),
            _union(determining, self.core_start, self.name_end),
        )

    @cached_property
    def speech(self) -> np.ndarray:
        """For each mention's utterance: is it quoted, its voice, speaker and addressee."""
        voices: dict[object, int] = {}
        rows = [
            (
                utterance.quoted,
                voices.setdefault(utterance.voice, len(voices)),
                utterance.speaker.index if utterance.speaker else -1,
                utterance.addressee.index if utterance.addressee else -1,
            )
            for utterance in self.discourse.likely
        ]
        return np.array(rows)[self.utterance].T


def _union(bits: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return np.bitwise_or.reduceat(bits, np.array([starts, ends]).ravel("F"))[::2]
