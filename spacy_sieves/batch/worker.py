"""Resolves one batch of records, in whichever process is asked to."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from .formats import FORMATS
from .loading import PipelineChoice, component
from .records import Record

if TYPE_CHECKING:
    from spacy.language import Language

# spaCy keeps every word that it meets. The first, which are the common ones, are worth keeping.
_WORDS_KEPT = 10_000
_PROBE = "1 2."
# A Dask worker has several threads, and a pipeline is not safe to share between them.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Job:
    pipeline: PipelineChoice
    format: str
    titled: bool = True


@dataclass
class Result:
    output: str = ""
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def resolve_batch(job: Job, batch: list[Record]) -> Result:
    result = Result(failures=[record.problem for record in batch if record.problem])
    if readable := [record for record in batch if not record.problem]:
        with _ONE_AT_A_TIME:
            nlp = _pipeline(job.pipeline)
            with _forgetting_new_words(nlp):
                _resolve(nlp, job, readable, result)
    return result


@lru_cache(maxsize=1)
def _pipeline(choice: PipelineChoice) -> Language:
    nlp = choice.load()
    # Models load on first use. One that cannot should stop the run, not fail every record.
    nlp(_PROBE)
    return nlp


@contextmanager
def _forgetting_new_words(nlp: Language) -> Iterator[None]:
    """No Doc, and no exception that may hold one, can be read once this ends."""
    with ExitStack() as zones:
        if len(nlp.vocab) > _WORDS_KEPT:
            zones.enter_context(nlp.memory_zone())
            parses = any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
            if not parses and (bundled := component(nlp).resolver.pack.pipeline):
                zones.enter_context(bundled.nlp.memory_zone())
        yield


def _resolve(nlp: Language, job: Job, records: list[Record], result: Result) -> None:
    write = FORMATS[job.format].write
    place = records[0].where + (f" to {records[-1].where}" if len(records) > 1 else "")
    try:
        with warnings.catch_warnings(record=True) as caught:
            docs = zip(nlp.pipe(record.text for record in records), records, strict=True)
            result.output += "".join([write(doc, record, job.titled) for doc, record in docs])
    except Exception as error:
        # Any component of the user's pipeline may raise anything; find the record to blame.
        if len(records) == 1:
            result.failures.append(f"{place}: {type(error).__name__}: {error}")
        else:
            for record in records:
                _resolve(nlp, job, [record], result)
    else:
        messages = dict.fromkeys(str(warning.message) for warning in caught)
        result.warnings += [f"warning: {place}: {message}" for message in messages]
