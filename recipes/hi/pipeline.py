"""Train the bundled Hindi pipeline on the Hindi Dependency Treebank.

The articles of the coreference corpora are left out, so that the learned sieves are trained on
parses as faulty as those they will meet. Part of the text is retyped as people type it.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from spacy_sieves.corpora.document import Document, Sentence, Word
from spacy_sieves_lang.hi import pack
from spacy_sieves_lang.hi.spelling import normalise, romanise

from ..job import Job
from ..parser import Parser, Stage
from .name_types import label_names, train_labeller

VERBAL = ("Gender", "Number", "Person", "Polite", "VerbForm", "Voice")
FEATURES = {
    "NOUN": ("Case", "Gender", "Number"),
    "PROPN": ("Case", "Gender", "Number"),
    "PRON": ("Number", "Person", "Polite", "Poss"),
    "DET": ("Number", "PronType"),
    "VERB": VERBAL,
    "AUX": VERBAL,
}
# The Paninian relations that UD's labels would lose: k1 is nsubj, k2 obj or ccomp, k4 iobj.
SUBTYPED = set(
    "acl:rs nmod:rs nmod:r6 obl:rh advcl:rh obl:rt obl:k7t advcl:k7t obl:k7p "
    "nsubj:k4a compound:pof".split()
)
STEPS = 7000
SETTINGS = {
    # spaCy's Hindi NORM is a stem, so the whole word needs a table of its own.
    "components.tok2vec.model.embed.attrs": ["LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE"],
    "components.tok2vec.model.embed.rows": [7000, 3000, 200, 2000, 800],
    "training.dropout": 0.2,
    "training.eval_frequency": 1000,
}
SPEECH_VERBS = {"कह", "बता", "बोल", "पूछ"}
ABBREVIATION = re.compile(r"[^.]+(\.[^.]+)*\.")


def harmonise(word: Word) -> None:
    word.feats = {
        name: word.feats[name].split(",")[0]
        for name in FEATURES.get(word.upos, ())
        if name in word.feats
    }
    subtyped = f"{word.deprel}:{word.misc.get('Karaka', '').split('-')[0]}"
    if subtyped in SUBTYPED:
        word.deprel = subtyped


def insert_mark(sentence: Sentence, at: int, mark: str, head: int, name: str = "O") -> None:
    """Put punctuation before the word with index `at`, as a child of word number `head`."""
    new = Word(mark, 0, 0, upos="PUNCT", head=head, deprel="punct", misc={"NER": name})
    sentence.words.insert(at, new)
    for word in sentence.words:
        if word.head and word.head > at:
            word.head += 1


def split_abbreviations(sentence: Sentence) -> None:
    """As spaCy's tokenizer does: डॉ. is two tokens."""
    for index, word in reversed(list(enumerate(sentence.words))):
        if ABBREVIATION.fullmatch(word.form):
            word.form = word.form[:-1]
            insert_mark(sentence, index + 1, ".", index + 1, word.misc["NER"].replace("B-", "I-"))


def quote_speech(sentence: Sentence, chance: random.Random) -> None:
    """The treebank has little direct speech, so कहा कि … becomes कहा, "…"."""
    words = sentence.words
    for index, word in enumerate(words[:-2]):
        clause = words[word.head - 1] if word.head and word.form == "कि" else None
        if clause and clause.deprel == "ccomp" and clause.head and word.head:
            verb = words[clause.head - 1]
            if verb.lemma in SPEECH_VERBS and not verb.head and words[-1].upos == "PUNCT":
                inside = chance.random() < 0.7
                insert_mark(sentence, len(words) - 1 + inside, '"', words[-1].head or word.head)
                words[index] = replace(word, form='"', upos="PUNCT", deprel="punct", feats={})
                insert_mark(sentence, index, chance.choice(",,,,:-"), word.head)
                return


def retype(document: Document, chance: random.Random) -> None:
    marks = {"।": "." if chance.random() < 0.15 else "।", "'": chance.choice("'\"")}
    splits = chance.random() < 0.85
    for sentence in document.sentences:
        if chance.random() < 0.12:
            quote_speech(sentence, chance)
        if splits:
            split_abbreviations(sentence)
        latin = chance.random() < 0.03
        for word in sentence.words:
            word.form = marks.get(word.form, word.form)
            if latin and word.misc["NER"] != "O":
                word.form = romanise(normalise(word.form)).capitalize()


def stages(job: Job) -> Iterator[Stage]:
    hiner = job.input("hi/hiner/validation.original.conll")
    labeller = train_labeller(hiner, job.read("hi/hdtb_anaphora/train.conllu"))
    train, dev = (job.read(f"hi/hdtb_ud/{split}.conllu") for split in ("train", "dev"))
    for document in train + dev:
        label_names(document, labeller)
        for word in document.words:
            harmonise(word)
    chance = random.Random(0)
    for document in train:
        retype(document, chance)
    yield Stage(train, dev, STEPS, SETTINGS)


PARSER = Parser(pack, stages, lambda job: job.read("hi/hdtb_ud/dev.conllu"))
