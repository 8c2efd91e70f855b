"""The texts to resolve, read one at a time from files, folders and standard input."""

from __future__ import annotations

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..corpora.files import BYTE_ORDER_MARK, decode, undecodable, visible_files
from ..corpora.formats import parse_corpus
from ..errors import SievesError
from .loading import too_long

INPUT_FORMATS = ("text", "jsonl", "conll")
STANDARD_INPUT = "standard input"
WORKING_ENDINGS = (".partial", ".progress", ".progress.new")  # of an unfinished run's files
_SUFFIXES = {
    "text": re.compile(r"\.(txt|text|md)", re.IGNORECASE),
    "jsonl": re.compile(r"\.(jsonl|ndjson|json)", re.IGNORECASE),
    "conll": re.compile(r"\.(conllu|\w*conll)", re.IGNORECASE),
}
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_LINES = "expected one JSON object a line, not indented JSON; `jq -c '.[]'` divides an array"
_LONGEST_CHARACTER = 4  # bytes
_BATCH_RECORDS, _BATCH_CHARACTERS = 128, 40_000


class Record(NamedTuple):
    where: str  # the file, with the line or document if it has several
    text: str = ""
    json: str = ""  # the line of JSONL as it was written
    problem: str = ""  # why it cannot be resolved, as a whole message
    size: int = 0  # about how many bytes of input it stands for
    number: int = 0  # its place in the run, from 1


class Inputs:
    def __init__(
        self,
        paths: Sequence[str],
        input_format: str | None,
        encoding: str,
        text_field: str,
        max_length: int,
    ) -> None:
        self.input_format, self.encoding = input_format, encoding
        self.text_field, self.max_length = text_field, max_length
        self.files: list[Path | None] = []  # None is standard input
        self.passed_over: list[Path] = []
        for name in paths or ["-"]:
            self._add(None if name == "-" else Path(name))

    def _add(self, path: Path | None) -> None:
        if path and not path.exists():
            raise SievesError(f"{path}: no such file or folder")
        if path is None or not path.is_dir():
            self.files.append(path)
            return
        count = len(self.files)
        for file in visible_files(path):
            readable = self.input_format or _format_of(file)
            wanted = readable and not file.name.endswith(WORKING_ENDINGS)
            (self.files if wanted else self.passed_over).append(file)
        if len(self.files) == count:
            raise SievesError(f"{path} has no .txt, .jsonl or .conllu file; see --input-format")

    @property
    def several(self) -> bool:
        return len(self.files) > 1 or self._format(self.files[0]) != "text"

    @property
    def reads_terminal(self) -> bool:
        return None in self.files and sys.stdin.isatty()

    @property
    def size(self) -> int | None:
        return sum(path.stat().st_size for path in self.files if path) or None

    def records(self) -> Iterator[Record]:
        records = (record for path in self.files for record in self._read(path))
        for number, record in enumerate(records, 1):
            if problem := self._fault(record.text):
                record = Record(
                    record.where, problem=f"{record.where}: {problem}", size=record.size
                )
            yield record._replace(number=number)

    def _fault(self, text: str) -> str:
        if len(text) > self.max_length:
            return too_long(self.max_length)
        return "the text has half of a surrogate pair" if _SURROGATE.search(text) else ""

    def _format(self, path: Path | None) -> str:
        return self.input_format or (path and _format_of(path)) or "text"

    def _read(self, path: Path | None) -> Iterator[Record]:
        name = str(path or STANDARD_INPUT)
        reader = {"text": self._text, "jsonl": self._jsonl, "conll": self._conll}[
            self._format(path)
        ]
        try:
            with _open(path) as stream:
                yield from reader(stream, name)
        except SievesError as error:
            yield Record(name, problem=str(error))
        except UnicodeError:
            yield Record(name, problem=f"{name}: {undecodable(self.encoding)}")
        except OSError as error:
            yield Record(name, problem=f"{name}: {error.strerror}")

    def _text(self, stream: BinaryIO, name: str) -> Iterator[Record]:
        most = (self.max_length + 1) * _LONGEST_CHARACTER
        data = stream.read(min(most + 1, 1 << 31))
        if len(data) > most:
            raise SievesError(f"{name}: {too_long(self.max_length)}")
        yield Record(name, decode(data, self.encoding, name), size=len(data))

    def _conll(self, stream: BinaryIO, name: str) -> Iterator[Record]:
        data = stream.read()
        documents = parse_corpus(decode(data, self.encoding, name), Path(name))
        for document in documents:
            where = f"{name}, document {document.name}"
            yield Record(where, document.text, size=len(data) // len(documents))

    def _jsonl(self, stream: BinaryIO, name: str) -> Iterator[Record]:
        # Bad bytes become surrogates, so that they spoil only their own line.
        lines = io.TextIOWrapper(stream, self.encoding, errors="surrogateescape")
        try:
            for number, written in enumerate(lines, 1):
                if line := written.lstrip(BYTE_ORDER_MARK).strip():
                    if number == 1 and line in ("[", "{"):
                        raise SievesError(f"{name}: {_NOT_LINES}")
                    record = Record(f"{name}, line {number}")
                    try:
                        size = len(written.encode())
                        yield record._replace(text=self._text_of(line), json=line, size=size)
                    except UnicodeError:
                        yield record._replace(
                            problem=f"{record.where}: {undecodable(self.encoding)}"
                        )
                    except SievesError as error:
                        yield record._replace(problem=f"{record.where}: {error}")
        finally:
            lines.detach()

    def _text_of(self, line: str) -> str:
        if "\0" in line:
            raise SievesError(undecodable(self.encoding))
        try:
            fields = json.loads(line, parse_int=float)
        except json.JSONDecodeError as error:
            problem = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            raise SievesError(f"expected one JSON object a line: {problem}") from None
        except RecursionError:
            raise SievesError("the JSON is nested too deeply") from None
        if not isinstance(fields, dict):
            raise SievesError("expected one JSON object a line")
        if self.text_field not in fields:
            raise SievesError(f"no field {self.text_field!r}; name the text's with --text-field")
        if not isinstance(text := fields[self.text_field], str):
            raise SievesError(f"the field {self.text_field!r} is not a string")
        return text


def _format_of(path: Path) -> str | None:
    return next((name for name, suffix in _SUFFIXES.items() if suffix.fullmatch(path.suffix)), None)


def _open(path: Path | None) -> AbstractContextManager[BinaryIO]:
    return path.open("rb") if path else nullcontext(sys.stdin.buffer)


def batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """The same batches whoever works on them, so that the output is the same too."""
    batch, length = [], 0
    for record in records:
        batch.append(record)
        length += len(record.json or record.text)
        if len(batch) == _BATCH_RECORDS or length >= _BATCH_CHARACTERS:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch
