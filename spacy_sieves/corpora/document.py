"""An annotated document as raw text with character offsets, whatever file it came from."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(slots=True)
class Word:
    form: str
    start: int
    end: int
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: dict[str, str] = field(default_factory=dict)
    head: int | None = None  # as in CoNLL-U: 1 is the sentence's first word, 0 the root
    deprel: str = ""
    misc: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Sentence:
    words: list[Word] = field(default_factory=list)
    meta: dict[str, str] = field(default_factory=dict)  # sent_id, speaker, newpar and the like


class Extent(NamedTuple):
    """A mention's characters, and those of its head word (of all of it, if that is unknown)."""

    start: int
    end: int
    head_start: int
    head_end: int
    label: str = ""  # the corpus's entity type


@dataclass(slots=True)
class Document:
    name: str
    text: str = ""
    sentences: list[Sentence] = field(default_factory=list)
    clusters: list[list[Extent]] = field(default_factory=list)

    @property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words]
