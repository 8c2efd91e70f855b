"""What follows from who is speaking: who must be one person, and who cannot be."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import NamedTuple

from .. import traits
from ..candidates import named_participant, speaker_or_addressee
from ..detection import CLOSERS
from ..mentions import ORGANISATION, PRONOUN_KINDS, Mention, is_participant
from .context import Context
from .sieves import Sieve


class _Persons(NamedTuple):
    """The mentions that one voice gives each grammatical person."""

    first: list[Mention]
    second: list[Mention]
    third: list[Mention]


def speakers(context: Context) -> None:
    """Within one voice the three persons differ, and so do a conversation's speakers."""
    discourse, entities = context.discourse, context.entities
    participants = context.select(is_participant)
    if not participants and len(discourse.utterances) == 1:
        return
    voices = _persons_by_voice(context, participants)
    taking_turns = dict.fromkeys(turn.voice for turn in discourse.turns)
    reported = _reported(context, participants)
    for voice, (first, second, third) in voices.items():
        entities.separate("speaker", first, second)
        entities.separate("speaker", (one for one in first if one not in reported), third)
        # Among many, the "you" of one turn may be the "he" of another.
        if voice not in taking_turns or len(taking_turns) < 3:
            entities.separate("speaker", (one for one in second if one not in reported), third)
    entities.separate_all("speaker", [voices[voice].first for voice in taking_turns])
    _separate_unnamed(context, voices)
    _separate_replies(context, voices)
    if len(taking_turns) == 2:
        one, other = (voices[voice] for voice in taking_turns)
        entities.separate("speaker", one.first, other.third)
        entities.separate("speaker", other.first, one.third)


def _separate_unnamed(context: Context, voices: dict[Hashable, _Persons]) -> None:
    """Whoever is quoted without a name is neither the one who quotes them nor the one answered."""
    discourse, separate = context.discourse, context.entities.separate
    unnamed = [one for one in discourse.utterances if one.quoted and not one.speaker]
    for voice, listener in {(one.voice, one.listener): 0 for one in unnamed}:
        if listener not in (None, voice):
            separate("speaker", voices[voice].first, voices[listener].first)
    starts = [turn.start for turn in discourse.turns]
    quoted_by: dict[Hashable, dict[Hashable, None]] = defaultdict(dict)
    for quote in unnamed if starts else ():
        turn = discourse.turns[bisect_right(starts, quote.start) - 1]
        if turn.start <= quote.start < turn.end:
            quoted_by[turn.voice][quote.voice] = None
    for voice, quoted in quoted_by.items():
        separate("speaker", voices[voice].first, (i for one in quoted for i in voices[one].first))


def _separate_replies(context: Context, voices: dict[Hashable, _Persons]) -> None:
    """An untagged quotation that opens a paragraph just as another closes is someone else's."""
    discourse, syntax = context.discourse, context.syntax
    if discourse.utterances is discourse.likely:
        return
    quotes = (x for x in zip(discourse.stated, discourse.likely, strict=True) if x[0].quoted)
    for (one, guess), (reply, other_guess) in pairwise(quotes):
        last = one.end - 1
        follows = one.end == reply.start and syntax.paragraph[last] < syntax.paragraph[reply.start]
        is_closed = syntax.forms[last] in CLOSERS.values() or syntax.forms[one.start] not in CLOSERS
        is_guessed = not (one.speaker and reply.speaker) and guess.voice != other_guess.voice
        if follows and is_closed and is_guessed:
            context.entities.separate("speaker", voices[one.voice].first, voices[reply.voice].first)


def _persons_by_voice(context: Context, participants: list[Mention]) -> dict[Hashable, _Persons]:
    utterances = context.discourse.utterances
    voices: dict[Hashable, _Persons] = defaultdict(lambda: _Persons([], [], []))
    for utterance in utterances:
        # A firm does call itself "it".
        speaker = utterance.speaker
        if speaker and (utterance.quoted or speaker.label != ORGANISATION):
            voices[utterance.voice].first.append(speaker)
    for mention in participants:
        if _is_you(mention):
            voices[utterances[mention.utterance].voice].second.append(mention)
        elif mention.traits & (traits.PERSON | traits.PLURAL) == traits.FIRST:
            voices[utterances[mention.utterance].voice].first.append(mention)
    for mention in context.mentions:
        # People do name themselves and those whom they address; they don't call them "he".
        if mention.kind in PRONOUN_KINDS and mention.traits & traits.PERSON == traits.THIRD:
            voice = utterances[mention.utterance].voice
            if mention.utterance or voice in voices:
                voices[voice].third.append(mention)
    return voices


def _reported(context: Context, participants: Iterable[Mention]) -> set[Mention]:
    """Pronouns that may be in reported speech with no quotation marks: "he said that I…"."""
    syntax, discourse = context.syntax, context.discourse
    verbs = discourse.reporting_verbs
    since: dict[int, int] = {}
    for word in [word for word, key in enumerate(syntax.keys) if key in verbs]:
        since.setdefault(syntax.paragraph[word], word)
    return {
        one
        for one in participants
        if not one.utterance and since.get(syntax.paragraph[one.head], syntax.size) < one.head
    }


class KnownSpeaker:
    """Settles each "I" and "you" that is not in someone's reported speech.

    It is for a pack whose learned sieve ranks these too, and would find the narrator an antecedent.
    """

    name = "known_speaker"

    def run(self, context: Context) -> None:
        participants, utterances = context.select(is_participant), context.discourse.utterances
        reported = _reported(context, participants)
        reported.update(one for one in participants if utterances[one.utterance].quoted)

        def candidates(context: Context, anaphor: Mention) -> Iterable[Mention]:
            if anaphor in reported:
                return named_participant(context, anaphor)
            return (one for one in speaker_or_addressee(context, anaphor) if one not in reported)

        Sieve(self.name, is_participant, candidates).run(context)
        for one in set(participants) - reported:
            context.entities.resolved[one.index] |= not one.traits & traits.PLURAL or _is_you(one)


def _is_you(pronoun: Mention) -> bool:
    return pronoun.traits & traits.PERSON == traits.SECOND


def join_labels(context: Context) -> None:
    """The labels of one speaker name one person, however far apart they are."""
    latest: dict[Hashable, Mention] = {}
    for turn in context.discourse.turns:
        for voice, label in ((turn.voice, turn.speaker), (turn.listener, turn.addressee)):
            if label and voice is not None:
                earlier = latest.setdefault(voice, label)
                if earlier.index < label.index and not context.entities.resolved[label.index]:
                    if not context.entities.obstacle(label, earlier):
                        context.entities.join(label, earlier, "speaker")
                    latest[voice] = label
