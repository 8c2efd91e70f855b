"""Columns that depend on word order more than on the tree, and so survive a wrong attachment."""

from __future__ import annotations

import numpy as np
from spacy.symbols import ADJ, ADP, AUX, CCONJ, DET, NOUN, NUM, PART, PROPN, PUNCT, SCONJ, VERB, X

from spacy_sieves import mentions, roles, traits
from spacy_sieves.learning.columns import Columns
from spacy_sieves.learning.tables import latest
from spacy_sieves.resolution.context import Context

from . import words

DEFINITE, INDEFINITE, CONSTRUCT = range(1, 4)
FREE, POSSESSIVE, OBJECT, PREPOSITIONAL, AFTER_INNA, ADVERBIAL, ENDING = range(7)
COMPLEMENTISER = 2  # one of the classes of word that open a chunk
_STATES = {"Def": DEFINITE, "Ind": INDEFINITE, "Cons": CONSTRUCT}


def _by_number(values: dict[int, int], otherwise: int = 0) -> np.ndarray:
    table = np.full(128, otherwise)
    table[[*values]] = [*values.values()]
    return table


_IS_NOUN = _by_number(dict.fromkeys((NOUN, PROPN, X), 1))
_IS_NOMINAL = _by_number(dict.fromkeys((NOUN, PROPN, X, ADJ, NUM, DET), 1)) > 0
_IS_ARGUMENT = _by_number(dict.fromkeys((roles.SUBJECT, roles.OBJECT, roles.OBLIQUE), 1)) > 0
_OPENERS = _by_number({VERB: 1, AUX: 1, SCONJ: COMPLEMENTISER, ADP: 3, CCONJ: 4, PUNCT: 5})
_SORT_BY_HOST = _by_number(
    {VERB: OBJECT, ADP: PREPOSITIONAL, SCONJ: AFTER_INNA, CCONJ: AFTER_INNA}, ADVERBIAL
)
_LANDMARKS = {"verbs": VERB, "commas": PUNCT, "conjunctions": CCONJ, "complementisers": SCONJ}


class Surface:
    """A row for each word; `sort` and `host` have one for each mention.

    A chunk is a run of nouns and adjectives, such as an idafa chain.
    """

    def __init__(self, context: Context) -> None:
        c, syntax = context.cached(Columns), context.syntax
        tags, is_suffix = c.word_pos, c.marked(mentions.CLITIC)
        self.state = np.array([_STATES.get(one.get("Definite", ""), 0) for one in syntax.morph])
        self.relative = np.array([words.RELATIVES.get(key, 0) for key in syntax.keys])
        self.relative *= tags != ADP
        suffix = np.zeros(syntax.size, bool)
        suffix[c.head[is_suffix]] = True
        self.suffixes = suffix.cumsum()

        nominal = _IS_NOMINAL[tags] | suffix | [key == '"' for key in syntax.keys]
        closed = suffix | (self.state == DEFINITE) | (self.state == INDEFINITE)
        begins = nominal.copy()
        begins[1:] &= ~nominal[:-1] | (closed[:-1] & (_IS_ARGUMENT[c.word_role] & ~suffix)[1:])
        begins[c.sentence_starts[:-1]] = True
        start, nouns = latest(begins, 0), _IS_NOUN[tags].cumsum()
        self.chunk = begins.cumsum()
        self.place = (nouns - 1 - (nouns - _IS_NOUN[tags])[start]).clip(0, 2)
        self.opener = _OPENERS[tags[start - 1]] * (start > 0)

        flags = {name: tags == tag for name, tag in _LANDMARKS.items()}
        flags["relatives"] = self.relative > 0
        self.count = {name: flag.cumsum() for name, flag in flags.items()}
        self.verb, self.relative_word = latest(flags["verbs"], 0), latest(flags["relatives"], 0)
        self.verb_traits = np.zeros(syntax.size, int)
        verbs = np.flatnonzero(flags["verbs"]).tolist()
        self.verb_traits[verbs] = [traits.from_morphology(syntax.morph[verb]) for verb in verbs]
        subjects = np.flatnonzero((c.word_role == roles.SUBJECT) & ~flags["relatives"])
        self.subject_side = np.zeros(syntax.size, int)  # none, before the verb or after it
        self.subject_side[c.word_head[subjects]] = 1 + (c.word_head[subjects] < subjects)
        self.follows_noun = np.zeros(syntax.size, bool)
        self.follows_noun[1:] = nominal[latest((tags != PART) & (tags != AUX), 0)[:-1]]

        self.sort = np.where(
            c.marked(mentions.POSSESSIVE), POSSESSIVE, _SORT_BY_HOST[tags[c.head - 1]]
        )
        self.sort = np.where(c.kind == mentions.DROPPED, ENDING, self.sort * is_suffix)
        listed = np.array([words.HOST_CLASSES.get(syntax.keys[w - 1], 0) for w in c.head.tolist()])
        self.host = np.where(listed * is_suffix, listed + ENDING, self.sort)
