"""Writes mentions as the marks of a passage, in which the encoder's lessons are set."""

from __future__ import annotations

from collections.abc import Iterator

from ..corpora.document import Extent
from ..corpora.passage_documents import LETTER
from ..corpora.passages import NOTHING, Mark, Passage
from ..mentions import DROPPED, PRONOUN, Mention, is_participant, is_reflexive
from ..resolution.context import Context
from ..scoring import Gold
from ..syntax import Syntax
from .evaluation import extent

_LETTERS = {"dropped": "d", "event": "e"}


def mark_of(syntax: Syntax, mention: Mention, entity: int) -> Mark:
    """A mark on the mention's core."""
    letter = "d" if mention.kind == DROPPED else ""
    if mention.kind == PRONOUN:
        letter = "r" if is_reflexive(mention) else "i" if is_participant(mention) else "p"
    start, end = syntax.offsets[mention.core_start], syntax.end_char(mention.core_end - 1)
    return Mark(start, end, entity, letter)


def as_passage(gold: Gold, context: Context) -> Passage:
    """An annotated document. If it marks whole phrases, the context's mentions give the cores."""
    document = gold.document
    marks = [*(_typed(gold) if document.cores else _cored(gold, context))]
    parts = {whole + 1: [part + 1 for part in own] for whole, own in document.members.items()}
    return Passage(document.name, document.genre, document.text, marks, parts)


def _typed(gold: Gold) -> Iterator[Mark]:
    for mention, cluster in gold.cluster_of.items():
        letter = _LETTERS.get(mention.kind, "")
        if mention.kind == "pronoun":
            letter = gold.word_spanning[mention[:2]].misc[LETTER]
        yield Mark(mention.start, mention.end, cluster + 1, letter)
    for word in gold.words:
        if word.misc.get("RefType") == "Null":
            yield Mark(word.start, word.end, NOTHING, word.misc[LETTER])


def _cored(gold: Gold, context: Context) -> Iterator[Mark]:
    written = {extent(context.syntax, x): x for x in context.mentions if x.kind != DROPPED}
    found: dict[Extent, Mention] = {own: written[x] for x, own in gold.align(written).items()}
    for mention, cluster in gold.cluster_of.items():
        mark = Mark(mention.start, mention.end, cluster + 1)
        if mention in found:
            core = mark_of(context.syntax, found[mention], mark.entity)
            mark = core._replace(start=max(core.start, mark.start), end=min(core.end, mark.end))
        if mark.start < mark.end and (mark.letter or mention in gold.linked):
            yield mark
