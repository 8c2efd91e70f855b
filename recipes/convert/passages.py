"""Our labelled passages with their texts, and the unlabelled ones that the encoder reads."""

from __future__ import annotations

from ..encoder import labels
from ..encoder.unlabelled import passages
from .files import Place


def everyday(place: Place) -> None:
    labels.unpack_everyday(place.clones, place.output)


def more(place: Place) -> None:
    labels.unpack(place.clones, place.output)


def unlabelled(place: Place) -> None:
    found = passages(labels.EVERYDAY, place.clones)
    labels.write_passages(place.output / "passages.txt", found)
