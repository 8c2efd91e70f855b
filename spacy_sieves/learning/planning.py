"""Global decoding: anaphors are decided together, a few at a time so that the work is linear."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial

from .. import mentions, traits
from ..mentions import Mention
from ..resolution.context import Context
from .linking import LEAST_REMAINING, NEGLIGIBLE, SEARCHES, Choice, by_entity
from .partitions import Group

_DECIDED, _AHEAD = 8, 4  # a group's last anaphors have a say in it, and are decided in the next
_LEAST_OPTION, _MOST_OPTIONS = 0.02, 12


def planned(context: Context, choices: Sequence[Choice], search: str) -> Iterator[Choice]:
    """The choices, each now refusing all but the entity that the best partition gives it.

    Link each before taking the next, since a group is planned on the entities as they stand.
    """
    yield from (choice for choice in choices if 1 - choice.none < choice.threshold)
    choices = [choice for choice in choices if 1 - choice.none >= choice.threshold]
    for start in range(0, len(choices), _DECIDED):
        together = choices[start : start + _DECIDED + _AHEAD]
        antecedents = _plan(context, together, search)
        for choice, antecedent in zip(together[:_DECIDED], antecedents, strict=False):
            yield choice._replace(refusal=partial(_refusal, choice, antecedent, search))


def _refusal(choice: Choice, antecedent: Mention | None, search: str, other: Mention) -> str | None:
    is_planned = antecedent and choice.entity_of[other.index] == choice.entity_of[antecedent.index]
    return choice.refusal(other) or (None if is_planned else search)


def _plan(context: Context, choices: Sequence[Choice], search: str) -> list[Mention | None]:
    entity_of, offers = context.entities.of, [_offers(choice) for choice in choices]
    asking = {entity_of[choice.anaphor.index]: choice.anaphor for choice in choices}
    offered = {entity_of[one.index]: one for offer in offers for one in offer}
    nodes = [*(one for entity, one in offered.items() if entity not in asking), *asking.values()]
    numbers = {entity_of[one.index]: number for number, one in enumerate(nodes)}

    def node(mention: Mention) -> int:
        return numbers[entity_of[mention.index]]

    options: list[dict[int, float]] = [{} for _ in nodes]
    for choice, offer in zip(choices, offers, strict=True):
        own = node(choice.anaphor)
        options[own] = {node(one): chance for one, chance in offer.items() if node(one) < own}
    clash = cache(lambda other, own: _clash(context, nodes[own], nodes[other]))
    parts = SEARCHES[search](Group(options, clash, choices[0].threshold))
    return [
        next((one for one in offer if parts[node(one)] == parts[node(choice.anaphor)]), None)
        for choice, offer in zip(choices, offers, strict=True)
    ]


def _offers(choice: Choice) -> dict[Mention, float]:
    """A mention of each entity that it may join now. They share the probability of the refused."""
    totals, best = by_entity([x for x in choice.ranked if x[1] > NEGLIGIBLE], choice.entity_of)
    refused = {entity for entity in totals if choice.refusal(best[entity][0])}
    remaining = max(1 - sum(totals[entity] for entity in refused), LEAST_REMAINING)
    return {
        best[entity][0]: totals[entity] / remaining
        for entity in sorted(totals, key=totals.__getitem__, reverse=True)[:_MOST_OPTIONS]
        if entity not in refused and totals[entity] >= _LEAST_OPTION * remaining
    }


def _clash(context: Context, anaphor: Mention, other: Mention) -> bool:
    """Whether no chain of links may join the two. Person may change along a chain."""
    entities = context.entities
    own, others = (entities.traits_of(one) | traits.PERSON for one in (anaphor, other))
    if anaphor.kind in mentions.PRONOUN_KINDS:
        agree = context.setup.agrees(own, others)
    else:
        agree = bool(own & others & traits.GENDER)
    return not agree or entities.obstacle(anaphor, other) is not None
