"""Makes the encoder: fine-tunes the base model, prunes it, and writes it with each pack's rows.

Run it again to go on from its last checkpoint. SIGTERM makes it save one, write the model as
it then stands, and stop.
"""

from __future__ import annotations

import copy
import logging
import random
import signal
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import torch

from spacy_sieves.corpora.passages import Passage, read_passages
from spacy_sieves.pipeline.encoding import ROWS
from spacy_sieves.training.encoder.base import BASE_MODEL, BaseModel
from spacy_sieves.training.encoder.export import export
from spacy_sieves.training.encoder.fitting import Fitting, Schedule, trained
from spacy_sieves.training.encoder.lessons import Lesson
from spacy_sieves.training.encoder.network import Network, pretrained
from spacy_sieves.training.encoder.pruning import pruned, running_cost
from spacy_sieves.training.encoder.rows import choose_rows
from spacy_sieves.training.encoder.syllabus import Syllabus

from ..job import Job
from . import inputs
from .splits import is_held_out, training_files
from .swaps import Swaps

TEACHER = Schedule(steps=9000)
# Each student's share of the teacher's running cost. It starts from the one before.
STUDENTS = {
    0.88: Schedule(steps=300, warmup=30, rate=4e-5, head_rate=1e-4, seed=1),
    0.78: Schedule(steps=400, warmup=30, rate=4e-5, head_rate=1e-4, seed=2),
    0.70: Schedule(steps=5000, warmup=50, rate=5e-5, head_rate=2e-4, cooldown=0.7, seed=3),
}
PRUNING_BATCHES, SAMPLE = 120, 40
UNLABELLED_RATE = 0.7
PIECES = {"en": ("LATIN", 20_000), "fa": ("ARABIC", 15_000), "ar": ("ARABIC", 13_000)}
PIECES |= {"hi": ("DEVANAGARI", 9000)}


class Recipe:
    def __init__(self, job: Job) -> None:
        self.job, self.work, self.base = job, job.work / "encoder", BaseModel(BASE_MODEL)
        self.work.mkdir(parents=True, exist_ok=True)
        passages = (passage for file in training_files(job) for passage in read_passages(file))
        self.passages = [passage for passage in passages if not is_held_out(passage.name)]
        english = inputs.english_courses(job)
        self.labelled = self.lessons([inputs.Course(self.passages, 1.0), *english])
        self.cutters = inputs.Cutters(self.base, self.passages)
        torch.manual_seed(TEACHER.seed)
        self.start, self.embeddings = pretrained(self.base)

    def lessons(self, courses: Sequence[inputs.Course]) -> list[tuple[Lesson, float]]:
        swaps = Swaps(self.job.input("en/ssa_names/names.tsv"))
        return [*inputs.lessons(courses, swaps, self.work / "lessons")]

    @cached_property
    def everything(self) -> list[tuple[Lesson, float]]:
        raw: list[Passage] = read_passages(self.job.input("unlabelled/passages.txt"))
        return self.labelled + self.lessons([inputs.Course(raw, UNLABELLED_RATE, complete=False)])

    def fit(
        self, name: str, network: Network, schedule: Schedule, teacher: Network | None
    ) -> Network:
        schedule = replace(schedule, steps=self.job.steps or schedule.steps)
        fitting = Fitting(network, self.embeddings, schedule, teacher)
        lessons = self.everything if teacher else self.labelled
        usual = signal.signal(signal.SIGTERM, lambda *_: fitting.stop.set())
        average = fitting.run(lessons, self.cutters, self.work / f"{name}.pt")
        signal.signal(signal.SIGTERM, usual)
        if fitting.stop.is_set():
            self.write(average)
            raise SystemExit(f"Stopped at step {fitting.step} of {name}.")
        return average

    def student(self, network: Network, teacher: Network, share: float) -> Network:
        name, schedule = f"student-{share}", STUDENTS[share]
        if (state := self.work / f"{name}.pt").exists():
            return self.fit(name, trained(state), schedule, teacher)
        probe = Fitting(copy.deepcopy(network).requires_grad_(), self.embeddings, schedule, teacher)
        syllabus = Syllabus(self.everything, self.cutters, {})

        def backward() -> None:
            probe.learn(syllabus.batches(1, schedule.pieces // 4)[0])

        batches = self.job.steps or PRUNING_BATCHES
        smaller = pruned(probe.network, backward, batches, share * running_cost(teacher))
        print(name, smaller.body.shape.layers, flush=True)
        return self.fit(name, smaller, schedule, teacher)

    def write(self, network: Network) -> None:
        chosen = (lesson for lesson, _ in random.Random(0).sample(self.labelled, SAMPLE))
        sample = [self.cutters[lesson.language](lesson)[0] for lesson in chosen]
        export(network, self.embeddings, sample, self.base.name, self.job.encoder)
        for code, (script, most) in PIECES.items():
            own = (lesson for lesson, _ in self.everything if lesson.language == code)
            forms = (form for lesson in own for form in lesson.prose.forms)
            texts = [x.text for x in self.passages if inputs.language(x) == code]
            rows = choose_rows(self.base, inputs.normaliser(code), [script], texts, forms, most)
            rows.to_disk(self.job.output(code, f"encoder/{ROWS}"))


def make(job: Job) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("spacy_sieves").setLevel(logging.INFO)
    recipe = Recipe(job)
    network = teacher = recipe.fit("teacher", recipe.start, TEACHER, None)
    for share in STUDENTS:
        network = recipe.student(network, teacher, share)
    recipe.write(network)
