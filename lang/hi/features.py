"""What the learned sieves and the pronoun-type vote see of Hindi, beyond the engine's features."""

from collections.abc import Iterable

import numpy as np
from spacy.symbols import PROPN, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.learning.columns import Columns
from spacy_sieves.learning.mention_features import EntityColumns
from spacy_sieves.learning.proposals import Proposals
from spacy_sieves.learning.tables import Features, bucket
from spacy_sieves.mentions import Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.syntax import Syntax

from . import binding, lexicon
from .detector import postposition, verb_agreement
from .lexicon import HONORIFIC, LOCATIVE, PRONOUNS, RELATIVISED, TITLE


def _numbered(items: Iterable[str]) -> dict[str, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items), 1)}


_LEMMAS = _numbered(entry.lemma for entry in PRONOUNS.values())
_POSTPOSITIONS = _numbered(lexicon.POSTPOSITIONS)
_RELATIONS = _numbered(
    "nsubj nsubj:k4a obj iobj obl:k7t obl:k7p obl:rh obl:rt nmod:r6 compound:pof".split()
)
_SERIES = _numbered("वह यह जो मैं हम यहाँ आप".split())
_SERIES |= {"वहाँ": _SERIES["यहाँ"], "जहाँ": _SERIES["यहाँ"], "तुम": _SERIES["आप"]}
_NOUN_KINDS = _numbered(
    "woman man person respected group place animal time respected_woman respected_man".split()
)
_BEINGS = (traits.HUMAN, traits.GROUP, traits.PLACE, traits.THING, traits.HUMAN | traits.GROUP)
_ROLES = np.zeros(32, int)
_ROLES[[roles.SUBJECT, roles.OBJECT, roles.INDIRECT_OBJECT, roles.POSSESSOR]] = 1, 2, 2, 3
# How many values each of these has, for where a feature crosses it with another.
_NUMBERS, _VERDICTS, _SPEECHES, _STANDINGS, _ROLE_CLASSES = 3, 3, 4, 4, 4
_REFERENTS = _NUMBERS * (len(_BEINGS) + 1)
_ONE, _RESPECTED, _SEVERAL = range(_NUMBERS)
# Each of the last two kinds is followed by its possessive.
_REFLEXIVE, _PARTICIPANT, _REPORTER, _HE_OR_SHE, _HE_OR_THEY = 1, 2, 3, 4, 6


def _distances(flags: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From each word to the last flagged word before it, and to the next."""
    far = 1000
    flagged = np.concatenate([[-far], np.flatnonzero(flags), [len(flags) + far]])
    after = np.searchsorted(flagged, words, side="right")
    before = np.searchsorted(flagged, words) - 1
    return bucket(words - flagged[before]), bucket(flagged[after] - words)


def _is_bidden(syntax: Syntax, mention: Mention) -> bool:
    """The subject of a subjunctive: in कहा कि वह आए, that is whoever was told."""
    verb = mention.governor
    if mention.kind != mentions.PRONOUN or mention.role != roles.SUBJECT:
        return False
    key, alone = syntax.keys[verb], syntax.child(verb, roles.AUXILIARY) is None
    is_subjunctive = key.endswith(("े", "ें", "ए", "एं")) and not key.endswith("गे")
    return alone and is_subjunctive and key not in lexicon.COPULAS


def mention_features(context: Context) -> Features:
    syntax, found, columns = context.syntax, context.mentions, context.cached(Columns)
    last_verb, next_verb = _distances(columns.word_pos == VERB, columns.head)
    last_name, _ = _distances(columns.word_pos == PROPN, columns.head)
    passive = np.zeros(len(syntax.sentence_starts) + 1, int)
    passive[columns.word_sentence[[label == "aux:pass" for label in syntax.label]]] = 1
    asks = np.array([syntax.keys[end - 1] == "?" for end in syntax.sentence_starts[1:]] + [0, 0])
    speech_starts = np.full(len(syntax.sentence_starts), -1)
    for sentence, (word, _) in binding.SPEECH.reports(context).items():
        speech_starts[sentence] = word
    kinds = np.array([_NOUN_KINDS.get(lexicon.noun_kind(stem), 0) for stem in syntax.stems])
    owns = (columns.role == roles.POSSESSOR) | columns.marked(mentions.POSSESSIVE)
    speech_start = speech_starts[columns.sentence]
    case_markers = np.bincount(
        columns.word_head[columns.word_role == roles.CASE], minlength=syntax.size
    )
    return {
        "noun_kind": kinds[columns.head],
        "owned_kind": (kinds[columns.governor] + 1) * owns,
        "bidden": [_is_bidden(syntax, one) for one in found],
        "reported": (speech_start >= 0) * (1 + (columns.head > speech_start)),
        "lemma": [_LEMMAS.get(one.key, 0) if one.kind == mentions.PRONOUN else 0 for one in found],
        "postposition": [_POSTPOSITIONS.get(postposition(syntax, one.head), 0) for one in found],
        "karaka": [_RELATIONS.get(syntax.label[one.head], 0) for one in found],
        "title_or_relativised": columns.marked(TITLE) + 2 * columns.marked(RELATIVISED),
        "reports": context.cached(_reporters),
        "last_verb_distance": last_verb,
        "next_verb_distance": next_verb,
        "last_name_distance": last_name,
        "chunk_length": np.minimum(case_markers, 3)[columns.head],
        "questions_around": asks[columns.sentence - 1] + 2 * asks[columns.sentence + 1],
        "voice_around": passive[columns.sentence - 1] + 2 * passive[columns.sentence + 1],
    }


def _proposals(context: Context) -> dict[str, Proposals]:
    """The answers of each rule, for the pronouns that it is about."""
    pronouns = [*filter(mentions.is_pronoun, context.mentions)]
    but_self = [one for one in pronouns if one.marks != mentions.REFLEXIVE]

    def marked(mark: int) -> list[Mention]:
        return [one for one in pronouns if one.marks & mark]

    return {
        "is_binder": Proposals(context, binding.binder, pronouns),
        "is_reporter": Proposals(context, binding.SPEECH.speaker, pronouns),
        "is_addressee": Proposals(context, binding.addressee, but_self),
        "is_topic": Proposals(context, binding.previous_topic, but_self),
        "is_conjunct": Proposals(context, binding.fellow_conjunct, marked(mentions.POSSESSIVE)),
        "is_relative": Proposals(context, binding.modified_by_relative, marked(mentions.RELATIVE)),
        "is_place": Proposals(context, binding.place, marked(LOCATIVE)),
    }


def _reporters(context: Context) -> np.ndarray:
    speaks = np.zeros(len(context.mentions), bool)
    speaks[[source.index for _, source in binding.SPEECH.reports(context).values()]] = True
    return speaks


def _numbers(likely: np.ndarray) -> np.ndarray:
    """Whether each may be singular, may be the plural of respect, or is surely plural."""
    not_one = np.where(likely & traits.NUMBER == traits.PLURAL, _SEVERAL, _RESPECTED)
    return np.where(likely & traits.SINGULAR, _ONE, not_one)


def _signs(context: Context) -> np.ndarray:
    """For each mention: is it spoken of with respect, and is it the doer before ने?"""
    syntax, rows = context.syntax, []
    for one in context.mentions:
        honoured = mentions.is_name(one) and verb_agreement(syntax, one) & HONORIFIC
        rows.append((bool(honoured or one.marks & TITLE), postposition(syntax, one.head) == "ने"))
    return np.array(rows).T


class _Standing:
    """For each mention: its form, its kind of pronoun, and what is known of its entity."""

    def __init__(self, context: Context) -> None:
        columns, speaks = context.cached(Columns), context.cached(_reporters)
        entity = context.cached_for_sieve(EntityColumns).entity

        def in_entity(flags: np.ndarray) -> np.ndarray:
            return np.bincount(entity, flags).astype(int)[entity]

        series = np.array([_SERIES.get(one.key, 0) for one in context.mentions])
        self.series = series * (columns.kind == mentions.PRONOUN)
        self.form = _NUMBERS * self.series + _numbers(columns.likely)
        kinds = {
            _REFLEXIVE: columns.marked(mentions.REFLEXIVE),
            _PARTICIPANT: columns.traits & traits.THIRD == 0,
            _REPORTER: speaks,
            _HE_OR_SHE: self.form == _NUMBERS * _SERIES["वह"] + _ONE,
            _HE_OR_THEY: self.form == _NUMBERS * _SERIES["वह"] + _RESPECTED,
        }
        kind = np.select([*kinds.values()], [*kinds])
        self.kind = kind + ((kind >= _HE_OR_SHE) & columns.marked(mentions.POSSESSIVE))
        likely = np.array(context.entities.likely)[entity]
        being = (likely[:, None] & traits.ANIMACY == _BEINGS) @ np.arange(1, len(_BEINGS) + 1)
        self.referent = _NUMBERS * being + _numbers(likely)
        respected, acts = (in_entity(flags) > 0 for flags in context.cached(_signs))
        self.standing = 2 * respected + acts
        self.speeches = np.minimum(in_entity(speaks), _SPEECHES - 1)


def pair_features(context: Context, a: np.ndarray, b: np.ndarray) -> Features:
    """With so few pronouns to learn from, what counts differently for each is crossed with it."""
    columns, known = context.cached(Columns), context.cached_for_sieve(_Standing)
    entity = context.cached_for_sieve(EntityColumns).entity_or_none
    kind, form, proposals = known.kind[a], known.form[a], context.cached(_proposals).items()
    kind_and_sentence = 2 * kind + (columns.sentence[a] == columns.sentence[b])
    return {
        **{name: _VERDICTS * kind + rule.verdicts(a, b, entity) for name, rule in proposals},
        "entity_speeches": _SPEECHES * kind + known.speeches[b],
        "entity_referent": _REFERENTS * form + known.referent[b],
        "entity_standing": _STANDINGS * form + known.standing[b],
        "same_form": _VERDICTS * kind + (known.series[b] > 0) + (form == known.form[b]),
        "kind_and_role": _ROLE_CLASSES * kind_and_sentence + _ROLES[columns.role[b]],
    }
