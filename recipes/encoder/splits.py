"""Which of our passages the encoder learns from, and which are kept for the steps after it."""

from __future__ import annotations

import re
import zlib
from pathlib import Path

from ..job import Job


def training_files(job: Job, code: str = "*") -> list[Path]:
    everyday, more = job.input("everyday"), job.input("passages")
    return [*sorted(everyday.glob(f"{code}/train.txt")), *sorted(more.glob(f"{code}-*.txt"))]


def is_held_out(name: str) -> bool:
    """One source document in ten, in every language, is kept from the encoder.

    It is too sure of what it was trained on, so rankers and probabilities are fitted on these.
    """
    document = name.partition("-")[2]
    if not document.startswith("written"):
        document = re.sub(r"@.*|(?<=\d)\.\d\d?$", "", document)
    return zlib.crc32(document.encode()) % 10 == 0
