"""The Persian pack: the hybrid sieves of Haji Mohammadi et al."""

from dataclasses import replace

from spacy_sieves import LanguagePack
from spacy_sieves.learning.encoder_sieves import with_encoder
from spacy_sieves.learning.pairing import Reach
from spacy_sieves.learning.sieve import LEARNED_PHRASE, LEARNED_PRONOUN, LearnedSieve
from spacy_sieves.resolution import cannot_links
from spacy_sieves.resolution.calibration import Calibration
from spacy_sieves.text.parsing import BundledPipeline

from . import events, features, hazm_analyser, names, pronouns, repairs, rules, words
from .agreement import CANNOT_LINKS, agrees
from .detection import PersianDetector
from .rewrite import PersianRewriter
from .spelling import normalise
from .tokens import split_tokens
from .words import DATA

_LEARNED_PERSON = LearnedSieve(
    "learned_person", rules.is_identified_person, Reach(20, 10, 0, 6), rules.is_identified_person
)
_LEARNED_PRONOUN = replace(
    LEARNED_PRONOUN,
    # Whom "we" includes is left to `speaker`.
    applies=lambda one: pronouns.is_written_pronoun(one) and not pronouns.is_we(one),
    among=pronouns.is_annotated,
    reach=Reach(8, 24, 1),
)

pack = LanguagePack(
    code="fa",
    sources=DATA.with_name("SOURCES.md"),
    samples=("[1 مریم] به [2 تهران] رفت. [1 او] خسته بود.",),
    weights={"news": DATA / "weights.npz"},
    encoder_data=DATA / "encoder",
    calibration=Calibration.from_disk(DATA / "calibration.json"),
    replace_threshold=0.75,
    analysers={"hazm": hazm_analyser.load},
    pipeline=BundledPipeline(DATA / "pipeline", split_tokens),
    normalise=normalise,
    stem=words.stem,
    head_first=True,
    place_words=words.PLACE_PRONOUNS,
    repairs=(repairs.find_owners, repairs.find_clause_heads, names.mark_people),
    detector=PersianDetector(),
    agrees=agrees,
    cannot_links=(*cannot_links.STANDARD, *CANNOT_LINKS),
    traversal="sentence_start_first",
    pronoun_types=events.PRONOUN_TYPES,
    rewriter=PersianRewriter(),
    reporting_verbs=words.LISTS["reporting_verbs"],
    foreign_word=words.FOREIGN_WORD,
    mail_fields=words.MAIL_FIELDS,
    stop_words=words.STOP_WORDS,
    mention_features=features.mention_features,
    pair_features=features.pair_features,
    sieves=(
        pronouns.SPEAKER,
        rules.EXACT_MATCH,
        rules.STRICT_HEAD,
        rules.PROPER_NAME,
        rules.LOCATION,
        rules.TITLE,
        rules.DISTANT_TITLE,
        rules.DEMONSTRATIVE_PHRASE,
        pronouns.REPORTER,
        pronouns.NARRATED,
        pronouns.RESUMPTIVE,
        pronouns.CONJOINED,
        pronouns.OWNER,
        pronouns.OBJECT,
        pronouns.PLACE,
        pronouns.PRONOUN,
        pronouns.UNSURE,
        pronouns.DROPPED_SUBJECT,
        pronouns.REFLEXIVE,
        rules.SAME_OWNER,
        events.EVENT,
    ),
    encoder_sieves=with_encoder(after=(pronouns.PLACE,)),
    learned_sieves=(
        pronouns.SPEAKER,
        rules.PROPER_NAME,
        rules.TITLE,
        pronouns.REPORTER,
        pronouns.NARRATED,
        pronouns.PLACE,
        _LEARNED_PERSON,
        replace(LEARNED_PHRASE, applies=rules.is_other_phrase, reach=Reach(4, 6, 0, 8)),
        rules.LOCATION,
        rules.DEMONSTRATIVE_PHRASE,
        pronouns.OWNER,
        pronouns.RESUMPTIVE,
        pronouns.CONJOINED,
        pronouns.OBJECT,
        pronouns.ONLY,
        _LEARNED_PRONOUN,
        pronouns.PERSONAL,
        pronouns.DROPPED_SUBJECT,
        pronouns.REFLEXIVE,
        pronouns.CLITIC,
        rules.SAME_OWNER,
        events.EVENT,
    ),
)
