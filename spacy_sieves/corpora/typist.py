"""Rebuilds raw text from a corpus's tokens, as a person would have typed it."""

from __future__ import annotations

_CLOSERS, _OPENERS = frozenset("।,.?!:;)"), frozenset("(")


class Typist:
    """`padded` is for corpora that do not say where their spaces are."""

    def __init__(self, padded: bool) -> None:
        self.padded = padded
        self.length = 0
        self._pieces: list[str] = []
        self._gap = ""

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def start_sentence(self, after: str, new_paragraph: bool) -> None:
        """A sentence that ended on the word `after` with no mark, as headings do, ends its line."""
        if after and new_paragraph:
            self._gap = "\n\n"
        elif after[-1:].isalnum():
            self._gap = "\n"

    def add(self, token: str, space_after: bool = True) -> tuple[int, int]:
        if self.padded and token in _CLOSERS and self._gap == " ":
            self._gap = ""
        start = self.length + len(self._gap)
        self._pieces += self._gap, token
        self.length = start + len(token)
        self._gap = " " if space_after and not (self.padded and token in _OPENERS) else ""
        return start, self.length
