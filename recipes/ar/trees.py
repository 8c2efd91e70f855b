"""Brings the three treebanks' sentences and relations into line."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from spacy_sieves.corpora.document import Document, Sentence, Word

KEPT_SUBTYPES = {"acl:relcl", "nsubj:pass"}
RENAMED = {"compound:prt": "mark", "compound": "nmod", "orphan": "dep", "iobj": "obj"}
RARE = {"vocative", "discourse", "goeswith", "expl", "reparandum", "list"}
BETWEEN_CLAUSES = {"parataxis", "conj", "punct", "cc", "dep", "root"}


def harmonise_relations(sentence: Sentence) -> None:
    for word in sentence.words:
        if word.deprel == "compound:prt" and word.form in ("و", "ف"):
            word.deprel, word.upos = "cc", "CCONJ"
        label = word.deprel if word.deprel in KEPT_SUBTYPES else word.deprel.partition(":")[0]
        word.deprel = "dep" if label in RARE else RENAMED.get(word.deprel, label)


def demote_conjunctions(sentence: Sentence) -> None:
    """PADT makes an opening و the root. As elsewhere in UD, the first clause takes its place."""
    for number, word in enumerate(sentence.words, 1):
        children = [i for i, child in enumerate(sentence.words, 1) if child.head == number]
        clauses = [i for i in children if sentence.words[i - 1].deprel == "parataxis"]
        if word.upos == "CCONJ" and not word.head and clauses:
            promote(sentence, clauses[0], number, "cc")


def promote(sentence: Sentence, new: int, old: int, relation: str) -> None:
    """Put a word in the place of its governor, which hangs from it by `relation`."""
    risen, fallen = sentence.words[new - 1], sentence.words[old - 1]
    for word in sentence.words:
        if word.head == old:
            word.head = new
    risen.head, risen.deprel = fallen.head, fallen.deprel
    fallen.head, fallen.deprel = new, relation


def flatten_name(sentence: Sentence, start: int, end: int) -> None:
    """Any word may head a name in PADT. Make it the first, if the name is one phrase."""
    numbers = range(start + 1, end + 1)
    tops = [word for word in sentence.words[start:end] if word.head not in numbers]
    if len({word.head for word in tops}) == 1:
        place = tops[0].head, tops[0].deprel
        for word in sentence.words:
            if word.head in numbers:
                word.head = start + 1
        for word in sentence.words[start:end]:
            word.head, word.deprel = start + 1, "flat"
        sentence.words[start].head, sentence.words[start].deprel = place


def split_paragraphs(document: Document) -> None:
    """Many of PADT's trees span a paragraph. Cut them at full stops between whole clauses."""
    document.sentences = [part for whole in document.sentences for part in _parts(whole)]


def _parts(sentence: Sentence) -> list[Sentence]:
    words = sentence.words
    cuts = [at for at in range(3, len(words) - 2) if _ends_sentence(words, at)]
    parts = [_part(words, start, end) for start, end in pairwise([0, *cuts, len(words)])]
    for part in parts:
        part.meta = {"sent_id": sentence.meta["sent_id"]}
    return parts


def _ends_sentence(words: list[Word], at: int) -> bool:
    stop = at - 1 - (words[at - 1].form == '"' and words[at - 1].end < words[at].start)
    closes_quote = words[at].form == '"' and words[at].start == words[stop].end
    abbreviated = len(words[stop - 1].form) == 1 and words[stop - 1].upos in ("X", "PROPN", "NUM")
    if words[stop].form not in ".?!" or words[at].form in ".?!,)" or closes_quote or abbreviated:
        return False
    crossing = (w for i, w in enumerate(words) if w.head and (i < at) != (w.head <= at))
    return all(word.deprel in BETWEEN_CLAUSES for word in crossing)


def _part(words: list[Word], start: int, end: int) -> Sentence:
    part, inside = words[start:end], range(start + 1, end + 1)
    children = Counter(word.head for word in part)
    loose = [number for number in inside if words[number - 1].head not in inside]
    root = next((number for number in loose if children[number] > 1), loose[0])
    for number, word in zip(inside, part, strict=True):
        if number == root:
            word.head, word.deprel = 0, "root"
        elif number in loose:
            word.head = root - start
            word.deprel = "parataxis" if word.deprel == "root" else word.deprel
        elif word.head:
            word.head -= start
    return Sentence(part)
