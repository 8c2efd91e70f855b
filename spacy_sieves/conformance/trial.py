"""A pack, and the Docs that it is tried on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from spacy.language import Language
from spacy.tokens import Doc

from ..batch.loading import FACTORY, blank_for, load_named
from ..errors import SievesError
from ..output.expectations import Mark, unmark
from ..pipeline.pack import load_pack
from .trees import random_doc

_ODD_TEXTS = ("", " ", "\n\n", "\u200f", "?!", "«", "😀 1/2 <b>&amp;</b>", "\ufeff(\r\n\t)")
_RANDOM_DOCS, _RANDOM_SENTENCES = 30, 5


class Trial:
    """`pipeline` names the spaCy pipeline that parses the samples, if the pack has none."""

    def __init__(self, code: str, pipeline: str | None = None) -> None:
        self.code, self.pack, self._parser_name = code, load_pack(code), pipeline

    @cached_property
    def pipelines(self) -> dict[str, Language]:
        """The component alone, with rules only, with each set of weights and with the encoder."""
        configs: dict[str, dict[str, object]] = {"rules": {"learned": False}}
        for genre in self.pack.weights:
            configs[f"{genre} weights"] = {"genre": genre, "encoder": False}
        if self.pack.encoder_data:
            configs["the encoder"] = {}
        pipelines = {name: blank_for(self.code) for name in configs}
        for name, nlp in pipelines.items():
            nlp.add_pipe(FACTORY, config={"pack": self.code, **configs[name]})
        return pipelines

    @cached_property
    def samples(self) -> list[tuple[Doc, list[Mark]]]:
        """Each as the component gets it: parsed, or tokenised for the pack to parse."""
        if not self.pack.samples:
            return []
        if self._parser_name:
            parser = load_named(self._parser_name, {})
        elif self.pack.pipeline:
            parser = blank_for(self.code)
        else:
            raise SievesError(
                f"The {self.code} pack has no parser for its samples. "
                "Name a spaCy pipeline with --pipeline, or as the Trial's second argument."
            )
        return [(parser(text), marks) for text, marks in map(unmark, self.pack.samples)]

    @cached_property
    def words(self) -> list[str]:
        """Words that the pack knows, and some that it can't."""
        pack = self.pack
        sampled = (word for markup in pack.samples for word in unmark(markup)[0].split())
        return [*sorted({*pack.detector.pronouns, *sampled}), "a", "Bc", "7", ",", '"', ":"]

    def docs(self, nlp: Language) -> Iterator[Doc]:
        """Fresh Docs: the samples, texts with hardly a word, and trees that make no sense."""
        for doc, _ in self.samples:
            yield copied(doc, nlp)
        yield from map(nlp.make_doc, _ODD_TEXTS if self.pack.pipeline else ("",))
        for seed in range(_RANDOM_DOCS):
            yield random_doc(nlp.vocab, self.words, _RANDOM_SENTENCES, seed)


def copied(doc: Doc, nlp: Language) -> Doc:
    return Doc(nlp.vocab).from_bytes(doc.to_bytes())
