"""Spelling differences that matter in no language."""

from __future__ import annotations

import unicodedata
from functools import cache

INVISIBLE = (
    "\u00ad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
    "\u2066\u2067\u2068\u2069"
)
# For a character class: pictographs, and the selectors and tags that vary them.
EMOJI = (
    "\u231a\u231b\u23e9-\u23fa\u2600-\u27bf\u2b05-\u2b07\u2b1b\u2b1c\u2b50\u2b55\ufe0e\ufe0f"
    "\U0001f000-\U0001faff\U000e0020-\U000e007f"
)
_UNSPACED = frozenset("CJK IDEOGRAPHIC HIRAGANA KATAKANA THAI LAO KHMER MYANMAR TIBETAN".split())
_PLAIN = str.maketrans("“”„‘’ʼ", "\"\"\"'''", INVISIBLE)


def plain(word: str) -> str:
    """Compatibility forms, curly quotes and invisible marks undone. Empty for white space."""
    return unicodedata.normalize("NFKC", word.translate(_PLAIN)).strip()


@cache
def script_of(letter: str) -> str:
    """The first word of the letter's Unicode name, such as LATIN."""
    return unicodedata.name(letter, "unnamed").replace("-", " ").partition(" ")[0]


def is_unspaced(letter: str) -> bool:
    """Whether its script puts no spaces between words."""
    return script_of(letter) in _UNSPACED
