"""A pipeline described in plain values, so that any process can load it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from ..errors import SievesError

if TYPE_CHECKING:
    from spacy.language import Language

    from ..pipeline.component import SieveCoref

FACTORY = "sieve_coref"
DEFAULT_LANG = "en"
ANY_LANG = "xx"  # spaCy's stand-in for a language that it does not know
DEFAULT_MAX_LENGTH = 2_000_000


@dataclass(frozen=True)
class PipelineChoice:
    lang: str | None = None
    name: str | None = None  # of a spaCy package or folder
    config: str = "{}"  # the component's settings, as JSON
    max_length: int = DEFAULT_MAX_LENGTH

    def load(self) -> Language:
        config = json.loads(self.config)
        nlp = load_named(self.name, {}) if self.name else _blank(self.lang or DEFAULT_LANG)
        if self.lang and nlp.lang == ANY_LANG:
            config = {"pack": self.lang, **config}
        elif self.lang and self.lang != nlp.lang:
            raise SievesError(f"--lang is {self.lang}, but the pipeline is for {nlp.lang}")
        try:
            if not (name := _component_name(nlp)):
                nlp.add_pipe(FACTORY, config=config)
            elif config and self.name:
                nlp = load_named(self.name, {"components": {name: config}})
        except ValueError as error:
            raise SievesError(str(error).strip()) from error
        nlp.max_length = self.max_length
        return nlp


def component(nlp: Language) -> SieveCoref:
    """The coreference component of a pipeline that has one."""
    return cast("SieveCoref", nlp.get_pipe(str(_component_name(nlp))))


def _component_name(nlp: Language) -> str | None:
    """What the coreference component is called in this pipeline."""
    return next((n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory == FACTORY), None)


def too_long(limit: int) -> str:
    return f"longer than {limit:,} characters; divide it, or raise --max-length"


def _blank(lang: str) -> Language:
    import spacy

    from ..pipeline.pack import load_pack

    load_pack(lang)  # its error lists the languages that will do, and spaCy's does not
    return spacy.blank(lang)


def blank_for(code: str) -> Language:
    """A pipeline with the language's tokenizer, or with the plainest if that is not to be had."""
    import spacy

    try:
        return spacy.blank(code)
    except ImportError:
        return spacy.blank(ANY_LANG)


def load_named(name: str, overrides: dict[str, Any]) -> Language:
    import spacy

    try:
        return spacy.load(name, config=overrides)
    except Exception as error:  # a damaged file may raise anything
        raise SievesError(f"cannot load the pipeline {name}: {cause(error)}") from error


def cause(error: Exception) -> str:
    """The error's message, with its type unless the message is written for users."""
    message = str(error).strip()
    if message and isinstance(error, OSError | ValueError):
        return message
    return f"{type(error).__name__}: {message}".removesuffix(": ")
