"""Devanagari in Latin letters, as names are usually written."""

from __future__ import annotations

import re

_CONSONANTS = dict(
    zip(
        "कखगघङचछजझञटठडढणतथदधनपफबभमयरलळवशषसह",
        "k kh g gh n ch chh j jh n t th d dh n t th d dh n p f b bh m y r l l v sh sh s h".split(),
        strict=True,
    )
)
_SOUNDS = "a i i u u ri e ai o au o".split()
_LETTERS = str.maketrans(
    {
        **_CONSONANTS,
        **dict(zip("आइईउऊऋएऐओऔऑ", _SOUNDS, strict=True)),
        **dict(zip("ािीुूृेैोौॉ", _SOUNDS, strict=True)),
        **{"अ": "a", "ं": "n", "ः": "h", "्": ""},
    }
)
_SPELLINGS = {"aa": "a", "ee": "i", "oo": "u", "ph": "f", "w": "v", "z": "j", "x": "ksh"}
_VARIANT = re.compile("|".join(_SPELLINGS))
_INHERENT_VOWEL = re.compile("(?<=[क-ह])(?=[ंअ-ह])")


def romanise(word: str) -> str:
    """`word` must be normalised."""
    return _INHERENT_VOWEL.sub("a", word).translate(_LETTERS)


def latin_key(word: str) -> str:
    """One key for Puja and Pooja, and for Kamala and Kamla."""
    word = _VARIANT.sub(lambda variant: _SPELLINGS[variant[0]], word)
    return re.sub("(?<=[aeiou][^aeiou])a(?=[^aeiou]h?[aeiou])", "", word)
