"""Aligns the words of a text and its translation, by the encoder's vectors."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..encoder.prose import Prose
from ..encoder.reading import Chars
from ..pipeline.resolver import Resolver

_ORDER = 0.1  # the likeness that it costs to be at opposite ends of the two lines


class Side(NamedTuple):
    """A row for each unit of one language's text."""

    places: list[Chars]
    lines: np.ndarray
    vectors: np.ndarray


def side(resolver: Resolver, doc: Doc) -> Side:
    assert resolver.encoding
    encoder, speller = resolver.encoding.encoder, resolver.speller
    prose = Prose.of(speller.words(doc), speller.normalise, resolver.pack.detector.clitics)
    parts = [np.zeros((0, len(encoder.rows.mean)), np.float32)]
    for window in encoder.rows.subwords.windows(prose):
        (states,) = encoder.model.run("body", rows=encoder.rows[window.pieces])
        parts.append(states[window.first] + states[window.last])
    vectors = np.concatenate(parts)
    # What all of a text's vectors share is mostly its language.
    vectors -= vectors.sum(0) / max(len(vectors), 1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    breaks = np.array([at for at, character in enumerate(doc.text) if character == "\n"])
    places = [*zip(prose.starts.tolist(), prose.ends.tolist(), strict=True)]
    return Side(places, breaks.searchsorted(prose.starts), vectors)


def aligned(source: Side, target: Side) -> Iterator[tuple[Chars, Chars]]:
    """The pairs of units, in lines of the same number, of which each is most like the other."""
    for line in np.intersect1d(source.lines, target.lines):
        own, other = (range(*x.lines.searchsorted([line, line + 1])) for x in (source, target))
        likeness = source.vectors[own] @ target.vectors[other].T
        apart = np.linspace(0, 1, len(own))[:, None] - np.linspace(0, 1, len(other))
        likeness -= _ORDER * np.abs(apart)
        back = likeness.argmax(0)
        for row, column in enumerate(likeness.argmax(1).tolist()):
            if back[column] == row:
                yield source.places[own[row]], target.places[other[column]]
