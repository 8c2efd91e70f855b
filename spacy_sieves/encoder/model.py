"""A trained encoder's folder, and the ONNX Runtime sessions that run it."""

from __future__ import annotations

import json
import multiprocessing
import os
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from ..errors import DAMAGE, SievesError

FORMAT = 1
GRAPHS = ("body", "units", "mentions", "pairs", "events")
MANIFEST = "encoder.json"
BUNDLED = Path(__file__).with_name("data")

_MOST_THREADS = 4
# By process too: a forked one inherits sessions without their threads, and must not touch them.
_sessions: dict[tuple[Path, str, int, int], dict[str, Any]] = {}
_loading = Lock()


def write_model(folder: Path, base: str, graphs: Mapping[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in GRAPHS:
        (folder / f"{name}.onnx").write_bytes(graphs[name])
    checksums = {name: zlib.crc32(graphs[name]) for name in GRAPHS}
    name = f"{base.rpartition('/')[2]}-{zlib.crc32(repr(checksums).encode()):08x}"
    manifest = {"format": FORMAT, "name": name, "base": base, "checksums": checksums}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")


@dataclass(frozen=True)
class Model:
    """The graphs are loaded on first use. `name` changes with any of them."""

    folder: Path
    name: str
    base: str  # the pretrained model, whose embeddings it reads
    checksums: tuple[int, ...]
    threads: int | None

    @classmethod
    def from_disk(cls, folder: Path, threads: int | None = None) -> Model:
        path = folder / MANIFEST
        try:
            manifest = json.loads(path.read_bytes())
            if manifest["format"] <= FORMAT:
                checksums = tuple(manifest["checksums"][graph] for graph in GRAPHS)
                return cls(folder, manifest["name"], manifest["base"], checksums, threads)
        except DAMAGE as error:
            raise SievesError(f"The encoder's {path} is missing or damaged.") from error
        raise SievesError(
            f"The encoder {folder} is in format {manifest['format']}, and this release reads "
            f"formats up to {FORMAT}. Upgrade spacy-sieves."
        )

    def run(self, graph: str, **inputs: np.ndarray) -> list[np.ndarray]:
        threads = self.threads or default_threads()
        key = self.folder, self.name, threads, os.getpid()
        if key not in _sessions:
            with _loading:
                if key not in _sessions:
                    _sessions[key] = {name: self._open(name, threads) for name in GRAPHS}
        return _sessions[key][graph].run(None, inputs)

    def content(self, graph: str) -> bytes:
        path = self.folder / f"{graph}.onnx"
        content = path.read_bytes() if path.is_file() else b""
        if zlib.crc32(content) != self.checksums[GRAPHS.index(graph)]:
            raise SievesError(f"The encoder {self.name} is damaged: {path} is not its file.")
        return content

    def _open(self, graph: str, threads: int) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # The higher levels fuse each sum with its norm, into an operator that is nine times slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.intra_op_num_threads = threads if graph == "body" else 1
        options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for each length of window
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return onnxruntime.InferenceSession(self.content(graph), options, ["CPUExecutionProvider"])


def default_threads() -> int:
    """One in a worker, whose fellows have the other cores."""
    if multiprocessing.parent_process():
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)
