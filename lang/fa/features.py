"""What the learned sieves see of Persian, beyond the engine's features."""

from __future__ import annotations

import numpy as np
from spacy.strings import hash_string

from spacy_sieves import candidates as c
from spacy_sieves import mentions as m
from spacy_sieves import roles
from spacy_sieves.context import Context
from spacy_sieves.learning.columns import Columns
from spacy_sieves.learning.pair_features import running_count
from spacy_sieves.learning.tables import Features, bucket, group_starts
from spacy_sieves.mentions import Mention

from . import rules, words


class _Nouns:
    """A row for each mention."""

    def __init__(self, context: Context) -> None:
        keys, mentions = context.syntax.keys, context.mentions
        self.columns = columns = context.cached(Columns)
        nouns = [words.noun(keys[head]) for head in columns.head.tolist()]
        self.group = np.array([noun.group for noun in nouns]) * (columns.kind <= m.NOMINAL)
        self.singular = np.array([hash_string(noun.singular) for noun in nouns], np.uint64)
        self.last = columns.word_hash[columns.end - 1]
        self.second = columns.word_hash[np.minimum(columns.head + 1, columns.end - 1)]
        self.subject, self.relativised, self.beside = np.full((3, columns.size), -1)
        for mention in mentions:
            if mention.kind == m.PRONOUN:
                self.subject[mention.index] = _first(c.clause_subject(context, mention))
                self.relativised[mention.index] = _first(c.relativised_phrase(context, mention))


def _first(mentions: object) -> int:
    return next((mention.index for mention in mentions), -1)


def mention_features(context: Context) -> Features:
    nouns = context.cached(_Nouns)
    columns = nouns.columns
    _, text, counts = np.unique(columns.texts[0], return_inverse=True, return_counts=True)
    group_at = np.zeros(context.syntax.size, int)
    group_at[columns.head] = nouns.group + 1
    return {
        "noun_class": nouns.group,
        "outer_noun_class": group_at[columns.governor],
        "text_frequency": bucket(counts[text]),
        "last_tag": columns.word_tag[columns.end - 1],
        "last_word": columns.word_number[columns.end - 1],
        "second_word_before": columns.word_number[columns.start - 2],
    }


def pair_features(context: Context, a: np.ndarray, b: np.ndarray) -> Features:
    nouns = context.cached(_Nouns)
    columns = nouns.columns
    rows = np.cumsum(np.diff(a, prepend=-1) > 0) - 1
    starts = group_starts(rows)
    entity = np.array([*context.entities.of[: columns.size], -1])
    same_noun = nouns.singular[a] == nouns.singular[b]
    same_class = nouns.group[a] == nouns.group[b]
    narrated = (columns.role[b] == roles.SUBJECT) & (columns.utterance[b] == 0)
    return {
        "same_noun": same_noun,
        "same_noun_between": bucket(running_count(same_noun, starts, rows)),
        "same_noun_class": same_class * (1 + nouns.group[a]),
        "same_second_word": nouns.second[a] == nouns.second[b],
        "same_last_word": nouns.last[a] == nouns.last[b],
        "is_clause_subject": entity[nouns.subject[a]] == entity[b],
        "is_relativised": entity[nouns.relativised[a]] == entity[b],
        "narrated_subject_rank": narrated * (1 + np.minimum(running_count(narrated, starts, rows), 3)),
    }
