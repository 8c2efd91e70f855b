"""What the learned sieve knows of Arabic, beyond the engine's features."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

import numpy as np
from spacy.symbols import ADP, CCONJ, NOUN, PRON, PUNCT, SCONJ, VERB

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
_ABOVE_ANAPHOR, _ABOVE_CANDIDATE = 9, 5
_PHRASE_WORDS, _CLAUSE_WORDS = 7, 12


def mention_features(context: Context) -> Features:
    c, syntax = context.cached(Columns), context.syntax
    features = [syntax.morph[head] for head in c.head.tolist()]
    every_word = np.arange(syntax.size)
    annexed = (c.word_role == roles.NOUN_MODIFIER) & (c.word_head == every_word - 1)
    top = np.maximum.accumulate(np.where(annexed, 0, every_word))[c.head]
    return {
        "case": [_CASES.get(one.get("Case", ""), 0) for one in features],
        "state": [_STATES.get(one.get("Definite", ""), 0) for one in features],
        "arabic_class": c.marks // m.FIRST_FREE_MARK,
        "place_in_idafa": np.minimum(c.head - top, 3),
        "top_of_idafa_role": c.word_role[top],
        "top_of_idafa_preposition": c.word_marker[top] > 0,
        "governor_reports": context.cached(_is_reporting),
        "tag_after_core": c.word_tag[c.core_end],
        "clause_has_subject": c.has_child(c.clause, roles.SUBJECT),
    }


def _is_reporting(context: Context) -> np.ndarray:
    keys = context.syntax.keys
    return np.array([keys[one.governor] in words.REPORTING_VERBS for one in context.mentions])


def _landmarks(context: Context) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each word, how many of each kind have come so far, and where the last one was."""
    tags, keys = context.cached(Columns).word_pos, context.syntax.keys
    kinds = {
        "verbs": tags == VERB,
        "commas": tags == PUNCT,
        "conjunctions": tags == CCONJ,
        "prepositions": tags == ADP,
        "complementisers": tags == SCONJ,
        "relatives": (tags == PRON) & np.fromiter(map(words.RELATIVES.__contains__, keys), bool),
    }
    return {
        name: (flags.cumsum(), np.maximum.accumulate(np.where(flags, np.arange(len(tags)), -1)))
        for name, flags in kinds.items()
    }


def pair_features(context: Context, a: np.ndarray, b: np.ndarray) -> Features:
    pairs = _Pairs(context, a, b)
    return {**pairs.constructions(), **pairs.tree(), **pairs.surface(), **pairs.meaning()}


class _Pairs:
    """Anaphors `a` and candidates `b`, the nearest candidate first."""

    def __init__(self, context: Context, a: np.ndarray, b: np.ndarray) -> None:
        self.context, self.a, self.b = context, a, b
        self.c = c = context.cached(Columns)
        self.starts, self.rows = group_starts(a), np.cumsum(np.diff(a, prepend=a[0]) > 0)
        self.anaphors = [context.mentions[index] for index in a[self.starts].tolist()]
        self.own, self.other = c.head[a], c.head[b]
        codes, places = np.unique(c.likely[a] << 16 | c.likely[b], return_inverse=True)
        self.fits = np.array([agrees(code >> 16, code & 0xFFFF) for code in codes.tolist()])[places]
        self.earlier = self.fits & (b < a)

    def rank(self, flags: np.ndarray) -> np.ndarray:
        """1, 2 or 3 for the nearest, the next and any later candidate with the flag."""
        return flags * (1 + np.minimum(running_count(flags, self.starts, self.rows), 2))

    @cached_property
    def hosts(self) -> np.ndarray:
        keys, listed = self.context.syntax.keys, words.HOST_CLASSES
        known = np.array([listed.get(keys[one.head - 1], 0) for one in self.anaphors])[self.rows]
        tag, others = self.c.word_pos[self.own - 1], max(listed.values()) + 1
        open_class = others + (tag == NOUN) + 2 * (tag == VERB)
        return np.where(known, known, open_class) * self.c.marked(m.CLITIC)[self.a]

    def constructions(self) -> Features:
        """Whether a construction points at the candidate's entity, at another or at none."""
        entity, features = np.array([*self.context.entities.of, -1]), {}
        for construction in _CONSTRUCTIONS:
            proposed = np.full((len(self.anaphors), _MOST_PROPOSED), -1)
            for row, anaphor in enumerate(self.anaphors):
                found = islice(construction(self.context, anaphor), _MOST_PROPOSED)
                for place, one in enumerate(found):
                    proposed[row, place] = one.index
            matches = entity[proposed][self.rows] == entity[self.b][:, None]
            place = (matches.argmax(axis=1) + 2) * matches.any(axis=1)
            features[construction.__name__] = np.maximum(place, proposed[self.rows, 0] >= 0)
        is_subject = self.c.role == roles.SUBJECT
        speaks = np.flatnonzero(self.context.cached(_is_reporting) & is_subject)
        speaker = np.append(speaks, -1)[np.searchsorted(speaks, self.a) - 1]
        features["last_speaker"] = entity[speaker] == entity[self.b]
        return features

    def tree(self) -> Features:
        c, earlier = self.c, self.earlier
        near = earlier & (c.sentence[self.a] == c.sentence[self.b])
        depth = np.where(near, c.word_depth[self.other], c.word_depth.max() + 1)
        up = self._steps_to_cover(self.own, self.other, _ABOVE_ANAPHOR)
        down = self._steps_to_cover(self.other, self.own, _ABOVE_CANDIDATE)
        return {
            "steps_from_anaphor": up,
            "steps_from_candidate": down,
            "ancestor_rank": self.rank(earlier & (down == 1)),
            "commanding_rank": self.rank(earlier & (down == 2)),
            "highest_in_sentence": near
            & (depth == np.minimum.reduceat(depth, self.starts)[self.rows]),
            "agreeing_subject_rank": self.rank(earlier & (c.role[self.b] == roles.SUBJECT)),
        }

    def _steps_to_cover(self, words: np.ndarray, targets: np.ndarray, most: int) -> np.ndarray:
        """How far up a word's subtree takes in its target, counted from 1; 0 if it does not."""
        c, found = self.c, np.zeros(len(words), int)
        for step in range(1, most + 1):
            covers = (c.word_left[words] <= targets) & (targets < c.word_right[words])
            found[covers & (found == 0)] = step
            words = c.word_head[words]
        return found

    def surface(self) -> Features:
        """What lies between the two in the text, which holds even where the tree is wrong."""
        c, a, b, own, other, earlier = self.c, self.a, self.b, self.own, self.other, self.earlier
        landmarks = self.context.cached(_landmarks)
        between = {name: (n[own] - n[other]).clip(0, 3) for name, (n, _) in landmarks.items()}
        phrases = earlier & (c.kind[b] <= m.NOMINAL) & (between["verbs"] <= 1)

        def rank_before(landmark: str, reach: int = _CLAUSE_WORDS) -> np.ndarray:
            word = landmarks[landmark][1][own]
            close = (other < word) & (word - other <= _PHRASE_WORDS) & (own - word < reach)
            return self.rank(phrases & close)

        opener = c.word_pos[c.start[b] - 1]
        opens_clause = (c.start[b] > 0) & ((opener == VERB) | (opener == SCONJ))
        agreeing = running_count(earlier, self.starts, self.rows)
        return {
            **{f"{name}_between": counts for name, counts in between.items()},
            "likely_agreement": self.fits,
            "agreeing_between": bucket(agreeing),
            "head_distance": bucket(np.abs(own - other)),
            "core_distance": bucket(own - c.core_end[b]),
            "before_relative": rank_before("relatives"),
            "before_verb": rank_before("verbs") + 4 * c.marked(m.INDEFINITE)[b],
            "before_conjunction": rank_before("conjunctions", 4),
            "same_pronoun_rank": self.rank(earlier & (c.key[a] == c.key[b])),
            "after_verb_rank": self.rank(earlier & opens_clause),
            "host_and_rank": self.hosts * 4 + self.rank(earlier),
            "host_and_role": self.hosts * 3
            + (c.role[b] == roles.SUBJECT)
            + 2 * (c.role[b] == roles.OBJECT),
        }

    def meaning(self) -> Features:
        """Whether the candidate is the sort of thing that the anaphor's governor takes."""
        c, stems, likely = self.c, self.context.syntax.stems, self.c.likely[self.b]
        tables = classes("objects"), classes("subjects")
        takes_people = [
            int(tables[one.role == roles.SUBJECT].get(stems[one.governor], 0))
            for one in self.anaphors
        ]
        animacy = np.where(likely & traits.THING, 0, np.where(likely & traits.HUMAN, 1, 2))
        heads, governors = c.word_hash[c.head], c.word_hash[c.governor] >> np.uint64(1)
        return {
            "host_and_animacy": np.array(takes_people)[self.rows] * 3 + animacy,
            "pronoun_and_animacy": (c.marks[self.a] & m.POSSESSIVE > 0) * 3
            + (c.role[self.a] == roles.SUBJECT) * 6
            + animacy,
            "pair_seen_in_text": np.isin(
                governors[self.a] + heads[self.b], (governors + heads)[c.kind <= m.NOMINAL]
            ),
        }
