"""Features of a pronoun and a clause that it may point at."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .. import roles
from ..resolution.context import Context
from .columns import Columns
from .mention_features import clause_features, mention_table
from .pair_features import path_up, running_count
from .tables import Examples, Table, bucket, group_starts

_FAR = 1 << 30


def described_pronouns(context: Context, numbers: ArrayLike, names: Sequence[str] = ()) -> Table:
    """These mentions' named features, or all of them."""
    table = context.cached(mention_table).take(np.asarray(numbers))
    return table.only(names) if names else table


def _signed_distance(words: np.ndarray, targets: np.ndarray, sentence: np.ndarray) -> np.ndarray:
    """To the nearest of the sorted targets in the same sentence: 0 if none, odd if it follows."""
    if not len(targets):
        return np.zeros(len(words), int)
    around = targets.take(np.searchsorted(targets, words)[:, None] - (1, 0), mode="clip")
    gaps = np.where(sentence[around] == sentence[words, None], abs(around - words[:, None]), _FAR)
    gap = gaps.min(axis=1)
    follows = around[np.arange(len(words)), gaps.argmin(axis=1)] > words
    return (gap < _FAR) * (2 * bucket(gap) + 2 - follows)


def _reporting_words(context: Context) -> np.ndarray:
    verbs = context.discourse.reporting_verbs
    return np.flatnonzero([key in verbs for key in context.syntax.keys])


def _conjunctions(context: Context) -> np.ndarray:
    role = context.cached(Columns).word_role
    return np.flatnonzero((role == roles.MARKER) | (role == roles.COORDINATOR))


def event_examples(
    context: Context,
    columns: Columns,
    a: np.ndarray,
    verbs: np.ndarray,
    votes: Mapping[str, np.ndarray],
    features: Sequence[str] = (),
) -> Examples:
    """`a` holds mention numbers and `verbs` word numbers, both sorted.

    `features` names those of the pronoun; the default is all.
    """
    pronouns, rows = np.unique(a, return_inverse=True)
    clauses, clause_rows = np.unique(verbs, return_inverse=True)
    words, morph = clauses.tolist(), context.syntax.morph
    reports = np.array([*map(context.discourse.reports, words)], dtype=bool)
    clause = {
        **clause_features(columns, clauses, "verb"),
        "verb_marker": columns.word_marker[clauses],
        "verb_depth": columns.word_depth[clauses],
        "verb_reports": reports,
        "verb_is_reported": [
            context.discourse.reports(columns.syntax.head[word]) for word in words
        ],
        "verb_form": [morph[word].get("VerbForm") == "Fin" for word in words],
        "verb_voice": [morph[word].get("Voice") == "Pass" for word in words],
        "clause_opener": columns.word_number[columns.word_left[clauses]],
        "clause_length": bucket(columns.word_right[clauses] - columns.word_left[clauses]),
        "word_after_clause": columns.word_number[columns.word_right[clauses]],
    }
    head, starts = columns.head[a], group_starts(rows)
    precedes = verbs < head
    earlier = np.bincount(rows, precedes).astype(int)[rows]
    rank = running_count(np.ones(len(a), int), starts, rows) - earlier
    steps_up, via = path_up(columns, columns.head[pronouns], rows, verbs)
    steps_to_governor, _ = path_up(columns, columns.head[pronouns], rows, columns.word_head[verbs])
    reported = running_count(reports[clause_rows], starts, rows)
    reported_before = np.bincount(rows, reports[clause_rows] & precedes).astype(int)[rows]
    gap = np.maximum(columns.word_left[verbs] - head, head - columns.word_right[verbs] + 1)
    conjunctions = context.cached(_conjunctions)
    passed = np.searchsorted(conjunctions, verbs) - np.searchsorted(conjunctions, head)
    pair = {
        "precedes": precedes,
        "verb_rank": rank + 16,
        "sentence_distance": np.clip(columns.sentence[a] - columns.word_sentence[verbs] + 1, 0, 5),
        "same_paragraph": columns.paragraph[a] == columns.word_paragraph[verbs],
        "word_distance": bucket(np.abs(head - verbs)),
        "clause_distance": bucket(gap),
        "path_length": steps_up,
        "path_role": via,
        "path_to_governor": steps_to_governor,
        "reports_between": np.minimum(np.abs(reported - reported_before), 2),
        "conjunctions_between": np.minimum(np.abs(passed), 3),
        "conjunction_distance": _signed_distance(head, conjunctions, columns.word_sentence),
        "report_distance": _signed_distance(
            head, context.cached(_reporting_words), columns.word_sentence
        ),
        **{f"rule_{name}": vote for name, vote in votes.items()},
    }
    return Examples(
        described_pronouns(context, pronouns, features),
        Table.of(len(clauses), clause),
        Table.of(len(a), pair),
        rows,
        clause_rows,
        votes,
    )
