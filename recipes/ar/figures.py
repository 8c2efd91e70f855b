"""Print the dev figures of the splitter, of the agreement filter and of the paper's method."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy_sieves import mentions
from spacy_sieves.learning.pairing import Reach
from spacy_sieves.learning.sieve import Batch, LearnedSieve
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.resolution.context import Context
from spacy_sieves.training.corpus import Corpus
from spacy_sieves.training.evaluation import evaluate, extent
from spacy_sieves.training.trainer import Options, train
from spacy_sieves_lang.ar import LEARNED_PRONOUN, pack
from spacy_sieves_lang.ar.pipeline import pieces

from ..job import Job
from ..sieves import plain_resolver
from . import weights
from .clitics import split_words
from .corpora import FOLDERS, annotated, has_antecedent
from .treebanks import read

PAPER_FEATURES = (
    ("pronoun_class", "number", "role"),
    ("role", "key_frequency", "preposition", "rank_in_sentence", "determination"),
    ("candidate_rank", "mention_distance", "sentence_distance"),
)
AGREEMENT_FEATURES = ("gender_agreement", "number_agreement")


def splitter(job: Job) -> None:
    for name in ("ud_padt/dev", "qurana/dev"):
        right = [list(pieces("".join(gold))) == gold for gold in split_words(read(job, name))]
        print(f"{name}: {sum(right) / len(right):.2%} of {len(right)} words")


def filtering(resolver: Resolver, corpus: Corpus, window: int) -> tuple[float, float]:
    """The filter's recall of the marked antecedents, and the share of all pairs that it removes."""
    kept, removed = [], []
    for gold, doc in zip(corpus.golds, corpus.docs, strict=True):
        context = resolver.analyse(doc)
        syntax = context.syntax
        phrases = [(one, gold.clusters_meant(extent(syntax, one))) for one in context.mentions]
        phrases = [(one, meant) for one, meant in phrases if mentions.is_phrase(one)]
        entity = {one[:2]: number for one, number in gold.cluster_of.items()}
        judged = {w.end: entity.get((w.start, w.end)) for w in filter(has_antecedent, gold.words)}
        for pronoun in filter(LEARNED_PRONOUN.applies, context.mentions):
            own = judged.get(syntax.end_char(pronoun.head))
            before = [
                (pack.agrees(pronoun.traits, one.traits), own in meant)
                for one, meant in phrases
                if own is not None and one.head < pronoun.head
                if pronoun.sentence - one.sentence <= window
            ]
            removed += [not agrees for agrees, _ in before]
            if any(right for _, right in before):
                kept.append(any(agrees and right for agrees, right in before))
    return sum(kept) / len(kept), sum(removed) / len(removed)


def agreement(job: Job) -> None:
    for genre in FOLDERS:
        resolver = plain_resolver(pack, learned=False, genre=genre)
        dev = annotated(job, resolver, "dev")
        recall, removed = filtering(resolver, dev, weights.PLANS[genre].window)
        print(f"{genre}: the filter keeps {recall:.1%} of antecedents, removes {removed:.1%}")


@dataclass(frozen=True)
class PaperSieve(LearnedSieve):
    """Sees only the features that match the paper's."""

    def batches(self, context: Context, reach: Reach) -> Iterator[Batch]:
        own, other, pair = PAPER_FEATURES
        for a, b, examples in super().batches(context, reach):
            yield (
                a,
                b,
                examples._replace(
                    anaphors=examples.anaphors.only(own),
                    antecedents=examples.antecedents.only(other),
                    pairs=examples.pairs.only(pair + AGREEMENT_FEATURES),
                ),
            )


def paper(job: Job) -> None:
    """The filter and k-NN with no other sieve, trained on the pairs up to each antecedent."""
    sieve = PaperSieve(**vars(LEARNED_PRONOUN))
    resolver = plain_resolver(replace(pack, learned_sieves=[sieve]), genre="classical")
    taught, (dev,) = weights.corpora(job, resolver)
    options = Options(estimator="knn", negatives="between", window=17, tune_thresholds=False)
    trained = train(resolver, taught[:1], [dev], options, weights.lexicon(resolver, taught))
    scores = evaluate(resolver.using(trained, threshold=0.05), dev)
    print("filter and k-NN:", {name: round(scores[name], 1) for name in dev.figures})
