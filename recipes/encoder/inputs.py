"""Every lesson that the encoder learns from, and each language's vocabulary."""

from __future__ import annotations

import hashlib
import shelve
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import spacy

from spacy_sieves.corpora.passages import Passage
from spacy_sieves.encoder.prose import Prose
from spacy_sieves.encoder.slots import Convention
from spacy_sieves.pipeline.pack import installed_packs, load_pack
from spacy_sieves.text.spelling import plain
from spacy_sieves.text.words import Speller
from spacy_sieves.training.encoder.base import BaseModel
from spacy_sieves.training.encoder.lessons import Lesson, lesson
from spacy_sieves.training.encoder.syllabus import Cutter

from ..job import Job
from . import english
from .swaps import Swaps

COORDINATORS = frozenset("and or & و او یا और तथा या एवं व".split())
_PLAIN = Speller(plain)


class Course(NamedTuple):
    passages: Sequence[Passage]
    rate: float  # readings in one pass
    convention: Convention = Convention.EVERYDAY
    complete: bool = True


def english_courses(job: Job) -> list[Course]:
    ontogum = english.ontogum(
        job.input("en/ontogum/train.conllu"), job.input("en/gum/train.conllu")
    )
    return [
        Course([*ontogum], 1.0, Convention.ONTONOTES),
        Course(english.litbank(job.input("en/litbank/train.conllu")), 0.4, Convention.LITBANK),
        Course([*english.gap(job.input("en/gap/gap-development.tsv"))], 0.5, complete=False),
    ]


def language(passage: Passage) -> str:
    return passage.name.partition("-")[0]


@cache
def pipeline(code: str) -> spacy.Language:
    """A language without a pack is cut into words as plainly as can be."""
    if code not in installed_packs():
        return spacy.blank("xx")
    nlp = spacy.blank(code)
    nlp.add_pipe("sieve_coref", config={"learned": False})
    return nlp


def normaliser(code: str) -> Callable[[str], str]:
    return load_pack(code).normalise if code in installed_packs() else plain


def prepare(passage: Passage, swaps: Swaps | None = None) -> Lesson:
    nlp = pipeline(code := language(passage))
    doc = nlp.make_doc(passage.text)
    if not nlp.pipe_names:
        return lesson(passage, code, Prose.of(_PLAIN.words(doc), plain), False, ())
    resolver = nlp.get_pipe("sieve_coref").resolver
    pack, words = resolver.pack, resolver.speller.words(resolver.split_tokens(doc))
    prose = Prose.of(words, pack.normalise, pack.detector.clitics)
    joining = {at for at, key in zip(words.offsets, words.keys, strict=True) if key in COORDINATORS}
    made = lesson(passage, code, prose, pack.head_first, joining)
    if swaps and code == "en" and passage.marks:
        made.variants = swaps.variants(resolver.parse(doc), prose)
    return made


def lessons(courses: Sequence[Course], swaps: Swaps, store: Path) -> Iterator[tuple[Lesson, float]]:
    """With their rates. `store` keeps them for the next run."""
    with shelve.open(store) as known:
        for course in courses:
            for passage in course.passages:
                key = hashlib.sha256(repr(passage).encode()).hexdigest()
                if key not in known:
                    known[key] = prepare(passage, swaps)
                made = known[key]
                made.convention, made.complete = course.convention, course.complete
                yield made, course.rate


class Cutters(dict[str, Cutter]):
    """By language. Those without a pack share the base model's own pieces."""

    def __init__(self, base: BaseModel, passages: Sequence[Passage]) -> None:
        self._base = base
        for code in sorted({*map(language, passages)}):
            texts = (passage.text for passage in passages if language(passage) == code)
            self[code] = Cutter(base.vocabulary(normaliser(code), texts))

    @cached_property
    def _plain(self) -> Cutter:
        return Cutter(self._base.vocabulary(plain, ()))

    def __missing__(self, code: str) -> Cutter:
        return self._plain
