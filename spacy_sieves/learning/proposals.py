"""Rules' answers as features, so that a model learns how far to trust each rule."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np

from ..mentions import Mention
from ..resolution.context import Candidates, Context
from .mention_features import EntityColumns
from .tables import group_starts

SILENT, OTHER, FIRST = range(3)  # a later choice counts on from FIRST


class Proposals:
    """The first `most` candidates that a rule gives each of the anaphors, which are in order.

    The methods take the mention numbers of pairs. The rule is silent on any other anaphor.
    """

    def __init__(
        self, context: Context, rule: Candidates, anaphors: Sequence[Mention], most: int = 1
    ) -> None:
        self._anaphors = np.array([*(one.index for one in anaphors), len(context.mentions)])
        self._proposed = np.full((len(self._anaphors), most), -1)
        for row, anaphor in enumerate(anaphors):
            for place, candidate in enumerate(islice(rule(context, anaphor), most)):
                self._proposed[row, place] = candidate.index

    def _of(self, anaphors: np.ndarray) -> np.ndarray:
        rows = self._anaphors.searchsorted(anaphors)
        return self._proposed[np.where(self._anaphors[rows] == anaphors, rows, -1)]

    def picks(self, anaphors: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """Whether the candidate itself is the rule's first choice."""
        return self._of(anaphors)[:, 0] == candidates

    def verdicts(
        self, anaphors: np.ndarray, candidates: np.ndarray, entity: np.ndarray
    ) -> np.ndarray:
        """Which choice is of the candidate's entity, or else OTHER or SILENT.

        `entity` is `EntityColumns.entity_or_none`.
        """
        proposed = self._of(anaphors)
        matches = entity[proposed] == entity[candidates, None]
        otherwise = np.where(proposed[:, 0] < 0, SILENT, OTHER)
        return np.where(matches.any(axis=1), FIRST + matches.argmax(axis=1), otherwise)


def rule_features(
    context: Context,
    rules: Mapping[str, Candidates],
    anaphors: np.ndarray,
    candidates: np.ndarray,
    most: int = 1,
) -> dict[str, np.ndarray]:
    """A pair feature for each rule: its `Proposals.verdicts`. Only these anaphors are put to it."""
    entity = context.cached_for_sieve(EntityColumns).entity_or_none
    asked = [context.mentions[index] for index in anaphors[group_starts(anaphors)].tolist()]
    return {
        name: Proposals(context, rule, asked, most).verdicts(anaphors, candidates, entity)
        for name, rule in rules.items()
    }
