"""Trains a pipeline's encoder further on a corpus, and writes it as a folder of its own."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from spacy.symbols import CCONJ
from tqdm import tqdm

from ...encoder.model import default_threads
from ...encoder.prose import Prose
from ...encoder.slots import Convention
from ...errors import SievesError
from ...pipeline.encoding import ROWS
from ...pipeline.resolver import Resolver
from ..corpus import Corpus
from ..marking import as_passage
from .base import Vocabulary
from .export import export, restore
from .fitting import Fitting, Schedule
from .lessons import Lesson, lesson
from .syllabus import Cutter

_PIECES_A_STEP = 800
_HEAD_RATE = 4  # times the body's
_SAMPLE = 20  # windows, which show the quantiser how large the activations are


def fine_tune(
    resolver: Resolver, corpus: Corpus, folder: Path, passes: int, rate: float, seed: int = 0
) -> None:
    """Write a folder for the `encoder` setting. The pack's rows stand in for the base model."""
    assert resolver.encoding
    encoder, code = resolver.encoding.encoder, resolver.pack.code
    rows, numbers = encoder.rows, np.arange(len(encoder.rows.pieces))
    cutter = Cutter(Vocabulary(rows.pieces, rows.scores.tolist(), numbers.tolist()))
    lessons = [one for one in _lessons(resolver, corpus) if len(one.prose)]
    if not any(one.answers for one in lessons):
        raise SievesError("The corpus has no coreference that the encoder could learn from.")
    windows = [window for one in lessons for window in cutter(one)]
    steps = math.ceil(passes * sum(len(window.pieces) for window in windows) / _PIECES_A_STEP)
    schedule = Schedule(
        steps=steps,
        pieces=_PIECES_A_STEP,
        rate=rate,
        head_rate=_HEAD_RATE * rate,
        warmup=steps // 10 + 1,
        threads=encoder.model.threads or default_threads(),
        seed=seed,
    )
    embeddings = torch.from_numpy(rows[numbers])
    fitting = Fitting(restore(encoder.model), embeddings, schedule)
    with tqdm(desc="fine-tuning", total=steps, unit="step", disable=None) as bar:
        network = fitting.run([(one, 1.0) for one in lessons], {code: cutter}, None, bar.update)
    del fitting  # its optimisers hold twice the network
    sample = random.Random(seed).sample(windows, min(_SAMPLE, len(windows)))
    export(network, embeddings, sample, encoder.model.base, folder)
    (folder / code).mkdir(exist_ok=True)
    rows.to_disk(folder / code / ROWS)


def _lessons(resolver: Resolver, corpus: Corpus) -> Iterator[Lesson]:
    pack, speller = resolver.pack, resolver.speller
    for number, (gold, doc) in enumerate(zip(corpus.golds, corpus.docs, strict=True)):
        context = resolver.analyse(doc)
        syntax, passage = context.syntax, as_passage(gold, context)
        prose = Prose.of(speller.words(doc), speller.normalise, pack.detector.clitics)
        joining = {at for at, tag in zip(syntax.offsets, syntax.pos, strict=True) if tag == CCONJ}
        made = lesson(passage, pack.code, prose, pack.head_first, joining)
        made.name = str(number)  # a corpus's own may repeat
        # Or a corpus that marks no dropped subjects or events would teach that there are none.
        made.convention = Convention.EVERYDAY if gold.document.cores else Convention.ONTONOTES
        made.complete = not (corpus.conventions.sparse or gold.document.question)
        yield made
