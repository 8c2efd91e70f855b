"""What the learned sieve knows of Arabic, beyond the engine's features."""

from __future__ import annotations

from itertools import islice

import numpy as np
from spacy.symbols import ADP, CCONJ, PRON, PUNCT, SCONJ, VERB

from spacy_sieves import mentions as m
from spacy_sieves import roles, traits
from spacy_sieves.context import Context
from spacy_sieves.learning.columns import Columns
from spacy_sieves.learning.pair_features import running_count
from spacy_sieves.learning.tables import Features, bucket, group_starts

from . import constructions as where
from . import words
from .agreement import agrees
from .lexicon import classes

_CASES = {"Nom": 1, "Acc": 2, "Gen": 3}
_STATES = {"Def": 1, "Ind": 2, "Cons": 3}
_CONSTRUCTIONS = (where.relativised, where.topic, where.shared_owner, where.subjects_above)
_MOST_PROPOSED = 3
_PHRASE_WORDS = 7
_ABOVE_ANAPHOR, _ABOVE_CANDIDATE = 9, 5


def mention_features(context: Context) -> Features:
    c, syntax = context.cached(Columns), context.syntax
    features = [syntax.morph[head] for head in c.head.tolist()]
    reports = np.array([syntax.keys[word] in words.REPORTING_VERBS for word in c.governor.tolist()])
    annexed = (c.word_role == roles.NOUN_MODIFIER) & (c.word_head == np.arange(syntax.size) - 1)
    links = np.arange(syntax.size)
    links -= np.maximum.accumulate(np.where(annexed, 0, links))
    return {
        "case": [_CASES.get(one.get("Case", ""), 0) for one in features],
        "state": [_STATES.get(one.get("Definite", ""), 0) for one in features],
        "arabic_class": c.marks // m.FIRST_FREE_MARK,
        "place_in_idafa": np.minimum(links[c.head], 3),
        "top_of_idafa_role": c.word_role[c.head - links[c.head]],
        "top_of_idafa_preposition": c.word_marker[c.head - links[c.head]] > 0,
        "governor_reports": reports,
        "second_word_before": c.word_number[c.start - 2],
        "after_core": c.word_tag[c.core_end],
        "word_after_core": c.word_number[c.core_end],
        "clause_has_subject": c.has_child(c.clause, roles.SUBJECT),
    }


def pair_features(context: Context, a: np.ndarray, b: np.ndarray) -> Features:
    c, entities = context.cached(Columns), context.entities
    starts = group_starts(a)
    rows = np.cumsum(np.diff(a, prepend=a[0]) > 0)
    anaphors = [context.mentions[index] for index in a[starts].tolist()]
    entity = np.array([*entities.of, -1])
    features = {}
    for construction in _CONSTRUCTIONS:
        proposed = np.full((len(anaphors), _MOST_PROPOSED), -1)
        for row, anaphor in enumerate(anaphors):
            for place, one in enumerate(islice(construction(context, anaphor), _MOST_PROPOSED)):
                proposed[row, place] = one.index
        matches = entity[proposed][rows] == entity[b][:, None]
        place = (matches.argmax(axis=1) + 2) * matches.any(axis=1)
        features[construction.__name__] = np.maximum(place, proposed[rows, 0] >= 0)
    fits = _likely_agreement(c.likely[a], c.likely[b])
    up, down = _steps_to_common_ancestor(c, c.head[a], c.head[b])
    return features | {
        "likely_agreement": fits,
        "agreeing_between": bucket(running_count(fits & (b < a), starts, rows)),
        "agreeing_in_sentence": np.minimum(
            np.bincount(rows, fits & (c.sentence[a] == c.sentence[b]))[rows], 3
        ),
        "head_distance": bucket(np.abs(c.head[a] - c.head[b])),
        "core_distance": bucket(c.head[a] - c.core_end[b]),
        "steps_from_anaphor": up,
        "steps_from_candidate": down,
        "host_and_animacy": context.cached(_takes_people)[a] * 3 + _animacy(c.likely[b]),
        **_surface(context, a, b, rows, fits),
    }


def _takes_people(context: Context) -> np.ndarray:
    """From 1 to 5, how often each mention's governor has a person as its owner or object."""
    governed, stems = classes("governed"), context.syntax.stems
    return np.array([int(governed.get(stems[one.governor], 0)) for one in context.mentions])


def _animacy(likely: np.ndarray) -> np.ndarray:
    return np.where(likely & traits.THING, 0, np.where(likely & traits.HUMAN, 1, 2))


def _landmarks(context: Context) -> dict[str, np.ndarray]:
    c, keys = context.cached(Columns), context.syntax.keys
    return {
        "verbs": c.word_pos == VERB,
        "commas": c.word_pos == PUNCT,
        "conjunctions": c.word_pos == CCONJ,
        "prepositions": c.word_pos == ADP,
        "complementisers": c.word_pos == SCONJ,
        "relatives": (c.word_pos == PRON)
        & np.fromiter(map(words.RELATIVES.__contains__, keys), bool),
    }


def _surface(
    context: Context, a: np.ndarray, b: np.ndarray, rows: np.ndarray, fits: np.ndarray
) -> Features:
    """What lies between the two in the text, which holds even where the tree is wrong."""
    c, landmarks, starts = context.cached(Columns), context.cached(_landmarks), group_starts(rows)
    own, other = c.head[a], c.head[b]
    between, last = {}, {}
    for name, flags in landmarks.items():
        counts = flags.cumsum()
        between[name] = (counts[own] - counts[other]).clip(0, 3)
        last[name] = np.maximum.accumulate(np.where(flags, np.arange(len(flags)), -1))[own]
    same_form = c.key[a] == c.key[b]
    earlier = fits & (b < a)

    def rank_before(word: np.ndarray) -> np.ndarray:
        """The candidate's place among the agreeing ones in the phrase that ends at the word."""
        inside = earlier & (other < word) & (word - other <= _PHRASE_WORDS) & (own - word < 12)
        inside &= (between["verbs"] <= 1) & (c.kind[b] <= m.NOMINAL)
        return inside * (1 + np.minimum(running_count(inside, starts, rows), 2))

    follows_verb = (c.word_pos[c.start[b] - 1] == VERB) | (c.word_pos[c.start[b] - 1] == SCONJ)
    follows_verb &= c.start[b] > 0
    top = earlier & (
        c.word_depth[other]
        == _least(c.word_depth[other], earlier & (c.sentence[a] == c.sentence[b]), starts)[rows]
    )
    return {
        **{f"{name}_between": counts for name, counts in between.items()},
        "before_relative": rank_before(last["relatives"]),
        "before_verb": rank_before(last["verbs"]) * (1 + 3 * c.marked(m.INDEFINITE)[b]),
        "before_conjunction": rank_before(last["conjunctions"]) * (own - last["conjunctions"] <= 3),
        "same_pronoun_between": np.minimum(running_count(same_form & (b < a), starts, rows), 2),
        "after_verb_rank": (earlier & follows_verb)
        * (1 + np.minimum(running_count(earlier & follows_verb, starts, rows), 2)),
        "highest_in_sentence": top & (c.sentence[a] == c.sentence[b]),
        "agreeing_subject_rank": (earlier & (c.role[b] == roles.SUBJECT))
        * (1 + np.minimum(running_count(earlier & (c.role[b] == roles.SUBJECT), starts, rows), 2)),
    }


def _least(values: np.ndarray, wanted: np.ndarray, starts: np.ndarray) -> np.ndarray:
    return np.minimum.reduceat(np.where(wanted, values, values.max() + 1), starts)


def _likely_agreement(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    codes, places = np.unique(own << 16 | other, return_inverse=True)
    return np.array([agrees(code >> 16, code & 0xFFFF) for code in codes.tolist()])[places]


def _steps_to_common_ancestor(
    c: Columns, own: np.ndarray, other: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """From each side, counted from 1; 0 if the two words do not meet."""

    def steps(word: np.ndarray, covered: np.ndarray, most: int) -> np.ndarray:
        found = np.zeros(len(word), int)
        for step in range(1, most + 1):
            found[
                (found == 0) & (c.word_left[word] <= covered) & (covered < c.word_right[word])
            ] = step
            word = c.word_head[word]
        return found

    return steps(own, other, _ABOVE_ANAPHOR), steps(other, own, _ABOVE_CANDIDATE)
