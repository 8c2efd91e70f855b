"""Groups of mentions that pool their traits and words, and remember what they cannot be."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .. import traits
from ..mentions import Mention

_POOLED = traits.ANY & ~traits.PERSON  # "I" and "she" may be one entity, so person is not pooled
_NO_SIDES: set[int] = set()  # shared by the many entities that have none, so never added to


class Join(NamedTuple):
    anaphor: Mention
    antecedent: Mention
    sieve: str
    score: float
    construct: bool  # informs the entity, but is not coreference by OntoNotes conventions


class Split(NamedTuple):
    """A plural mention whose members were named apart."""

    anaphor: Mention
    members: Sequence[Mention]  # a mention of each
    sieve: str
    score: float  # that these, and no others, are its members


class Entities:
    """Union by size. Lists other than `of` and `resolved` are indexed by entity."""

    def __init__(
        self, mentions: Sequence[Mention], words: Callable[[Mention], Iterable[str]]
    ) -> None:
        self.of = list(range(len(mentions)))
        # All but one of an entity's mentions have an antecedent; sieves resolve only that one.
        self.resolved = [False] * len(mentions)
        self.members = [[mention] for mention in mentions]
        self.traits = [mention.traits for mention in mentions]
        self.likely = [mention.likely for mention in mentions]
        # A cannot-link has two sides, n and ~n. No entity may be on both.
        self.sides = [_NO_SIDES] * len(mentions)
        self.shunned = [_NO_SIDES] * len(mentions)
        self.joins: list[Join] = []
        self.splits: list[Split] = []
        # What a learned sieve thought of each candidate of a mention that it resolved.
        self.rankings: dict[Mention, Sequence[tuple[Mention, float]]] = {}
        self._reasons: list[str] = []
        self._words_of_mention = words
        self._words: dict[int, tuple[set[str], int]] = {}

    def add(self, mention: Mention) -> None:
        """Admit a mention that was found late, such as an event."""
        mention.index = len(self.of)
        self.of.append(mention.index)
        self.resolved.append(False)
        self.members.append([mention])
        self.traits.append(mention.traits)
        self.likely.append(mention.likely)
        self.sides.append(_NO_SIDES)
        self.shunned.append(_NO_SIDES)

    def traits_of(self, mention: Mention) -> int:
        return self.traits[self.of[mention.index]] & _POOLED | mention.traits & traits.PERSON

    def likely_of(self, mention: Mention) -> int:
        return self.likely[self.of[mention.index]] & _POOLED | mention.likely & traits.PERSON

    def members_of(self, mention: Mention) -> list[Mention]:
        return self.members[self.of[mention.index]]

    def words_of(self, mention: Mention) -> set[str]:
        entity = self.of[mention.index]
        members = self.members[entity]
        words, counted = self._words.get(entity) or (set(), 0)
        if counted < len(members):
            words.update(*map(self._words_of_mention, members[counted:]))
            self._words[entity] = words, len(members)
        return words

    def separate(self, reason: str, one: Iterable[Mention], other: Iterable[Mention]) -> None:
        """No mention of one group may ever share an entity with a mention of the other."""
        side, sides, shunned = len(self._reasons), self.sides, self.shunned
        self._reasons.append(reason)
        for group in (one, other):
            for mention in group:
                entity = self.of[mention.index]
                if sides[entity]:
                    sides[entity].add(side)
                    shunned[entity].add(~side)
                else:
                    sides[entity], shunned[entity] = {side}, {~side}
            side = ~side

    def separate_all(self, reason: str, groups: Sequence[Sequence[Mention]]) -> None:
        """Any two groups differ in some bit of their number, so one cannot-link a bit will do."""
        for bit in range((len(groups) - 1).bit_length() if groups else 0):
            halves: tuple[list[Mention], list[Mention]] = [], []
            for number, group in enumerate(groups):
                halves[number >> bit & 1].extend(group)
            self.separate(reason, *halves)

    def obstacle(self, anaphor: Mention, antecedent: Mention) -> str | None:
        """Why the two cannot be joined, if they cannot."""
        one, other = self.of[anaphor.index], self.of[antecedent.index]
        if one == other:
            return "same_entity"
        if self.shunned[one].isdisjoint(self.sides[other]):
            return None
        return self._reasons[min(max(n, ~n) for n in self.shunned[one] & self.sides[other])]

    def join(
        self,
        anaphor: Mention,
        antecedent: Mention,
        sieve: str,
        score: float = 1.0,
        construct: bool = False,
    ) -> None:
        self.joins.append(Join(anaphor, antecedent, sieve, score, construct))
        self.resolved[anaphor.index] = True
        of, members = self.of, self.members
        kept, lost = of[antecedent.index], of[anaphor.index]
        if len(members[kept]) < len(members[lost]):
            kept, lost = lost, kept
        for mention in members[lost]:
            of[mention.index] = kept
        members[kept] += members[lost]
        members[lost] = []
        self.traits[kept] = possible = traits.pool(self.traits[kept], self.traits[lost])
        likely = traits.pool(self.likely[kept], self.likely[lost])
        self.likely[kept] = traits.of(likely & possible, possible)
        if self.sides[kept]:
            self.sides[kept] |= self.sides[lost]
            self.shunned[kept] |= self.shunned[lost]
        else:
            self.sides[kept], self.shunned[kept] = self.sides[lost], self.shunned[lost]
