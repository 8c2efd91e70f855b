"""How Arabic text is split into pieces, and what the bundled parser sees of each."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import ClassVar

import spacy
from spacy.attrs import LOWER, NORM, PREFIX, SHAPE, SUFFIX
from spacy.language import BaseDefaults, Language

from spacy_sieves.text.clitics import Clitics, CliticSplitter, Reading
from spacy_sieves.text.parsing import BundledPipeline
from spacy_sieves.text.splitting import TokenSplitter

from .spelling import ARTICLE, MARKS, normalise, uninflected, without_article
from .words import DATA, classes

_PARTICLES = ["", "ب", "ك", "ل", "س"]
_PREFIXES = [f"{first} {then}".strip() for first in ("", "و", "ف") for then in _PARTICLES]
_PRONOUNS = "ه ها هما هم هن ك كما كم كن ي ني نا".split()
_ROOT_LETTER = re.compile("[^\\W\\dاويتمنسةءa-zA-Z]")

_UNSEEN = "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_LETTERS = "\u0621-\u064a\u066e-\u06d3\ufb50-\ufd3d\ufd50-\ufdfb\ufe70-\ufefc"
_WORD = re.compile(f"[{_LETTERS}]")
_NEEDS_SPLITTING = re.compile(f"[{_LETTERS}{_UNSEEN}،؛؟]")
_RUN = re.compile(
    f"[{_UNSEEN}]*(?:[{_LETTERS}][{_LETTERS}{MARKS}{_UNSEEN}]*"
    f"|\\d+(?:[.,:٫٬]\\d+)*|\\.+|[^\\w\\s]+?(?![\ufe0f\u200d])|[^\\W\\d{_LETTERS}]+|.)"
    f"[{MARKS}{_UNSEEN}]*",
    re.DOTALL,
)


def pattern(form: str) -> str:
    """The word with its likely root letters hidden, as مكتوب gives م_تو_."""
    if not _WORD.match(form):
        return re.sub(r"\d", "0", re.sub(r"[^\W\d]+", "x", form))[:5]
    bare = without_article(form)
    return ARTICLE * (bare != form) + _ROOT_LETTER.sub("_", bare) if len(bare) < 9 else "long"


def _listed(form: str) -> str:
    """What the word lists say of the word, or of the singular that its ending suggests."""
    nouns, bare, stem = classes("nouns"), without_article(form), uninflected(form)
    noun = nouns.get(bare) or "+" + (nouns.get(stem + "ة") or nouns.get(stem, ""))
    return f"{bare != form:d} {noun} {classes('names').get(form, '')}"


def _relatives(reading: Reading) -> tuple[str, ...]:
    prefix, stem, suffix = reading
    fused = prefix.endswith("ل") and stem.startswith("ل")
    bare = without_article(stem)
    free = stem[:-1] + {"ت": "ة", "ا": "ي", "و": "وا"}.get(stem[-1], stem[-1])
    return (
        "ا" + stem if fused else "",
        stem[1:] if fused else "",
        bare if bare != stem else "",
        ARTICLE + free if bare == stem and not fused else "",
        free if suffix and free != stem else "",
        shorter if (shorter := uninflected(stem)) != bare else "",
        "ي" + stem[1:] if stem[0] in "تنا" else "ت" + stem[1:] if stem[0] == "ي" else "ي" + stem,
        stem[:-1] if stem[-1] == "ن" and len(stem) > 3 else "",  # جلسن
    )


CLITICS = Clitics(
    normalise,
    prefixes=[*_PREFIXES, "ا ف"],
    suffixes=[*_PRONOUNS, "ما"],
    relatives=_relatives,
    shape=pattern,
)
_SPLITTER = CliticSplitter(CLITICS, DATA / "clitics.npz")


def pieces(token: str) -> list[str]:
    """Punctuation is split off too, since a vowel or direction mark hides it from spaCy."""
    if not _NEEDS_SPLITTING.search(token) or "://" in token:
        return [token]
    return [
        piece
        for run in _RUN.findall(token)
        for piece in (_SPLITTER.pieces(run) if _WORD.search(run) else [run])
    ]


class _Defaults(BaseDefaults):
    # spaCy's own case, shape and one-letter prefix say almost nothing of an Arabic word.
    lex_attr_getters: ClassVar[dict[int, Callable[[str], str]]] = {  # type: ignore[misc]
        NORM: uninflected,
        LOWER: _listed,
        PREFIX: lambda form: without_article(form)[:2],
        SUFFIX: lambda form: form[-2:],
        SHAPE: pattern,
    }


@spacy.registry.languages("ar_pieces")
class Pieces(Language):
    """The language of the bundled pipeline: normalised pieces of Arabic words."""

    lang = "ar_pieces"
    Defaults = _Defaults


PIPELINE = BundledPipeline(DATA / "pipeline", TokenSplitter(pieces))
