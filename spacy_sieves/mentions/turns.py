"""The turns of a transcript, a mail or a letter, and those that the caller gives."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .. import traits
from ..syntax import Syntax
from ..syntax.turns import Extent
from . import BARE, NAME, PERSON, Mention, Mentions, is_name, is_phrase
from .utterances import Utterance

Name = tuple[str, ...]  # the keys of its words

_SPEAKER_TRAITS = traits.of(traits.THIRD | traits.SINGULAR | traits.HUMAN)
_CLOSING_BLOCKS = 3  # a signature may have a title and a firm under it
_LONGEST_GREETING = 7


class GivenTurn(NamedTuple):
    start: int  # in characters
    end: int
    name: str
    keys: Name


def with_labels(syntax: Syntax, found: list[Mention]) -> list[Mention]:
    """The mentions, with one for each speaker's name and none for the rest of a label."""
    if not syntax.turns:
        return found
    names = [name for turn in syntax.turns for name in (turn.speaker, turn.recipient) if name]
    layout = [*names, *(label for turn in syntax.turns for label in turn.labels)]
    taken = {word for extent in layout for word in range(*extent)}
    named = {(one.start, one.end): one for one in found if is_name(one)}
    labels = [named.get(name) or _new_name(syntax, name) for name in names]
    return [*(one for one in found if one.head not in taken), *labels]


def _new_name(syntax: Syntax, extent: Extent) -> Mention:
    mention = Mention(syntax, NAME, extent[1] - 1, *extent, _SPEAKER_TRAITS, BARE)
    mention.name_start, mention.label = extent[0], PERSON
    return mention


def labelled_turns(mentions: Mentions) -> list[Utterance]:
    syntax = mentions.syntax
    if not syntax.turns:
        return []
    at: dict[Extent | None, Mention] = {(one.start, one.end): one for one in mentions}
    names = [tuple(syntax.keys[slice(*turn.speaker)]) for turn in syntax.turns]
    ends = [*(turn.start for turn in syntax.turns[1:]), syntax.size]
    fuller = _fuller_names(names)
    turns = [
        Utterance(turn.body, end, fuller.get(name, name), speaker=at[turn.speaker])
        for turn, end, name in zip(syntax.turns, ends, names, strict=True)
    ]
    if not syntax.turns[0].is_mail:
        _find_listeners(turns)
    for turn, utterance in zip(syntax.turns, turns, strict=True):
        if turn.recipient:
            utterance.addressee = at[turn.recipient]
            utterance.listener = tuple(syntax.keys[slice(*turn.recipient)])
    return turns


def _fuller_names(names: Sequence[Name]) -> dict[Name, Name]:
    """A transcript may name a speaker in full at first, and by one word from then on."""
    last = {name: turn for turn, name in enumerate(names)}
    holders: dict[Name, list[Name]] = defaultdict(list)
    for name in last:
        for word in {name[0], name[-1]} if len(name) > 1 else ():
            holders[word,].append(name)
    first = {name: turn for turn, name in reversed([*enumerate(names)])}
    return {
        short: full[0]
        for short, full in holders.items()
        if len(full) == 1 and first.get(short, -1) > last[full[0]]
    }


def given_turns(mentions: Mentions, given: Sequence[GivenTurn]) -> list[Utterance]:
    """A speaker's mention is the first with their name, or else with their first name."""
    syntax = mentions.syntax
    turns = [
        Utterance(bisect_left(syntax.offsets, start), bisect_left(syntax.offsets, end), keys)
        for start, end, _, keys in sorted(given, key=lambda turn: (turn.start, -turn.end))
    ]
    if turns:
        names: dict[Hashable, Mention] = {
            tuple(syntax.keys[name.name_start : name.name_end]): name
            for name in filter(is_name, reversed(mentions))
        }
        voices: dict[Name, list[Name]] = defaultdict(list)
        for keys in {turn.keys for turn in given}:
            voices[keys[:1]].append(keys)
        first_names: dict[Hashable, Name] = {
            full[0]: first for first, full in voices.items() if len(full) == 1
        }
        for turn in turns:
            turn.speaker = names.get(turn.voice) or names.get(first_names.get(turn.voice))
    _find_listeners(turns)
    return turns


def _find_listeners(turns: Sequence[Utterance]) -> None:
    """A turn addresses the previous speaker; the opening one addresses the next."""
    if not turns:
        return
    other = next((turn for turn in turns if turn.voice != turns[0].voice), None)
    previous = turns[0]
    for turn in turns:
        if turn.voice != previous.voice:
            other = previous
        if other:
            turn.listener, turn.addressee = other.voice, other.speaker
        previous = turn


def read_letter(mentions: Mentions, letter: Utterance) -> None:
    """A text that opens by greeting someone is to them, and from whoever signs it."""
    syntax = mentions.syntax
    blocks = syntax.block_starts
    inner = blocks[bisect_left(blocks, letter.start + 1) : bisect_left(blocks, letter.end)]
    if len(inner) < 2 or inner[0] - letter.start > _LONGEST_GREETING:
        return
    greeted = _person_ending(mentions, letter.start, inner[0] - 1)
    if not greeted or syntax.forms[inner[0] - 1] not in (",", "،"):
        return
    letter.addressee = letter.addressee or greeted
    for start, end in pairwise([*inner[-_CLOSING_BLOCKS:], letter.end]):
        signer = _person_ending(mentions, start, end)
        if signer and signer.start == start and signer.kind == NAME and not letter.speaker:
            letter.speaker = signer


def _person_ending(mentions: Mentions, start: int, end: int) -> Mention | None:
    for one in filter(None, map(mentions.at.get, range(start, end))):
        if one.end == end and is_phrase(one) and one.likely & traits.ANIMACY == traits.HUMAN:
            return one
    return None
