"""What the learned sieves know of Arabic, beyond the engine's features."""

from __future__ import annotations

import numpy as np
from spacy.symbols import CCONJ

from spacy_sieves import roles, traits
from spacy_sieves.candidates import first_conjunct_dependents
from spacy_sieves.learning.columns import Columns
from spacy_sieves.learning.mention_features import EntityColumns
from spacy_sieves.learning.pair_features import flagged_rank, running_count
from spacy_sieves.learning.proposals import FIRST, rule_features
from spacy_sieves.learning.tables import Features, bucket, category, group_starts, occurrences
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.subjects import subjects_above

from . import constructions as where
from . import surface, words
from .agreement import agrees
from .surface import Surface
from .usage import NOUN_HABITS, SLOT_HABITS, Usage

_CASES = {"Nom": 1, "Acc": 2, "Gen": 3}
_CONSTRUCTIONS = {
    "relativised": where.relativised,
    "topic": where.topic,
    "shared_owner": first_conjunct_dependents,
    "subjects_above": subjects_above,
}
_MOST_PROPOSED = 3
_ABOVE_ANAPHOR, _ABOVE_CANDIDATE = 9, 5
_RELATIVE_WORDS, _VERB_WORDS = 12, 8  # how far a resumptive pronoun may be from each


def mention_features(context: Context) -> Features:
    c, s, syntax = context.cached(Columns), context.cached(Surface), context.syntax
    usage = context.cached(Usage)
    return {
        "case": [_CASES.get(syntax.morph[w].get("Case", ""), 0) for w in c.head.tolist()],
        "state": s.state[c.head],
        "arabic_class": category(c.marks, words.FREE_RELATIVE | words.ENDING | words.TITLED),
        "host_class": s.host,
        "place_in_chunk": s.place[c.head] * 6 + s.opener[c.head],
        "governor_reports": context.cached(_is_reporting),
        "tag_after_core": c.word_tag[c.core_end],
        "clause_has_subject": s.subject_side[c.clause],
        "next_verb": _next_verb(context),
        **dict(zip(NOUN_HABITS, usage.noun_habits.T, strict=True)),
        **dict(zip(SLOT_HABITS, usage.slot_habits.T, strict=True)),
    }


def _next_verb(context: Context) -> np.ndarray:
    """Whether a verb follows within three words, and agrees: انه يرفض, but انه ترفض."""
    c, s = context.cached(Columns), context.cached(Surface)
    verb = s.verb.take(c.head + 3, mode="clip")
    shown = s.verb_traits[verb]
    return (verb > c.head) * (1 + _same(shown, c.likely) + 2 * s.subject_side[verb])


def _is_reporting(context: Context) -> np.ndarray:
    keys = context.syntax.keys
    return np.array([keys[one.governor] in words.REPORTING_VERBS for one in context.mentions])


def _same(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    shared = one & other
    return (shared & traits.GENDER > 0) & (shared & traits.NUMBER > 0)


def pair_features(context: Context, a: np.ndarray, b: np.ndarray) -> Features:
    pairs = _Pairs(context, a, b)
    constructions = pairs.constructions()
    return {
        **constructions,
        **pairs.tree(),
        **pairs.distances(),
        **pairs.hosts(),
        **pairs.clauses(),
        **pairs.meaning(is_own_subject=constructions["subjects_above"] == FIRST),
    }


class _Whole:
    """What takes a pass over the whole text, and so is not done for each batch of pairs."""

    def __init__(self, context: Context) -> None:
        c, usage = context.cached(Columns), context.cached(Usage)
        self.entity = context.cached_for_sieve(EntityColumns).entity_or_none
        self.likely = np.array(context.entities.likely)
        speaks = context.cached(_is_reporting) & (c.role == roles.SUBJECT)
        self.speakers = np.append(np.flatnonzero(speaks), -1)
        # A resolved pronoun, or a name, is described by the last noun of its entity.
        described = np.flatnonzero(usage.has_noun)
        self.noun = np.full(len(self.likely), -1)
        self.noun[self.entity[described]] = described
        self.heads, self.governors = c.word_hash[c.head], c.word_hash[c.governor] >> np.uint64(1)
        self.collocations = np.sort((self.governors + self.heads)[c.phrasal])

    def collocate(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Whether, somewhere in the text, the one's governor governs the other's head."""
        return occurrences(self.governors[a] + self.heads[b], self.collocations) > 0


class _Pairs:
    """Anaphors `a` and candidates `b`, the nearest candidate first.

    Many features cross two categories as `one * size + other`. Trained weights fix these numbers.
    """

    def __init__(self, context: Context, a: np.ndarray, b: np.ndarray) -> None:
        self.context, self.a, self.b = context, a, b
        self.c, self.s = c, s = context.cached(Columns), context.cached(Surface)
        self.starts, self.rows = group_starts(a), np.cumsum(np.diff(a, prepend=a[0]) > 0)
        self.own, self.other = c.head[a], c.head[b]
        self.whole = context.cached_for_sieve(_Whole)
        self.entity = self.whole.entity
        self.likely = self.whole.likely[self.entity[b]]
        codes, places = np.unique(c.likely[a] << 16 | self.likely, return_inverse=True)
        fits = [agrees(code >> 16, code & 0xFFFF | traits.THIRD) for code in codes.tolist()]
        self.fits = np.array(fits)[places]
        self.earlier = self.fits & (b < a)
        self.is_phrase = c.phrasal[b]
        self.same_sentence = c.sentence[a] == c.sentence[b]
        self.sort, self.chunk = s.sort[a], s.chunk[self.other]
        self.gap = (s.chunk[self.own] - self.chunk).clip(-1, 6) + 1
        self.verbs = (s.count["verbs"][self.own] - s.count["verbs"][self.other]).clip(0, 2)
        opens_clause = (s.place[self.other] == 0) & (s.opener[self.other] == surface.COMPLEMENTISER)
        after_inna = self.is_phrase & opens_clause
        self.is_subject = self.earlier & ((c.role[b] == roles.SUBJECT) | after_inna)
        # Of the agreeing nouns in one chunk the first leads, and the others are its rivals.
        agreeing = self.earlier & self.is_phrase
        group = np.cumsum(np.diff(self.rows * len(s.chunk) + self.chunk, prepend=-1) != 0)
        first = np.full(group[-1] + 1, c.size)
        np.minimum.at(first, group[agreeing], b[agreeing])
        self.leads = first[group] == b
        alone = self.leads & (np.bincount(group, agreeing)[group] == 1)
        self.standing = np.where(self.is_phrase, agreeing * (1 + self.leads + alone), 4)

    def rank(self, flags: np.ndarray, most: int = 3) -> np.ndarray:
        """1 for the nearest candidate with the flag, 2 for the next and so on."""
        return flagged_rank(flags, self.starts, self.rows, most)

    def constructions(self) -> dict[str, np.ndarray]:
        """Whether a construction points at the candidate's entity, at another or at none."""
        features = rule_features(self.context, _CONSTRUCTIONS, self.a, self.b, _MOST_PROPOSED)
        entity, speakers = self.entity, self.whole.speakers
        speaker = speakers[np.searchsorted(speakers[:-1], self.a) - 1]
        features["last_speaker"] = entity[speaker] == entity[self.b]
        features["sort_and_subjects_above"] = self.sort * 5 + features["subjects_above"]
        return features

    def tree(self) -> Features:
        c, earlier = self.c, self.earlier
        near = earlier & self.same_sentence
        depth = np.where(near, c.word_depth[self.other], len(c.word_depth))
        down = self._steps_to_cover(self.other, self.own, _ABOVE_CANDIDATE)
        return {
            "steps_from_anaphor": self._steps_to_cover(self.own, self.other, _ABOVE_ANAPHOR),
            "steps_from_candidate": down,
            "ancestor_rank": self.rank(earlier & (down == 1)),
            "commanding_rank": self.rank(earlier & (down == 2)),
            "sort_and_ancestor": self.sort * 4 + np.minimum(down, 3) * earlier,
            "highest_in_sentence": near
            & (depth == np.minimum.reduceat(depth, self.starts)[self.rows]),
            "agreeing_subject_rank": self.rank(self.is_subject),
        }

    def _steps_to_cover(self, words: np.ndarray, targets: np.ndarray, most: int) -> np.ndarray:
        """How far up a word's subtree takes in its target, counted from 1; 0 if it does not."""
        c, found = self.c, np.zeros(len(words), int)
        for step in range(1, most + 1):
            covers = (c.word_left[words] <= targets) & (targets < c.word_right[words])
            found[covers & (found == 0)] = step
            words = c.word_head[words]
        return found

    def distances(self) -> Features:
        c, a, b, own, other = self.c, self.a, self.b, self.own, self.other
        phrases_between = running_count(self.leads, self.starts, self.rows)
        repeats = self.earlier & ~self.is_phrase  # a verb's ending repeats a pronoun too
        return {
            **{f"{k}_between": (n[own] - n[other]).clip(0, 3) for k, n in self.s.count.items()},
            "likely_agreement": self.fits,
            "agreeing_between": bucket(running_count(self.earlier, self.starts, self.rows)),
            "head_distance": bucket(np.abs(own - other)),
            "core_distance": bucket(own - c.core_end[b]),
            "standing": self.standing * 3 + self.s.place[other],
            "lead_rank": self.rank(self.leads, 5),
            "same_pronoun_rank": self.rank(repeats),
            "same_pronoun_and_rivals": self.rank(repeats, 2) * 4 + np.minimum(phrases_between, 3),
            "rival_and_pronouns": self.rank(self.leads, 2) * 4
            + np.minimum(running_count(repeats, self.starts, self.rows), 3),
            "roles": (c.role[a] == roles.SUBJECT) * 8
            + (c.role[b] == roles.SUBJECT) * 4
            + self.rank(repeats),
            "same_pronoun_distance": repeats * (1 + bucket((own - other) // 3)),
        }

    def hosts(self) -> Features:
        """Where the suffix of this sort of host looks."""
        c, s, sort, earlier, leads = self.c, self.s, self.sort, self.earlier, self.leads
        host, lead_rank = s.host[self.a], self.rank(leads)
        subject = self.is_subject * (1 + self.verbs + 3 * ~self.same_sentence)
        pronoun = ~self.is_phrase & earlier
        place = (self.gap.clip(0, 4) * 2 + (s.place[self.other] == 1)) * 2 + self.is_phrase
        return {
            "host_and_lead_rank": host * 5 + np.where(self.is_phrase, lead_rank, 4),
            "host_and_gap": host * 4 + earlier * self.gap.clip(1, 3),
            "host_and_subject": host * 3 + np.minimum(subject, 2),
            "sort_and_standing": sort * 5 + self.standing,
            "sort_and_gap": sort * 8 + self.gap,
            "sort_and_opener": sort * 7 + (s.opener[self.other] + 1) * leads,
            "sort_and_subject": sort * 8 + subject,
            "sort_and_sentence": sort * 4 + 3 * (self.b > self.a) + ~self.same_sentence,
            "pronoun_sorts": pronoun * (1 + (sort == surface.POSSESSIVE) * 7 + s.sort[self.b]),
            "after_conjunction": (c.word_pos[self.own - 2] == CCONJ) * earlier * (1 + place),
        }

    def clauses(self) -> Features:
        """The candidate's place before the last verb, and before the last relative word."""
        c, s, own, other, earlier = self.c, self.s, self.own, self.other, self.earlier
        sentence, likely = c.sentence[self.a], c.likely[self.a]
        owns = self.sort == surface.POSSESSIVE

        def chunks_before(word: np.ndarray) -> np.ndarray:
            return (other < word) * (1 + (s.chunk[word - 1] - self.chunk).clip(0, 2))

        verb, relative = s.verb[own], s.relative_word[own]
        has_verb = (c.word_sentence[verb] == sentence) & (s.verb_traits[verb] > 0)
        verb_fits = _same(s.verb_traits[verb], likely)
        verb_sort = has_verb * (1 + s.subject_side[verb] * 2 + verb_fits)
        before_verb = chunks_before(verb)
        # A clause with no relative word may follow an indefinite noun.
        bare = has_verb & s.follows_noun[verb] & (own - verb < _VERB_WORDS) & earlier
        indefinite = s.state[other] == surface.INDEFINITE
        inside = (c.word_sentence[relative] == sentence) & (own - relative < _RELATIVE_WORDS)
        first = s.suffixes[own] - s.suffixes[relative] == 1
        # The verb cannot have the noun for its subject, so a pronoun must resume it.
        needed = (verb < relative) | (s.subject_side[verb] > 0) | ~verb_fits
        resumes = inside & _same(s.relative[relative], likely)
        relative_sort = resumes * (1 + first * (1 + needed + 2 * owns))
        position = np.where(other == relative, 8, chunks_before(relative) * 2 + self.leads)
        return {
            "verb_and_subject": verb_sort * 4 + self.is_subject * (1 + self.verbs),
            "verb_and_position": (verb_sort * 4 + before_verb) * earlier,
            "bare_clause": bare * (1 + (before_verb * 2 + indefinite) * 2 + needed + 16 * owns),
            "relative_and_position": (relative_sort * 9 + position) * earlier,
        }

    def meaning(self, is_own_subject: np.ndarray) -> Features:
        """Whether the candidate is the sort of thing that the anaphor's place takes."""
        c, a, b, usage = self.c, self.a, self.b, self.context.cached(Usage)
        animacy = np.where(self.likely & traits.THING, 0, 2 - (self.likely & traits.HUMAN > 0))
        pronoun = np.where(c.likely[a] & traits.SINGULAR, c.likely[a] & traits.MASCULINE, 2)
        noun = np.where(usage.has_noun[b], b, self.whole.noun[self.entity[b]])
        wanted, known = usage.slot_vectors[a], usage.has_slot[a]
        fit = np.einsum("ij,ij->i", wanted, usage.noun_vectors[noun])
        liking = (known & (noun >= 0)) * (fit * 15 + 4).clip(1, 9).astype(int)
        best = np.maximum.reduceat(liking * self.earlier, self.starts)[self.rows]
        alike = np.einsum("ij,ij->i", wanted, usage.slot_vectors[b]) * 25 + 3
        related = np.einsum("ij,ij->i", usage.host_vectors[a], usage.noun_vectors[noun]) * 6 + 3
        neighbour, subject, plural = usage.slot_habits[a].T
        return {
            "slot_liking": liking,
            "slot_liking_lost": (liking > 0) * (1 + (best - liking).clip(0, 4)),
            "slot_likeness": (known & usage.has_slot[b]) * alike.clip(1, 7).astype(int),
            "host_relatedness": (noun >= 0) * related.clip(1, 7).astype(int),
            "slot_and_neighbour": neighbour * 3 + self.leads * np.where(self.gap <= 2, 1, 2),
            "slot_and_subject": subject * 3 + np.where(is_own_subject, 2, self.is_subject),
            "slot_and_animacy": usage.takes_people[a] * 3 + animacy,
            "plurals_and_animacy": plural * 3 + animacy,
            "sort_and_animacy": (self.sort * 3 + pronoun) * 3 + animacy,
            "pronoun_and_number": pronoun * 8 + category(self.likely, traits.NUMBER),
            "pair_seen_in_text": self.whole.collocate(a, b),
        }
