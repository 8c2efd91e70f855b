"""Where a converter reads and writes."""

from __future__ import annotations

import io
import subprocess
import tarfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..encoder.sources import Clone, fetched
from .homes import HOMES

SPLITS = ("train", "dev")


@dataclass(frozen=True)
class Place:
    clones: Path
    data: Path  # the corpora that are already made
    output: Path  # this corpus's folder

    def home(self, name: str) -> Clone:
        return fetched(self.clones, *HOMES[name])

    def write(self, name: str, text: str) -> None:
        (self.output / name).write_text(text, "utf-8", newline="")

    def write_table(self, name: str, rows: Iterable[Iterable[object]]) -> None:
        self.write(name, "".join("\t".join(map(str, row)) + "\n" for row in rows))


def copies(
    home: str, files: Mapping[str, str], parts: Sequence[str] = ("",)
) -> Callable[[Place], None]:
    """A converter that changes nothing. `files` gives each one's source; `{}` is each part."""

    def convert(place: Place) -> None:
        for name, source in files.items():
            for part in parts:
                content = place.home(home).read_bytes(source.format(part))
                (place.output / name.format(part)).write_bytes(content)

    return convert


def folder_files(clone: Clone, folder: str) -> Iterator[tuple[str, bytes]]:
    """The path and content of each file, in the order of their paths."""
    command = ["git", "-C", str(clone.path), "archive", clone.commit, folder]
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command))) as archive:
        for member in sorted(archive, key=lambda member: member.name):
            if stream := archive.extractfile(member):
                yield member.name, stream.read()
