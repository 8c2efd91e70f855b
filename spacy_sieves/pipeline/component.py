"""The spaCy pipeline component."""

from __future__ import annotations

import gc
import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token
from spacy.training import Example
from spacy.util import raise_error

from ..errors import SievesError
from ..learning.weights import Weights
from ..output import quotes, storage
from ..output.chains import chains
from ..output.clusters import Index
from ..output.edits import Policy, Rewriting
from ..output.explanation import Explanation, explanation
from ..output.exports import export_spans
from ..output.extensions import check_ownership, foreign_value, register_extensions
from ..output.given_names import lone_speakers
from ..resolution.context import Context
from ..text import parsing
from .encoding import copy_encoder
from .renaming import REWRITERS
from .resolver import Resolver
from .scripts import check_script, scripts_of_pack
from .settings import Settings

ErrorHandler = Callable[[str, Any, list[Doc], Exception], None]

_WEIGHTS, _CONTENTS, _ENCODER = "weights.npz", "contents.json", "encoder"
# A Doc is resolved once for all of its explanations, until what the result depends on changes.
_explained: WeakKeyDictionary[Doc, tuple[object, Context]] = WeakKeyDictionary()


class Awaited(NamedTuple):
    """Settings that name an encoder which only a saved pipeline's folder has."""

    settings: Settings
    error: str  # if that folder is never read


class SieveCoref:
    def __init__(
        self, resolver: Resolver, name: str = "sieve_coref", awaited: Awaited | None = None
    ) -> None:
        self.resolver, self.name, self._awaited = resolver, name, awaited
        # As the config has it, wherever the files now are.
        self._encoder = (awaited or resolver).settings.encoder
        self._scripts = scripts_of_pack(resolver.pack)
        self._on_error: ErrorHandler = raise_error
        REWRITERS[resolver.pack.code] = resolver.pack.rewriter
        register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        check_ownership(doc)
        # The work makes many objects and no cycles, so collecting would only slow it. The
        # collector is the whole process's, and may rest only while no other thread could need it.
        pauses = threading.active_count() == 1 and gc.isenabled()
        if pauses:
            gc.disable()
        try:
            self._annotate(doc)
        finally:
            if pauses:
                gc.enable()
        return doc

    def _annotate(self, doc: Doc) -> None:
        resolver, settings = self.resolver, self.resolver.settings
        context = resolver.resolve(self._analyse(doc))
        check_script(context.syntax.forms, self._scripts, resolver.pack.code)
        lone = lone_speakers(context) if settings.replace != "third_person" else ()
        found = chains(context.entities, settings.keep_constructs, settings.singletons, lone)
        pack, least = resolver.pack, settings.replace_threshold
        threshold = pack.replace_threshold if least is None else least
        policy = Policy(settings.replace, threshold, settings.style, settings.once_per_sentence)
        rewriting = Rewriting(context, pack.rewriter, found, policy)
        storage.erase(doc, storage.RECORD, storage.PRONOUN_TYPE, quotes.QUOTE)
        storage.write(doc, rewriting, pack.code)
        quotes.write(doc, context.discourse)
        Index.forget(doc)
        if settings.export_spans:
            export_spans(doc)
        _explained.pop(doc, None)

    def pipe(self, stream: Iterable[Doc], **_: Any) -> Iterator[Doc]:
        """As calling it on each, but Docs that need a parse get it in batches."""
        for batch in parsing.batches(stream):
            self.resolver.parse_together([doc for doc in batch if not foreign_value(doc)])
            for doc in batch:
                try:
                    resolved = self(doc)
                except Exception as error:
                    self._on_error(self.name, self, [doc], error)
                else:
                    yield resolved

    def set_error_handler(self, handler: ErrorHandler) -> None:
        self._on_error = handler

    def get_error_handler(self) -> ErrorHandler:
        return self._on_error

    def explain(self, mention: Span | Token) -> Explanation:
        """The candidates that each sieve saw for the mention, and what became of them."""
        span = mention.doc[mention.i : mention.i + 1] if isinstance(mention, Token) else mention
        doc = span.doc
        stamp = self.resolver, storage.run_of(doc), len(doc), _speakers(doc)
        if doc not in _explained or _explained[doc][0] != stamp:
            context = self._analyse(doc)
            context.watched = True
            _explained[doc] = stamp, self.resolver.resolve(context)
        return explanation(_explained[doc][1], span)

    def _analyse(self, doc: Doc) -> Context:
        self._check_ready()
        resolver, upstream = self.resolver, self.resolver.upstream
        try:
            resolver.parse(doc)
            with parsing.lending_entities(doc):
                return resolver.analyse(upstream.unmerged(doc) if upstream else doc, _speakers(doc))
        finally:
            parsing.settle_entities(doc, upstream.has_entity_component if upstream else bool)
            resolver.forget(doc)

    def _check_ready(self) -> None:
        if self._awaited:
            raise SievesError(self._awaited.error)

    def memory_zone(self, mem: object = None) -> AbstractContextManager[None]:
        """`nlp.memory_zone()` calls this, so that the bundled parser forgets its words too."""
        return parsing.forgetting_words()

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        from ..scoring import score_examples

        return score_examples(examples)

    def use_weights(self, weights: Weights) -> None:
        """Run, and save, these weights in place of the pack's."""
        self.resolver = self.resolver.using(weights)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        weights = self.resolver.own_weights
        return weights.to_bytes() if weights else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> SieveCoref:
        if data:
            self.use_weights(Weights.from_bytes(data, f"The data of {self.name}"))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._check_ready()
        folder, data = Path(path), self.to_bytes()
        folder.mkdir(parents=True, exist_ok=True)
        if data:
            (folder / _WEIGHTS).write_bytes(data)
        # Lets loading tell lost weights from a pipeline that uses the pack's.
        contents: dict[str, Any] = {"own_weights": bool(data)}
        if self.resolver.encoding and isinstance(self._encoder, str):
            copy_encoder(self.resolver.encoding, self.resolver.pack.code, folder / _ENCODER)
            contents["encoder"] = self._encoder
        (folder / _CONTENTS).write_text(json.dumps(contents), "utf-8")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> SieveCoref:
        contents = Path(path) / _CONTENTS
        try:
            stored = json.loads(contents.read_bytes())
            has_weights = stored["own_weights"]
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise SievesError(f"{contents} is missing or damaged.") from error
        if stored.get("encoder") == self._encoder:
            old, copy = self.resolver, str((Path(path) / _ENCODER).resolve())
            settings = replace((self._awaited or old).settings, encoder=copy)
            self.resolver = Resolver(old.pack, settings, old.tokenise, upstream=old.upstream)
            self._awaited = None
        self._check_ready()
        if has_weights:
            self.use_weights(Weights.from_disk(Path(path) / _WEIGHTS))
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        register_extensions()


def _speakers(doc: Doc) -> list[tuple[int, int, str]]:
    given = storage.extension_values(doc, storage.SPEAKER)
    return [(start, end, str(name)) for start, end, name in given if name is not None]
