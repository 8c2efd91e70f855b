"""Mends spaCy's Hindi tokens, so that spacing around marks and case endings changes nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from spacy.attrs import ORTH
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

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
_WITHIN_NUMBERS = frozenset(".,:/")


def mend_tokens(doc: Doc) -> None:
    """Split आया।वह and उसपर, and join उस ने and ३.२, in place."""
    texts = _texts(doc)
    if splits := [(i, parts) for i, parts in enumerate(map(_parts, texts)) if len(parts) > 1]:
        _split(doc, splits)
        texts = _texts(doc)
    spans = filter_spans([*_pronouns(doc, texts), *_numbers(doc, texts)])
    if free := [s for s in spans if not any(t.is_sent_start or t.ent_type for t in s[1:])]:
        with doc.retokenize() as retokenizer:
            for span in free:
                retokenizer.merge(span)


def _texts(doc: Doc) -> list[str]:
    orths = doc.to_array(ORTH).tolist()
    texts = {orth: doc.vocab.strings[orth] for orth in set(orths)}
    return [texts[orth] for orth in orths]


def _pronouns(doc: Doc, texts: list[str]) -> Iterator[Span]:
    """A pronoun and its postposition. The आप of अपने आप is none."""
    for first in (i for i, text in enumerate(texts[:-1]) if _spelt(text) in _FIRST_HALVES):
        wrapped = texts[first + 1].isspace() and first + 2 < len(texts)
        second = first + 1 + wrapped
        reflexive = texts[max(first - 1, 0) : first + 1] == ["अपने", "आप"]
        if (_spelt(texts[first]), _spelt(texts[second])) in _FUSED and not reflexive:
            yield doc[first : second + 1]


def _numbers(doc: Doc, texts: list[str]) -> Iterator[Span]:
    """spaCy takes Devanagari digits for letters, and so splits numbers at their marks."""
    runs: list[tuple[int, int]] = []
    for mark in (i for i, text in enumerate(texts[1:-1], 1) if text in _WITHIN_NUMBERS):
        between_digits = texts[mark - 1][-1].isdigit() and texts[mark + 1][0].isdigit()
        if between_digits and not (doc[mark - 1].whitespace_ or doc[mark].whitespace_):
            start = runs.pop()[0] if runs and runs[-1][1] == mark else mark - 1
            runs.append((start, mark + 2))
    return (doc[start:end] for start, end in runs)


_spelt = lru_cache(maxsize=50_000)(normalise)


@lru_cache(maxsize=50_000)
def _parts(text: str) -> list[str]:
    if _spelt(text) in _JOINED_TO_PAR and text.endswith("पर"):
        return [text[:-2], "पर"]
    if "/" in text or not _LETTER.search(text):
        return [text]
    return [part for part in _MARK.split(text) if part]


def _split(doc: Doc, splits: list[tuple[int, list[str]]]) -> None:
    with doc.retokenize() as retokenizer:
        for index, parts in splits:
            token = doc[index]
            retokenizer.split(token, parts, heads=[(token, i) for i in range(len(parts))])
