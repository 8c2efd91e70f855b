"""Train the Hindi pack's learned sieves and its votes on pronoun types and events."""

from __future__ import annotations

from spacy_sieves.corpora.document import Word
from spacy_sieves.learning.lexicon import Lexicon
from spacy_sieves.learning.pronoun_types import COMMITTEES
from spacy_sieves.learning.weights import Weights
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.scoring import Conventions
from spacy_sieves.training.corpus import Corpus, annotated_events, annotated_types
from spacy_sieves.training.lexicon import frequent_words, from_texts
from spacy_sieves.training.trainer import Options, train
from spacy_sieves_lang.hi import pack

from ..job import Job
from ..sieves import Corpora, everyday_links, plain_resolver, write_weights

# With some 3,000 pronouns to learn from, a well-regularised ranker does best.
VOTERS = {
    "LogisticRegression": {"C": 0.3, "solver": "liblinear"},
    "LinearSVC": {"C": 0.03},
    "DecisionTreeClassifier": {"max_depth": 5, "min_samples_leaf": 10},
}
OPTIONS = Options(
    parameters={
        "members": 4,
        "width": 48,
        "second_width": 32,
        "epochs": 16,
        "learning_rate": 0.012,
        "feature_dropout": 0.7,
        "weight_decay": 3.0,
    },
    voters=list(VOTERS),
    voter_parameters=VOTERS,
)
# Tuning on chains would silence the event sieve, as a third of event pronouns have no marked verb.
EVENT_THRESHOLD = 0.25
# As in the paper, the rules' verdict on a type gets a higher weight than the folds alone give it.
RULES_HEAD_START = 1.0


def is_concrete(word: Word) -> bool:
    return word.misc.get("RefType") == "Concrete"


def news(job: Job, resolver: Resolver, split: str) -> list[Corpus]:
    """The second marks only pronouns with a concrete antecedent, so it teaches no types."""
    chains, pronouns = (
        job.read(f"hi/{name}/{split}.conllu") for name in ("hdtb_coref", "hdtb_anaphora")
    )
    return [
        Corpus(
            chains,
            job.parse(chains, resolver),
            Conventions(judged=is_concrete),
            types=annotated_types,
            events=annotated_events,
        ),
        Corpus(
            pronouns,
            job.parse(pronouns, resolver),
            Conventions(judged=is_concrete, sparse=True),
        ),
    ]


def corpora(job: Job, resolver: Resolver) -> Corpora:
    return Corpora(
        *([*news(job, resolver, x), everyday_links(job, resolver, x)] for x in ("train", "dev"))
    )


def lexicon(job: Job, resolver: Resolver) -> Lexicon:
    texts = [
        [resolver.speller.key(word.form) for word in document.words]
        for name in ("train", "train_coref_docs")
        for document in job.read(f"hi/hdtb_ud/{name}.conllu")
    ]
    return from_texts(frequent_words(texts, also=pack.detector.pronouns), texts)


def adjust_votes(weights: Weights) -> None:
    for kind, name in COMMITTEES.items():
        weights.committees[name].rule_weights[f"rules:{kind}"] += RULES_HEAD_START
    weights.committees["event"].threshold = EVENT_THRESHOLD


def make(job: Job) -> None:
    resolver = plain_resolver(pack)
    taught, dev = corpora(job, resolver)
    weights = train(resolver, taught, dev, OPTIONS, lexicon(job, resolver))
    adjust_votes(weights)
    write_weights(job, resolver, weights, "weights.npz")
