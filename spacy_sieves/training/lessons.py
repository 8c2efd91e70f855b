"""Examples with their right answers, from a corpus's annotation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .. import mentions as m
from ..learning.events import EventSieve
from ..learning.pairing import Reach
from ..learning.pronoun_types import PronounTypes, is_ambiguous
from ..learning.sieve import LearnedSieve
from ..learning.tables import Examples, Table, group_starts
from ..resolution.context import Context
from ..scoring import Gold
from .corpus import Corpus
from .evaluation import extent

UNKNOWN, ALONE = -1, -2  # in the place of a gold cluster's number


class Lesson(NamedTuple):
    examples: Examples
    correct: np.ndarray  # for each pair
    weights: np.ndarray  # for each pair; the same for all of one anaphor's

    def select(self, keep: np.ndarray) -> Lesson:
        old = self.examples
        anaphors, rows = np.unique(old.anaphor_rows[keep], return_inverse=True)
        antecedents, antecedent_rows = np.unique(old.antecedent_rows[keep], return_inverse=True)
        tables = (
            old.anaphors.take(anaphors),
            old.antecedents.take(antecedents),
            old.pairs.take(np.flatnonzero(keep)),
        )
        votes = {rule: vote[keep] for rule, vote in old.votes.items()}
        examples = Examples(*tables, rows, antecedent_rows, votes)
        return Lesson(examples, self.correct[keep], self.weights[keep])


def combine(lessons: Sequence[Lesson]) -> Lesson:
    parts = [lesson.examples for lesson in lessons]

    def stacked(tables: list[Table]) -> Table:
        codes, reals = np.vstack([t.codes for t in tables]), np.vstack([t.reals for t in tables])
        return tables[0]._replace(codes=codes, reals=reals)

    def shifted(rows: list[np.ndarray], tables: list[Table]) -> np.ndarray:
        starts = np.cumsum([0, *(len(table.codes) for table in tables)])
        return np.concatenate([own + start for own, start in zip(rows, starts, strict=False)])

    anaphors, antecedents = [p.anaphors for p in parts], [p.antecedents for p in parts]
    examples = Examples(
        stacked(anaphors),
        stacked(antecedents),
        stacked([part.pairs for part in parts]),
        shifted([part.anaphor_rows for part in parts], anaphors),
        shifted([part.antecedent_rows for part in parts], antecedents),
        {rule: np.concatenate([part.votes[rule] for part in parts]) for rule in parts[0].votes},
    )
    correct = np.concatenate([lesson.correct for lesson in lessons])
    return Lesson(examples, correct, np.concatenate([lesson.weights for lesson in lessons]))


def gold_entities(context: Context, gold: Gold, corpus: Corpus) -> np.ndarray:
    """Each mention's gold cluster, ALONE or UNKNOWN."""
    mentions, question = context.mentions, gold.document.question
    extents = [extent(context.syntax, mention) for mention in mentions]
    found = np.array([ALONE if corpus.marks(mention) else UNKNOWN for mention in mentions])
    if question:
        for index, own in enumerate(extents):
            if any(e.start <= own.head_start < e.end for e in (question.pronoun, *question.right)):
                found[index] = ALONE if mentions[index].marks & m.COORDINATION else 0
    else:
        marked = zip(extents, found != UNKNOWN, strict=True)
        aligned = gold.align([own for own, known in marked if known or own.kind != "dropped"])
        for index, own in enumerate(extents):
            if own in aligned:
                found[index] = gold.cluster_of[aligned[own]]
    for join in context.entities.joins:
        if join.construct:
            both = [join.anaphor.index, join.antecedent.index]
            found[both] = found[both].max()
    if corpus.conventions.sparse or question:
        # One antecedent is marked; phrases that repeat its head are as good.
        phrases = [one for one in mentions if m.is_phrase(one)]
        by_key = {one.key: found[one.index] for one in phrases if found[one.index] >= 0}
        for phrase in phrases:
            if found[phrase.index] < 0 and phrase.key in by_key:
                found[phrase.index] = UNKNOWN
    return found


def link_lessons(
    sieve: LearnedSieve, reach: Reach, context: Context, gold: Gold, corpus: Corpus
) -> Iterator[Lesson]:
    partial = corpus.conventions.sparse or gold.document.question is not None
    doubted = corpus.doubted.get(gold.document.name, ())
    taught = np.array(
        [
            sieve.applies(mention)
            and corpus.teaches(mention)
            and context.syntax.offsets[mention.head] not in doubted
            and (mention.kind >= m.PRONOUN or not partial)
            for mention in context.mentions
        ]
    )
    if not taught.any():
        return
    entity = gold_entities(context, gold, corpus)
    for a, b, examples in sieve.batches(context, reach):
        correct = (entity[a] == entity[b]) & (entity[a] >= 0)
        keep = taught[a] & (entity[a] != UNKNOWN) & (entity[b] != UNKNOWN)
        if partial:
            rows = examples.anaphor_rows
            keep &= (np.bincount(rows, correct) > 0)[rows]
        if keep.any():
            yield Lesson(examples, correct, np.full(len(a), corpus.weight)).select(keep)


def type_lessons(
    classifier: PronounTypes, kind: str, context: Context, gold: Gold, corpus: Corpus
) -> Iterator[Lesson]:
    """Pronouns of that type, set against concrete ones."""
    types, offsets = corpus.types(gold) if corpus.types else {}, context.syntax.offsets
    typed = {p: types.get(offsets[p.head]) for p in filter(is_ambiguous, context.mentions)}
    pronouns = [pronoun for pronoun, own in typed.items() if own in (kind, m.CONCRETE)]
    if pronouns:
        correct = np.array([typed[pronoun] == kind for pronoun in pronouns])
        weights = np.full(len(pronouns), corpus.weight)
        yield Lesson(classifier.examples(context, pronouns), correct, weights)


def event_lessons(
    sieve: EventSieve, context: Context, gold: Gold, corpus: Corpus
) -> Iterator[Lesson]:
    """Pronouns that point at an event, and those that the sieve will wrongly be given."""
    if corpus.events is None:
        return
    events, syntax = corpus.events(gold), context.syntax
    pronouns = [
        pronoun
        for pronoun in filter(is_ambiguous, context.mentions)
        if syntax.offsets[pronoun.head] in events or pronoun.type == m.EVENTIVE
    ]
    if not pronouns:
        return
    a, verbs, examples = sieve.batch(context, pronouns)
    correct = []
    for index, verb in zip(a.tolist(), verbs.tolist(), strict=True):
        start, end = events.get(syntax.offsets[context.mentions[index].head], (0, 0))
        # A parser may take the other half of a light verb, or a copula's predicate, for the head.
        halves = [verb, *(c for c in syntax.children[verb] if not syntax.heads_clause(c))]
        correct.append(any(start <= syntax.offsets[word] < end for word in halves))
    if correct:
        yield Lesson(examples, np.array(correct), np.full(len(a), corpus.weight))


def between_only(lesson: Lesson) -> Lesson:
    """Soon's sample: the nearest right candidate and those nearer, for anaphors that have one."""
    rows, correct = lesson.examples.anaphor_rows, lesson.correct
    before = correct.cumsum() - correct
    none_yet = before == before[group_starts(rows)][rows]
    return lesson.select(none_yet & (np.bincount(rows, correct) > 0)[rows])
