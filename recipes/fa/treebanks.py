"""Brings Seraji, PerDT and iPerUDT to one annotation scheme.

The scheme is Seraji's, except where Seraji departs from UD: شدن heads its compound verb, every
form of بودن with a predicate is a copula, را is an adposition and `flat` is kept for names.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from spacy_sieves.corpora.document import Sentence, Word
from spacy_sieves_lang.fa.spelling import normalise

RELATIONS = {
    "obl:arg": "obl",
    "nmod:poss": "nmod",
    "nsubj:nc": "nsubj",
    "nsubj:pass": "nsubj",
    "flat:name": "flat",
    "flat:foreign": "flat",
    "flat:num": "flat",
    "compound:redup": "compound",
    "compound:svc": "compound",
    "compound:prt": "compound:lvc",
    "det:predet": "det",
    "cc:preconj": "cc",
    "discourse:top/foc": "advmod",
    "acl:relcl": "acl",
    "csubj": "ccomp",
    "orphan": "dep",
    "goeswith": "dep",
}
CLAUSES = {"root", "ccomp", "advcl", "acl", "parataxis"}
PHRASE_PARTS = {"amod", "det", "nummod", "flat", "fixed", "compound"}
NOMINALS = {"NOUN", "PROPN", "PRON", "NUM"}
LIGHT_VERBS = {"کرد", "شد", "ساخت", "نمود", "گشت", "گردید"}
COPULAS = {"هست", "بود", "است"}
FOCUS_PARTICLES = {"هم", "نیز"}
LINKING_ADVERBS = {"همچنین", "بنابراین", "لذا"}
OPENING_MARKS = set("«([")
FEWEST_PREPOSITION_USES = 4


@dataclass
class Tree:
    """A sentence whose words are addressed as in CoNLL-U, from 1."""

    words: list[Word]

    def __getitem__(self, at: int) -> Word:
        return self.words[at - 1]

    def __iter__(self) -> Iterator[tuple[int, Word]]:
        return enumerate(self.words, 1)

    def head(self, at: int) -> int:
        return self[at].head or 0

    def children(self, at: int, *relations: str) -> list[int]:
        return [i for i, w in self if w.head == at and (not relations or w.deprel in relations)]

    def attach(self, at: int, head: int, relation: str) -> None:
        self[at].head, self[at].deprel = head, relation

    def promote(self, at: int, relation: str, staying: Iterable[int] = ()) -> None:
        """Swap a word with its head, which keeps only the `staying` dependents."""
        old = self.head(at)
        for child in set(self.children(old)) - {at, *staying}:
            self[child].head = at
        self.attach(at, self.head(old), self[old].deprel)
        self.attach(old, at, relation)

    def is_clause(self, at: int) -> bool:
        word = self[at]
        return word.upos == "VERB" or not word.head or bool(self.children(at, "cop"))

    def ancestors(self, at: int) -> list[int]:
        line = [at]
        while head := self.head(line[-1]):
            line.append(head)
        return line


def stem(word: Word) -> str:
    return word.lemma.partition("#")[0].strip()


def prepositions(seraji: Iterable[Sentence]) -> set[tuple[str, ...]]:
    """The nouns, alone or after a preposition, that Seraji mostly treats as prepositions."""
    uses: Counter[tuple[str, ...]] = Counter()
    balance: Counter[tuple[str, ...]] = Counter()
    for sentence in seraji:
        for first, second in pairwise(sentence.words):
            phrase = (first.form, second.form) if first.upos == "ADP" else (second.form,)
            relation = "fixed" if first.upos == "ADP" else "case"
            uses[phrase] += second.deprel == relation
            balance[phrase] += 1 if second.deprel == relation else -1
    return {p for p, count in uses.items() if count >= FEWEST_PREPOSITION_USES and balance[p] > 0}


def harmonise(sentence: Sentence, complex_prepositions: set[tuple[str, ...]]) -> None:
    tree = Tree(sentence.words)
    for word in tree.words:
        word.deprel = RELATIONS.get(word.deprel, word.deprel)
    _head_verbs(tree)
    _demote_function_words(tree)
    _fix_prepositions(tree, complex_prepositions)
    _relabel(tree)
    _attach_punctuation(tree)


def _head_verbs(tree: Tree) -> None:
    for at, word in tree:
        if word.upos == "VERB" and word.deprel == "compound" and (predicate := tree.head(at)) < at:
            modifiers = [
                child
                for child in tree.children(predicate)
                if tree[child].deprel in {*PHRASE_PARTS, "case"}
                or (predicate < child < at and tree[child].deprel in ("nmod", "conj"))
            ]
            tree.promote(at, "compound:lvc", modifiers)


def _demote_function_words(tree: Tree) -> None:
    for at, word in tree:
        complements = tree.children(at, "xcomp")
        clauses = [c for c in tree.children(at, *CLAUSES, "xcomp") if c > at]
        if word.upos == "SCONJ" and clauses:
            tree.promote(clauses[0], "mark")
        elif word.upos != "VERB":
            continue
        elif complements and tree[complements[-1]].xpos == "V_PASS":
            word.upos = "AUX"
            tree.promote(complements[-1], "aux:pass")
        elif complements and stem(word) in COPULAS:
            word.upos = "AUX"
            tree.promote(complements[-1], "cop")
        elif clauses and stem(word) == "توانست":
            word.upos = "AUX"
            tree.promote(clauses[0], "aux")


def _fix_prepositions(tree: Tree, known: set[tuple[str, ...]]) -> None:
    for at, word in tree:
        objects = [child for child in tree.children(at, "nmod") if child > at]
        if word.upos != "NOUN" or not objects or tree.children(objects[0], "case"):
            continue
        governed = at - 1 in tree.children(at, "case")
        phrase = (tree[at - 1].form, word.form) if governed else (word.form,)
        if (
            phrase in known
            and word.deprel in ("obl", "nmod")
            and not tree.children(at, *PHRASE_PARTS)
        ):
            word.upos = "ADP"
            tree.promote(objects[0], "case")
            if governed:
                tree.attach(at, at - 1, "fixed")


def _relabel(tree: Tree) -> None:
    for at, word in tree:
        if not word.head:
            continue
        head, form = tree[word.head], normalise(word.form)
        markers = {tree[child].form for child in tree.children(at, "mark")}
        governed = any(child < at for child in tree.children(at, "case"))
        if word.deprel == "case" and form in ("را", "رو"):
            word.upos = "ADP"
        elif form in FOCUS_PARTICLES | LINKING_ADVERBS and word.deprel in ("mark", "dep", "advmod"):
            word.upos = "ADV"
            clause = next(a for a in tree.ancestors(word.head) if tree.is_clause(a))
            tree.attach(at, clause, "advmod")
        elif word.deprel == "xcomp" and stem(head) in LIGHT_VERBS and word.upos != "VERB":
            word.deprel = "compound:lvc"
        elif word.deprel == "ccomp" and "تا" in markers:
            word.deprel = "advcl"
        elif word.deprel == "acl":
            word.deprel = "acl:relcl"
        elif word.deprel == "flat" and not (word.upos == head.upos == "PROPN"):
            word.deprel = {"ADJ": "amod", "NUM": "nummod"}.get(word.upos, "nmod:poss")
        elif word.deprel in ("nmod", "obl") and word.upos in NOMINALS:
            if head.upos in ("VERB", "AUX") or (at < word.head and tree.is_clause(word.head)):
                word.deprel = "obl"
            else:
                word.deprel = "nmod" if governed or at < word.head else "nmod:poss"


def _attach_punctuation(tree: Tree) -> None:
    """A mark goes to the largest phrase that it closes or, if it is an opening one, opens."""
    words = [at for at, word in tree if word.deprel != "punct"]
    for at in words:
        tree[at].head = next((a for a in tree.ancestors(at)[1:] if a in words), 0)
    for at, mark in tree:
        if mark.deprel != "punct":
            continue
        before = [w for w in words if w < at]
        after = [w for w in words if w > at]
        opens = after and (mark.form in OPENING_MARKS or not before)
        near, far = (after[0], before[-1:]) if opens else (before[-1], after[:1])
        shared = {a for word in far for a in tree.ancestors(word)}
        line = tree.ancestors(near)
        mark.head = next((a for a in reversed(line) if a not in shared), near)
