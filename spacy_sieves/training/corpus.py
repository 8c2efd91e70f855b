"""An annotated corpus with the parses that the sieves will see, and what it can teach."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from .. import mentions as m
from .. import traits
from ..corpora.document import Document, Extent
from ..mentions import Mention
from ..pipeline.pack import LanguagePack
from ..pipeline.resolver import Resolver
from ..scoring import Conventions, Gold

Chars = tuple[int, int]
Types = Mapping[int, str]  # by a pronoun's first character
Events = Mapping[int, Chars]  # the same, giving the characters of the event's verb

_PARSING_BATCH = 8


def everything(mention: Mention) -> bool:
    return True


def is_written(mention: Mention) -> bool:
    return mention.kind != m.DROPPED


def passage_marks(documents: Sequence[Document], pack: LanguagePack) -> Callable[[Mention], bool]:
    """Passages leave relative pronouns, appositives and place adverbs.

    They mark only dropped subjects of the third person.
    """
    has_dropped = any(e.kind == "dropped" for d in documents for own in d.clusters for e in own)

    def marks(mention: Mention) -> bool:
        if mention.kind == m.DROPPED:
            return has_dropped and bool(mention.traits & traits.THIRD)
        is_adverb = mention.kind == m.PRONOUN and pack.normalise(mention.key) in pack.place_words
        return not is_adverb and not mention.marks & (m.RELATIVE | m.APPOSITIVE)

    return marks


@dataclass
class Corpus:
    """`docs` are predicted parses of the documents' raw texts; see `parse`."""

    documents: Sequence[Document]
    docs: Sequence[Doc]
    conventions: Conventions = field(default_factory=Conventions)
    # Would the annotators have marked the mention, were it coreferent? If not, nothing is known.
    marks: Callable[[Mention], bool] = is_written
    teaches: Callable[[Mention], bool] = everything  # the anaphors whose links are learned
    # Exceptions to that: by a document's name, the first characters of their heads.
    doubted: Mapping[str, Collection[int]] = field(default_factory=dict)
    types: Callable[[Gold], Types] | None = None  # a pronoun that it leaves out teaches nothing
    events: Callable[[Gold], Events] | None = None
    weight: float = 1.0
    figures: Sequence[str] = ("conll_head", "pronoun_link", "pronoun_named", "gap")  # for tuning

    @cached_property
    def golds(self) -> list[Gold]:
        return [Gold(document) for document in self.documents]

    def part(self, numbers: Sequence[int]) -> Corpus:
        documents, docs = [self.documents[i] for i in numbers], [self.docs[i] for i in numbers]
        return replace(self, documents=documents, docs=docs)


def parse(
    documents: Sequence[Document], nlp: Language, resolver: Resolver, cache: Path | None = None
) -> list[Doc]:
    """The raw texts through `nlp` and, where that leaves no parse, the pack's pipeline.

    `cache` is a folder, in which parses are filed by text. Give each parser its own.
    """
    texts = [document.text for document in documents]
    path = cache and cache / f"{hashlib.sha256(repr(texts).encode()).hexdigest()[:16]}.spacy"
    if path and path.exists():
        return list(DocBin().from_disk(path).get_docs(nlp.vocab))
    others = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == "sieve_coref"]
    tokenised = nlp.pipe(texts, batch_size=_PARSING_BATCH, disable=others)
    docs = [resolver.parse(doc) for doc in tqdm(tokenised, "parsing", len(texts), disable=None)]
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        DocBin(docs=docs).to_disk(path)
    return docs


def annotated_events(gold: Gold) -> Events:
    """From `EventHead=sentence:word`, a passage's marked clause, or the nearest verb-headed
    mention of the cluster."""
    events = {}
    sentences = {
        sentence.meta.get("sent_id", "").rpartition("-")[2]: sentence
        for sentence in gold.document.sentences
    }
    for word in gold.words:
        sentence, _, number = word.misc.get("EventHead", "").partition(":")
        if sentence in sentences and number.isdigit():
            verb = sentences[sentence].words[int(number) - 1]
            events[word.start] = verb.start, verb.end
    for cluster in gold.clusters:
        if gold.document.cores:
            events |= _marked_clauses(cluster)
            continue
        verb_before: Chars | None = None
        for extent in sorted(cluster):
            if _heads_clause(gold, extent):
                verb_before = gold.heads[extent]
            elif verb_before:
                events.setdefault(extent.start, verb_before)
                verb_before = None
    return events


def _marked_clauses(cluster: Sequence[Extent]) -> dict[int, Chars]:
    """A passage does not say which word is the verb, so any in the nearest clause will do."""
    clauses = [extent for extent in cluster if extent.kind == "event"]
    return {
        pronoun.start: min(clauses, key=lambda clause: abs(clause.end - pronoun.start))[:2]
        for pronoun in cluster
        if clauses and pronoun.kind == "pronoun"
    }


def _heads_clause(gold: Gold, extent: Extent) -> bool:
    head = gold.word_at(gold.heads[extent][0]) if extent in gold.heads else None
    return head is not None and head.upos in ("VERB", "AUX")


def annotated_types(gold: Gold) -> Types:
    """From `RefType`; or else a pronoun is null unless it is a mention, and may be an event's."""
    if stated := {w.start: w.misc["RefType"].lower() for w in gold.words if "RefType" in w.misc}:
        return stated
    return {
        **dict.fromkeys((word.start for word in gold.words), m.NULL),
        **dict.fromkeys((extent.start for extent in gold.mentions), m.CONCRETE),
        **dict.fromkeys(annotated_events(gold), m.EVENTIVE),
        # Some corpora link an expletive to the clause that it announces.
        **dict.fromkeys((word.start for word in gold.words if word.deprel == "expl"), m.NULL),
    }
