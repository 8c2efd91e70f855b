"""Train the bundled Persian pipeline on Seraji, PerDT and iPerUDT, harmonised.

Names are learned from PerDT's silver tags and from the automatic layer of Mehr's training
articles, which have no trees. Seraji marks no proper nouns, so they are derived by rule.
"""

from __future__ import annotations

from collections import Counter, defaultdict

from spacy_sieves.corpora.document import Document, Sentence, Word
from spacy_sieves_lang.fa import pack
from spacy_sieves_lang.fa.spelling import normalise
from spacy_sieves_lang.fa.words import DATA

from ..job import Job
from ..parser import Parser, Stage
from . import corpora
from .corpora import TRAINING_FILES, add_perdt_names, read_mehr, read_treebank, retokenise, usual
from .treebanks import harmonise, prepositions

INFLECTED = {
    "NOUN": ("Number",),
    "PROPN": ("Number",),
    "VERB": ("Number", "Person"),
    "AUX": ("Number", "Person"),
    "PRON": ("Number", "Person"),
}
STEPS = 5000
SETTINGS = {
    "components.tok2vec.model.embed.rows": [10000, 300, 3000, 200],
    "training.eval_frequency": 1000,
    "training.dropout": 0.1,
}


def name_shares(perdt: list[Document], mehr: list[Document]) -> dict[str, float]:
    """How often each word is a name of its own, and not the common noun that begins one."""
    uses: Counter[str] = Counter()
    named: dict[str, float] = defaultdict(float)
    for words in (document.words for document in [*perdt, *mehr]):
        tags = [word.misc.get("NER", "O") for word in words]
        for word, tag, following in zip(words, tags, [*tags[1:], "O"], strict=True):
            form = normalise(word.form)
            alone = tag[0] == "B" and following[0] != "I"
            last_of_place = tag == "I-LOC" and following != tag
            uses[form] += 1
            named[form] += tag.endswith("PER") or alone or last_of_place or (tag != "O") * 0.4
    return {form: named[form] / count for form, count in uses.items()}


def mark_proper_nouns(sentence: Sentence, shares: dict[str, float], first_names: set[str]) -> None:
    """PerDT's common nouns inside names lose the tag, and Seraji's names gain it."""
    words = sentence.words
    flat = [(words[w.head - 1], w) for w in words if w.deprel == "flat" and w.head]
    in_flat = {id(word) for pair in flat for word in pair}
    for word in words:
        form = normalise(word.form)
        share = shares.get(form)
        if word.xpos == "N_SING" and word.upos == "NOUN":
            listed = form in first_names and (share is None or id(word) in in_flat)
            if listed or (id(word) in in_flat if share is None else share > 0.5):
                word.upos = "PROPN"
        elif word.upos == "PROPN" and word.xpos not in ("N_ANM", "PROPN") and (share or 0) <= 0.4:
            word.upos = "ADJ" if word.xpos.startswith("ADJ") else "NOUN"
        elif word.xpos == "IDEN":
            word.upos = "NOUN"
    for head, word in flat:
        if head.upos == "PROPN" and word.xpos == "N_SING":
            word.upos = "PROPN"


def pronoun_types(treebank: Document) -> dict[str, str]:
    tagged = (word for word in treebank.words if word.upos in ("PRON", "DET"))
    return usual(Counter((normalise(w.form), w.feats.get("PronType", "")) for w in tagged))


def keep_features(word: Word, types: dict[str, str]) -> None:
    form, given = normalise(word.form), word.feats
    word.feats = {name: given[name] for name in INFLECTED.get(word.upos, ()) if name in given}
    if word.upos == "PRON" and form.startswith(("خود", "خویش")):
        word.feats = {} if form in ("خود", "خویش", "خویشتن") else word.feats
        word.feats |= {"PronType": "Prs", "Reflex": "Yes"}
    elif word.upos in ("PRON", "DET") and (kind := types.get(form, given.get("PronType"))):
        word.feats["PronType"] = kind


def face_brackets(sentence: Sentence) -> None:
    """Seraji has most of its brackets the wrong way round."""
    brackets = [word for word in sentence.words if word.form in ("(", ")")]
    if brackets and brackets[0].form == ")":
        for word in brackets:
            word.form = ")" if word.form == "(" else "("


def has_names(sentence: Sentence) -> bool:
    return any(word.misc["NER"] != "O" for word in sentence.words)


def prepare(job: Job) -> Stage:
    treebanks = {name: read_treebank(job, name) for name in (*TRAINING_FILES, "ud_seraji/dev")}
    news, news_dev = (read_mehr(job, split) for split in ("train", "dev"))
    perdt = [treebanks[f"ud_perdt/{split}"] for split in ("dev", "test")]
    for treebank in perdt:
        add_perdt_names(job, treebank)
    first_names = {normalise(word) for name in corpora.first_names(job) for word in name.split()}
    honorifics = map(normalise, (DATA / "honorifics.txt").read_text("utf-8").split())
    shares = name_shares(perdt, news) | dict.fromkeys(honorifics, 0.0)
    seraji = treebanks["ud_seraji/train"]
    known, types = prepositions(seraji.sentences), pronoun_types(seraji)
    for sentence in (s for treebank in treebanks.values() for s in treebank.sentences):
        face_brackets(sentence)
        retokenise(sentence)
        mark_proper_nouns(sentence, shares, first_names)
        harmonise(sentence, known)
        for word in sentence.words:
            keep_features(word, types)
    for article in news + news_dev:
        article.sentences = list(filter(has_names, article.sentences))
        for sentence in article.sentences:
            retokenise(sentence)
    dev = treebanks.pop("ud_seraji/dev")
    return Stage([*treebanks.values(), *news], [dev, *news_dev], STEPS, SETTINGS)


PARSER = Parser(pack, lambda job: [prepare(job)], lambda job: prepare(job).dev[:1])
