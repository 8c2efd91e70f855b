"""The English pack: the multi-pass sieve of Lee et al., then learned sieves."""

from __future__ import annotations

from spacy_sieves import LanguagePack, standard
from spacy_sieves.constraints import no_contrast
from spacy_sieves.learning.encoder_sieves import with_encoder
from spacy_sieves.learning.sieve import LEARNED_PRONOUN
from spacy_sieves.resolution import cannot_links
from spacy_sieves.resolution.calibration import Calibration
from spacy_sieves.resolution.people import People
from spacy_sieves.text.parsing import BundledPipeline
from spacy_sieves.text.splitting import TokenSplitter

from . import repairs, rules, words
from .agreement import agrees, is_first_name
from .casing import contraction_pieces, recase
from .detection import EnglishDetector
from .features import mention_features
from .rewrite import EnglishRewriter
from .words import DATA

_CONSTRUCTS = (
    rules.APPOSITIVE,
    rules.NAMING,
    rules.PREDICATE_NOMINATIVE,
    standard.ROLE_APPOSITIVE,
    standard.RELATIVE_PRONOUN,
    standard.ACRONYM,
    rules.DEMONYM,
)
_PEOPLE = People(words.ALL_TITLES, words.EXCLUSIVE_TITLES, is_first_name)

pack = LanguagePack(
    code="en",
    sources=DATA.with_name("SOURCES.md"),
    samples=(
        "[1 Nadia] parked [1 her] van.",
        "[1 Daniel] met [2 Laura Hill]. [2 She] thanked [1 him].",
    ),
    pipeline=BundledPipeline(DATA / "pipeline", TokenSplitter(contraction_pieces), recase),
    weights={"general": DATA / "weights.npz"},
    encoder_data=DATA / "encoder",
    calibration=Calibration.from_disk(DATA / "calibration.json"),
    replace_threshold=0.75,
    repairs=repairs.ALL,
    detector=EnglishDetector(),
    agrees=agrees,
    cannot_links=(*cannot_links.STANDARD, _PEOPLE),
    pronoun_types=rules.PRONOUN_TYPES,
    rewriter=EnglishRewriter(),
    reporting_verbs=words.LISTS["reporting_verbs"],
    stop_words=words.STOP_WORDS,
    mention_features=mention_features,
    sieves=(
        standard.SPEAKER,
        standard.EXACT_MATCH,
        standard.RELAXED_MATCH,
        *_CONSTRUCTS,
        standard.STRICT_HEAD_A,
        standard.STRICT_HEAD_B,
        standard.STRICT_HEAD_C,
        standard.PROPER_HEAD,
        standard.RELAXED_HEAD,
        rules.ORGANISATION,
        standard.REFLEXIVE,
        rules.HEADING,
        standard.CATAPHORA,
        rules.PRONOUN,
        rules.UNSURE_PRONOUN,
        rules.EVENT,
    ),
    encoder_sieves=with_encoder(
        before=(standard.SPEAKER, standard.DEFINITION, standard.DEFINED_TERM, rules.HEADING),
        after=(*(one for one in _CONSTRUCTS if one.construct), standard.CATAPHORA),
        requires=(no_contrast,),
    ),
    learned_sieves=(
        standard.SPEAKER,
        *_CONSTRUCTS,
        rules.LEARNED_PHRASE,
        rules.ORGANISATION,
        standard.REFLEXIVE,
        rules.HEADING,
        rules.SOLE_SUBJECT,
        LEARNED_PRONOUN,
        rules.EVENT,
    ),
)
