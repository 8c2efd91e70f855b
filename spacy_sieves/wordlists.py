"""Reads the word lists that packs keep beside their code."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path


def words(text: str) -> frozenset[str]:
    """A short list written inline, separated by white space."""
    return frozenset(text.split())


def read_lines(path: Path) -> list[str]:
    """The lines of a data file, without empty ones and those that start with `#`."""
    lines = path.read_text("utf-8-sig").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def read_classes(path: Path) -> dict[str, str]:
    """Each word's class, from a file with a line a class: its name, a tab, and its words."""
    lines = (line.partition("\t") for line in read_lines(path))
    return {word: name for name, _, members in lines for word in members.split()}


class WordLists(dict[str, frozenset[str]]):
    """A folder of lists, in a pack's normalised spelling.

    `lists["titles"]` gives the words of `titles.txt`, which is read when first asked for.
    """

    def __init__(self, folder: Path, normalise: Callable[[str], str]) -> None:
        self.folder, self.normalise = folder, normalise

    def __missing__(self, name: str) -> frozenset[str]:
        self[name] = self.inline(" ".join(read_lines(self.folder / f"{name}.txt")))
        return self[name]

    def inline(self, text: str) -> frozenset[str]:
        """A short list, separated by white space, in the same spelling."""
        return frozenset(map(self.normalise, text.split()))
