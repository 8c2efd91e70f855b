"""A Doc's visible words, with the spelling that a pack gives them."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import compress, count
from operator import itemgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import ORTH
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc

from . import markup
from .labels import Label, labels
from .layout import block_starts
from .remembered import Remembered
from .splitting import extents
from .visible import ADDRESS, CODE, STAND_IN, Visible

Cut = tuple[np.ndarray, np.ndarray]  # where tokens start, and where they end
Spelling = tuple[str, str, str, str, int]  # typed, form, key, stem and the stem's hash

_COLUMNS = [itemgetter(column) for column in range(5)]
_FORM = _COLUMNS[1]
_CODE_MARKS = re.compile(r"^`+|`+$|^<[^<>]*>(?=.*</)|</\w+>$", re.DOTALL)
_HOST = re.compile(r"<?(?:\w+://)?([^/>]*)")


class Words(NamedTuple):
    """Columns with a row for each token that has prose in it.

    White space, markup, code blocks, invisible marks and emoji have none. A piece of inline code
    or an address is one word, a literal, whose form is a stand-in and whose key is in no word list.
    """

    tokens: np.ndarray  # its index in the Doc
    offsets: list[int]
    typed: list[str]  # without markup
    forms: list[str]  # normalised
    keys: list[str]  # normalised and case-folded
    stems: list[str]  # keys without the affixes that string matching ignores
    stem_hashes: list[int]
    block_starts: list[int]
    ends: list[int]
    spaced: list[bool]  # whether a reader sees white space before it
    written: Mapping[int, str]  # where a copy differs from `typed`: `code`, AT&amp;T
    literals: list[int]
    labels: list[Label]  # what may be speakers' labels, or a mail's header fields
    visible: Visible | None  # None if the text has no markup


class Speller:
    """Applies a pack's normaliser, once for each distinct token."""

    def __init__(self, normalise: Callable[[str], str], stem: Callable[[str], str] = str) -> None:
        self.normalise = normalise
        self.stem = stem
        self._spellings = Remembered[int | str, Spelling]()
        self._kept = WeakKeyDictionary[Doc, tuple[Cut, Words]]()

    def key(self, word: str) -> str:
        """The word as word lists have it: normalised and case-folded."""
        return self.normalise(word).casefold()

    def words(self, doc: Doc, cut: Cut | None = None, keep: bool = False) -> Words:
        """The Doc's words. For a Doc with markup, `cut` may give other tokens' starts and ends.

        With `keep`, the next call for the same tokens gets the same words, so don't change them.
        """
        cut = cut or extents(doc)
        kept = self._kept.pop(doc, None) if self._kept else None
        words = kept[1] if kept and np.array_equal(kept[0], cut) else self._read(doc, *cut)
        if keep:
            self._kept[doc] = cut, words
        return words

    def _read(self, doc: Doc, starts: np.ndarray, ends: np.ndarray) -> Words:
        text, visible = markup.read(doc)
        if visible:
            text = visible.text
            names, starts, ends = _seen(visible, starts, ends)
        else:
            names = doc.to_array(ORTH).tolist()
        rows = self._spellings.values(
            names,
            lambda name: self._spell(name if isinstance(name, str) else doc.vocab.strings[name]),
        )
        forms = [*map(_FORM, rows)]
        if all(forms):
            tokens = np.arange(len(rows))
        else:
            tokens = np.fromiter(compress(count(), forms), np.int64)
            rows, starts, ends = [*compress(rows, forms)], starts[tokens], ends[tokens]
        spaced = [True, *(starts[1:] > ends[:-1]).tolist()] if rows else []
        blocks: list[int] = []
        labelled: list[Label] = []
        if block_offsets := block_starts(text, visible):
            blocks = sorted({*starts.searchsorted(block_offsets).tolist()} - {0, len(rows)})
            labelled = [*_in_words(labels(text, block_offsets, visible), starts)]
        written: dict[int, str] = {}
        literals: list[int] = []
        if visible:
            written, literals = self._respell(visible, starts, ends, rows)
            starts, ends = visible.starts[starts], visible.ends[ends - 1]
        typed, forms, keys, stems, stem_hashes = [[*map(column, rows)] for column in _COLUMNS]
        return Words(
            tokens, starts.tolist(), typed, forms, keys, stems, stem_hashes, blocks,
            ends.tolist(), spaced, written, literals, labelled, visible,
        )  # fmt: skip

    def _spell(self, typed: str) -> Spelling:
        form = self.normalise(typed)
        stem = self.stem(form.casefold())
        return typed, form, form.casefold(), stem, hash_string(stem)

    def _respell(
        self, visible: Visible, starts: np.ndarray, ends: np.ndarray, rows: list[Spelling]
    ) -> tuple[dict[int, str], list[int]]:
        """Spell the literals in `rows`. Gives how words are written, and which are literals."""
        written, literals = {}, []
        stand_ins = np.flatnonzero(visible.ends - visible.starts > 1)
        special = stand_ins.searchsorted(starts) < stand_ins.searchsorted(ends)
        for word in np.flatnonzero(special).tolist():
            pieces = visible.written(starts[word], ends[word])
            written[word] = " ".join("".join(piece for piece, _ in pieces).split())
            if any(kind in (CODE, ADDRESS) for _, kind in pieces):
                typed = "".join(_content(*piece) for piece in pieces) or STAND_IN
                stem = written[word].strip("`").casefold()
                rows[word] = typed, STAND_IN, f"`{stem}`", stem, hash_string(stem)
                literals.append(word)
        return written, literals


def _in_words(found: Iterable[Label], starts: np.ndarray) -> Iterator[Label]:
    for label in found:
        start, name_start, name_end, end = starts.searchsorted(label[:4]).tolist()
        if name_start < name_end:
            yield Label(start, name_start, name_end, end, *label[4:])


def _seen(
    visible: Visible, starts: np.ndarray, ends: np.ndarray
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """What a reader sees of each token, and where that lies in the visible text."""
    starts, ends = visible.places(starts), visible.places(ends)
    pieces = [visible.text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
    seen = [piece.strip() for piece in pieces]
    starts = ends - np.array([len(piece.lstrip()) for piece in pieces], np.int64)
    return seen, starts, starts + np.array([*map(len, seen)], np.int64)


def _content(written: str, kind: int) -> str:
    """Code without its marks, or an address without its path."""
    if kind == ADDRESS:
        return _HOST.findall(written)[0]
    return " ".join(html.unescape(_CODE_MARKS.sub("", written)).split())
