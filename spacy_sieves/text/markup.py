"""Reads a text as a person does: past its markup, footnote marks, emoji and invisible marks."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from operator import getitem
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import ORTH, SPACY
from spacy.tokens import Doc

from .markdown import markdown_marks, may_have_markdown
from .remembered import Remembered
from .spelling import EMOJI, INVISIBLE
from .tags import tag_marks
from .visible import ADDRESS, BREAK, ESCAPE, MARKUP, PROSE, STAND_IN, Mark, Visible

_JOINING_SCRIPTS = "\u0620-\u0963\u0970-\u0dff\ufb50-\ufefc"
_UNSEEN = re.compile(
    r"(?P<ansi>\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([0-B]))"
    rf"|(?P<emoji>(?:[0-9#*]\ufe0f?\u20e3|[©®™‼⁉ℹ↔-↪▪-◾]\ufe0f|[{EMOJI}])[{EMOJI}\u200d]*)"
    rf"|[{INVISIBLE}]+|(?<![{_JOINING_SCRIPTS}])[\u200c\u200d]+"
)
_MAY_BE_UNSEEN = re.compile(
    rf"[\x1b\u20e3{EMOJI}{INVISIBLE}\u200c\u200d](?<![{_JOINING_SCRIPTS}][\u200c\u200d])"
)
_IN_ADDRESS = r"[^\s<>\"“”«»()\[\]،؛؟।]"
AN_ADDRESS = re.compile(
    rf"(?i:(?:https?|ftp|file)://|www\.(?=\w))(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))+(?<![.,;:!?'’])"
    r"|(?<![\w.+-])[A-Za-z0-9][\w.+-]*@[\w-]+(?:\.[\w-]+)+"
)
_SMALL = re.compile(
    rf"(?P<address>{AN_ADDRESS.pattern})"
    r"|(?P<entity>&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});)"
    r"|(?P<bullet>^[ \t]*(?:[•◦▪‣●■]|(?![0-9])\d{1,2}[.)-](?=[ \t])))"
    r"|(?P<note> ?\[(?:\d{1,3}(?:[,،–-] ?\d{1,3})*|\^[\w-]+)\](?:(?<![^\n]\]):)?"
    r"|(?<=[.,;!?\]।؟،])\[[^\W\d][\w ?]{0,30}\]|(?<=[^\W\d]{2})\[(?:[a-z]|[^\W\d]+ \d{1,2})\]"
    r"|(?:(?<=[^\W\d]{3})|(?<=[.,;!?।؟،]))[¹²³⁰⁴-⁹]+)",
    re.MULTILINE,
)
_MAY_BE_SMALL = re.compile(r"[&@\[•◦▪‣●■¹²³⁰⁴-⁹]|://|www\.|\n[ \t]*\d")
_OPENERS = "\"'“‘«([*_"

Reading = tuple[str, Visible | None]

_known: WeakKeyDictionary[Doc, Reading] = WeakKeyDictionary()
_spellings = Remembered[int, tuple[str, str]]()  # by hash: a token alone, and with its space


def visible_text(text: str) -> Visible | None:
    """What a reader sees of the text, or None if that is the text itself."""
    unseen = "\x1b" in text if text.isascii() else _MAY_BE_UNSEEN.search(text)
    if not unseen and not may_have_markdown(text) and not _MAY_BE_SMALL.search("\n" + text):
        return None
    visible = Visible(text)
    if unseen:
        visible.apply(_unseen_marks(text))
    if may_have_markdown(visible.text):
        visible.apply(markdown_marks(visible.text))
    if "<" in visible.text:
        visible.apply(tag_marks(visible.text))
    if _MAY_BE_SMALL.search("\n" + visible.text):
        visible.apply(_small_marks(visible.text))
    return None if visible.text == text else visible


def read(doc: Doc) -> Reading:
    """The Doc's text, and what a reader sees of it, worked out once for each Doc."""
    reading = _known.get(doc)
    if reading is None:
        text = text_of(doc)
        _known[doc] = reading = text, visible_text(text)
    return reading


def forget(doc: Doc) -> None:
    """Free what `read` holds for the Doc."""
    _known.pop(doc, None)


def text_of(doc: Doc) -> str:
    """`doc.text`, several times faster."""
    columns: np.ndarray = doc.to_array([ORTH, SPACY])
    orths, spaces = columns.reshape(-1, 2).T.tolist()
    strings = doc.vocab.strings
    spellings = _spellings.values(orths, lambda orth: (strings[orth], strings[orth] + " "))
    return "".join(map(getitem, spellings, spaces))


def _unseen_marks(text: str) -> Iterator[Mark]:
    for found in _UNSEEN.finditer(text):
        start, end = found.span()
        parts_words = found["emoji"] and _parts_words(text, start, end)
        yield Mark(start, end, " " if parts_words else "", MARKUP if found.lastgroup else PROSE)


def _small_marks(text: str) -> Iterator[Mark]:
    for found in _SMALL.finditer(text):
        start, end = found.span()
        if found["address"]:
            yield Mark(start, end, STAND_IN, ADDRESS)
        elif found["bullet"]:
            yield Mark(start, end, BREAK)
        elif found["note"]:
            yield Mark(start, end, " " * _parts_words(text, start, end))
        elif (character := html.unescape(found[0])) != found[0]:
            yield Mark(start, end, _UNSEEN.sub("", character), ESCAPE)


def _parts_words(text: str, start: int, end: int) -> bool:
    """Whether the stretch stands where a space would."""
    before = text[start - 1] if start else " "
    return text[end : end + 1].isalnum() and not before.isspace() and before not in _OPENERS
