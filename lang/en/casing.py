"""Ordinary capitals for text typed in one case, which the parser then reads far better."""

from __future__ import annotations

import re

from .words import word_list

_BEFORE_A_CAPITAL = frozenset(".!?")
_CONTRACTED = re.compile(r"([A-Z]+?)(N['’]T|['’](?:M|RE|VE|LL|D))")


def contraction_pieces(token: str) -> tuple[str, ...]:
    """spaCy splits "don't", but not "DON'T"."""
    match = _CONTRACTED.fullmatch(token)
    return match.groups() if match else (token,)


def recase(words: list[str]) -> list[str]:
    """Any word that is not usually in lower case is taken for a name."""
    text = "".join(words)
    if not text.isupper() and not text.islower():
        return words
    usual, recased, opens = word_list("lower_case"), [], True
    for word in map(str.lower, words):
        named = word == "i" or (word.rstrip(".").isalpha() and word.rstrip(".") not in usual)
        recased.append(word.capitalize() if opens or named else word)
        opens = word in _BEFORE_A_CAPITAL or (opens and not word[0].isalnum())
    return recased
