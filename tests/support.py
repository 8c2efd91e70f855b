"""Inline markup on stored parses, so that a rule's test does not depend on a parser's luck.

In `[1 Nadia] parked [1 her] van`, equal numbers corefer, different numbers don't, and `[0 It]` is
in no cluster. Marks may nest. `STORE_PARSES=1 pytest` parses new texts into tests/parses; read
what it stored, and correct it there if the parser was wrong.
"""

import json
import os
import re
from functools import cache
from itertools import combinations
from pathlib import Path

import spacy
from spacy.tokens import Doc

PARSES = Path(__file__).with_name("parses")
_MARK = re.compile(r"\[(\d+) |\]")


def unmark(markup):
    """The plain text, and each mark's label, start and end."""
    text, marks, opened, at = "", [], [], 0
    for mark in _MARK.finditer(markup):
        text += markup[at : mark.start()]
        at = mark.end()
        if mark[1]:
            opened.append((mark[1], len(text)))
        else:
            marks.append((*opened.pop(), len(text)))
    return text + markup[at:], marks


@cache
def _pipeline(name, config):
    nlp = spacy.blank(name.partition("_")[0])
    nlp.add_pipe("sieve_coref", config=json.loads(config))
    return nlp


def pipeline(name, **config):
    """A blank pipeline with the component. `name` is a language, or a spaCy package."""
    return _pipeline(name, json.dumps(config))


@cache
def _stored(name):
    path = PARSES / f"{name}.jsonl"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return {parse["text"]: parse["tokens"] for parse in map(json.loads, lines)}


@cache
def _parser(name):
    return spacy.load(name) if "_" in name else pipeline(name, learned=False)


def _store(name, text):
    tokens = [
        [t.text, bool(t.whitespace_), t.pos_, str(t.morph), t.head.i, t.dep_, _entity_tag(t)]
        for t in _parser(name)(text)
    ]
    _stored(name)[text] = tokens
    PARSES.mkdir(exist_ok=True)
    with (PARSES / f"{name}.jsonl").open("a", encoding="utf-8") as file:
        print(json.dumps({"text": text, "tokens": tokens}, ensure_ascii=False), file=file)


def _entity_tag(token):
    return f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type_ else "O"


def parsed(text, name="en"):
    """The text's stored parse, not yet resolved."""
    if text not in _stored(name):
        assert os.environ.get("STORE_PARSES"), f"no stored parse; see {__file__}"
        _store(name, text)
    columns = ("words", "spaces", "pos", "morphs", "heads", "deps", "ents")
    values = map(list, zip(*_stored(name)[text], strict=True))
    return Doc(pipeline(name, learned=False).vocab, **dict(zip(columns, values, strict=True)))


def resolve(text, name="en", **config):
    return pipeline(name, **config)(parsed(text, name))


def _clusters_at(doc, start, end):
    """Those with a mention of just these characters or, if there is none, with the same head."""
    marked = doc.char_span(start, end, alignment_mode="expand")
    mentions = [(cluster.i, mention) for cluster in doc._.coref_clusters for mention in cluster]
    exact = {i for i, mention in mentions if (mention.start_char, mention.end_char) == (start, end)}
    return exact or {i for i, mention in mentions if mention.root == marked.root}


def check(markup, name="en", *, resolved=None, by=None, **config):
    """Assert the marks, and if given the resolved text and that sieve `by` made a link."""
    text, marks = unmark(markup)
    doc = resolve(text, name, **config)
    clusters = doc._.coref_clusters
    found = [(label, text[start:end], _clusters_at(doc, start, end)) for label, start, end in marks]
    for label, words, own in found:
        assert label != "0" or not own, f"{words!r} should be in no cluster: {clusters}"
    for (a, one, x), (b, other, y) in combinations(found, 2):
        assert bool(x & y) == (a == b != "0"), f"{one!r} and {other!r} are wrong in {clusters}"
    if resolved is not None:
        assert doc._.coref_resolved == resolved
    if by is not None:
        assert by in [link.sieve for cluster in clusters for link in cluster.links]
    return doc
