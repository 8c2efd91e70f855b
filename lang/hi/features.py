"""What the learned sieves and the pronoun-type vote see of Hindi, beyond the engine's features."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from spacy.symbols import PROPN, VERB

from spacy_sieves import mentions as m
from spacy_sieves import traits as t
from spacy_sieves.context import Candidates, Context
from spacy_sieves.learning.columns import Columns
from spacy_sieves.learning.tables import Features, bucket
from spacy_sieves.mentions import Mention

from . import binding
from .detector import postposition
from .pronouns import FORMS, LOCATIVE, RELATIVISED, TITLE


def _numbered(items: Iterable[str]) -> dict[str, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items), 1)}


_LEMMAS = _numbered(form.lemma for form in FORMS.values())
_POSTPOSITIONS = _numbered("ने को से में का के की पर तक द्वारा".split())
_RELATIONS = _numbered("nsubj nsubj:k4a obj iobj obl:k7t obl:k7p obl:rh obl:rt nmod:r6".split())
_RULES: dict[str, tuple[int, Candidates]] = {  # with the marks of the pronouns that each is for
    "binder": (~0, binding.binder),
    "reporter": (~0, binding.reporter),
    "topic": (~m.REFLEXIVE, binding.previous_topic),
    "conjunct": (m.POSSESSIVE, binding.fellow_conjunct),
    "relative": (m.RELATIVE, binding.modified_by_relative),
    "place": (LOCATIVE, binding.place),
}


def _distances(flags: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From each word to the last flagged word before it, and to the next."""
    far = 1000
    flagged = np.concatenate([[-far], np.flatnonzero(flags), [len(flags) + far]])
    after = np.searchsorted(flagged, words, side="right")
    before = np.searchsorted(flagged, words) - 1
    return bucket(words - flagged[before]), bucket(flagged[after] - words)


def mention_features(context: Context) -> Features:
    syntax, mentions, c = context.syntax, context.mentions, context.cached(Columns)
    last_verb, next_verb = _distances(c.word_pos == VERB, c.head)
    last_name, _ = _distances(c.word_pos == PROPN, c.head)
    passive = np.zeros(len(syntax.sentence_starts) + 1, int)
    passive[c.word_sentence[[label == "aux:pass" for label in syntax.label]]] = 1
    return {
        "lemma": [_LEMMAS.get(one.key, 0) if one.kind == m.PRONOUN else 0 for one in mentions],
        "postposition": [_POSTPOSITIONS.get(postposition(syntax, one.head), 0) for one in mentions],
        "karaka": [_RELATIONS.get(syntax.label[one.head], 0) for one in mentions],
        "title_or_relativised": c.marked(TITLE) + 2 * c.marked(RELATIVISED),
        "reports": context.cached(_reporters),
        "last_verb_distance": last_verb,
        "next_verb_distance": next_verb,
        "last_name_distance": last_name,
        "voice_around": passive[c.sentence - 1] + 2 * passive[c.sentence + 1],
    }


def _first(context: Context, candidates: Candidates, anaphor: Mention) -> int:
    return next((one.index for one in candidates(context, anaphor)), -1)


def _rule_answers(context: Context) -> dict[str, np.ndarray]:
    """For each rule, the mention that it picks for each mention, or -1."""
    answers = {name: np.full(len(context.mentions), -1) for name in _RULES}
    for pronoun in filter(m.is_pronoun, context.mentions):
        for name, (marks, candidates) in _RULES.items():
            if marks & (pronoun.marks or m.BARE):
                answers[name][pronoun.index] = _first(context, candidates, pronoun)
    return answers


def _reporters(context: Context) -> np.ndarray:
    speaks = np.zeros(len(context.mentions), bool)
    speaks[[source.index for _, source in context.cached(binding.reporters).values()]] = True
    return speaks


def pair_features(context: Context, a: np.ndarray, b: np.ndarray) -> Features:
    c, speaks = context.cached(Columns), context.cached(_reporters)
    entity = np.array([*context.entities.of[: c.size], -1])
    # A rule's answer counts differently for each kind of pronoun, so the two are one feature.
    kind = np.select(
        [c.marked(m.REFLEXIVE), c.traits & t.THIRD == 0, speaks, c.likely & t.HUMAN > 0],
        [1, 2, 3, 4],
    )[a]
    features = {
        f"is_{name}": (answer[a] >= 0) * (1 + (entity[answer[a]] == entity[b])) + 3 * kind
        for name, answer in context.cached(_rule_answers).items()
    }
    speeches = np.bincount(entity[:-1], speaks).astype(int)
    return {**features, "entity_speeches": np.minimum(speeches[entity[b]], 3) + 4 * kind}
