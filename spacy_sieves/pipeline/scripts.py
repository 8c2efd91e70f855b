"""Notices text that is plainly not in the script or language of the pack that is given it."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from spacy.util import get_lang_class

from ..text.spelling import script_of
from .pack import LanguagePack

_SAMPLE = 50  # words, spread over the text
_FEWEST_WORDS = 4
_LEAST_SHARE = 0.1
_FEWEST_FOREIGN, _FOREIGN_SHARE = 2, 0.12
_OWN_MARGIN = 1.5  # languages of one script share some common words


class ScriptWarning(UserWarning):
    """The text is probably in another language than the pipeline's."""


class Writing(NamedTuple):
    scripts: set[str]
    own_words: frozenset[str]
    foreign_word: re.Pattern[str] | None


def scripts_of_pack(pack: LanguagePack) -> Writing:
    """Its scripts are those of the words that it lists. A pack that lists none takes any."""
    listed = [*pack.detector.pronouns, *pack.reporting_verbs, *pack.stop_words]
    scripts = set(_scripts(listed))
    if not pack.foreign_word:
        return Writing(scripts, frozenset(), None)
    with suppress(ImportError):  # spaCy may not know the language
        listed += map(pack.normalise, get_lang_class(pack.code).Defaults.stop_words)
    return Writing(scripts, frozenset(listed), re.compile(pack.foreign_word))


def _scripts(words: Iterable[str]) -> Counter[str]:
    """How many of the words begin in each script."""
    return Counter([script_of(word[0]) for word in words if word[:1].isalpha()])


def check_script(words: Sequence[str], expected: Writing, code: str) -> None:
    """Warn if these normalised words are plainly not of the pack's language."""
    if mismatch := _mismatch(words[:: len(words) // _SAMPLE + 1], expected):
        warnings.warn(
            f"The text is in {mismatch} that of the {code} pack. "
            "Choose its language with spacy.blank(CODE) or --lang.",
            ScriptWarning,
            stacklevel=2,
        )


def _mismatch(sample: Sequence[str], expected: Writing) -> str:
    found = _scripts(sample)
    if found.total() < _FEWEST_WORDS:
        return ""
    familiar = sum(found[script] for script in expected.scripts)
    if expected.scripts and familiar < _LEAST_SHARE * found.total():
        ((script, _),) = found.most_common(1)
        return f"{script.title()} script, which is not"
    if expected.foreign_word:
        foreign = [*filter(expected.foreign_word.fullmatch, sample)]
        # One name, however often it comes, says nothing of the language.
        if len(set(foreign)) >= _FEWEST_FOREIGN and len(foreign) >= _FOREIGN_SHARE * familiar:
            # Nor does a quotation, if the words around it are the pack's.
            own = expected.own_words.intersection(sample).difference(foreign)
            return "another language than" if len(own) < _OWN_MARGIN * len(set(foreign)) else ""
    return ""
