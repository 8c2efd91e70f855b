"""The Persian pack: the hybrid sieves of Haji Mohammadi et al."""

from __future__ import annotations

from dataclasses import replace

from spacy_sieves import LanguagePack, cannot_links, standard
from spacy_sieves.learning.pairing import Reach
from spacy_sieves.learning.sieve import LEARNED_PHRASE, LEARNED_PRONOUN, LearnedSieve
from spacy_sieves.parsing import BundledPipeline

from . import events, features, hazm_analyser, rules, words
from .agreement import agrees, within_chain
from .detection import PersianDetector
from .rewrite import PersianRewriter
from .spelling import normalise
from .tokens import DATA, split_tokens

# Mehr marks neither clitics nor dropped subjects, so these stay with the rules.
_UNMARKED = (rules.DROPPED_SUBJECT, standard.REFLEXIVE, rules.SUBJECT_CLITIC, rules.CLITIC)

pack = LanguagePack(
    code="fa",
    sources=DATA.with_name("SOURCES.md"),
    samples=("[1 مریم] به [2 تهران] رفت. [1 او] خسته بود.",),
    analysers={"hazm": hazm_analyser.load},
    pipeline=BundledPipeline(DATA / "pipeline", split_tokens),
    normalise=normalise,
    stem=words.stem,
    detector=PersianDetector(),
    agrees=agrees,
    cannot_links=(*cannot_links.STANDARD, within_chain),
    traversal="sentence_start_first",
    pronoun_types=events.PRONOUN_TYPES,
    rewriter=PersianRewriter(),
    reporting_verbs=words.REPORTING_VERBS,
    stop_words=words.STOP_WORDS,
    mention_features=features.mention_features,
    pair_features=features.pair_features,
    sieves=(
        rules.SPEAKER,
        rules.EXACT_MATCH,
        rules.STRICT_HEAD,
        rules.PROPER_NAME,
        rules.LOCATION,
        rules.TITLE,
        rules.DISTANT_TITLE,
        rules.DEMONSTRATIVE_PHRASE,
        rules.NARRATED_PRONOUN,
        rules.PARALLEL_PRONOUN,
        rules.PRONOUN,
        rules.UNSURE_PRONOUN,
        *_UNMARKED,
        events.EVENT,
    ),
    learned_sieves=(
        rules.SPEAKER,
        rules.PROPER_NAME,
        rules.TITLE,
        rules.NARRATED_PRONOUN,
        LearnedSieve("learned_person", rules.is_person, Reach(20, 10, 0, 6), rules.is_person),
        replace(LEARNED_PHRASE, applies=rules.is_other_phrase, reach=Reach(4, 6, 0, 8)),
        replace(
            LEARNED_PRONOUN,
            applies=rules.is_written_pronoun,
            among=rules.is_annotated,
            reach=Reach(8, 24, 1),
        ),
        *_UNMARKED,
        events.EVENT,
    ),
)
