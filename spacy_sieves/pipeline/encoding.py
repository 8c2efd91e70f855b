"""Chooses the encoder, rows and weights that a pack's settings call for."""

from __future__ import annotations

import shutil
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..detection import Detector
from ..encoder.cuts import missed_cuts
from ..encoder.model import BUNDLED, GRAPHS, MANIFEST, Model
from ..encoder.prose import Prose
from ..encoder.reading import Encoder, Reading
from ..errors import SievesError
from ..learning.encoder_sieves import ENCODER
from ..learning.weights import Weights
from ..text import markup
from ..text.splitting import cut_in_place, extents
from ..text.words import Speller
from .pack import LanguagePack
from .settings import Settings

ROWS = "rows.npz"


class Encoding(NamedTuple):
    encoder: Encoder
    weights: Path  # a folder that may hold a `GENRE.npz` trained with this encoder

    def weights_of(self, genre: str | None) -> Path:
        return self.weights / f"{genre or 'general'}.npz"

    def read(self, doc: Doc, speller: Speller, detector: Detector) -> Reading:
        """The encoder's reading of the Doc, made once."""
        readings = self.encoder.readings
        if doc not in readings:
            prose = Prose.of(speller.words(doc, keep=True), speller.normalise, detector.clitics)
            readings[doc] = self.encoder.read(markup.text_of(doc), prose)
        return readings[doc]

    def mend_tokens(self, doc: Doc, speller: Speller, detector: Detector) -> None:
        """Before the Doc is parsed, split off the attached words that the pack's splitter left."""
        text, words = markup.text_of(doc), speller.words(doc, keep=True)
        reading = self.read(doc, speller, detector)
        if cuts := [*missed_cuts(text, words, reading, speller, detector)]:
            cut_in_place(doc, text, np.concatenate([*extents(doc), cuts]))


def choose_encoder(
    pack: LanguagePack, settings: Settings, weights: Weights | None
) -> Encoding | None:
    """None if the sieves are to run without one, as they do with weights trained without one."""
    unused = settings.sieves is not None and ENCODER.name not in settings.sieves
    if not settings.learned or unused or (weights and not weights.encoder):
        return None
    encoding = _named(pack, settings)
    check_encoder(encoding, weights)
    return encoding


def check_encoder(encoding: Encoding | None, weights: Weights | None) -> None:
    needed = weights and weights.encoder
    if needed and (encoding is None or encoding.encoder.model.name != needed):
        given = f"has {encoding.encoder.model.name}" if encoding else "has none"
        raise SievesError(f"These weights need the encoder {needed}, and this pipeline {given}.")


def copy_encoder(encoding: Encoding, code: str, target: Path) -> None:
    """Write a folder for the `encoder` setting, with all that the pack of this code reads."""
    source = encoding.encoder.model.folder
    if target.resolve() == source:
        return
    shutil.rmtree(target, ignore_errors=True)
    (target / code).mkdir(parents=True)
    for name in (MANIFEST, *(f"{graph}.onnx" for graph in GRAPHS)):
        shutil.copyfile(source / name, target / name)
    for file in encoding.weights.glob("*.npz"):
        shutil.copyfile(file, target / code / file.name)
    encoding.encoder.rows.to_disk(target / code / ROWS)


def _named(pack: LanguagePack, settings: Settings) -> Encoding | None:
    if not isinstance(settings.encoder, str):
        if not settings.encoder or pack.encoder_data is None or settings.genre in pack.plain_genres:
            return None
        return Encoding(_encoder(BUNDLED, pack.encoder_data, settings.threads), pack.encoder_data)
    folder = Path(settings.encoder).expanduser().resolve()
    if not folder.is_dir():
        raise SievesError(f"The encoder's folder {folder} does not exist.")
    own = folder / pack.code
    rows = own if (own / ROWS).exists() else pack.encoder_data or own
    return Encoding(_encoder(folder, rows, settings.threads), own)


def _encoder(folder: Path, rows: Path, threads: int | None) -> Encoder:
    return _shared(Model.from_disk(folder, threads), rows / ROWS)


_shared = lru_cache(maxsize=8)(Encoder)
