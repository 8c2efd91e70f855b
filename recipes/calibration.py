"""Measures how often each pack's rules are right, which gives their links and edits a score."""

from __future__ import annotations

from functools import partial

from spacy_sieves.pipeline.pack import load_pack
from spacy_sieves.training.calibration import calibrate

from .job import Job
from .rankers import CORPORA
from .sieves import everyday, plain_resolver


def make(job: Job, code: str) -> None:
    resolver = plain_resolver(load_pack(code), learned=False)
    curves = calibrate(resolver, [everyday(job, resolver, "train")])
    # Passages leave some rules' links unmarked, such as those of titles and of "there".
    curves = curves.over(calibrate(resolver, CORPORA[code](job, resolver, "train")))
    curves.to_disk(job.output(code, "calibration.json"))


make_en, make_fa, make_ar, make_hi = (partial(make, code=x) for x in ("en", "fa", "ar", "hi"))
