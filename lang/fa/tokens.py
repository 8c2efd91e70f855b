"""Cuts text into the same words whether it has half-spaces, spaces or neither inside them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from spacy.tokens import Doc

from spacy_sieves.text.clitics import Clitics, CliticSplitter, Reading
from spacy_sieves.text.layout import line_breaks
from spacy_sieves.text.splitting import cut_in_place

from .spelling import HALF_SPACE, normalise
from .words import DATA

PERSON_CLITICS = "م ت ش مان تان شان مون تون شون ام ات اش".split()
_SUFFIX = re.compile("ها(ی|یی|ست|یم|یت|ی?(ش|شان|یش|مان|تان))?|تر|تری|ترین")
_SUFFIXES_AFTER_VOWEL = frozenset("ای ی ام ات اش ایم اید اند مان تان شان".split())
_VERB_PREFIXES = frozenset("می نمی برمی درمی بازمی".split())
_MARKS = "\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u0900-\u0963"
_UNSEEN = "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_LATIN = "A-Za-z0-9\u00c0-\u024f\u0300-\u036f"
_PIECE = re.compile(
    rf"""(?:https?://|www\.)[!-~]*[A-Za-z0-9/] | [A-Za-z][{_LATIN}]*(?:[-.'’@_][{_LATIN}]+)*
    | \d+(?:[.,٫٬/:]\d+)* | [{_UNSEEN}]*(?:[^\W\d_][{_MARKS}{_UNSEEN}]*)+ | [{_UNSEEN}]+ | \.+
    | \S(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[\u2600-\u27bf\U0001f300-\U0001faff])*""",
    re.VERBOSE,
)
_LONGEST_WORD, _REMEMBERED = 40, 100_000


def _relatives(reading: Reading) -> list[str]:
    """The stem without its glide or plural, and the word with other endings."""
    stem, whole = reading.stem, reading.stem + reading.suffix
    singular = re.sub("(های|ها|ان|ات|ی)$", "", stem)
    return [singular * (singular != stem), stem + "ها", stem + "ند", whole + "ی", whole + "ها"]


CLITICS = Clitics(normalise, suffixes=[*PERSON_CLITICS, "ست", "را"], relatives=_relatives)
SPLITTER = CliticSplitter(CLITICS, DATA / "clitics.npz")
_form = lru_cache(_REMEMBERED)(normalise)


@cache
def _pairs(name: str) -> frozenset[str]:
    return frozenset((DATA / name).read_text("utf-8").splitlines())


def is_affixed(first: str, second: str) -> bool:
    """Whether one of two normalised pieces cannot be a word alone."""
    if first in _VERB_PREFIXES:
        return len(second) > 1 and second[-1] in "میدتهن"
    if first == "خود" and second in PERSON_CLITICS:
        return True
    after_vowel = second in _SUFFIXES_AFTER_VOWEL and first.endswith(("ه", "ی"))
    return after_vowel or _SUFFIX.fullmatch(second) is not None


def is_one_word(first: str, second: str) -> bool:
    """Whether two normalised pieces are a word and its affix, or a known compound."""
    joined = is_affixed(first, second) or f"{first} {second}" in _pairs("compounds.txt")
    return joined and len(first) < _LONGEST_WORD and first.isalpha() and second.isalpha()


@lru_cache(_REMEMBERED)
def _phrase_words(typed: str) -> list[str]:
    """Undo a half-space that stands between two words, as in به‌عنوان."""
    for gap in re.finditer(f"{HALF_SPACE}+", typed[:_LONGEST_WORD]):
        first, rest = typed[: gap.end()], typed[gap.end() :]
        if f"{_form(first)} {_form(rest)}" in _pairs("phrases.txt"):
            return [first, rest]
    return [typed]


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    for piece in _PIECE.finditer(text):
        at = piece.start()
        for word in _phrase_words(piece[0]):
            yield at, at + len(word)
            at += len(word)


def _whole_words(text: str) -> list[tuple[int, int]]:
    """The start and end of each word, with its affixes and clitics, and of each mark."""
    words: list[tuple[int, int]] = []
    unseen: list[tuple[int, int]] = []  # a half-space between spaces may still be inside a word
    last = ""
    for start, end in _pieces(text):
        form = _form(text[start:end])
        if not form and last:
            unseen.append((start, end))
            continue
        if last and is_one_word(last, form) and line_breaks(text[words[-1][1] : start]) < 2:
            words[-1], last = (words[-1][0], end), last + form
        else:
            words += *unseen, (start, end)
            last = form
        unseen.clear()
    return words + unseen


@lru_cache(_REMEMBERED)
def _clitic_pieces(typed: str) -> list[str]:
    """The treebanks leave some pronouns joined to را or to باها, which would hide them."""
    if _form(typed) in ("باهاش", "باهاشون", "باهام", "باهات", "باهامون", "باهاتون"):
        cut = typed.rfind("ا") + 1
        return [typed[:cut], typed[cut:]] if cut else [typed]
    if _form(typed) in ("آنرا", "اینرا", "ویرا", "آنهارا", "خودرا", "اورا"):
        cut = typed.rfind("ر")
        return [typed[:cut], typed[cut:]] if cut > 0 else [typed]
    return SPLITTER.pieces(typed)


def split_tokens(doc: Doc) -> None:
    """Replace spaCy's cuts, which depend on the spelling, with those between words and clitics."""
    text, cuts = doc.text, list[int]()
    for at, end in _whole_words(text):
        for piece in _clitic_pieces(text[at:end]):
            cuts += at, at + len(piece.rstrip())
            at += len(piece)
    if cuts:
        cut_in_place(doc, text, np.array(cuts))
