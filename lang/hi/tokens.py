"""Mends spaCy's Hindi tokens, so that spacing around marks and case endings changes nothing."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import product

from spacy.attrs import ORTH
from spacy.tokens import Doc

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
_MARK = re.compile(f"([।॥|?!;\"“”‘’()]|(?<=[ऀ-ॣ])[,:']|{_STOP_BEFORE_A_WORD})")
_LETTER = re.compile("[ऀ-ॣ]|[।॥]")


def mend_tokens(doc: Doc) -> None:
    """Split आया।वह and उसपर, and join उस ने, in place."""
    orths = doc.to_array(ORTH).tolist()
    texts = {orth: doc.vocab.strings[orth] for orth in set(orths)}
    if splits := {orth: parts for orth, text in texts.items() if len(parts := _parts(text)) > 1}:
        _split(doc, [(i, splits[orth]) for i, orth in enumerate(orths) if orth in splits])
        orths = doc.to_array(ORTH).tolist()
        texts = {orth: doc.vocab.strings[orth] for orth in set(orths)}
    halves = {orth for orth, text in texts.items() if _spelt(text) in _FIRST_HALVES}
    pairs = []
    for first in (i for i, orth in enumerate(orths[:-1]) if orth in halves):
        wrapped = texts[orths[first + 1]].isspace() and first + 2 < len(orths)
        second = first + 1 + wrapped
        if (_spelt(texts[orths[first]]), _spelt(texts[orths[second]])) in _FUSED:
            pair = doc[first : second + 1]
            if not any(token.is_sent_start or token.ent_type for token in pair[1:]):
                pairs.append(pair)
    if pairs:
        with doc.retokenize() as retokenizer:
            for pair in pairs:
                retokenizer.merge(pair)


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
