"""Where results go: a stream, or a file that an interrupted run can take up again."""

from __future__ import annotations

import hashlib
import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TextIO

from ..errors import SievesError
from .formats import FORMATS
from .records import WORKING_ENDINGS, Inputs, Record
from .worker import Job, Result


class Output:
    """Standard output, a pipe or a device."""

    def __init__(self, job: Job, path: Path | None = None) -> None:
        self.records = self.failures = 0
        self._format = FORMATS[job.format]
        self._path = path
        self._stream: BinaryIO | None = None

    def skip_finished(self, records: Iterator[Record]) -> int:
        """Take the records that an earlier run finished, and return their size."""
        return 0

    def add(self, batch: list[Record], result: Result) -> None:
        self._write(result.output)
        self.records += len(batch)
        self.failures += len(result.failures)

    def finish(self) -> None:
        self._write(self._format.footer)

    def close(self) -> None:
        if self._stream and self._path:
            self._stream.close()

    def _open(self) -> BinaryIO:
        return self._path.open("wb") if self._path else sys.stdout.buffer

    def _write(self, text: str) -> BinaryIO:
        # Opened late, so that a pipeline that fails to load leaves nothing behind.
        if self._stream is None:
            self._stream = self._open()
            text = text if self.records else self._format.header() + text
        self._stream.write(_bytes(text))
        self._stream.flush()
        return self._stream


class ResumableFile(Output):
    """Grows as NAME.partial, while NAME.progress says how much of that is sound."""

    def __init__(self, job: Job, path: Path, overwrite: bool) -> None:
        super().__init__(job, path)
        self._target = path
        self._partial, self._progress, self._next_progress = working_files(path)
        self._length = 0
        # Covers the settings and every finished record, so that a changed run cannot resume.
        self._digest = hashlib.sha256(_bytes(repr(job)))
        if not path.parent.is_dir():
            raise SievesError(f"{path.parent}: no such folder")
        if path.exists() and not overwrite:
            raise SievesError(f"{path} exists; use --overwrite to replace it")

    def skip_finished(self, records: Iterator[Record]) -> int:
        if not self._partial.exists():
            return 0
        start_again = f"delete {self._partial} to start again"
        try:
            saved = json.loads(self._progress.read_bytes())
            done, failures, length = (abs(int(saved[k])) for k in ("records", "failures", "length"))
            digest = saved["digest"]
        except (OSError, ValueError, KeyError, TypeError):
            raise SievesError(f"{self._progress} is missing or damaged; {start_again}") from None
        if self._partial.stat().st_size < length:
            raise SievesError(f"{self._partial} has been cut short; {start_again}")
        size = self._remember(islice(records, done))
        if digest != self._digest.hexdigest():
            raise SievesError(f"the interrupted run had other input or settings; {start_again}")
        self.records, self.failures, self._length = done, failures, length
        return size

    def add(self, batch: list[Record], result: Result) -> None:
        super().add(batch, result)
        self._remember(batch)
        self._save_progress()

    def finish(self) -> None:
        super().finish()
        self.close()
        self._partial.replace(self._target)
        self._progress.unlink()

    def _open(self) -> BinaryIO:
        if self._partial.exists():
            stream = self._partial.open("r+b")
            stream.seek(stream.truncate(self._length))
            return stream
        self._save_progress()
        stream = self._partial.open("w+b")
        with suppress(FileNotFoundError):
            self._partial.chmod(stat.S_IMODE(self._target.stat().st_mode))
        return stream

    def _write(self, text: str) -> BinaryIO:
        stream = super()._write(text)
        os.fsync(stream.fileno())
        self._length = stream.tell()
        return stream

    def _remember(self, records: Iterable[Record]) -> int:
        size = 0
        for record in records:
            self._digest.update(_bytes(json.dumps(record)))
            size += record.size
        return size

    def _save_progress(self) -> None:
        counts = {"records": self.records, "failures": self.failures, "length": self._length}
        self._next_progress.write_text(json.dumps({**counts, "digest": self._digest.hexdigest()}))
        self._next_progress.replace(self._progress)


def working_files(path: Path) -> list[Path]:
    return [path.with_name(path.name + end) for end in WORKING_ENDINGS]


def _bytes(text: str) -> bytes:
    """Half a surrogate pair, which JSON and file names can hold, is written as its escape."""
    return text.encode("utf-8", "backslashreplace")


def open_output(path: Path | None, job: Job, inputs: Inputs, overwrite: bool) -> Output:
    if path is None or str(path) == "-":
        _protect(inputs, [None])
        return Output(job)
    if path.is_dir():
        raise SievesError(f"{path} is a folder; --output takes a file")
    if path.exists() and not path.is_file():
        return Output(job, path)
    path = path.resolve() if path.is_symlink() else path
    _protect(inputs, [path, *working_files(path)])
    return ResumableFile(job, path, overwrite)


def _protect(inputs: Inputs, outputs: Iterable[Path | None]) -> None:
    written = {_identity(path, sys.stdout) for path in outputs} - {None}
    for path in inputs.files if written else ():
        if _identity(path, sys.stdin) in written:
            raise SievesError(f"{path or 'standard input'} is both an input and the output")


def _identity(path: Path | None, otherwise: TextIO) -> tuple[int, int] | None:
    """What makes a regular file the same one under any name, link or redirection."""
    try:
        status = path.stat() if path else os.fstat(otherwise.fileno())
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
