"""Train the English pack's learned sieves.

Every text is parsed twice, by en_core_web_sm and in UD labels, so that one set of weights serves
both. The bundled pipeline has seen GUM's training texts, so a stand-in parses those.
"""

from __future__ import annotations

from collections.abc import Iterator

import spacy

from spacy_sieves import mentions as m
from spacy_sieves import traits
from spacy_sieves.mentions import Mention
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.scoring import Conventions, Gold
from spacy_sieves.training.corpus import Corpus, Types, annotated_events, annotated_types
from spacy_sieves.training.lexicon import frequent_words
from spacy_sieves.training.trainer import Options, train
from spacy_sieves_lang.en import pack

from ..job import Job
from ..sieves import Corpora, everyday, plain_resolver, with_parser, write_weights
from .pipeline import stand_in
from .vectors import lexicon

GAP_FILES = {"train": "gap-development.tsv", "dev": "gap-validation.tsv"}
HE_AND_SHE = {"he", "him", "his", "himself", "she", "her", "hers", "herself"}
RANKER = {"members": 4, "feature_dropout": 0.4, "epochs": 4}


def surely_marked(mention: Mention) -> bool:
    """LitBank marks only people and places, so an unmarked "it" or "they" may still refer."""
    return mention.kind != m.PRONOUN or mention.likely & traits.ANIMACY == traits.HUMAN


def follows_ontonotes(mention: Mention) -> bool:
    """LitBank links generic and predicative nominals, which OntoNotes does not."""
    person = mention.likely & traits.ANIMACY == traits.HUMAN
    return mention.kind == m.PRONOUN or (
        person and not mention.marks & (m.INDEFINITE | m.PREDICATE)
    )


def gum_types(gold: Gold) -> Types:
    """A "this" or "that" that is an event or an idea, and follows no noun for it, is an event."""
    types = dict(annotated_types(gold))
    for cluster in gold.clusters:
        for extent in sorted(cluster):
            head = gold.word_at(gold.heads[extent][0]) if extent in gold.heads else None
            if head is None or head.upos in ("NOUN", "PROPN"):
                break
            if head.form.lower() in ("this", "that") and extent.label in ("event", "abstract"):
                types[head.start] = m.EVENTIVE
    return types


def annotated(
    job: Job, split: str, resolver: Resolver, nlp: spacy.Language | None, for_gum: Resolver
) -> Iterator[Corpus]:
    ontogum = job.read(f"en/ontogum/{split}.conllu")
    docs = job.parse(ontogum, for_gum, nlp)
    # OntoGUM leaves out singletons, so only GUM tells a pronoun that refers to nothing.
    gum = {one.name: one for one in job.read(f"en/gum/{split}.conllu")}
    yield Corpus(
        ontogum,
        docs,
        types=lambda gold: gum_types(Gold(gum[gold.document.name])),
        events=annotated_events,
        figures=["conll_head", "pronoun_link", "pronoun_named"],
    )
    litbank = job.read(f"en/litbank/{split}.conllu")
    yield Corpus(
        litbank,
        job.parse(litbank, resolver, nlp),
        Conventions(judged=lambda word: word.form.lower() in HE_AND_SHE),
        marks=surely_marked,
        teaches=follows_ontonotes,
        weight=0.5,
        figures=["pronoun_link"],
    )
    gap = job.read(f"en/gap/{GAP_FILES[split]}")
    yield Corpus(gap, job.parse(gap, resolver, nlp), marks=m.is_phrase, weight=1.0)
    yield everyday(job, resolver, split, nlp)


def corpora(job: Job, resolver: Resolver) -> Corpora:
    if not stand_in(job).exists():
        raise SystemExit(f"{stand_in(job)} is missing. Run: python -m recipes make en/stand_in")
    unseen, both = with_parser(resolver, stand_in(job)), Corpora([], [])
    for nlp in (spacy.load("en_core_web_sm"), None):
        both.train.extend(annotated(job, "train", resolver, nlp, unseen))
        both.dev.extend(annotated(job, "dev", resolver, nlp, resolver))
    return both


def make(job: Job) -> None:
    resolver = plain_resolver(pack)
    taught, dev = corpora(job, resolver)
    texts = (resolver.speller.words(doc).keys for doc in taught[0].docs)
    frequent = frequent_words(texts, also=pack.detector.pronouns)
    words = lexicon(frequent, job.read("en/gum/train.conllu"))
    weights = train(resolver, taught, dev, Options(parameters=RANKER), words)
    write_weights(job, resolver, weights, "weights.npz")
