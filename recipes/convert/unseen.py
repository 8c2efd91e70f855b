"""Dutch, French and Hungarian corpora, which nothing is trained on: they measure new packs.

In each, the personal and possessive pronouns of the third person get the tags that the scorer
judges by.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

from spacy_sieves.corpora import Document, Word, write_conllu
from spacy_sieves.corpora.brackets import Nodes
from spacy_sieves.corpora.conll2012 import parse_conll2012
from spacy_sieves.corpora.conllu import parse_conllu

from .files import Place

Rows = list[list[str]]  # a sentence, in CoNLL-U's first eight columns

_OUTPUT = "dev.conllu"
_NO_SPACE_BEFORE = re.compile(r"[,.?!:;)\]…”]+|-\w.*")
_NO_SPACE_AFTER = re.compile(r"[(\[„]|\w+['’]")

_DUTCH_HEAD = re.compile(r"N\[|SPEC\[deeleigen|VNW\[\w+,pron")
_DUTCH_THIRD_PERSON = re.compile(r"VNW\[(pers|bez|refl),.*,3")
_DUTCH_IMPERSONAL = frozenset({"men", "elkaar", "elkander"})

_DEMOCRAT = "democrat_dem1921/dem1921_sg_cut2000.dev.conll"
_FRENCH_POSSESSIVES = frozenset({"son", "sa", "ses", "leur", "leurs"})
_FRENCH_UNMARKED = frozenset({"se", "s'"})

_KORKOR = "korkor/xtsv/coreference_with_ud_dependency"
_IDENTITY = frozenset({"coref", "prs", "dem", "refl", "recip", "rel"})
_HUNGARIAN_PRONOUNS = frozenset({"ő", "ők"})
_IN_PHRASE = ("det", "amod", "nummod", "flat", "compound", "nmod:att", "nmod:poss")


def openboek(place: Place) -> None:
    home, documents = place.home("openboek"), []
    for file in home.files("coref"):
        (document,) = parse_conll2012(home.read(file), Path(file))
        for word in document.words:
            word.upos = "X"
            if _DUTCH_THIRD_PERSON.match(word.xpos) and word.form.lower() not in _DUTCH_IMPERSONAL:
                _judge(word)
            elif word.xpos.startswith("VNW"):
                word.upos = "PRON"
        nodes = Nodes(document)
        mentions = [[nodes.places(extent) for extent in own] for own in document.clusters]
        document.clusters = [[nodes.extent(x, _dutch_head(nodes, x)) for x in m] for m in mentions]
        documents.append(document)
    write_conllu(documents, place.output / _OUTPUT)


def _dutch_head(nodes: Nodes, places: Sequence[int]) -> int:
    return next((at for at in places if _DUTCH_HEAD.match(nodes.words[at].xpos)), places[-1])


def democrat(place: Place) -> None:
    content, documents = place.home("democrat").read(_DEMOCRAT), []
    for part in re.findall(r"^#begin document.*?^#end document", content, re.M | re.S):
        heading, *lines, end = part.splitlines()
        sentences = _sentences(lines)
        words = (row for rows in sentences for row in rows if "-" not in row[0])
        brackets = "\n".join([heading, *(f"- {row[-1]}" for row in words), end])
        (marked,) = parse_conll2012(brackets, Path(_DEMOCRAT))
        document = _typed(marked.name, sentences)
        theirs, ours = Nodes(marked), Nodes(document)
        document.clusters = [[ours.extent(theirs.places(x)) for x in c] for c in marked.clusters]
        for word in document.words:
            if "Poss" in word.feats and word.form.lower() in _FRENCH_POSSESSIVES:
                _judge(word)
            elif word.form.lower() in _FRENCH_UNMARKED:
                word.feats.pop("Person", None)
        documents.append(document)
    write_conllu(documents, place.output / _OUTPUT)


def korkor(place: Place) -> None:
    home = place.home("korkor")
    files = (file for split in ("train", "dev") for file in home.files(f"{_KORKOR}/{split}"))
    documents = [_hungarian(Path(file).stem, home.read(file)) for file in files]
    write_conllu([document for document in documents if document.sentences], place.output / _OUTPUT)


def _hungarian(name: str, content: str) -> Document:
    """Links join heads, and may pass through pronouns that are not written."""
    sentences, entities, places = list[Rows](), DisjointSet(), dict[str, int]()
    written = 0
    for rows in _sentences(content.splitlines()[1:]):
        sentences.append([])
        for _, form, lemma, xpos, upos, feats, sentence, target, link, *tree in rows:
            head, relation, _, label, _ = tree
            node = f"{sentence}:{label}"
            if head != "_":
                places[node], number = written, str(len(sentences[-1]) + 1)
                sentences[-1].append([number, form, lemma, upos, xpos, feats, head, relation])
                written += 1
            if link in _IDENTITY and ":" in target:
                entities.add(node)
                entities.add(target)
                entities.merge(node, target)
    document = _typed(name, sentences)
    for word in document.words:
        if word.lemma not in _HUNGARIAN_PRONOUNS:  # the tags give adverbs a person too
            word.feats.pop("Person", None)
    nodes, phrases = Nodes(document), [*_phrases(document)]
    heads = (sorted(places[x] for x in entity if x in places) for entity in entities.subsets())
    document.clusters = sorted([nodes.extent(phrases[x], x) for x in own] for own in heads if own)
    return document


def _phrases(document: Document) -> Iterator[range]:
    """For each word, the places of the unbroken run of its modifiers around it."""
    first = 0
    for sentence in document.sentences:
        words = sentence.words
        for head in range(len(words)):
            start, end = head, head + 1
            while start and _modifies(words, start - 1, head):
                start -= 1
            while end < len(words) and _modifies(words, end, head):
                end += 1
            yield range(first + start, first + end)
        first += len(words)


def _modifies(words: Sequence[Word], word: int, head: int) -> bool:
    while (governor := (words[word].head or 0) - 1) not in (head, -1):
        word = governor
    return governor == head and words[word].deprel.startswith(_IN_PHRASE)


def _judge(word: Word) -> None:
    word.upos, word.feats = "PRON", {"Person": "3", "PronType": "Prs"}


def _sentences(lines: Iterable[str]) -> list[Rows]:
    blocks = "\n".join(line.strip() for line in lines).split("\n\n")
    return [[x.split("\t") for x in block.strip().split("\n")] for block in blocks if block.strip()]


def _typed(name: str, sentences: Iterable[Rows]) -> Document:
    """With the spaces that a writer would have put."""
    lines = [f"# newdoc id = {name}"]
    for rows in sentences:
        quoted = False
        for row, following in pairwise([*rows, ["", ""]]):
            quoted ^= row[1] == '"'
            closed = _NO_SPACE_AFTER.fullmatch(row[1]) or _NO_SPACE_BEFORE.fullmatch(following[1])
            closed = following[1] and (closed or (quoted and '"' in (row[1], following[1])))
            lines.append("\t".join([*row[:8], "_", "SpaceAfter=No" if closed else "_"]))
        lines.append("")
    (document,) = parse_conllu("\n".join(lines), Path(name))
    return document
