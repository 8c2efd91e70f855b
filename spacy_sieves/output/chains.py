"""The entities that are reported: by default, no singletons and no constructs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..mentions import (
    APPOSITIVE,
    DROPPED,
    EVENT,
    NAME,
    PREDICATE,
    RELATIVE,
    Mention,
    can_be_antecedent,
    is_name,
)
from ..resolution.entities import Entities, Join, Split


@dataclass(eq=False, slots=True)
class Chain:
    mentions: list[Mention]  # in text order
    joins: list[Join]
    left_out: list[Mention]  # its constructs
    stands_alone: bool = False  # is listed even with one mention
    split: Split | None = None
    parts: list[Chain] = field(default_factory=list)  # one for each of the split's members


def _position(mention: Mention) -> tuple[int, int]:
    return mention.start, -mention.end


def chains(
    entities: Entities,
    keep_constructs: bool = False,
    singletons: bool = False,
    lone: Iterable[Mention] = (),
) -> list[Chain]:
    """The entities of the `lone` mentions are listed even if they have no other."""
    if not (entities.joins or entities.splits or singletons or lone):
        return []
    # A mention that is left out hands its links to the one it was joined to.
    heir = {j.anaphor: j.antecedent for j in entities.joins if j.construct and not keep_constructs}
    for name in _only_names(entities, heir):
        del heir[name]
    joins: dict[int, list[Join]] = defaultdict(list)
    for join in entities.joins:
        if join.anaphor not in heir:
            while join.antecedent in heir:
                join = join._replace(antecedent=heir[join.antecedent])
            joins[entities.of[join.anaphor.index]].append(join)
    splits = [split for split in entities.splits if _is_whole(entities, split)]
    alone = {entities.of[one.index] for split in splits for one in (split.anaphor, *split.members)}
    alone |= {entities.of[one.index] for one in lone}
    if singletons:
        alone |= {e for e, members in enumerate(entities.members) if any(map(_refers, members))}
    found = {}
    for entity in (*joins, *alone.difference(joins)):
        members = sorted(entities.members[entity], key=_position)
        left_out = [*filter(heir.__contains__, members)]
        kept = [x for x in members if x not in heir] if left_out else members
        found[entity] = Chain(kept, joins[entity], left_out, entity in alone)
    for split in sorted(splits, key=lambda split: split.score):
        whole = found[entities.of[split.anaphor.index]]
        whole.split = split._replace(members=sorted(split.members, key=_position))
        whole.parts = [found[entities.of[one.index]] for one in whole.split.members]
    listed = [*found.values()]
    if any(one.kind == EVENT for chain in listed for one in chain.mentions):
        # A one-word clause may have another mention's extent, which can be in only one cluster.
        taken = {_position(x) for chain in listed for x in chain.mentions if x.kind != EVENT}
        listed = [
            chain
            for chain in listed
            if not any(one.kind == EVENT and _position(one) in taken for one in chain.mentions)
        ]
    return sorted(listed, key=lambda chain: _position(chain.mentions[0]))


def _only_names(entities: Entities, heir: dict[Mention, Mention]) -> list[Mention]:
    """Constructs that stay, since no other mention holds their entity's name: "It was [Ann]"."""
    found = []
    for entity, name in {entities.of[one.index]: one for one in filter(is_name, heir)}.items():
        members = entities.members[entity]
        kept = [one for one in members if one not in heir]
        if len(kept) > 1 and not any(one.kind == NAME or one.contains(name) for one in kept):
            found.append(name)
    return found


def _is_whole(entities: Entities, split: Split) -> bool:
    """Later links may have joined two members, or a member and the plural."""
    everyone = (split.anaphor, *split.members)
    distinct = {entities.of[one.index] for one in everyone if one.kind != EVENT}
    return len(distinct) == len(everyone) > 2


def _refers(mention: Mention) -> bool:
    describes = mention.marks & (PREDICATE | APPOSITIVE | RELATIVE)
    is_written = mention.kind not in (DROPPED, EVENT)
    return is_written and can_be_antecedent(mention) and not describes
