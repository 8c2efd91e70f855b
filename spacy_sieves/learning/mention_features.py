"""Features of one mention, and of the entity that earlier sieves have put it in.

Weights pick features by name. To change what one means, give it a new name.
"""

from __future__ import annotations

from itertools import count

import numpy as np

from .. import roles, traits
from ..mentions import (
    APPOSITIVE,
    BARE,
    CLITIC,
    COORDINATION,
    DEFINITE,
    DEMONSTRATIVE,
    INDEFINITE,
    MODIFIER,
    NAME,
    POSSESSED,
    POSSESSIVE,
    PREDICATE,
    QUANTIFIED,
    REFLEXIVE,
    RELATIVE,
)
from ..resolution.context import Context
from .columns import PADDING, Columns
from .tables import Features, Table, bucket, category, occurrences

_DETERMINATION = INDEFINITE | DEFINITE | DEMONSTRATIVE | POSSESSED | QUANTIFIED | BARE
_PRONOUN_CLASS = REFLEXIVE | POSSESSIVE | RELATIVE | CLITIC
_CONSTRUCTION = COORDINATION | PREDICATE | APPOSITIVE | MODIFIER
_KNOWN = DEFINITE | DEMONSTRATIVE | POSSESSED


def _any_of(*wanted: int) -> np.ndarray:
    return 1 << np.array(wanted)


_PHRASE_PARTS = _any_of(
    roles.ADJECTIVE, roles.COMPOUND, roles.NUMERAL, roles.NOUN_MODIFIER, roles.RELATIVE_CLAUSE
)
_ASIDES = _any_of(roles.APPOSITION, roles.NOUN_CLAUSE, roles.CONJUNCT, roles.COMPLEMENT)
_SUBCLAUSES = _any_of(
    roles.COMPLEMENT, roles.OPEN_COMPLEMENT, roles.CLAUSAL_SUBJECT, roles.ADVERBIAL_CLAUSE
)
_VALENCY = _any_of(roles.SUBJECT, roles.OBJECT, roles.COPULA, roles.AUXILIARY, roles.OBLIQUE)
_POWERS = 1 << np.arange(8)


def children_present(columns: Columns, words: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Which of a few roles the words' dependents fill, as one category."""
    return (columns.word_child_roles[words, None] & wanted > 0) @ _POWERS[: len(wanted)]


def clause_features(columns: Columns, words: np.ndarray, prefix: str) -> Features:
    return {
        f"{prefix}_word": columns.word_number[words],
        f"{prefix}_tag": columns.word_tag[words],
        f"{prefix}_role": columns.word_role[words],
        f"{prefix}_subclauses": children_present(columns, words, _SUBCLAUSES),
        f"{prefix}_valency": children_present(columns, words, _VALENCY),
    }


def trait_fields(bits: np.ndarray, prefix: str) -> Features:
    return {prefix + name: category(bits, field) for name, field in traits.FIELDS.items()}


def recurrence(columns: Columns) -> Features:
    """Whether the mention's words have been used before, and whether its head comes again."""
    hashes, first_uses = columns.syntax.stem_hashes, dict[int, int]()
    first_use = np.fromiter(map(first_uses.setdefault, hashes, count()), np.int64, len(hashes))
    seen = first_use < np.arange(len(hashes))
    counts = np.zeros((2, len(seen) + 1), int)
    (np.array([~seen, seen]) & columns.word_is_content).cumsum(axis=1, out=counts[:, 1:])
    within = counts.take(columns.end, axis=1) - counts.take(columns.start, axis=1)
    fresh, familiar = np.minimum(within, 4)
    by_key = columns.key.argsort(kind="stable")
    keys = columns.key[by_key]
    repeats = keys[1:] == keys[:-1]
    earlier, later = by_key[:-1][repeats], by_key[1:][repeats]
    last_use, next_use, next_definite = np.zeros((3, columns.size), int)
    last_use[later] = next_use[earlier] = 1 + bucket(
        columns.sentence[later] - columns.sentence[earlier]
    )
    next_definite[earlier] = 1 + (columns.marks[later] & _KNOWN > 0)
    return {
        "key_frequency": bucket(occurrences(columns.key, keys)),
        "head_seen": seen[columns.head],
        "fresh_words": fresh,
        "familiar_words": familiar,
        "key_last_use": last_use,
        "key_next_use": next_use,
        "key_next_definite": next_definite,
    }


def mention_table(context: Context) -> Table:
    columns = context.cached(Columns)
    head, start, end = columns.head, columns.start, columns.end
    sentence_start, sentence_end = (
        columns.sentence_starts[columns.sentence],
        columns.sentence_starts[columns.sentence + 1],
    )
    order, forms = np.arange(columns.size), context.syntax.forms
    quoted, _, speaker, _ = columns.speech
    speaks = np.zeros(columns.size + 1, bool)
    speaks[speaker] = True
    participants = np.count_nonzero(columns.traits & traits.THIRD == 0)
    features = {
        "kind": columns.kind,
        "label": columns.label,
        "role": columns.role,
        "determination": category(columns.marks, _DETERMINATION),
        "pronoun_class": category(columns.marks, _PRONOUN_CLASS),
        "construction": category(columns.marks, _CONSTRUCTION),
        **trait_fields(columns.likely, ""),
        "length": bucket(end - start),
        "words_before_head": bucket(head - start),
        "name_length": bucket(columns.name_end - columns.name_start),
        "phrase_parts": children_present(columns, head, _PHRASE_PARTS),
        "asides": children_present(columns, head, _ASIDES),
        "head_word": columns.word_number[head],
        "head_tag": columns.word_tag[head],
        "first_word": columns.word_number[start],
        "word_before": columns.word_number[start - 1],
        "word_after": columns.word_number[end],
        "second_word_after": columns.word_number[end + 1],
        **{f"tag_before_{n + 1}": columns.word_tag[start - 1 - n] for n in range(PADDING)},
        **{f"tag_after_{n + 1}": columns.word_tag[end + n] for n in range(PADDING)},
        "preposition": columns.word_marker[head],
        **clause_features(columns, columns.governor, "governor"),
        "before_governor": head < columns.governor,
        "clause_role": columns.word_role[columns.clause],
        "clause_marker": columns.word_marker[columns.clause],
        "depth": columns.word_depth[head],
        "place_in_sentence": bucket(start - sentence_start),
        "rank_in_sentence": bucket(order - columns.sentence.searchsorted(columns.sentence)),
        "sentence_length": bucket(sentence_end - sentence_start),
        "sentence_number": bucket(columns.sentence),
        "sentence_end": columns.word_tag[sentence_end - 1],
        "place_in_paragraph": bucket(
            columns.sentence - columns.sentence[columns.paragraph.searchsorted(columns.paragraph)]
        ),
        "head_rarity": bucket((columns.word_row[head] + 99) // 100),
        "capitals": [forms[word][0].isupper() + forms[word].isupper() for word in head.tolist()],
        **recurrence(columns),
        "speech": quoted + 2 * speaks[:-1],
        "personal_text": np.full(columns.size, min(20 * participants // columns.size, 5)),
        **context.setup.mention_features(context),
    }
    # People have no vector, so that no occupation can come to imply a gender.
    impersonal = columns.likely & traits.ANIMACY != traits.HUMAN
    vectors = {
        "head_vector": columns.head_vectors * impersonal[:, None],
        "governor_vector": columns.governor_vectors,
    }
    return Table.of(columns.size, features, vectors)


class EntityColumns:
    """For each mention, its entity as it stands now."""

    def __init__(self, context: Context) -> None:
        self.columns = columns = context.cached(Columns)
        entities = context.entities
        self.entity_or_none = np.array([*entities.of[: columns.size], -1])  # -1 gives -1
        self.entity = entity = self.entity_or_none[:-1]
        person = traits.PERSON
        self.traits = np.array(entities.traits)[entity] & ~person | columns.traits & person
        self.likely = np.array(entities.likely)[entity] & ~person | columns.likely & person
        self._sides, self._shunned = entities.sides.copy(), entities.shunned.copy()

    def may_join(self, anaphors: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """Whether each pair is of two entities that no cannot-link keeps apart."""
        own, other = self.entity[anaphors], self.entity[candidates]
        free, bound = own != other, np.fromiter(map(bool, self._sides), bool, len(self._sides))
        doubtful = (free & bound[own] & bound[other]).nonzero()[0]
        shunned = map(self._shunned.__getitem__, own[doubtful].tolist())
        sides = map(self._sides.__getitem__, other[doubtful].tolist())
        free[doubtful] = [*map(set.isdisjoint, shunned, sides)]
        return free

    def table(self) -> Table:
        columns, entity = self.columns, self.entity
        by_entity = entity.argsort(kind="stable")
        group_start = entity[by_entity].searchsorted(entity)
        first = by_entity[group_start]
        place = np.empty_like(by_entity)
        place[by_entity] = np.arange(columns.size)

        def how_many(flags: np.ndarray) -> np.ndarray:
            return np.bincount(entity, flags).astype(int)[entity]

        size = np.bincount(entity)[entity]
        features = {
            "entity_size": bucket(size),
            "entity_share": bucket(100 * (size - 1) // columns.size),
            "entity_earlier_mentions": bucket(place - group_start),
            "entity_names": np.minimum(how_many(columns.kind == NAME), 3),
            "entity_pronouns": np.minimum(how_many(columns.pronominal), 3),
            "entity_subjects": bucket(how_many(columns.role == roles.SUBJECT)),
            "entity_first_kind": columns.kind[first],
            "entity_first_role": columns.role[first],
            "entity_first_sentence": bucket(columns.sentence[first]),
            **trait_fields(self.likely, "entity_"),
        }
        return Table.of(columns.size, features)
