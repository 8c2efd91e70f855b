"""A tiny data folder: the openings of the free corpora, and stand-ins for the others."""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_sieves.corpora import read_conllu, write_conllu
from spacy_sieves.corpora.convert import document_from_doc
from spacy_sieves.corpora.passages import marked_up, read_passages
from spacy_sieves.scoring import Gold
from spacy_sieves.training.corpus import annotated_events

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT))  # the recipes are not installed

OPENINGS = {"*.conllu": 25, "*.iob": 25, "*.conll": 80}  # blocks of lines
LINES = 2500
CODES = "en", "fa", "ar", "hi"
PASSAGES, MORE_PASSAGES = slice(8), slice(8, 40)


def opening(file, blocks):
    with file.open(encoding="utf-8") as text:
        start = text.read(400_000)
    if blocks:
        return "\n\n".join(start.split("\n\n")[:blocks]) + "\n\n"
    return "".join(start.splitlines(keepends=True)[: 8 if "gap-" in file.name else LINES])


def put(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def own_passages(code, split, some=PASSAGES):
    return read_passages(ROOT / "recipes" / "everyday" / code / f"{split}.txt")[some]


def resolved(code, split):
    """Our own passages, annotated by the pack."""
    nlp = spacy.blank(code)
    nlp.add_pipe("sieve_coref", config={"encoder": False})
    return [document_from_doc(nlp(x.text), x.name) for x in own_passages(code, split)]


def write_stand_in(documents, folder, name):
    folder.mkdir(parents=True, exist_ok=True)
    write_conllu(documents, folder / f"{name}.conllu")


def add_mehr(data, split):
    documents = resolved("fa", split)
    for word in (word for document in documents for word in document.words):
        word.misc["AutoPOS"] = {"PRON": "PRO", "NOUN": "N_SING"}.get(word.upos, "V")
        if word.upos == "PROPN":
            word.misc |= {"AutoNER": "B-PER", "AutoAnimacy": "ANM"}
        word.upos, word.feats, word.head, word.deprel = "", {}, None, ""
    write_stand_in(documents, data / "fa/mehr", split)


def add_hdtb(data, split):
    documents = resolved("hi", split)
    for document in documents:
        linked = {extent.start for cluster in document.clusters for extent in cluster[1:]}
        events = annotated_events(Gold(document))
        for word in document.words:
            word.lemma, word.xpos = word.form, "NNP" if word.upos == "PROPN" else "NN"
            word.misc["SemProp"] = "h"
            if word.upos == "PRON":
                word.misc["RefType"] = "Concrete" if word.start in linked else "Null"
            if word.start in events:
                word.misc["RefType"] = "Event"
    for corpus in ("hdtb_coref", "hdtb_anaphora", "hdtb_ud"):
        write_stand_in(documents, data / "hi" / corpus, split)
    write_stand_in(documents, data / "hi/hdtb_ud", "train_coref_docs")


def add_arabic(data):
    pronouns = data / "ar/padt_pronouns"
    shutil.copy(pronouns / "dev.conllu", pronouns / "more.conllu")
    for split in ("train", "dev"):
        write_stand_in(read_conllu(pronouns / f"{split}.conllu"), data / "ar/qurana", split)
    texts = (passage.text for passage in own_passages("ar", "train"))
    put(data / "ar/wikipedia/doc_1.txt", "\n".join(" ".join(text.split()) for text in texts))


@pytest.fixture(scope="session")
def data(shared, tmp_path_factory):
    folder, source = tmp_path_factory.mktemp("data"), shared / "data"
    for file in source.glob("??/*/*"):
        blocks = next((count for kind, count in OPENINGS.items() if file.match(kind)), None)
        if blocks or file.suffix in (".tsv", ".txt"):
            put(folder / file.relative_to(source), opening(file, blocks))
    for split in ("train", "dev"):
        for code in CODES:
            passages = map(marked_up, own_passages(code, split))
            put(folder / "everyday" / code / f"{split}.txt", "\n".join(passages))
        add_mehr(folder, split)
        add_hdtb(folder, split)
    add_arabic(folder)
    more = [x for code in CODES for x in own_passages(code, "train", MORE_PASSAGES)]
    for code in CODES:
        own = (passage for passage in more if passage.name.startswith(code))
        put(folder / "passages" / f"{code}-written.txt", "\n".join(map(marked_up, own)))
    raw = (replace(x, name=f"{x.name}-unlabelled", marks=[], parts={}) for x in more[::20])
    put(folder / "unlabelled/passages.txt", "\n".join(map(marked_up, raw)))
    return folder


@pytest.fixture(scope="session")
def with_vectors(web_sm, data, tmp_path_factory):
    """Stands in for en_core_web_md and lg."""
    nlp, folder = spacy.load(web_sm), tmp_path_factory.mktemp("with_vectors")
    words = {word.form for gum in read_conllu(data / "en/gum/train.conllu") for word in gum.words}
    words = sorted(words | set("he she man woman his her father mother".split()))
    rows = np.random.default_rng(0).standard_normal((len(words), 64), np.float32)
    keys = [nlp.vocab.strings.add(word) for word in words]
    nlp.vocab.vectors = spacy.vectors.Vectors(strings=nlp.vocab.strings, data=rows, keys=keys)
    nlp.to_disk(folder)
    return str(folder)
