"""What a recipe is given: where its inputs are, and where it writes."""

from __future__ import annotations

import pkgutil
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_sieves.corpora import Document, read_corpus
from spacy_sieves.encoder.model import BUNDLED
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.training.corpus import parse

LANG = Path(__file__).parents[1] / "lang"


@dataclass(frozen=True)
class Job:
    data: Path  # the converted corpora
    work: Path  # what is made on the way, and is not shipped
    packs: Path  # a folder like lang/
    cache: bool = False  # keep parses in `work`
    steps: int | None = None  # of a parser's or the encoder's training, in the place of its own

    def run(self, function: str) -> None:
        """Call one of this package's functions, named as `module:function`."""
        pkgutil.resolve_name(f"{__package__}.{function}")(self)

    def input(self, name: str) -> Path:
        """A corpus's folder or one of its files, such as `fa/mehr/dev.conllu`."""
        if not (path := self.data / name).exists():
            code, *rest = name.split("/")
            corpus = f"{code}/{rest[0]}" if len(code) == 2 else code
            raise SystemExit(f"{path} is missing. Run: python -m recipes data {corpus}")
        return path

    def read(self, name: str) -> list[Document]:
        return read_corpus(self.input(name))

    def output(self, code: str, name: str) -> Path:
        """Where a pack's file goes."""
        file = self.packs / code / "data" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    @property
    def encoder(self) -> Path:
        """Where the encoder goes."""
        return BUNDLED if self.packs == LANG else self.packs / "encoder"

    def parse(
        self, documents: Sequence[Document], resolver: Resolver, nlp: spacy.Language | None = None
    ) -> list[Doc]:
        """The raw texts, as `nlp` parses them, or else as the resolver does."""
        cache = self.work / "parses" / _parser_name(resolver, nlp) if self.cache else None
        return parse(documents, nlp or spacy.blank(resolver.pack.code), resolver, cache)


def _parser_name(resolver: Resolver, nlp: spacy.Language | None) -> str:
    """It changes when the parser is trained again, or an encoder mends its tokens."""
    if nlp:
        return f"{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}"
    assert resolver.pack.pipeline
    checksum = zlib.crc32((resolver.pack.pipeline.path / "tok2vec" / "model").read_bytes())
    encoder = resolver.encoding.encoder.model.name if resolver.encoding else "plain"
    return f"{resolver.pack.code}-{checksum:08x}-{encoder}"
