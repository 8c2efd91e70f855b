"""Labels the treebanks' names with a linear tagger trained on ANERcorp and AQMAR."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import Pipeline, make_pipeline

from spacy_sieves.corpora.document import Sentence, Word
from spacy_sieves_lang.ar.pipeline import CLITICS, pattern, pieces
from spacy_sieves_lang.ar.spelling import normalise
from spacy_sieves_lang.ar.words import classes

from ..job import Job
from .trees import flatten_name

FILES = ("anercorp/train", "anercorp/test", "aqmar/train", "aqmar/dev", "aqmar/test")
LABELS = ("PER", "LOC", "ORG")
# How much likelier a name is than the tagger believes, given the treebank's tag.
ODDS = {"X": 10.0, "PROPN": 30.0, "NOUN": 1.0, "ADJ": 1.0}
QURANIC_PLACES = set("جهنم جنة عدن مدين مصر بابل بكة مكة يثرب سيناء سقر سبا بدر حنين".split())
LEADING_CLITICS = {clitic for prefix in CLITICS.prefixes for clitic in prefix.split()}


def features(forms: Sequence[str]) -> Iterator[list[str]]:
    names, nouns = classes("names"), classes("nouns")
    padded = ["", "", *forms, "", ""]
    listed = [f"{names.get(form)}{nouns.get(form.removeprefix('ال'))}" for form in padded]
    for at, form in enumerate(forms, 2):
        yield [
            *(f"{step} {padded[at + step]}" for step in range(-2, 3)),
            *(f"listed {step} {listed[at + step]}" for step in range(-2, 3)),
            *(f"opens {form[:size]}" for size in (2, 3, 4)),
            *(f"closes {form[-size:]}" for size in (1, 2, 3)),
            f"with {padded[at - 1]} {form}",
            f"with {form} {padded[at + 1]}",
            f"pair {listed[at - 1]} {listed[at]}",
            f"after {padded[at - 1]} {listed[at]}",
            f"pattern {pattern(form)}",
        ]


def train_tagger(job: Job) -> Pipeline:
    forms, labels = [], []
    for name in FILES:
        for line in job.input(f"ar/{name}.txt").read_text("utf-8").splitlines():
            word, _, tag = line.rpartition(" ")
            label = tag[2:5] if tag[2:5] in LABELS else "O"
            for piece in pieces(normalise(word)):
                forms.append(piece)
                labels.append(label if piece.isalpha() and piece not in LEADING_CLITICS else "O")
    classifier = SGDClassifier("log_loss", alpha=1e-6, max_iter=8, tol=None, random_state=0)
    tagger = make_pipeline(FeatureHasher(input_type="string"), classifier)
    return tagger.fit(features(forms), labels)


def label_modern(sentences: Sequence[Sentence], tagger: Pipeline) -> None:
    words = [word for sentence in sentences for word in sentence.words]
    chances = tagger.predict_proba(features([word.form for word in words]))
    # A word's other uses are evidence too: a surname is mostly first met beside a title.
    uses = defaultdict(list)
    for index, word in enumerate(words):
        if word.upos in ("X", "PROPN"):
            uses[word.form].append(index)
    for indices in uses.values():
        chances[indices] = (chances[indices] + chances[indices].mean(axis=0)) / 2
    labels = tagger.classes_
    odds = np.array([ODDS.get(word.upos, 0.0) for word in words])
    chances[:, labels != "O"] *= odds[:, None]
    for word, label in zip(words, labels[chances.argmax(axis=1)].tolist(), strict=True):
        word.misc["NER"] = label if word.form.isalpha() else "O"
    for sentence in sentences:
        _join_names(sentence)


def label_quran(sentences: Sequence[Sentence]) -> None:
    for word in (word for sentence in sentences for word in sentence.words):
        lemma = normalise(word.lemma)
        has_article = word.feats.get("Definite") == "Def" and lemma not in ("الله", "مسيح")
        if word.upos == "PROPN" and (has_article or word.feats.get("Number") == "Plur"):
            word.upos = "NOUN"
        label = "B-LOC" if lemma in QURANIC_PLACES else "B-PER"
        word.misc["NER"] = label if word.upos == "PROPN" else "O"


def _is_linked(words: list[Word], at: int) -> bool:
    one, other = words[at - 1], words[at]
    return other.head in (at, at - 1, at - 2, one.head) or one.head in (at + 1, at + 2)


def _join_names(sentence: Sentence) -> None:
    words = sentence.words
    for at in range(1, len(words)):
        before, word = words[at - 1], words[at]
        unknown = {before.upos, word.upos} <= {"X", "PROPN"} and _is_linked(words, at)
        if unknown and before.misc["NER"] == "PER" and word.misc["NER"] == "O":
            word.misc["NER"] = "PER" if word.xpos[:1] != "X" or word.deprel == "nmod" else "O"
    start = 0
    for label, group in groupby([word.misc["NER"] for word in words]):
        end = start + len(list(group))
        if label != "O":
            for at in range(start, end):
                words[at].misc["NER"] = f"{'I' if at > start else 'B'}-{label}"
                proper = label == "PER" or end - start == 1 or words[at].upos == "X"
                words[at].upos = "PROPN" if proper else words[at].upos
            if all(word.upos == "PROPN" for word in words[start:end]):
                flatten_name(sentence, start, end)
        start = end


def tag_unknown_words(sentences: Sequence[Sentence]) -> None:
    """Give PADT's `X` the analysis that the same form usually has, where it has one."""
    words = [word for sentence in sentences for word in sentence.words]
    seen: dict[str, Counter[tuple[str, str, tuple[tuple[str, str], ...]]]] = defaultdict(Counter)
    for word in words:
        if word.upos != "X" and word.misc.get("NER", "O") == "O":
            seen[word.form][word.upos, word.lemma, tuple(word.feats.items())] += 1
    for word in words:
        if word.upos == "X" and seen[word.form]:
            word.upos, word.lemma, feats = seen[word.form].most_common(1)[0][0]
            word.feats = dict(feats)
        elif word.upos == "X" and word.form.isalpha():
            word.upos, word.feats = _guess(word), {}


def _guess(word: Word) -> str:
    form = word.form
    if word.deprel == "amod" or (form.startswith("ال") and form.endswith(("ي", "ية"))):
        return "ADJ"
    if word.deprel in ("root", "parataxis", "ccomp", "acl", "acl:relcl", "advcl", "xcomp"):
        return "X"
    return "NOUN" if form.startswith("ال") or form.endswith(("ات", "ة")) else "PROPN"
