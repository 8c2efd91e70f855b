"""Mentions as the brackets that both CoNLL formats put on words, and as extents."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from ..errors import SievesError
from .document import Document, Extent, Word
from .files import LineError

_FUNCTION_WORDS = frozenset({"PUNCT", "ADP", "PART", "DET", "CCONJ"})
T = TypeVar("T")


class Nodes:
    """A document's words and empty nodes in one row, where brackets have their places."""

    def __init__(self, document: Document) -> None:
        self.words: list[Word] = []
        self._governors: list[int | None] = []
        self._written: list[int] = []
        for sentence in document.sentences:
            nodes = sentence.nodes()
            at = len(self.words)
            places = [at + i for i, (name, _) in enumerate(nodes) if "." not in name]
            self.words += [word for _, word in nodes]
            self._written += places
            by_number = [-1, *places]
            self._governors += [None if w.head is None else by_number[w.head] for _, w in nodes]
        self._starts = [self.words[place].start for place in self._written]
        self._ends = [self.words[place].end for place in self._written]

    def covering(self, start: int, end: int) -> range:
        """The places from the first to the last word that these characters touch."""
        first = bisect_right(self._ends, start)
        # Words of one token may overlap, when it is shorter than they are together.
        exact = bisect_left(self._starts, start, first)
        if self._starts[exact : exact + 1] == [start]:
            first = exact
        last = min(bisect_left(self._ends, end, first), bisect_left(self._starts, end) - 1)
        return range(self._written[first], self._written[last] + 1) if first <= last else range(0)

    def places(self, extent: Extent) -> Sequence[int]:
        if extent.nodes:
            return extent.nodes
        return [at for part in extent.parts or [extent[:2]] for at in self.covering(*part)]

    def tree_head(self, places: Sequence[int]) -> int | None:
        """The first word, by preference a content word, whose governor lies outside."""
        if len(places) == 1:
            return places[0]
        inside = {None, *places}
        outer = [at for at in places if self._governors[at] not in inside]
        content = [at for at in outer if self.words[at].upos not in _FUNCTION_WORDS]
        return next(iter(content or outer), None)

    def extent(self, places: Sequence[int], head: int | None = None) -> Extent:
        stretches = [
            (words[0].start, words[-1].end)
            for run in runs(places)
            if (words := [w for w in self.words[run.start : run.stop] if w.start < w.end])
        ]
        anchor = self.words[places[0]].start
        start, end = (stretches[0][0], stretches[-1][1]) if stretches else (anchor, anchor)
        head = self.tree_head(places) if head is None else head
        core = (start, end) if head is None else (self.words[head].start, self.words[head].end)
        extent = Extent(start, end, *core, parts=tuple(stretches) if len(stretches) > 1 else ())
        plain = self.places(extent) == list(places)
        return extent if plain else extent._replace(nodes=tuple(places))


def runs(places: Iterable[int]) -> list[range]:
    groups = groupby(enumerate(places), lambda pair: pair[1] - pair[0])
    return [range(run[0][1], run[-1][1] + 1) for run in (list(group) for _, group in groups)]


class OpenBrackets(Generic[T]):
    """Pairs each closing bracket with the latest opening one of its name."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[tuple[int, int, T]]] = defaultdict(list)

    def open(self, name: str, place: int, line: int, note: T) -> None:
        self._waiting[name].append((line, place, note))

    def close(self, name: str, place: int, line: int) -> tuple[range, T]:
        if not self._waiting[name]:
            raise LineError(line, f"a mention of {name} ends here but never began")
        _, first, note = self._waiting[name].pop()
        return range(first, place + 1), note

    def finish(self) -> None:
        if left := [(stack[0][0], name) for name, stack in self._waiting.items() if stack]:
            line, name = min(left)
            raise LineError(line, f"a mention of {name} begins here but never ends")


class Bracket(NamedTuple):
    places: range
    name: str
    opening: str  # the name, with whatever else the format says of the mention


def spell_brackets(brackets: Iterable[Bracket], document: Document) -> dict[int, list[str]]:
    """What to write at each place, in the order that pairs up again when it is read."""
    opens, singles, closes = (defaultdict[int, list[str]](list) for _ in range(3))
    around: dict[str, list[int]] = defaultdict(list)
    for places, name, opening in sorted(brackets, key=lambda b: (b.places[0], -len(b.places))):
        first, last, ends = places[0], places[-1], around[name]
        if first == last:
            singles[first].append(f"({opening})")
            continue
        while ends and ends[-1] <= first:
            ends.pop()
        if ends and ends[-1] < last:
            raise SievesError(f"{document.name}: brackets cannot show crossing mentions of {name}")
        ends.append(last)
        opens[first].append(f"({opening}")
        closes[last].insert(0, f"{name})")
    return {
        at: closes[at] + opens[at] + singles[at] if opens[at] else singles[at] + closes[at]
        for at in {*opens, *singles, *closes}
    }
