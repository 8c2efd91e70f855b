"""The Hindi pack."""

from dataclasses import replace

from spacy_sieves import standard
from spacy_sieves.learning.encoder_sieves import with_encoder
from spacy_sieves.learning.sieve import LEARNED_PHRASE, LEARNED_PRONOUN
from spacy_sieves.pipeline.pack import LanguagePack
from spacy_sieves.resolution import cannot_links
from spacy_sieves.resolution.calibration import Calibration
from spacy_sieves.resolution.people import People
from spacy_sieves.resolution.speakers import KnownSpeaker
from spacy_sieves.text.parsing import BundledPipeline

from . import binding, events, features, lexicon, names
from .detector import HindiDetector
from .repairs import REPAIRS
from .rewriter import HindiRewriter
from .spelling import normalise, stem
from .tokens import mend_tokens

_NAMES = (
    names.TITLE_AND_NAME,
    names.BRACKETED_NAME,
    names.SAME_NAME,
    names.PARTIAL_NAME,
    names.ACRONYM,
    names.OTHER_SCRIPT,
    names.CATEGORY,
)
# The corpus is too small to teach links between phrases that share no word.
_LEARNED_PHRASE = replace(LEARNED_PHRASE, reach=LEARNED_PHRASE.reach._replace(nearest=0))
_PEOPLE = People(lexicon.HONORIFICS, is_first_name=lambda key: bool(lexicon.first_name(key)))

pack = LanguagePack(
    code="hi",
    sources=lexicon.DATA.with_name("SOURCES.md"),
    samples=("[1 सीता] [2 दिल्ली] गई। [1 उसने] एक किताब खरीदी।",),
    sieves=(
        *_NAMES,
        standard.EXACT_MATCH,
        standard.STRICT_HEAD_A,
        binding.PREDICATE,
        binding.SPEAKER,
        binding.REFLEXIVE,
        binding.RELATIVE,
        binding.CORRELATIVE,
        binding.CONJUNCT,
        binding.PLACE,
        binding.PRONOUN,
        standard.UNSURE_PRONOUN,
        events.EVENT,
    ),
    learned_sieves=(
        *_NAMES,
        _LEARNED_PHRASE,
        binding.PREDICATE,
        KnownSpeaker(),
        binding.CORRELATIVE,
        LEARNED_PRONOUN,
        events.EVENT,
    ),
    encoder_sieves=with_encoder(
        before=(KnownSpeaker(), standard.DEFINITION, standard.DEFINED_TERM, names.NAMING),
        after=(names.TITLE_AND_NAME, names.BRACKETED_NAME, binding.PREDICATE, binding.PLACE),
        events=events.EVENT,
        requires=(binding.not_bound,),
    ),
    weights={"news": lexicon.DATA / "weights.npz"},
    encoder_data=lexicon.DATA / "encoder",
    calibration=Calibration.from_disk(lexicon.DATA / "calibration.json"),
    replace_threshold=0.8,
    pipeline=BundledPipeline(lexicon.DATA / "pipeline", mend_tokens),
    normalise=normalise,
    stem=stem,
    place_words=lexicon.PLACE_WORDS,
    repairs=REPAIRS,
    detector=HindiDetector(),
    agrees=binding.agrees,
    cannot_links=(*cannot_links.STANDARD, _PEOPLE),
    pronoun_types=events.PRONOUN_TYPES,
    rewriter=HindiRewriter(),
    reporting_verbs=lexicon.LISTS["reporting_verbs"],
    mail_fields=lexicon.MAIL_FIELDS,
    mention_features=features.mention_features,
    pair_features=features.pair_features,
)
