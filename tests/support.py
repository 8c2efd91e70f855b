"""Inline markup on stored parses, so that a rule's test does not depend on a parser's luck.

In `[1 Nadia] parked [1 her] van`, equal numbers corefer, different numbers don't, and `[0 It]` is
in no cluster. Marks may nest. `STORE_PARSES=1 pytest` parses new texts into tests/parses; read
what it stored, and correct it there if the parser was wrong.
"""

import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_sieves import register_sieve
from spacy_sieves.output.expectations import mistakes, unmark
from spacy_sieves.resolution.calibration import Calibration

PARSES = Path(__file__).with_name("parses")


@cache
def _pipeline(name, config):
    nlp = spacy.blank(name.partition("_")[0])
    nlp.add_pipe("sieve_coref", config=json.loads(config))
    return nlp


def pipeline(name, **config):
    """A blank pipeline without the encoder, which makes every edit however unsure.

    `name` is a language, or a spaCy package.
    """
    return default_pipeline(name, **{"encoder": False, "replace_threshold": 0} | config)


def default_pipeline(name, **config):
    """A blank pipeline with the component, as users get it."""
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


def check(markup, name="en", *, resolved=None, by=None, **config):
    """Assert the marks, and if given the resolved text and that sieve `by` made a link."""
    text, marks = unmark(markup)
    doc = resolve(text, name, **config)
    clusters = doc._.coref_clusters
    assert list(mistakes(doc, marks)) == []
    if resolved is not None:
        assert doc._.coref_resolved == resolved
    if by is not None:
        assert by in [link.sieve for cluster in clusters for link in cluster.links]
    return doc


def uncalibrate(context):
    """Lets the scores that a test gives reach the results unchanged."""
    context.setup = replace(context.setup, calibration=Calibration())


class _AsMarked:
    """Links each marked mention to the one before it with the same number."""

    name = "as_marked"
    marks, scores = (), ()

    def run(self, context):
        uncalibrate(context)
        syntax, last, scores = context.syntax, {}, iter(self.scores)
        extents = {(syntax.offsets[x.start], syntax.ends[x.end - 1]): x for x in context.mentions}
        for label, start, end in self.marks:
            assert (start, end) in extents, f"no mention from {start} to {end}: {extents}"
            if label in last:
                context.entities.join(extents[start, end], last[label], self.name, next(scores, 1))
            last[label] = extents[start, end]


register_sieve(_AS_MARKED := _AsMarked())


def linked(markup, name="en", scores=(), **config):
    """The Doc with just the marked links, which have these scores, to test what is made of them."""
    text, _AS_MARKED.marks = unmark(markup)
    _AS_MARKED.scores = scores
    return resolve(text, name, sieves=[_AS_MARKED.name], **config)
