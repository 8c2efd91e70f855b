"""The encoder's rows for a new language, from whatever is known of its words. Needs no torch."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import islice

from spacy.language import Language
from spacy.util import get_lang_class

from ...encoder.prose import SPACE, Prose
from ...encoder.rows import Rows
from ...errors import SievesError
from ...text.spelling import script_of
from ...text.words import Speller
from .base import BaseModel
from .rows import choose_rows

PIECES = 30_000

_FIRST_ROWS, _THEIR_CHECKSUM = 8, 2692851468  # of the base model's embeddings
_ENOUGH_WORDS = 20_000  # distinct ones; fewer cannot tell which pieces the language needs
_MOST_WORDS = 100_000  # of a pipeline's
_LEAST_SHARE, _LEAST_LATIN = 0.02, 0.3  # of the letters; Latin words turn up in every language
_ATTACHED = 0.05  # of a word's uses follow no space
_ALL_PIECES = 10**9


def language_rows(
    base: BaseModel,
    code: str,
    nlp: Language,
    speller: Speller,
    texts: Sequence[str] = (),
    pieces: int | None = None,
) -> Rows:
    """The pieces that the texts and the pipeline's words use most, then their scripts' commonest.

    Unless `pieces` limits them, a language of which few words are known gets all of its scripts'.
    """
    stop_words, examples = known_to_spacy(code)
    words = _words_of(nlp)
    scripts = _scripts(texts) | _scripts(stop_words) | _scripts(examples) or _scripts(words)
    if not scripts:
        raise SievesError(f"Cannot tell the script of {code}. Give some of its text with --texts.")
    forms = Counter[str]()
    for text in texts:
        forms.update(Prose.of(speller.words(nlp.make_doc(text)), speller.normalise).forms)
    is_known = len(forms) + len(words) >= _ENOUGH_WORDS
    weights: dict[str, float] = {**forms}
    for word, weight in words.items():
        form = speller.normalise(word)
        for spelt, share in ((SPACE + form, 1), (form, _ATTACHED)):
            weights[spelt] = weights.get(spelt, 0) + weight * share
    _check(base)
    most = pieces or (PIECES if is_known else _ALL_PIECES)
    return choose_rows(base, speller.normalise, scripts, texts, weights, most)


def known_to_spacy(code: str) -> tuple[Iterable[str], Sequence[str]]:
    """The language's stop words and example sentences, if spaCy has any."""
    stop_words, examples = set[str](), []
    with suppress(ImportError):
        language = get_lang_class(code)
        stop_words = language.Defaults.stop_words
        examples = import_module(f"{language.__module__}.examples").sentences
    return stop_words, examples


def _words_of(nlp: Language) -> dict[str, float]:
    """With a guess at how common each is. Words that have vectors come commonest first."""
    strings = nlp.vocab.strings
    if keys := [key for key in islice(nlp.vocab.vectors.keys(), _MOST_WORDS) if key in strings]:
        return {strings[key]: len(keys) / rank for rank, key in enumerate(keys, 1)}
    # A blank pipeline's strings are the names of tags and its tokenizer's exceptions.
    is_trained = nlp.has_pipe("parser")
    return dict.fromkeys(islice(filter(str.isalpha, strings), _MOST_WORDS * is_trained), 1.0)


def _scripts(texts: Iterable[str]) -> set[str]:
    letters = Counter(script_of(letter) for text in texts for letter in text if letter.isalpha())
    return {
        name
        for name, count in letters.items()
        if count >= letters.total() * (_LEAST_LATIN if name == "LATIN" else _LEAST_SHARE)
    }


def _check(base: BaseModel) -> None:
    """Another model's rows would fit the encoder, and mean nothing to it."""
    try:
        base.file("tokenizer.json").stat()
        first = base.embeddings(_FIRST_ROWS)
    except Exception as error:  # the hub's client and the file's reader have many kinds
        raise SievesError(
            f"Cannot read {base.source}: {error}\nGive --base a folder with the tokenizer.json "
            f"and model.safetensors of {base.name}, or go without the rows with --no-encoder."
        ) from error
    if zlib.crc32(first.tobytes()) != _THEIR_CHECKSUM:
        raise SievesError(f"{base.source} is not {base.name}, whose rows the encoder reads.")
