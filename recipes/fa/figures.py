"""Print the Persian tables of docs/results.md."""

from __future__ import annotations

from dataclasses import replace

from spacy_sieves import mentions
from spacy_sieves.learning.pairing import Reach
from spacy_sieves.learning.sieve import LEARNED_PRONOUN
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.scoring import Scorer
from spacy_sieves.training.evaluation import evaluate, predicted_clusters
from spacy_sieves.training.trainer import Options, train
from spacy_sieves_lang.fa import pack, pronouns

from ..job import Job
from ..sieves import plain_resolver
from .weights import corpora, lexicon, mehr

FIGURES = ("pronoun_link", "pronoun_named", "conll_head")
FOLDS = 3
CLASSIFIERS = ("random_forest", "mlp", "logistic_regression")
PAPER_RULES = (
    *("speaker", "exact_match", "strict_head", "proper_name"),
    *("location", "title", "distant_title", "demonstrative_phrase"),
)
PAPER_PRONOUN = replace(
    LEARNED_PRONOUN,
    applies=pronouns.is_written_pronoun,
    among=pronouns.is_annotated,
    reach=Reach(pronouns.WINDOW, 60),
)


def show(row: str, scores: dict[str, float]) -> None:
    shown = [figure for figure in FIGURES if figure in scores] or scores
    print(f"{row}:", ", ".join(f"{figure} {scores[figure]:.1f}" for figure in shown))


def comparison(job: Job) -> None:
    """On dev. As in the paper, a classifier learns from the mentions up to the antecedent."""
    resolver = plain_resolver(pack)
    taught, dev = mehr(job, resolver, "train"), mehr(job, resolver, "dev")
    words = lexicon(job, resolver, taught)
    show("rules", evaluate(resolver.using(learned=False), dev))
    rules = [sieve for sieve in pack.sieves if sieve.name in PAPER_RULES]
    for system, features, first in (
        ("mention-pair", "mention_pair", []),
        ("hybrid", "entity", rules),
    ):
        papers = replace(pack, learned_sieves=(*first, PAPER_PRONOUN))
        untrained = Resolver(papers, resolver.settings, resolver.tokenise)
        for name in CLASSIFIERS:
            options = Options(estimator=name, features=features, negatives="between")
            weights = train(untrained, [taught], [dev], options, words)
            show(f"{system}, {name}", evaluate(untrained.using(weights), dev))
    show("default", evaluate(resolver, dev))


def heuristics(job: Job) -> None:
    """The rules on train, less one pronoun sieve at a time."""
    resolver = plain_resolver(pack)
    taught = mehr(job, resolver, "train")
    show("rules", evaluate(resolver.using(learned=False), taught))
    for sieve in pack.sieves:
        if sieve.name.endswith("_pronoun") or sieve is pronouns.REPORTER:
            without = resolver.using(learned=False, disable=[sieve.name])
            show(f"without {sieve.name}", evaluate(without, taught))


def folds(job: Job) -> None:
    """The default on train, each article resolved with weights that have not seen it."""
    resolver = plain_resolver(pack)
    (taught, *others), dev = corpora(job, resolver)
    words = lexicon(job, resolver, taught)
    scorer = Scorer(taught.conventions)
    for fold in range(FOLDS):
        kept = [i for i in range(len(taught.docs)) if i % FOLDS != fold]
        weights = train(resolver, [taught.part(kept), *others], dev, Options(), words)
        trained = resolver.using(weights)
        for gold, doc in zip(taught.golds[fold::FOLDS], taught.docs[fold::FOLDS], strict=True):
            scorer.add(gold, predicted_clusters(trained.resolve(trained.analyse(doc))))
    show("default, cross-validated", scorer.scores())


def types(job: Job) -> None:
    """On train, a lone این or آن counts as concrete if Mehr gives it an antecedent."""
    resolver = plain_resolver(pack)
    taught = mehr(job, resolver, "train")
    right = []
    for gold, doc in zip(taught.golds, taught.docs, strict=True):
        context = resolver.analyse(doc)
        resolver.prepare(context)
        marked = {extent[:2]: extent in gold.linked for extent in gold.mentions}
        for pronoun in context.mentions:
            span = context.syntax.offsets[pronoun.head], context.syntax.end_char(pronoun.head)
            if pronoun.marks & mentions.AMBIGUOUS and span in marked:
                right.append(marked[span] == (pronoun.type == mentions.CONCRETE))
    show(f"{len(right)} pronouns", {"accuracy": 100 * sum(right) / len(right)})
