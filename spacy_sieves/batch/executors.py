"""Where batches are resolved. Each way yields them in order, and reads only a few ahead."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any

from ..errors import SievesError
from .records import Record
from .worker import Job, Result, resolve_batch

Batches = Iterable[list[Record]]
Results = Generator[tuple[list[Record], Result], None, None]

_BATCHES_A_WORKER = 4
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_CONNECT_SECONDS = 10


def one_by_one(job: Job, batches: Batches) -> Results:
    for batch in batches:
        yield batch, resolve_batch(job, batch)


def in_processes(job: Job, batches: Batches, processes: int) -> Results:
    for setting in _THREAD_SETTINGS:
        os.environ.setdefault(setting, "1")
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield from _in_order(batches, lambda b: pool.submit(resolve_batch, job, b), processes)
    except BrokenProcessPool:
        raise SievesError("a worker process died, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def on_cluster(job: Job, batches: Batches, scheduler: str) -> Results:
    """Dask gives the batches of a worker that dies to the others."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SievesError("--scheduler needs Dask: pip install 'spacy-sieves[dask]'") from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SievesError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None

    def submit(batch: list[Record]) -> Any:
        return client.submit(_Task(job, batch), pure=False)

    with client:
        try:
            yield from _in_order(batches, submit, max(len(client.nthreads()), 2))
        except (KilledWorker, CancelledError, ImportError, RuntimeError) as error:
            raise SievesError(f"the Dask cluster gave up: {error}") from None


class _Task:
    """Hides a batch from Dask, which would search plain arguments for tasks and keys."""

    def __init__(self, job: Job, batch: list[Record]) -> None:
        self.job, self.batch = job, batch
        self.__name__ = "resolve"

    def __call__(self) -> Result:
        return resolve_batch(self.job, self.batch)


def _in_order(batches: Batches, submit: Callable[[list[Record]], Any], workers: int) -> Results:
    pending: deque[tuple[list[Record], Any]] = deque()
    for batch in batches:
        pending.append((batch, submit(batch)))
        if len(pending) >= workers * _BATCHES_A_WORKER:
            oldest, future = pending.popleft()
            yield oldest, future.result()
    for batch, future in pending:
        yield batch, future.result()
