"""Reads the word lists that packs keep beside their code."""

from __future__ import annotations

from pathlib import Path


def words(text: str) -> frozenset[str]:
    """A short list written inline, separated by white space."""
    return frozenset(text.split())


def read_classes(path: Path) -> dict[str, str]:
    """Each word's class, from a file with a line a class: its name, a tab, and its words."""
    lines = (line.partition("\t") for line in path.read_text("utf-8").splitlines())
    return {word: name for name, _, members in lines for word in members.split()}
