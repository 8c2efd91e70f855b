"""MUC, B³, CEAF-e and LEA, from the mentions that each pair of clusters shares."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from .counts import Counts

Pair = tuple[int, int]


def chain_counts(
    key: Mapping[int, int], response: Mapping[int, int], shared: Mapping[Pair, int]
) -> Iterator[tuple[str, Counts]]:
    """`key` and `response` give the size of each gold and each predicted cluster."""
    due, offered = sum(key.values()), sum(response.values())
    links = sum(shared.values()) - len(shared)
    yield "muc", Counts(links, due - len(key), links, offered - len(response))

    cells = [(common, key[k], response[r]) for (k, r), common in shared.items()]
    recalled = sum(common**2 / size for common, size, _ in cells)
    correct = sum(common**2 / size for common, _, size in cells)
    yield "b3", Counts(recalled, due, correct, offered)

    best = _best_matching({(k, r): 2 * n / (key[k] + response[r]) for (k, r), n in shared.items()})
    yield "ceafe", Counts(best, len(key), best, len(response))

    recalled = sum(_resolved(common, size, other) for common, size, other in cells)
    correct = sum(_resolved(common, size, other) for common, other, size in cells)
    yield "lea", Counts(recalled, due, correct, offered)


def _resolved(common: int, size: int, other_size: int) -> float:
    """A cluster's size times the share of its links found. A singleton links to itself."""
    return common * (common - 1) / (size - 1) if size > 1 else other_size == 1


def _best_matching(weights: Mapping[Pair, float]) -> float:
    """The heaviest one-to-one pairing. Only small tangles are left to the cubic algorithm."""
    import numpy as np
    from scipy.optimize import linear_sum_assignment

    sure = _unrivalled(weights)
    total = sum(weights[pair] for pair in sure)
    keys, responses = {k for k, _ in sure}, {r for _, r in sure}
    for tangle in _connected([(k, r) for k, r in weights if k not in keys and r not in responses]):
        rows, columns = (np.unique(x, return_inverse=True)[1] for x in zip(*tangle, strict=True))
        matrix = np.zeros((rows.max() + 1, columns.max() + 1))
        matrix[rows, columns] = [weights[pair] for pair in tangle]
        total += float(matrix[linear_sum_assignment(matrix, maximize=True)].sum())
    return total


def _unrivalled(weights: Mapping[Pair, float]) -> list[Pair]:
    """Pairs that outweigh the next best partners of both their clusters together."""
    of_key, of_response = (defaultdict[int, list[float]](lambda: [0.0]) for _ in range(2))
    for (k, r), weight in weights.items():
        of_key[k].append(weight)
        of_response[r].append(weight)
    for rivals in (*of_key.values(), *of_response.values()):
        rivals.sort()
    return [(k, r) for (k, r), w in weights.items() if w > of_key[k][-2] + of_response[r][-2]]


def _connected(pairs: list[Pair]) -> Iterator[list[Pair]]:
    responses, keys = (defaultdict[int, list[int]](list) for _ in range(2))
    for k, r in pairs:
        responses[k].append(r)
        keys[r].append(k)
    for first, _ in pairs:
        tangle, waiting = [], [first]
        while waiting:
            k = waiting.pop()
            for r in responses.pop(k, ()):
                tangle.append((k, r))
                waiting += keys.pop(r, ())
        if tangle:
            yield tangle
