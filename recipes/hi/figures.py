"""Print the Hindi manual's figures for coreference, pronoun types and events.

Types and events are cross-validated over the articles of hdtb_coref's train and dev sets.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_sieves import mentions
from spacy_sieves.pipeline.pack import LanguagePack
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.events import nearest_event
from spacy_sieves.scoring import Gold
from spacy_sieves.scoring.counts import Counts
from spacy_sieves.training.corpus import Corpus, annotated_events
from spacy_sieves.training.evaluation import evaluate
from spacy_sieves.training.trainer import train
from spacy_sieves_lang.hi import pack
from spacy_sieves_lang.hi.events import EVENT, PRONOUN_TYPES
from spacy_sieves_lang.hi.lexicon import PRONOUNS

from ..job import Job
from ..sieves import everyday_links, plain_resolver
from .weights import OPTIONS, adjust_votes, news

FOLDS = 5
ROWS = "वह यह अपना जो यहाँ वहाँ जब तब इसलिए ऐसा".split()
OTHERS, ALL = "others", "all"
Table = dict[str, dict[str, Counts]]  # by pronoun and by system

VOTE = replace(pack, sieves=(EVENT,), learned_sieves=(EVENT,))
NEAREST = replace(VOTE, sieves=(replace(EVENT, rules={"nearest_event": nearest_event}),))
LEARNED = replace(
    VOTE,
    pronoun_types=replace(PRONOUN_TYPES, rules={}),
    learned_sieves=(replace(EVENT, rules={}),),
)


def judgements(context: Context, gold: Gold) -> Iterator[tuple[str, Counts, Counts]]:
    """Each typed pronoun's row, and its type and event. A verb may be one word off."""
    offsets, events = context.syntax.offsets, annotated_events(gold)
    types = {
        offsets[one.head]: one.type for one in context.mentions if one.kind == mentions.PRONOUN
    }
    joins = (join for join in context.entities.joins if join.antecedent.kind == mentions.EVENT)
    verbs = {offsets[join.anaphor.head]: offsets[join.antecedent.head] for join in joins}
    place = {word.start: number for number, word in enumerate(gold.words)}
    for word in (word for word in gold.words if "RefType" in word.misc):
        form, due = PRONOUNS.get(pack.normalise(word.form)), "EventHead" in word.misc
        typed = types.get(word.start, mentions.NULL) == word.misc["RefType"].lower()
        verb = place.get(verbs.get(word.start, -1))
        hit = due and verb is not None and abs(verb - place[events[word.start][0]]) <= 1
        row = form.lemma if form and form.lemma in ROWS else OTHERS
        yield (
            row,
            Counts.decision(typed, True, True),
            Counts.decision(hit, due, word.start in verbs),
        )


def judge(resolver: Resolver, corpus: Corpus) -> Iterator[tuple[str, Counts, Counts]]:
    for doc, gold in zip(corpus.docs, corpus.golds, strict=True):
        yield from judgements(resolver.resolve(resolver.analyse(doc)), gold)


def dev(job: Job) -> None:
    chains, pronouns = news(job, plain_resolver(pack), "dev")
    for learned in (False, True):
        resolver = plain_resolver(pack, learned=learned)
        for name, corpus in (("hdtb_coref", chains), ("hdtb_anaphora", pronouns)):
            scores = evaluate(resolver, corpus)
            figures = (f"{key} {scores[key]:.1f}" for key in corpus.figures if key in scores)
            print(f"{name} dev, learned={learned}:", *figures)
        _, types, events = zip(*judge(resolver, chains), strict=True)
        print(
            f"type {100 * sum(types, Counts()).f1:.1f} event {100 * sum(events, Counts()).f1:.1f}"
        )


def cross_validate(
    variant: LanguagePack, learned: bool, articles: Corpus, passages: Corpus
) -> Iterator[tuple[str, Counts, Counts]]:
    resolver = plain_resolver(variant, learned=learned)
    shipped = plain_resolver(pack).setup.weights
    assert shipped
    for fold in range(FOLDS):
        everything = range(len(articles.docs))
        if learned:
            taught = [articles.part([i for i in everything if i % FOLDS != fold]), passages]
            weights = train(resolver, taught, (), OPTIONS, shipped.lexicon)
            adjust_votes(weights)
            resolver = resolver.using(weights)
        yield from judge(resolver, articles.part(everything[fold::FOLDS]))


def print_table(table: Table, systems: Sequence[str]) -> None:
    print(f"| Pronoun | Count | {' | '.join(systems)} |")
    for row in (*ROWS, OTHERS, ALL):
        if due := table[row][systems[0]].due:
            figures = " | ".join(f"{100 * table[row][system].f1:.1f}" for system in systems)
            print(f"| {row} | {due:.0f} | {figures} |")


def folds(job: Job) -> None:
    resolver = plain_resolver(pack)
    one, other = (news(job, resolver, split)[0] for split in ("train", "dev"))
    both = replace(one, documents=[*one.documents, *other.documents], docs=[*one.docs, *other.docs])
    passages = everyday_links(job, resolver, "train")
    systems = {
        "Nearest event": (NEAREST, False),
        "Rules": (VOTE, False),
        "Learned": (LEARNED, True),
        "Vote": (VOTE, True),
    }
    types: Table = defaultdict(lambda: defaultdict(Counts))
    events: Table = defaultdict(lambda: defaultdict(Counts))
    for system, (variant, learned) in systems.items():
        for row, typed, linked in cross_validate(variant, learned, both, passages):
            for name in (row, ALL):
                types[name][system] += typed
                events[name][system] += linked
    print("\nType: concrete, event or null (accuracy)")
    print_table(types, list(systems)[1:])
    print("\nEvent antecedent (F1)")
    print_table(events, list(systems))
