"""Features of an anaphor and a candidate together. `a` and `b` are their mention numbers."""

from __future__ import annotations

import numpy as np

from .. import roles, traits
from ..mentions import NAME
from .columns import Columns
from .mention_features import EntityColumns
from .tables import Features, bucket, first_equal, group_starts, shares

_PATH_LENGTH = 5
_ENTITY_BITS = 32
_SALIENCE = np.full(len(roles.ALL), 2.0)
_SALIENCE[[roles.SUBJECT, roles.OBJECT, roles.POSSESSOR, roles.INDIRECT_OBJECT]] = 6, 3.5, 3, 3
_CHANCES = np.array([0.003, 0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97])
_DECAY = 0.5 ** np.arange(12)


def running_count(flags: np.ndarray, starts: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """How many of the same anaphor's earlier pairs have the flag."""
    before = flags.cumsum() - flags
    return before - before[starts][rows]


def flagged_rank(flags: np.ndarray, starts: np.ndarray, rows: np.ndarray, most: int) -> np.ndarray:
    """1 for the first flagged pair of each anaphor, 2 for the next and so on; 0 for the others."""
    return flags * np.minimum(running_count(flags, starts, rows) + 1, most)


def placement(columns: Columns, a: np.ndarray, b: np.ndarray, rows: np.ndarray) -> Features:
    """Distance, and the way through the tree from one to the other."""
    starts = group_starts(rows)
    precedes = b < a
    head_a, head_b, governor_a, governor_b = (
        columns.head[a],
        columns.head[b],
        columns.governor[a],
        columns.governor[b],
    )
    role_a, role_b = columns.role[a], columns.role[b]
    quoted, voice, _, _ = columns.speech
    same_marker = columns.word_marker[head_a] == columns.word_marker[head_b]
    before, after = columns.neighbours
    up_a, via_a = path_up(columns, head_a[starts], rows, governor_b)
    up_b = (columns.word_left[governor_a] <= head_b) & (head_b < columns.word_right[governor_a])
    return {
        "precedes": precedes,
        "same_key": columns.key[a] == columns.key[b],
        "sentence_distance": bucket(columns.sentence[a] - columns.sentence[b]),
        "paragraph_distance": bucket(columns.paragraph[a] - columns.paragraph[b]),
        "mention_distance": bucket(np.abs(a - b)),
        "word_distance": bucket(np.abs(columns.start[a] - columns.end[b])),
        "candidate_rank": bucket(running_count(precedes, starts, rows)),
        "subjects_between": bucket(
            running_count(precedes & (role_b == roles.SUBJECT), starts, rows)
        ),
        "parallel": (role_a == role_b) * (1 + same_marker),
        "same_governor": (columns.word_hash[governor_a] == columns.word_hash[governor_b])
        * (1 + (governor_a == governor_b) + 2 * (role_a == role_b)),
        "governs": (governor_a == head_b) + 2 * (governor_b == head_a),
        "same_neighbours": (before[a] == before[b]) + 2 * (after[a] == after[b]),
        "candidate_count": bucket(np.bincount(rows)[rows]),
        "same_clause": columns.clause[a] == columns.clause[b],
        "nested": (columns.end[b] > columns.start[a])
        * precedes
        * (1 + (head_a < columns.core_end[b])),
        "path_length": up_a,
        "path_role": via_a,
        "under_anaphor_governor": up_b,
        "quotation": quoted[a]
        + 2 * quoted[b]
        + 4 * (voice[a] == voice[b])
        + 8 * (columns.utterance[a] == columns.utterance[b]),
    }


def path_up(
    columns: Columns, words: np.ndarray, rows: np.ndarray, targets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The steps from each row's word up to its target (0 if not above), and the last's role."""
    chain = [words]
    for _ in range(_PATH_LENGTH):
        chain.append(columns.word_head[chain[-1]])
    above = np.array(chain).T.take(rows, axis=0)
    steps = (above == targets[:, None]).argmax(axis=1)
    return steps, (columns.word_role[above[np.arange(len(rows)), steps - 1]] + 1) * (steps > 0)


def agreement(likely: np.ndarray, a: np.ndarray, b: np.ndarray, rows: np.ndarray) -> Features:
    """In each field: do they clash, may they agree, or does the candidate surely agree?"""
    own, other = likely[a], likely[b]
    shared, extra = own & other, other & ~own
    fields = {
        f"{name}_agreement": np.add(shared & field > 0, extra & field == 0, dtype=int)
        for name, field in traits.FIELDS.items()
    }
    fits = np.minimum.reduce([*fields.values()]) > 0
    starts = group_starts(rows)
    return {
        **fields,
        "fitting_between": bucket(running_count(fits & (b < a), starts, rows)),
    }


def _nearest_of_entity(entity: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each pair, the first pair with the same anaphor and a candidate of the same entity."""
    return first_equal(rows << _ENTITY_BITS | entity)


def competition(
    entities: EntityColumns, a: np.ndarray, b: np.ndarray, rows: np.ndarray
) -> Features:
    """How the candidate's entity stands among the anaphor's other candidates."""
    columns, entity = entities.columns, entities.entity
    starts = group_starts(rows)
    nearest = _nearest_of_entity(entity[b], rows)
    distance = columns.sentence[a] - columns.sentence[b]
    weights = _SALIENCE[columns.role[b]] * _DECAY.take(distance, mode="clip")
    salience = np.bincount(nearest, weights)[nearest]
    is_nearest = nearest == np.arange(len(b))
    _, _, speaker, addressee = columns.speech
    entity_of = entities.entity_or_none
    return {
        "entity_candidates": bucket(np.bincount(nearest)[nearest]),
        "entity_nearest": is_nearest,
        "entity_rank": bucket(running_count(is_nearest & (b < a), starts, rows)[nearest]),
        "entity_distance": bucket(distance[nearest]),
        "entity_salience": bucket((2 * salience).astype(int)),
        "entity_salience_share": (
            6 * salience / np.maximum.reduceat(salience, starts)[rows]
        ).astype(int),
        "entity_speaks": (entity_of[speaker[a]] == entity[b])
        + 2 * (entity_of[addressee[a]] == entity[b]),
    }


def wording(entities: EntityColumns, a: np.ndarray, b: np.ndarray, rows: np.ndarray) -> Features:
    """How far two phrases use the same words."""
    columns = entities.columns
    owner_a, owner_b = (entities.entity_or_none[columns.possessor[side]] for side in (a, b))
    text, core, name = columns.texts
    everything, leading, proper, determiners = columns.word_sets
    starts = group_starts(rows)
    same_key, same_core = columns.key[a] == columns.key[b], core[a] == core[b]
    same_cores = np.bincount(rows, same_core).astype(int)[rows]
    words_a, words_b, leading_a, leading_b = everything[a], everything[b], leading[a], leading[b]
    proper_a, proper_b = proper[a], proper[b]

    def few(bits: np.ndarray) -> np.ndarray:
        return np.minimum(np.bitwise_count(bits), 3)

    shared, likeness = (
        few(words_a & words_b),
        _tenths(columns.phrase_vectors.take(a, axis=0), columns.phrase_vectors.take(b, axis=0)),
    )
    head_a, head_b = columns.word_bit[columns.head[a]], columns.word_bit[columns.head[b]]
    longer = (columns.end[a] - columns.start[a]) - (columns.end[b] - columns.start[b])

    def behind_best(values: np.ndarray) -> np.ndarray:
        return np.minimum(np.maximum.reduceat(values, starts)[rows] - values, 6)

    return {
        "same_text": text[a] == text[b],
        "same_core": same_core,
        "same_name": (name[a] == name[b])
        * (1 + (columns.kind[a] == NAME) + (columns.kind[b] == NAME)),
        "same_determiner": determiners[a] == determiners[b],
        "entity_possessors": (owner_a >= 0) * (1 + (owner_a == owner_b)) + 3 * (owner_b >= 0),
        "phrase_similarity": likeness.astype(int),
        "phrase_similarity_gap": behind_best(np.ceil(likeness).astype(int)),
        "same_label": columns.label[a] == columns.label[b],
        "shared_words": shared,
        "shared_words_gap": behind_best(shared),
        "head_within": (head_a & words_b > 0) + 2 * (head_b & words_a > 0),
        "length_difference": np.minimum(np.maximum(longer + 3, 0), 6),
        "new_words": few(words_a & ~words_b),
        "lost_words": few(words_b & ~words_a),
        "new_modifiers": few(leading_a & ~words_b),
        "lost_modifiers": few(leading_b & ~words_a),
        "name_inclusion": (proper_a & ~leading_b == 0)
        + 2 * (proper_b & ~leading_a == 0)
        + 4 * (proper_a & proper_b > 0),
        "same_key_between": bucket(running_count(same_key, starts, rows)),
        "same_core_elsewhere": np.minimum(same_cores - same_core, 2),
    }


def prior(entities: EntityColumns, b: np.ndarray, rows: np.ndarray, odds: np.ndarray) -> Features:
    """The encoder's probability for the candidate, for its entity and for any antecedent."""
    share = shares(odds, rows)
    group = _nearest_of_entity(entities.entity[b], rows)
    chances = share, np.bincount(group, share)[group], np.bincount(rows, share)[rows]
    names = "encoder_share", "entity_encoder_share", "encoder_linked"
    return {x: _CHANCES.searchsorted(chance) for x, chance in zip(names, chances, strict=True)}


def _tenths(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.maximum(10 * np.einsum("ij,ij->i", one, other) + 2, 0)


def similarity(columns: Columns, a: np.ndarray, b: np.ndarray) -> Features:
    """Cosines between word vectors, in tenths."""
    heads, governors = columns.head_vectors, columns.governor_vectors
    head_a, head_b = heads.take(a, axis=0), heads.take(b, axis=0)
    governor_a, governor_b = governors.take(a, axis=0), governors.take(b, axis=0)
    return {
        "head_similarity": _tenths(head_a, head_b).astype(int),
        "governor_similarity": _tenths(governor_a, governor_b).astype(int),
        "head_governor_similarity": _tenths(governor_a, head_b).astype(int),
    }
