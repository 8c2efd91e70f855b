"""One spelling for the ways in which people type a Persian word."""

import re
import unicodedata

from spacy_sieves.text.spelling import plain

HALF_SPACE = "\u200c"
_LETTERS = dict(zip("يىېےئكةۀھەأإٱؤ", "یییییکههههاااو", strict=True))
_DIGITS = dict(zip("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0123456789" * 2, strict=True))
_PUNCTUATION = dict(zip(",;?٫٬٪–—", "،؛؟.،%--", strict=True))
_DIACRITICS = "".join(map(chr, [*range(0x0610, 0x061B), *range(0x064B, 0x0660), 0x0670]))
_TATWEEL, _JOINER = "\u0640", "\u200d"
_FOLD = str.maketrans(
    {**_LETTERS, **_DIGITS, **_PUNCTUATION, **dict.fromkeys(_DIACRITICS + _TATWEEL + _JOINER)}
)
_WRITTEN_EZAFE = re.compile(rf"(?<=ه)[\s{HALF_SPACE}]+ی$")
_GAPS = re.compile(rf"[\s{HALF_SPACE}]+")


def normalise(word: str) -> str:
    """Persian letters, ASCII digits, and no diacritics, tatweel, half-spaces or inner spaces."""
    spelled = plain(word)
    if set(spelled) == {_TATWEEL}:
        return "-"
    spelled = spelled.translate(_FOLD).strip(f" {HALF_SPACE}")
    joined = _GAPS.sub("", _WRITTEN_EZAFE.sub("", spelled))
    # Removing a gap can bring a letter and its accent together.
    return unicodedata.normalize("NFKC", joined)
