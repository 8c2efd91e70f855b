"""What the subcommands show on the terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm

PROGRAM = "spacy-sieves"


def warn(message: str) -> None:
    """Write a line to standard error, above the progress bar if there is one."""
    from tqdm import tqdm

    tqdm.write(f"{PROGRAM}: {message}", file=sys.stderr)


def progress(items: Iterable[Any] | None = None, hidden: bool = False, **options: Any) -> tqdm:
    """A bar that shows on a terminal once the work has taken a second."""
    from tqdm import tqdm

    return tqdm(items, disable=hidden or None, delay=1, leave=False, **options)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Names on the left, figures on the right with one decimal, and a dash for None."""
    lines = [list(header), *([_cell(value) for value in row] for row in rows)]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines
    )


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)
