"""What the learned sieves see of Persian, beyond the engine's features.

Many are read off the word order, because the parser often misplaces the ends of ezafe chains.
"""

import numpy as np
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.symbols import ADP, AUX, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.candidates import clause_subject, relativised_phrase
from spacy_sieves.learning.columns import Columns
from spacy_sieves.learning.pair_features import flagged_rank
from spacy_sieves.learning.proposals import Proposals
from spacy_sieves.learning.tables import Features, bucket, group_starts, latest, occurrences
from spacy_sieves.resolution.context import Context

from . import pronouns, words

_AND, _THAT, _OBJECT_MARKER, _COMMA = (np.uint64(hash_string(w)) for w in ("و", "که", "را", "،"))
_CLASS_NUMBERS = {name: number for number, name in enumerate(words.NOUN_CLASSES)}
_DEEPEST_CHAIN, _LAST_RANK = 4, 5


class _Phrases:
    """Columns with a row for each mention."""

    def __init__(self, context: Context) -> None:
        self.columns = columns = context.cached(Columns)
        keys, head, start, end = context.syntax.keys, columns.head, columns.start, columns.end
        nouns = [words.noun(keys[word]) for word in head.tolist()]
        self.group = np.array([_CLASS_NUMBERS[noun.group] for noun in nouns]) * columns.phrasal
        self.singular = np.array([hash_string(noun.singular) for noun in nouns], np.uint64)
        hashes = np.append(columns.word_hash, np.zeros(2, np.uint64))
        self.last, self.second = hashes[end - 1], hashes[np.minimum(head + 1, end - 1)]

        top, self.depth = head, np.zeros_like(head)
        for _ in range(_DEEPEST_CHAIN):
            inner = columns.word_role[top] == roles.POSSESSOR
            top, self.depth = np.where(inner, columns.word_head[top], top), self.depth + inner
        self.top = top
        pos = columns.word_pos
        governed = (pos[start - 1] == ADP) & (hashes[start - 1] != _OBJECT_MARKER)
        marked = hashes[end] == _OBJECT_MARKER
        self.unmarked = (self.depth == 0) & ~governed & ~marked & (columns.kind != mentions.DROPPED)
        self.after = end + (marked | (hashes[end] == _COMMA))

        is_verb = (pos == VERB) | (pos == AUX)
        self.verbs_before = np.cumsum(is_verb & ~np.roll(is_verb, 1))[head]
        self.last_and = latest(columns.word_hash == _AND, -1)[head]
        self.last_that = latest(columns.word_hash == _THAT, -1)[head]

        self.refers = np.array([pronouns.refers(context, one, one) for one in context.mentions])
        self.prominent = self.refers & ((self.depth == 0) | (columns.kind != mentions.NOMINAL))
        self.host = hashes[start - 1]
        self.bigrams = np.sort(_joined(self.host, self.singular)[columns.phrasal])

        anaphors = [one for one in context.mentions if one.kind == mentions.PRONOUN]
        self.subject = Proposals(context, clause_subject, anaphors)
        self.relativised = Proposals(context, relativised_phrase, anaphors)


def _joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first ^ (second >> np.uint64(1))


def _place_in_run(flags: np.ndarray, runs: np.ndarray) -> np.ndarray:
    """Which of the flagged rows of its run each is, up to the fifth; 0 for the others."""
    rows = np.cumsum(np.diff(runs, prepend=-1) != 0) - 1
    return flagged_rank(flags, group_starts(rows), rows, _LAST_RANK)


def mention_features(context: Context) -> Features:
    phrases = context.cached(_Phrases)
    columns = phrases.columns
    _, text, counts = np.unique(columns.texts[0], return_inverse=True, return_counts=True)
    group_at = np.zeros(context.syntax.size, int)
    group_at[columns.head] = phrases.group + 1
    is_thing = phrases.prominent & (columns.likely & traits.ANIMACY != traits.HUMAN)
    return {
        "noun_class": phrases.group,
        "outer_noun_class": group_at[columns.governor],
        "text_frequency": bucket(counts[text]),
        "last_tag": columns.word_tag[columns.end - 1],
        "chain_depth": phrases.depth,
        "chain_role": columns.word_role[phrases.top],
        "unmarked": phrases.unmarked,
        "refers": phrases.refers,
        "place_among_things": _place_in_run(
            is_thing, 2 * columns.sentence + (columns.utterance > 0)
        ),
        "place_in_clause": _place_in_run(phrases.prominent, phrases.verbs_before),
    }


def pair_features(context: Context, a: np.ndarray, b: np.ndarray) -> Features:
    phrases = context.cached(_Phrases)
    columns = phrases.columns
    rows = np.cumsum(np.diff(a, prepend=-1) > 0) - 1
    starts = group_starts(rows)

    def rank(flags: np.ndarray) -> np.ndarray:
        """Which of the flagged candidates this is, from the nearest; 0 for the others."""
        return flagged_rank(flags & (b < a), starts, rows, _LAST_RANK)

    def ends_at(words: np.ndarray) -> np.ndarray:
        gap = np.minimum(columns.head[a] - words, 9) // 3
        return (phrases.after[b] == words) * (1 + gap + 4 * (phrases.depth[b] > 0))

    bigram = _joined(phrases.host[a], phrases.singular[b])
    seen = occurrences(bigram, phrases.bigrams) > 0
    verbs_between = phrases.verbs_before[a] - phrases.verbs_before[b]
    is_narrated_subject = (columns.role[b] == roles.SUBJECT) & (columns.utterance[b] == 0)
    return {
        "same_noun": rank(phrases.singular[a] == phrases.singular[b]),
        "same_noun_class": (phrases.group[a] == phrases.group[b]) * (1 + phrases.group[a]),
        "same_second_word": phrases.second[a] == phrases.second[b],
        "same_last_word": phrases.last[a] == phrases.last[b],
        "is_clause_subject": phrases.subject.picks(a, b),
        "is_relativised": phrases.relativised.picks(a, b),
        "before_and": ends_at(phrases.last_and[a]),
        "before_that": ends_at(phrases.last_that[a]),
        "verbs_between": bucket(np.abs(verbs_between)),
        "fits_host": seen * (1 + (phrases.depth[a] > 0)),
        "prominent_rank": rank(phrases.prominent[b] & (verbs_between > 0)),
        "unmarked_rank": rank(phrases.unmarked[b]),
        "outermost_rank": rank(phrases.depth[b] == 0),
        "object_rank": rank(columns.role[b] == roles.OBJECT),
        "narrated_subject_rank": rank(is_narrated_subject),
    }
