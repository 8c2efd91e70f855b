"""What each sieve adds: its links, how many of them are right, and the score after it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..corpora.document import Extent
from .alignment import Gold
from .scorer import Scorer


class Link(NamedTuple):
    anaphor: Extent
    antecedent: Extent
    sieve: str


class SieveRow(NamedTuple):
    sieve: str
    links: int
    precision: float | None  # from 0 to 100, of the links that the corpus can judge
    scores: dict[str, float]  # of the links of this sieve and those before it


class SieveTable:
    def __init__(self, sieves: Sequence[str], new_scorer: Callable[[], Scorer] = Scorer) -> None:
        self._new_scorer = new_scorer
        self._sieves = dict.fromkeys(sieves)
        self._documents: list[tuple[Gold, Sequence[Link]]] = []

    def add(self, gold: Gold, links: Sequence[Link]) -> None:
        self._documents.append((gold, links))
        self._sieves.update(dict.fromkeys(link.sieve for link in links))

    def rows(self) -> Iterator[SieveRow]:
        earlier = set()
        for sieve in self._sieves:
            earlier.add(sieve)
            scorer, verdicts = self._new_scorer(), Counter[bool | None]()
            for gold, links in self._documents:
                scorer.add(gold, clusters_of(link for link in links if link.sieve in earlier))
                own = (link for link in links if link.sieve == sieve)
                verdicts.update(_is_right(gold, link, scorer.conventions.sparse) for link in own)
            judged = verdicts[True] + verdicts[False]
            precision = 100 * verdicts[True] / judged if judged else None
            yield SieveRow(sieve, verdicts.total(), precision, scorer.scores())


def _is_right(gold: Gold, link: Link, sparse: bool) -> bool | None:
    """None where the corpus does not say."""
    if gold.document.question or not (
        gold.annotates(link.anaphor) and gold.annotates(link.antecedent)
    ):
        return None
    meant = gold.clusters_meant(link.anaphor)
    if sparse and not (meant and link.anaphor.kind == "pronoun"):
        return None
    return any(len(gold.clusters[i]) > 1 for i in meant & gold.clusters_meant(link.antecedent))


def clusters_of(links: Iterable[Link]) -> list[list[Extent]]:
    neighbours: dict[Extent, list[Extent]] = defaultdict(list)
    for anaphor, antecedent, _ in links:
        neighbours[anaphor].append(antecedent)
        neighbours[antecedent].append(anaphor)
    clusters = []
    while neighbours:
        first, waiting = neighbours.popitem()
        cluster = {first}
        while waiting:
            cluster.add(mention := waiting.pop())
            waiting += neighbours.pop(mention, ())
        clusters.append(sorted(cluster))
    return sorted(clusters)
