"""A stretch of text that has one speaker."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace

from . import Mention


@dataclass(slots=True)
class Utterance:
    start: int
    end: int
    voice: Hashable  # equal for utterances known to have one speaker
    quoted: bool = False
    speaker: Mention | None = None
    addressee: Mention | None = None
    listener: Hashable = None  # the addressee's voice, if they speak too

    def copy(self) -> Utterance:
        return replace(self)
