"""The sieves that go by the encoder's reading: links, pronoun types, events and plurals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from spacy.symbols import AUX, VERB

from .. import mentions, standard, traits
from ..detection import tidy
from ..encoder.placing import words_at
from ..encoder.slots import Use
from ..mentions import Mention
from ..resolution.context import Constraint, Context, Verdict
from ..resolution.entities import Split
from ..resolution.sieves import AnySieve, Sieve
from .pairing import Reach
from .sieve import LearnedSieve, Pairs

_THRESHOLD = 0.35
_LEAST_SEEN = 0.25
_LEAST_EVENT, _LEAST_NULL, _LEAST_MEMBER = 0.4, 0.6, 0.4


def type_pronouns(context: Context) -> None:
    """Overrules the pack's rules wherever the encoder sees a pronoun."""
    for pronoun, sighting, _ in context.sighted():
        if pronoun.kind == mentions.PRONOUN and sighting.probability > _LEAST_SEEN:
            uses = sighting.uses
            pronoun.type = mentions.CONCRETE
            if uses[Use.EVENT] > _LEAST_EVENT:
                pronoun.type = mentions.EVENTIVE
            elif uses[Use.NULL] > _LEAST_NULL:
                pronoun.type = mentions.NULL


def agreement(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """But for person, since "I" may be a name or "she" in another's mouth."""
    own, other = (context.entities.traits_of(x) | traits.PERSON for x in (anaphor, candidate))
    return context.setup.agrees(own, other)


def is_concrete(mention: Mention) -> bool:
    return mention.type == mentions.CONCRETE


@dataclass(frozen=True)
class EncoderSieve(LearnedSieve):
    """Ranks the encoder's candidates. With a ranker, the pack's features adjust its scores."""

    def pairs(self, context: Context, anaphors: Sequence[Mention], reach: Reach) -> Pairs:
        assert context.reading
        wanted, placed, vouched = set(anaphors), context.placed, context.vouched
        rows: dict[tuple[int, int], float] = {}
        for anaphor, _, number in context.sighted():
            for other, odds in context.reading.links[number].items() if anaphor in wanted else ():
                candidate = placed[other]
                # What the user rules out takes no share of the probability from the others.
                if candidate and candidate in vouched and self.refusal(context, anaphor, candidate):
                    continue
                if candidate and candidate is not anaphor and self.among(candidate):
                    pair = anaphor.index, -candidate.index
                    rows[pair] = np.logaddexp(rows[pair], odds) if pair in rows else odds
        pairs = sorted(rows)
        a, b = np.array(pairs, np.int64).reshape(-1, 2).T
        return Pairs(a, -b, np.array([rows[pair] for pair in pairs]))

    def run(self, context: Context) -> None:
        if context.setup.committee(self.name):
            super().run(context)
            return
        a, b, odds = self.pairs(context, context.select(self.applies), self.reach)
        if len(a) and odds is not None:
            self.decode(context, a, b, odds, context.setup.threshold or _THRESHOLD, "best_first")


@dataclass(frozen=True)
class EncoderEvents:
    rules: AnySieve | None = None  # for the pronouns that the encoder gives no clause
    name: str = "event"

    def run(self, context: Context) -> None:
        clauses = context.reading.clauses if context.reading else {}
        entities, events = context.entities, dict[int, Mention]()
        for pronoun, sighting, number in context.sighted():
            if pronoun.type != mentions.EVENTIVE or entities.resolved[pronoun.index]:
                continue
            place, chance = clauses.get(number, ((0, 0), 0.0))
            if event := _event(context, words_at(context.syntax, place), pronoun):
                if event.head not in events:
                    entities.add(events.setdefault(event.head, event))
                event, score = events[event.head], chance * float(sighting.uses[Use.EVENT])
                refusal = "within_clause" if event.contains(pronoun) else None
                refusal = refusal or entities.obstacle(pronoun, event)
                if context.watched:
                    context.verdicts[pronoun].append(Verdict(self.name, event, refusal, score))
                if refusal is None:
                    entities.join(pronoun, event, self.name, score)
        if self.rules:
            self.rules.run(context)


def _event(context: Context, words: range, pronoun: Mention) -> Mention | None:
    syntax = context.syntax
    if pronoun.head in words:
        sides = range(words.start, pronoun.start), range(pronoun.end, words.stop)
        words = max(sides, key=len)
    if not words:
        return None
    tops = syntax.tops(words)
    verb = max(tops, key=lambda w: (syntax.heads_clause(w), syntax.pos[w] in (VERB, AUX)))
    return Mention(syntax, mentions.EVENT, verb, *tidy(syntax, verb, words.start, words.stop))


@dataclass(frozen=True)
class EncoderMembers:
    """Finds the members of a plural that no one phrase names."""

    name: str = "members"

    def run(self, context: Context) -> None:
        entities, seen = context.entities, set[int]()
        for plural, _, number in context.sighted():
            entity = entities.of[plural.index]
            if entity not in seen and is_concrete(plural):
                seen.add(entity)
                members = dict(self._members(context, plural, number))
                if len(members) > 1 and not plural.marks & mentions.COORDINATION:
                    in_order = sorted(members, key=lambda member: member.index)
                    entities.splits.append(
                        Split(plural, in_order, self.name, min(members.values()))
                    )

    def _members(
        self, context: Context, plural: Mention, number: int
    ) -> Iterator[tuple[Mention, float]]:
        assert context.reading
        of, by_entity = context.entities.of, defaultdict[int, dict[Mention, float]](dict)
        for other, chance in context.reading.members.get(number, {}).items():
            if (member := context.placed[other]) and of[member.index] != of[plural.index]:
                by_entity[of[member.index]][member] = chance
        for chances in by_entity.values():
            if (chance := max(chances.values())) > _LEAST_MEMBER:
                yield min(chances, key=lambda member: member.index), chance


# The reach only says how far `explain` looks, and that a ranker is shown shared words.
ENCODER = EncoderSieve(
    "encoder",
    applies=is_concrete,
    reach=Reach(3, 0, same_word=1),
    among=is_concrete,
    first=(0.95, 0.8, 0.6),
    agreement=agreement,
)


def with_encoder(
    before: Sequence[AnySieve] = (standard.SPEAKER, standard.DEFINITION, standard.DEFINED_TERM),
    after: Sequence[Sieve] = (),
    events: AnySieve | None = None,
    requires: Sequence[Constraint] = (),
) -> tuple[AnySieve, ...]:
    """A whole order of sieves around the encoder's.

    `before` are rules that are more precise than it. `after` and `events` get only what it leaves
    alone. They are for what its training data does not mark, such as constructs and "there".
    `requires` are constraints on its own links.
    """
    last = (replace(one, requires=(*one.requires, unlinked)) for one in after)
    encoder = replace(ENCODER, requires=requires)
    return *before, encoder, *last, EncoderMembers(), EncoderEvents(events)


def unlinked(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return len(context.entities.members_of(anaphor)) == 1


def with_disabled(
    names: Collection[str], learned: Sequence[AnySieve], known: dict[str, AnySieve]
) -> dict[str, AnySieve]:
    """The encoder does the learned sieves' work, so it leaves what a disabled one would link."""
    disabled = {sieve.name: sieve for sieve in learned if sieve.name in names}
    left = [sieve.applies for sieve in disabled.values() if isinstance(sieve, LearnedSieve)]

    def applies(mention: Mention) -> bool:
        return is_concrete(mention) and not any(test(mention) for test in left)

    encoder = known.get(ENCODER.name)
    if left and isinstance(encoder, EncoderSieve):
        known = known | {encoder.name: replace(encoder, applies=applies)}
    return disabled | known
