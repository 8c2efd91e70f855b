"""Parses a Doc in place with a pack's bundled pipeline.

The pipeline reads a copy that has normalised words and no white space, one block of text at a
time, so that spelling and line wrapping change neither the parse nor the text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
import spacy
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, IS_ALPHA, IS_SPACE, MORPH, POS, SENT_START
from spacy.symbols import SPACE, SYM
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import use_ops

from .markup import text_of
from .splitting import cut_in_place, extents
from .words import Speller, Words

_COLUMNS = [HEAD, DEP, POS, MORPH, ENT_IOB, ENT_TYPE]
_HEAD, _DEP, _POS, _MORPH, _IOB, _TYPE = range(len(_COLUMNS))
_INSIDE, _OUTSIDE = 1, 2
_LONGEST_BLOCK = 2000  # words; keeps time linear and memory flat on text without paragraphs
_BATCH_WORDS = 3000
_SENTENCE_ENDS = frozenset(spacy.pipeline.Sentencizer.default_punct_chars)

# Entity columns: those that a Doc had before its parse, and the parser's, once withdrawn.
_given_entities: WeakKeyDictionary[Doc, np.ndarray] = WeakKeyDictionary()
_withdrawn_entities: WeakKeyDictionary[Doc, np.ndarray] = WeakKeyDictionary()
_scratch_vocabs: ContextVar[dict[Path, Vocab] | None] = ContextVar("scratch_vocabs", default=None)


@dataclass(frozen=True)
class BundledPipeline:
    path: Path
    split_tokens: Callable[[Doc], None] | None = None  # in place, leaving the text as it is
    respell: Callable[[list[str]], list[str]] = list  # a block's words, for the pipeline alone

    @property
    def nlp(self) -> spacy.Language:
        return _load(self.path)

    def parse(self, docs: Sequence[Doc], speller: Speller) -> None:
        """Parse Docs in place, once their tokens are split. Short ones are cheaper together."""
        spelt = ((doc, speller.words(doc, keep=True)) for doc in docs)
        copies = [_Copy(doc, words) for doc, words in spelt if words.forms]
        if not copies:
            return
        nlp, vocab = self.nlp, self._vocab()
        blocks = (block for copy in copies for block in copy.blocks(vocab, self.respell))
        parsed = (one for some in batches(blocks) for one in nlp.pipe(some, batch_size=len(some)))
        for copy in copies:
            own = islice(parsed, len(copy.boundaries) - 1)
            rows = np.concatenate([block.to_array(_COLUMNS) for block in own])
            for label in set(rows[:, [_DEP, _MORPH, _TYPE]].ravel().tolist()):
                strings = vocab.strings if label in vocab.strings else nlp.vocab.strings
                copy.doc.vocab.strings.add(strings[label])
            _annotate(copy.doc, copy.words.tokens, rows, copy.opens_sentence)

    def _vocab(self) -> Vocab:
        own, scratch = self.nlp.vocab, _scratch_vocabs.get()
        if scratch is None:
            return own
        if self.path not in scratch:
            scratch[self.path] = vocab = Vocab(own.lex_attr_getters)  # type: ignore[attr-defined]
            for label in _labels(self.path):
                vocab.strings.add(label)
            vocab.lookups = own.lookups
            if own.vectors.size:
                vocab.vectors = own.vectors
        return scratch[self.path]


@contextmanager
def forgetting_words() -> Iterator[None]:
    """Words that are parsed meanwhile go into a vocabulary that is then dropped.

    spaCy's own memory zone would be unsafe, since every pipeline and thread shares the parser.
    """
    outer = _scratch_vocabs.set({})
    try:
        yield
    finally:
        _scratch_vocabs.reset(outer)


class _Copy:
    """What the pipeline reads of one Doc."""

    def __init__(self, doc: Doc, words: Words) -> None:
        self.doc, self.words = doc, words
        given = doc.to_array(SENT_START).astype(np.int64)
        self.opens_sentence = given == 1
        # A sentence that starts on white space starts, for the parser, at the next word.
        opens = np.diff(np.cumsum(self.opens_sentence)[words.tokens], prepend=0) > 0
        self.starts = np.where(opens, 1, given[words.tokens]).tolist()
        self.boundaries = list(_boundaries(words, self.starts))

    def blocks(self, vocab: Vocab, respell: Callable[[list[str]], list[str]]) -> Iterator[Doc]:
        forms, starts = self.words.forms, self.starts
        for a, b in pairwise(self.boundaries):
            yield Doc(vocab, words=respell(forms[a:b]), sent_starts=[1, *starts[a + 1 : b]])


def batches(docs: Iterable[Doc]) -> Iterator[list[Doc]]:
    """Of a bounded number of words. spaCy's `minibatch_by_words` would change the order."""
    batch, words = [], 0
    for doc in docs:
        batch.append(doc)
        words += len(doc) + 1
        if words >= _BATCH_WORDS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


@cache
def _load(path: Path) -> spacy.Language:
    # NumPy multiplies these matrices faster than thinc's default, BLIS.
    with use_ops("numpy", use_blis=False):
        return spacy.load(path)


@cache
def _labels(path: Path) -> set[str]:
    """With those that the parser joins to mark a crossing arc."""
    nlp = _load(path)
    moves = (pipe.move_names for _, pipe in nlp.pipeline if hasattr(pipe, "move_names"))
    labels = {name.partition("-")[2] for names in moves for name in names}
    return labels.union(["ROOT", "dep"], *nlp.pipe_labels.values())


def _boundaries(words: Words, starts: list[int]) -> Iterator[int]:
    at = 0
    yield at
    for end in (*(i for i in words.block_starts if starts[i] != -1), len(starts)):
        while end - at > _LONGEST_BLOCK:
            places = range(at + _LONGEST_BLOCK, at, -1)
            ends = (
                i
                for i in places
                if starts[i] == 1
                or (
                    starts[i] == 0
                    and words.forms[i - 1] in _SENTENCE_ENDS
                    and words.forms[i].isalpha()
                )
            )
            at = next(ends, places[0])
            yield at
        at = end
        yield at


def _annotate(doc: Doc, tokens: np.ndarray, rows: np.ndarray, opens_sentence: np.ndarray) -> None:
    """Write the words' rows to their tokens. Tags and entities that were set stay."""
    before = doc.to_array(_COLUMNS)
    after = np.zeros_like(before)
    after[:, [_DEP, _POS, _IOB]] = doc.vocab.strings.add("dep"), SPACE, _OUTSIDE
    after[doc.to_array(IS_SPACE) == 0, _POS] = SYM
    after[tokens] = rows

    everything = np.arange(len(doc))
    following = np.minimum(np.searchsorted(tokens, everything), len(tokens) - 1)
    preceding = np.maximum(np.searchsorted(tokens, everything, side="right") - 1, 0)
    sentence = np.cumsum(opens_sentence)
    leads = sentence[tokens[preceding]] != sentence
    heads = tokens[np.where(leads, following, preceding)]
    heads[tokens] = tokens[np.arange(len(tokens)) + rows[:, _HEAD].astype(np.int64)]
    after[:, _HEAD] = (heads - everything).astype(np.uint64)

    within_name = (rows[following, _IOB] == _INSIDE) & (following > preceding)
    after[within_name, _IOB:] = rows[following[within_name], _IOB:]
    _given_entities[doc] = before[:, _IOB:].copy()
    after[:, _IOB:] = _yielding_to(before[:, _IOB:], after[:, _IOB:])
    tagged = before[:, _POS] != 0
    after[tagged, _POS] = before[tagged, _POS]
    inflected = before[:, _MORPH] != 0
    after[inflected, _MORPH] = before[inflected, _MORPH]
    doc.from_array(_COLUMNS, after)  # type: ignore[arg-type]


def _yielding_to(given: np.ndarray, found: np.ndarray) -> np.ndarray:
    """Entity columns with the given entities, and those found that overlap none of them."""
    named, merged = given[:, 1] != 0, found.copy()
    if named.any():
        entity = np.cumsum(found[:, 0] != _INSIDE)
        merged[np.isin(entity, entity[named])] = _OUTSIDE, 0
        merged[named] = given[named]
    return merged


def _entities(doc: Doc) -> np.ndarray:
    return doc.to_array(_COLUMNS[_IOB:]).reshape(-1, 2)


def _set_entities(doc: Doc, columns: np.ndarray) -> None:
    doc.from_array(_COLUMNS[_IOB:], columns)  # type: ignore[arg-type]


def settle_entities(doc: Doc, has_own: Callable[[], bool]) -> None:
    """Take the parser's entities out of a Doc that came with some, or that `has_own` component."""
    given = _given_entities.pop(doc, None)
    if given is not None and len(given) == len(doc) and (given[:, 0].any() or has_own()):
        _withdrawn_entities[doc] = _entities(doc)
        _set_entities(doc, given)


@contextmanager
def lending_entities(doc: Doc) -> Iterator[None]:
    """Meanwhile the Doc has the entities that were withdrawn from it."""
    withdrawn = _withdrawn_entities.get(doc)
    if withdrawn is None or len(withdrawn) != len(doc):
        yield
        return
    own = _entities(doc)
    _set_entities(doc, _yielding_to(own, withdrawn))
    try:
        yield
    finally:
        _set_entities(doc, own)


def unparsed_stretches(doc: Doc) -> list[tuple[int, int]]:
    """The tokens that have words but no parse, in a Doc joined from parsed and unparsed ones."""
    if doc.has_annotation("DEP", require_complete=True):
        return []
    heads, labels, is_word = doc.to_array([HEAD, DEP, IS_ALPHA]).astype(np.int64).T
    places = np.arange(len(doc))
    arcs = np.zeros(len(doc) + 1, np.int64)
    np.add.at(arcs, np.minimum(places, places + heads), 1)
    np.add.at(arcs, np.maximum(places, places + heads) + 1, -1)
    is_free = (labels == 0) & (arcs.cumsum()[:-1] - 1 <= 0)
    edges = np.flatnonzero(np.diff(is_free, prepend=False, append=False)).reshape(-1, 2).tolist()
    return [(start, end) for start, end in edges if is_word[start:end].any()]


def parse_stretches(
    doc: Doc, stretches: list[tuple[int, int]], parse: Callable[[list[Doc]], object]
) -> None:
    """In place. `parse` may split their tokens; the rest of the Doc stays as it is."""
    (starts, ends), rows, text = extents(doc), doc.to_array(_COLUMNS), text_of(doc)
    pieces, kept = [], np.ones(len(doc), bool)
    for start, end in stretches:
        tokens = doc[start:end]
        piece = Doc(doc.vocab, [t.text for t in tokens], [bool(t.whitespace_) for t in tokens])
        pieces.append(piece.from_array(_COLUMNS[_POS:], rows[start:end, _POS:].copy()))  # type: ignore[arg-type]
        kept[start:end] = False
    parse(pieces)
    parts = [(starts[kept], ends[kept], rows[kept])]
    for (first, _), piece in zip(stretches, pieces, strict=True):
        own_starts, own_ends = extents(piece)
        parts.append(
            (own_starts + starts[first], own_ends + starts[first], piece.to_array(_COLUMNS))
        )
    starts, ends, rows = map(np.concatenate, zip(*parts, strict=True))
    cut_in_place(doc, text, np.concatenate([starts, ends]))
    _given_entities[doc] = _entities(doc)
    order = starts.argsort()
    doc.from_array(_COLUMNS, rows[order[starts[order].searchsorted(extents(doc)[0], "right") - 1]])  # type: ignore[arg-type]
