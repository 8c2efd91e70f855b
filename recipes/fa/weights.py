"""Train the Persian pack's learned sieves on Mehr and the everyday passages."""

from __future__ import annotations

from spacy_sieves import mentions as m
from spacy_sieves.corpora.document import Word
from spacy_sieves.learning.lexicon import Lexicon
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.scoring import Conventions
from spacy_sieves.training.corpus import Corpus
from spacy_sieves.training.lexicon import frequent_words, from_texts
from spacy_sieves.training.trainer import Options, train
from spacy_sieves_lang.fa import pack, pronouns, words
from spacy_sieves_lang.fa.spelling import normalise

from ..job import Job
from ..sieves import Corpora, everyday_links, plain_resolver, write_weights
from .corpora import TRAINING_FILES, read_treebank

FREQUENT_WORDS = 300


def is_judged(word: Word) -> bool:
    """این and آن are determiners unless they are a whole mention."""
    key, brackets = normalise(word.form), word.misc.get("Entity", "")
    entry = words.PRONOUNS.get(key)
    if entry is None or entry.marks & m.CLITIC or key.endswith("جا"):
        return False
    return not entry.marks & m.DEMONSTRATIVE or ("(" in brackets and ")" in brackets)


def is_pronoun(word: Word) -> bool:
    return word.misc.get("AutoPOS") in ("PRO", "DET")


def mehr(job: Job, resolver: Resolver, split: str) -> Corpus:
    documents = job.read(f"fa/mehr/{split}.conllu")
    docs = job.parse(documents, resolver)
    return Corpus(documents, docs, Conventions(is_judged, is_pronoun), marks=pronouns.is_annotated)


def lexicon(job: Job, resolver: Resolver, news: Corpus) -> Lexicon:
    articles = [resolver.speller.words(doc).keys for doc in news.docs]
    treebanks = [read_treebank(job, name).words for name in TRAINING_FILES if "seraji" in name]
    other = [[word.form for word in treebank] for treebank in treebanks]
    other.append(job.input("fa/perdt_lists/train_tokens.txt").read_text("utf-8").split())
    keys = {word: resolver.speller.key(word) for text in other for word in set(text)}
    frequent = frequent_words(articles, FREQUENT_WORDS, also=sorted(words.PRONOUNS))
    return from_texts(frequent, articles + [[keys[word] for word in text] for text in other])


def corpora(job: Job, resolver: Resolver) -> Corpora:
    return Corpora(
        *([mehr(job, resolver, x), everyday_links(job, resolver, x)] for x in ("train", "dev"))
    )


def make(job: Job) -> None:
    resolver = plain_resolver(pack)
    taught, dev = corpora(job, resolver)
    weights = train(resolver, taught, dev, Options(), lexicon(job, resolver, taught[0]))
    write_weights(job, resolver, weights, "weights.npz")
