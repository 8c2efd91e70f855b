"""Learning from a parallel text: one language's clusters are carried over to the translation."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scipy.cluster.hierarchy import DisjointSet
from spacy.tokens import Doc

from .. import roles
from ..corpora.passage_documents import document_from_passage
from ..corpora.passages import Mark, Passage
from ..encoder.placing import words_at
from ..mentions import COORDINATION, DROPPED, NAME, PRONOUN, Mention, can_be_antecedent, is_phrase
from ..pipeline.resolver import Resolver
from ..resolution.context import Context
from .alignment import aligned, side
from .corpus import Corpus, passage_marks
from .marking import mark_of

Alignment = dict[int, list[int]]  # a source word's target words

_GENRE = "projected"


def project(
    source: Resolver,
    originals: Sequence[Doc],
    target: Resolver,
    translations: Sequence[Doc],
    confidence: float,
) -> tuple[list[Passage], Corpus]:
    """The translations with their originals' sure links, as passages and as a corpus to train on.

    A Doc and its translation have the same sentences on the same lines.
    """
    passages, doubted = [], {}
    for number, (original, translation) in enumerate(zip(originals, translations, strict=True), 1):
        known, other = source.resolve(source.analyse(original)), target.analyse(translation)
        words: Alignment = defaultdict(list)
        for own, theirs in aligned(side(source, original), side(target, translation)):
            for word in words_at(known.syntax, own):
                words[word] += words_at(other.syntax, theirs)
        clusters, taught = _clusters(known, _counterparts(known, other, words), confidence)
        marks = (mark_of(other.syntax, x, n) for n, own in enumerate(clusters, 1) for x in own)
        name = f"{target.pack.code}-{number}"
        passages.append(Passage(name, _GENRE, translation.text, [*_uncrossed([*marks])]))
        doubted[name] = {other.syntax.offsets[x.head] for x in other.mentions if x not in taught}
    documents = [*map(document_from_passage, passages)]
    return passages, Corpus(
        documents, translations, marks=passage_marks(documents, target.pack), doubted=doubted
    )


def _counterparts(source: Context, target: Context, words: Alignment) -> dict[Mention, Mention]:
    """One to one. A pronoun may become a dropped subject, but not a phrase."""
    at: dict[int, list[Mention]] = defaultdict(list)
    for mention in target.mentions:
        for word in _words(mention):
            at[word].append(mention)
    sources: dict[Mention, Mention] = {}
    for mention in filter(can_be_antecedent, source.mentions):
        options = [x for word in _words(mention) for to in words[word] for x in at[to]]
        options = [x for x in options if x.kind != DROPPED and _sort(x) == _sort(mention)]
        if not is_phrase(mention) and mention.role == roles.SUBJECT:
            verbs = (to for word in (mention.governor, mention.head) for to in words[word])
            options += [x for verb in verbs for x in at[verb] if x.kind == DROPPED]
        if free := next((x for x in options if x not in sources), None):
            sources[free] = mention
    return {own: theirs for theirs, own in sources.items()}


def _words(mention: Mention) -> list[int]:
    """Those by which it is recognised, the head first."""
    if mention.kind == DROPPED:
        return [mention.head, mention.governor]
    return [mention.head, *range(mention.name_start, mention.name_end * (mention.kind == NAME))]


def _sort(mention: Mention) -> tuple[bool, bool]:
    return mention.kind in (PRONOUN, DROPPED), bool(mention.marks & COORDINATION)


def _clusters(
    source: Context, counterparts: dict[Mention, Mention], confidence: float
) -> tuple[list[list[Mention]], set[Mention]]:
    """The target's clusters, and its mentions whose antecedent, or lack of one, is sure."""
    entities, joins = DisjointSet(source.mentions), source.entities.joins
    for join in joins:
        if join.score >= confidence and join.antecedent in entities and not join.construct:
            entities.merge(join.anaphor, join.antecedent)
    linked = {join.anaphor for join in joins}
    taught = {own for x, own in counterparts.items() if is_phrase(x) and x not in linked}
    clusters = []
    for entity in entities.subsets():
        found = sorted((counterparts[x] for x in entity if x in counterparts), key=_place)
        if len(found) > 1:
            clusters.append(found)
            taught.update(found[1:])
    return sorted(clusters, key=lambda cluster: _place(cluster[0])), taught


def _place(mention: Mention) -> int:
    return mention.index


def _uncrossed(marks: list[Mark]) -> Iterator[Mark]:
    """In order, and without those that the markup could not nest."""
    ends: list[int] = []
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        while ends and ends[-1] <= mark.start:
            ends.pop()
        if not ends or mark.end <= ends[-1]:
            ends.append(mark.end)
            yield mark
