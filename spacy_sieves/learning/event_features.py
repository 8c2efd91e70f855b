"""Features of a pronoun and a clause that it may point at."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..context import Context
from .columns import Columns
from .mention_features import clause_features, mention_table
from .pair_features import path_up, running_count
from .tables import Examples, Table, bucket, group_starts


def event_examples(
    context: Context, c: Columns, a: np.ndarray, verbs: np.ndarray, votes: Mapping[str, np.ndarray]
) -> Examples:
    """`a` holds mention numbers and `verbs` word numbers, both sorted."""
    pronouns, rows = np.unique(a, return_inverse=True)
    clauses, clause_rows = np.unique(verbs, return_inverse=True)
    words, morph = clauses.tolist(), context.syntax.morph
    reports = np.array([*map(context.discourse.reports, words)], dtype=bool)
    clause = {
        **clause_features(c, clauses, "verb"),
        "verb_marker": c.word_marker[clauses],
        "verb_depth": c.word_depth[clauses],
        "verb_reports": reports,
        "verb_is_reported": [context.discourse.reports(c.syntax.head[word]) for word in words],
        "verb_form": [morph[word].get("VerbForm") == "Fin" for word in words],
        "verb_voice": [morph[word].get("Voice") == "Pass" for word in words],
        "clause_opener": c.word_number[c.word_left[clauses]],
        "clause_length": bucket(c.word_right[clauses] - c.word_left[clauses]),
        "word_after_clause": c.word_number[c.word_right[clauses]],
    }
    head, starts = c.head[a], group_starts(rows)
    precedes = verbs < head
    rank = running_count(np.ones(len(a), int), starts, rows) - np.bincount(rows, precedes)[rows]
    steps_up, via = path_up(c, c.head[pronouns], rows, verbs)
    steps_to_governor, _ = path_up(c, c.head[pronouns], rows, c.word_head[verbs])
    reported = running_count(reports[clause_rows], starts, rows)
    reported_before = np.bincount(rows, reports[clause_rows] & precedes)[rows]
    gap = np.maximum(c.word_left[verbs] - head, head - c.word_right[verbs] + 1)
    pair = {
        "precedes": precedes,
        "verb_rank": rank + 16,
        "sentence_distance": np.clip(c.sentence[a] - c.word_sentence[verbs] + 1, 0, 5),
        "same_paragraph": c.paragraph[a] == c.word_paragraph[verbs],
        "word_distance": bucket(np.abs(head - verbs)),
        "clause_distance": bucket(gap),
        "path_length": steps_up,
        "path_role": via,
        "path_to_governor": steps_to_governor,
        "reports_between": np.minimum(np.abs(reported - reported_before), 2),
        **{f"rule_{name}": vote for name, vote in votes.items()},
    }
    return Examples(
        context.cached(mention_table).take(pronouns),
        Table.of(len(clauses), clause),
        Table.of(len(a), pair),
        rows,
        clause_rows,
        votes,
    )
