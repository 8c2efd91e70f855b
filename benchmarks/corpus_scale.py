"""Measures `spacy-sieves resolve` on a corpus: throughput, memory, and the output on Dask.

    python benchmarks/corpus_scale.py data/en/litbank/train.conllu

The documents are consecutive passages of the corpus, which starts again if it runs out. Each
ends in three new words, so that the vocabulary goes on growing as it does in real text. Times are
by the clock and include start-up, so run this on an idle machine with two cores or more. Memory
is the peak of the largest process. On Dask, CPU time and memory are the client's alone.
"""

from __future__ import annotations

import argparse
import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from spacy_sieves.corpora import read_corpus

PASSAGE_CHARACTERS = 400
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
LEAST_SPEED_UP, MOST_GROWTH = 1.7, 1.1


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: Path


def passages(corpus: Path) -> Iterator[str]:
    for document in read_corpus(corpus):
        start = 0
        for sentence in document.sentences:
            if (end := sentence.words[-1].end) - start >= PASSAGE_CHARACTERS:
                yield document.text[start:end].strip()
                start = end


def write_inputs(corpus: Path, folder: Path, counts: list[int]) -> None:
    texts = list(passages(corpus))
    for count in counts:
        numbered = enumerate(islice(cycle(texts), count))
        lines = (json.dumps({"text": f"{text} [{n}a {n}b {n}c]"}) + "\n" for n, text in numbered)
        (folder / f"{count}.jsonl").write_text("".join(lines))


def resolve(source: Path, name: str, *options: str) -> Run:
    output = source.with_name(f"{name}.jsonl")
    command = [sys.executable, "-m", "spacy_sieves", "resolve", str(source), "-o", str(output)]
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen([*command, *options]).pid, 0)
    if status:
        sys.exit(f"the run '{name}' failed")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    run = Run(time.perf_counter() - start, kilobytes / 1024, output)
    times = f"{run.seconds:7.1f} s {usage.ru_utime + usage.ru_stime:7.1f} CPU s"
    print(f"{name:<16}{source.stem:>7} documents {times} {run.megabytes:6.0f} MB", flush=True)
    return run


def on_dask(source: Path, *options: str) -> Run:
    from distributed import LocalCluster

    local = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **local) as cluster:
        return resolve(source, "dask", *options, "--scheduler", cluster.scheduler_address)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--config", default="{}", help="the component's settings")
    parser.add_argument("--documents", type=int, default=10_000)
    args = parser.parse_args()
    os.environ.update(ONE_THREAD)
    counts = [args.documents // 10, args.documents]
    options = "--lang", args.lang, "--config", args.config
    with tempfile.TemporaryDirectory() as scratch:
        # A child's peak memory starts from its parent's, so the corpus is read elsewhere.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_inputs, args.corpus, Path(scratch), counts).result()
        few, many = (Path(scratch, f"{count}.jsonl") for count in counts)
        short = resolve(few, "short", *options)
        one = resolve(many, "one process", *options)
        two = resolve(many, "two processes", *options, "--n-process", "2")
        others = two, on_dask(many, *options)
        same = all(filecmp.cmp(one.output, run.output, shallow=False) for run in others)
    speed_up, growth = one.seconds / two.seconds, one.megabytes / short.megabytes
    print(f"two processes: {speed_up:.2f} times the throughput (target {LEAST_SPEED_UP})")
    print(f"ten times the documents: {growth:.2f} times the memory (at most {MOST_GROWTH})")
    print(f"the same output from one process, two, and Dask: {same}")
    return 0 if speed_up >= LEAST_SPEED_UP and growth <= MOST_GROWTH and same else 1


if __name__ == "__main__":
    sys.exit(main())
