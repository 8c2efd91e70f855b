"""CoNLL-U, with coreference in CorefUD's `Entity` notation."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from .document import Document, Extent, Sentence, Word

BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<at_once>\))?|(?P<closes>[^()]+)\)")


def read_conllu(path: Path) -> list[Document]:
    documents: list[Document] = []
    for block in path.read_text("utf-8-sig").split("\n\n"):
        lines = block.strip("\n").split("\n")
        comments = (line[1:].partition("=") for line in lines if line.startswith("#"))
        meta = {key.strip(): value.strip() for key, _, value in comments}
        if "newpar id" in meta:
            meta["newpar"] = meta.pop("newpar id")
        rows = [line.split("\t") for line in lines if line and not line.startswith("#")]
        if rows:
            if "newdoc id" in meta or not documents:
                documents.append(Document(meta.get("newdoc id", path.stem)))
            _add_sentence(documents[-1], rows, meta)
    for document in documents:
        document.text = document.text.rstrip()
        document.clusters = _clusters(document.words)
    return documents


def _pairs(column: str) -> dict[str, str]:
    return dict(item.split("=", 1) for item in column.split("|") if "=" in item)


def _add_sentence(document: Document, rows: list[list[str]], meta: dict[str, str]) -> None:
    text, sentence = document.text, Sentence(meta=meta)
    if text and "newpar" in meta:
        text = text.rstrip() + "\n\n"
    elif text.rstrip()[-1:].isalnum():
        text = text.rstrip() + "\n"
    last_part = cursor = limit = 0
    for row in rows:
        if "." in row[0]:
            continue
        first, _, last = row[0].partition("-")
        misc = _pairs(row[9])
        if last or int(first) > last_part:
            cursor, limit, last_part = len(text), len(text) + len(row[1]), int(last or first)
            text += row[1] + ("" if misc.get("SpaceAfter") == "No" else " ")
        if not last:
            start = min(cursor, limit - 1)
            cursor = limit if int(first) == last_part else min(cursor + len(row[1]), limit)
            lemma, upos, xpos, feats, head, deprel = ("" if x == "_" else x for x in row[2:8])
            governor = int(head) if head else None
            sentence.words.append(
                Word(
                    row[1], start, cursor, lemma, upos, xpos, _pairs(feats), governor, deprel, misc
                )
            )
    document.text = text
    document.sentences.append(sentence)


def _clusters(words: list[Word]) -> list[list[Extent]]:
    opened: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
    clusters: dict[str, list[Extent]] = defaultdict(list)
    for index, word in enumerate(words):
        for bracket in BRACKET.finditer(word.misc.get("Entity", "")):
            entity = bracket["closes"]
            if bracket["opens"]:
                entity, label, head = (*bracket["opens"].split("-"), "", "")[:3]
                opened[entity].append((index, label, head))
            if (bracket["closes"] or bracket["at_once"]) and opened[entity]:
                first, label, head = opened[entity].pop()
                start, end = words[first].start, word.end
                core = words[min(first + int(head) - 1, index)] if head.isdigit() else None
                heads = (core.start, core.end) if core else (start, end)
                clusters[entity].append(Extent(start, end, *heads, label))
    return sorted(sorted(cluster) for cluster in clusters.values())
