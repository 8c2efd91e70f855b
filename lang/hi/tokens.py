"""Mends spaCy's Hindi tokens, so that spacing around marks and case endings changes nothing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np
from spacy.attrs import ORTH
from spacy.tokens import Doc

from spacy_sieves.text.splitting import TokenSplitter, cut_in_place, extents

from .lexicon import LETTER_NAMES
from .spelling import normalise

_STEMS = "उस इस उन इन जिस जिन किस मुझ तुझ तुम हम आप".split()
_FUSED = {
    *product(_STEMS, "ने को से में का के की".split()),
    *product("मैं तू उन्हों इन्हों जिन्हों".split(), ["ने"]),
}
_FIRST_HALVES = {stem for stem, _ in _FUSED}
_JOINED_TO_PAR = {f"{stem}पर" for stem in _STEMS}
_STOP_BEFORE_A_WORD = rf"(?<=[ऀ-ॣ])\.(?!(?:{'|'.join(LETTER_NAMES)})$)(?=[ऀ-ॣ\u200c\u200d]+$)"
_BY_A_DIGIT = r"(?<=\d)[-,](?=[ऀ-ॣ])|(?<=[ऀ-ॣ])-(?=\d)|(?<=\d)%"
_MARK = re.compile(f"([।॥|?!;\"“”‘’()]|(?<=[ऀ-ॣ])[,:']|{_STOP_BEFORE_A_WORD}|{_BY_A_DIGIT})")
_LETTER = re.compile("[ऀ-९]")
_spelt = lru_cache(maxsize=50_000)(normalise)


def _parts(text: str) -> list[str]:
    if _spelt(text) in _JOINED_TO_PAR and text.endswith("पर"):
        return [text[:-2], "पर"]
    if "/" in text or not _LETTER.search(text):
        return [text]
    return [part for part in _MARK.split(text) if part]


_split = TokenSplitter(_parts)


def mend_tokens(doc: Doc) -> None:
    """Split आया।वह and उसपर, and join उस ने and ३.२, in place."""
    _split(doc)
    texts = [doc.vocab.strings[orth] for orth in doc.to_array(ORTH).tolist()]
    if inner := [*_postpositions(texts), *_within_numbers(doc, texts)]:
        starts, ends = extents(doc)
        kept = np.delete(starts, inner), np.delete(ends, np.subtract(inner, 1))
        cut_in_place(doc, doc.text, np.concatenate(kept))


def _postpositions(texts: list[str]) -> Iterator[int]:
    """The tokens that go on a pronoun, with any line break between. The आप of अपने आप is none."""
    for first in (i for i, text in enumerate(texts[:-1]) if _spelt(text) in _FIRST_HALVES):
        second = first + 2 if texts[first + 1].isspace() and first + 2 < len(texts) else first + 1
        reflexive = texts[max(first - 1, 0) : first + 1] == ["अपने", "आप"]
        if (_spelt(texts[first]), _spelt(texts[second])) in _FUSED and not reflexive:
            yield from range(first + 1, second + 1)


def _within_numbers(doc: Doc, texts: list[str]) -> Iterator[int]:
    """spaCy takes Devanagari digits for letters, and so splits numbers at their marks."""
    for mark in (i for i, text in enumerate(texts[1:-1], 1) if text in (".", ",", ":", "/")):
        between_digits = texts[mark - 1][-1].isdigit() and texts[mark + 1][0].isdigit()
        if between_digits and not (doc[mark - 1].whitespace_ or doc[mark].whitespace_):
            yield from (mark, mark + 1)
