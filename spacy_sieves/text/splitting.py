"""Splits a Doc's tokens in place, in linear time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from spacy.attrs import (
    ENT_ID,
    ENT_IOB,
    ENT_KB_ID,
    ENT_TYPE,
    IDX,
    LEMMA,
    LENGTH,
    MORPH,
    ORTH,
    POS,
    SPACY,
    TAG,
)
from spacy.attrs import SENT_START as OPENS
from spacy.tokens import Doc, Span, SpanGroup

from .remembered import Remembered

_ENTITY = [ENT_IOB, ENT_TYPE, ENT_ID, ENT_KB_ID]
_OF_WHOLE_WORD = [TAG, POS, MORPH, LEMMA]
_KEPT = [OPENS, *_ENTITY, *_OF_WHOLE_WORD]
DOC_STATE = ("cats", "user_hooks", "user_token_hooks", "user_span_hooks", "_context")
_INSIDE, _BEGINS = 1, 3


class TokenSplitter:
    """A `split_tokens` for `BundledPipeline`. `pieces` is asked once for each distinct token."""

    def __init__(self, pieces: Callable[[str], Sequence[str]]) -> None:
        self.pieces = pieces
        self._known = Remembered[int, Sequence[str]]()

    def __call__(self, doc: Doc) -> None:
        orths, strings = doc.to_array(ORTH).tolist(), doc.vocab.strings
        split_in_place(doc, self._known.values(orths, lambda orth: self.pieces(strings[orth])))


def split_in_place(doc: Doc, pieces: Sequence[Sequence[str]]) -> None:
    """Replace each token of an unparsed Doc by its pieces, which must concatenate to it.

    Entities, span groups, sentence starts, user data and the tags of unsplit tokens stay.
    spaCy's retokenizer walks the whole Doc for each split, so the Doc is built again instead.
    """
    words = [piece for token in pieces for piece in token]
    if len(words) == len(doc):
        return
    counts = np.fromiter(map(len, pieces), np.intp, len(pieces))
    edges = np.concatenate([[0], np.cumsum(counts)])
    spaces = np.zeros(len(words), bool)
    spaces[edges[1:] - 1] = doc.to_array(SPACY)
    owners = np.arange(len(doc)).repeat(counts)
    _rebuild(doc, words, spaces.tolist(), owners, edges, edges, counts[owners] == 1)


def cut_in_place(doc: Doc, text: str, cuts: np.ndarray) -> None:
    """Give an unparsed Doc the tokens that lie between these offsets of its text.

    What `split_in_place` keeps stays, so given sentences and entities keep their edges too.
    """
    old_starts, old_ends = extents(doc)
    opens, iob = doc.to_array([OPENS, ENT_IOB]).T
    named = (iob == _BEGINS) | (iob == _INSIDE)
    last_named = named & (np.pad(iob[1:], (0, 1)) != _INSIDE)
    given = old_starts[(opens == 1) | (iob == _BEGINS)], old_ends[last_named]
    words: list[str] = []
    spaces: list[bool] = []
    offsets: list[int] = []
    for start, end in pairwise(np.unique(np.concatenate([cuts, *given, [0, len(text)]])).tolist()):
        if text[start] == " " and spaces and not spaces[-1] and not words[-1].isspace():
            spaces[-1], start = True, start + 1
        if start < end:
            words.append(text[start:end])
            spaces.append(False)
            offsets.append(start)
    starts = np.array(offsets)
    ends = starts + np.array([*map(len, words)])
    if np.array_equal(starts, old_starts) and np.array_equal(ends, old_ends):
        return
    owners = old_starts.searchsorted(starts, "right") - 1
    firsts = np.append(starts.searchsorted(old_starts, "right") - 1, len(words))
    afters = np.append(0, starts.searchsorted(old_ends))
    unchanged = (starts == old_starts[owners]) & (ends == old_ends[owners])
    _rebuild(doc, words, spaces, owners, firsts, afters, unchanged)


def extents(doc: Doc) -> tuple[np.ndarray, np.ndarray]:
    """The offsets at which the tokens start, and those at which they end."""
    starts, lengths = doc.to_array([IDX, LENGTH]).reshape(-1, 2).astype(np.int64).T
    return starts, starts + lengths


def _rebuild(
    doc: Doc,
    words: list[str],
    spaces: list[bool],
    owners: np.ndarray,
    firsts: np.ndarray,
    afters: np.ndarray,
    unchanged: np.ndarray,
) -> None:
    """`owners` are the old tokens in which the new ones start.

    `firsts` and `afters` give the new start and end of a span from its old ones.
    """
    rows = _spread(doc.to_array(_KEPT), owners, unchanged)
    state = {name: getattr(doc, name) for name in DOC_STATE}
    state["tensor"] = doc.tensor[owners] if len(doc.tensor) == len(doc) else doc.tensor
    groups = {
        key: (group.name, group.attrs, [(s.start, s.end, s.label, s.kb_id, s.id) for s in group])
        for key, group in doc.spans.items()
    }

    Doc.__init__(doc, doc.vocab, words=words, spaces=spaces, user_data=doc.user_data)

    if rows[1:].any() or rows[0, 1:].any():
        doc.from_array(_KEPT, rows)  # type: ignore[arg-type]
    for name, value in state.items():
        setattr(doc, name, value)
    for key, (name, attrs, places) in groups.items():
        spans = [
            Span(doc, min(firsts[start], afters[end]), afters[end], label, kb_id=kb_id, span_id=id_)
            for start, end, label, kb_id, id_ in places
        ]
        doc.spans[key] = SpanGroup(doc, name=name, attrs=attrs, spans=spans)


def _spread(rows: np.ndarray, owners: np.ndarray, unchanged: np.ndarray) -> np.ndarray:
    """The old tokens' annotation, with a row for each new one."""
    spread = rows[owners]
    spread[~unchanged, -len(_OF_WHOLE_WORD) :] = 0
    later = np.diff(owners, prepend=-1) == 0
    opens, iob = spread[:, 0].view(np.int64), spread[:, 1]
    # Marking a piece would make spaCy believe that sentences had been set.
    opens[later] = -1 if rows[1:, 0].any() else 0
    iob[later & (iob == _BEGINS)] = _INSIDE
    return spread
