"""The Arabic pack: a morphological filter, rules for constructions, then two learned rankers."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from spacy_sieves import LanguagePack, mentions, standard
from spacy_sieves.learning.pairing import Reach
from spacy_sieves.learning.sieve import LearnedSieve
from spacy_sieves.resolution import cannot_links
from spacy_sieves.resolution.calibration import Calibration
from spacy_sieves.resolution.people import People

from . import camel_analyser, features, repairs, rules, words
from .agreement import agrees
from .detection import ArabicDetector
from .pipeline import PIPELINE
from .rewrite import ArabicRewriter
from .spelling import normalise
from .stems import stem
from .words import DATA, classes

_PHRASES = (
    standard.SPEAKER,
    standard.APPOSITIVE,
    standard.NAME_MATCH,
    rules.EXACT_MATCH,
    standard.SHORT_NAME,
    rules.HEAD_MATCH,
)
LEARNED_PRONOUN = LearnedSieve(
    "learned_pronoun",
    applies=rules.is_pronoun_or_ending,
    reach=Reach(sentences=5, nearest=24, following=2),
    among=lambda mention: (
        mentions.can_be_antecedent(mention) and not rules.is_unwritten_subject(mention)
    ),
)
# The pronouns that the first pass leaves are ranked again, knowing what it has resolved.
LEARNED_DOUBTFUL = replace(LEARNED_PRONOUN, name="learned_doubtful")
_BINDING = partial(cannot_links.binding, unless=rules.may_be_topic)
_PEOPLE = People(is_first_name=lambda key: classes("names").get(key, "").islower())

pack = LanguagePack(
    code="ar",
    sources=DATA.with_name("SOURCES.md"),
    samples=("وصل [1 أحمد] إلى [2 المدينة] وزار أصدقاء[1 ه].",),
    analysers={"camel": camel_analyser.load},
    pipeline=PIPELINE,
    weights={genre: DATA / f"{genre}.npz" for genre in ("news", "classical")},
    encoder_data=DATA / "encoder",
    plain_genres=("classical",),
    calibration=Calibration.from_disk(DATA / "calibration.json"),
    replace_threshold=0.8,
    normalise=normalise,
    stem=stem,
    head_first=True,
    repairs=repairs.ALL,
    detector=ArabicDetector(),
    agrees=agrees,
    cannot_links=(_BINDING, cannot_links.i_within_i, cannot_links.speakers, _PEOPLE),
    pronoun_types=rules.PRONOUN_TYPES,
    rewriter=ArabicRewriter(),
    reporting_verbs=words.REPORTING_VERBS,
    foreign_word=words.FOREIGN_WORD,
    mail_fields=words.MAIL_FIELDS,
    mention_features=features.mention_features,
    pair_features=features.pair_features,
    sieves=(
        *_PHRASES,
        rules.FRONTED_CATAPHORA,
        rules.EMPHATIC,
        rules.COPULAR,
        rules.RESUMPTIVE,
        *rules.SUBJECTS,
        rules.RECIPIENT,
        rules.REFLEXIVE,
        rules.SHARED_OWNER,
        rules.CLAUSE_SUBJECT,
        standard.PRONOUN,
        standard.UNSURE_PRONOUN,
        rules.EVENT,
    ),
    learned_sieves=(
        *_PHRASES,
        rules.FRONTED_CATAPHORA,
        rules.EMPHATIC,
        *rules.SUBJECTS,
        rules.RECIPIENT,
        LEARNED_PRONOUN,
        LEARNED_DOUBTFUL,
        rules.EVENT,
    ),
)
