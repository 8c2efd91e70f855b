"""The word lists that `recipes/ar` derives, keyed by normalised spelling."""

from __future__ import annotations

from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")


@cache
def classes(name: str) -> dict[str, str]:
    """The class of each word in one of the lists."""
    return dict(line.split("\t") for line in (DATA / f"{name}.tsv").read_text("utf-8").splitlines())
