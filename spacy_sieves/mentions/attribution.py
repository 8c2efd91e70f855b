"""Who says each quotation, and to whom."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from spacy.symbols import PUNCT, VERB

from .. import roles, traits
from . import DROPPED, PRONOUN, PRONOUN_KINDS, Mention
from .utterances import Utterance

if TYPE_CHECKING:
    from .discourse import Discourse

_REACH = 25  # words between a quotation and the verb that reports it
_LONGEST_TAG = 5  # words, of a tag whose verb is not known as one of saying
_LONGEST_PAUSE = 1  # paragraphs of narration within a conversation
_SUBORDINATE = frozenset({roles.ADVERBIAL_CLAUSE, roles.RELATIVE_CLAUSE})
_COMMAS = (",", "،")

Speech = list[Utterance]  # a paragraph's quotations


class Attribution:
    """Reads the tag ("said Tess"), else who acts in the paragraph, else whose turn it is."""

    def __init__(self, discourse: Discourse) -> None:
        self.discourse, self.mentions, self.syntax = discourse, discourse.mentions, discourse.syntax
        self._spoken: set[int] = set()  # the paragraphs with a quotation

    def __call__(self, quotes: Sequence[Utterance]) -> None:
        paragraphs: dict[int, Speech] = defaultdict(list)
        for quote in quotes:
            self._read_tag(quote)
            paragraphs[self.syntax.paragraph[quote.start]].append(quote)
        self._spoken = {*paragraphs, *(self.syntax.paragraph[one.end - 1] for one in quotes)}
        for speech in paragraphs.values():
            self._share_speaker(speech)
        for conversation in self._conversations([*paragraphs.values()]):
            self._alternate(conversation)
            _find_listeners(conversation)

    def _read_tag(self, quote: Utterance) -> None:
        verb = self._reporting_verb(quote)
        if verb is not None:
            subject, beside = self.mentions.subject_of(verb), self._beside(verb)
            if subject and self._is_quoted(subject.head):
                subject = None
            inverted = beside if verb == quote.end else None
            if speaker := inverted or subject or beside or self._before(verb):
                quote.voice = quote.speaker = speaker
            quote.addressee = self._told(verb, quote)

    def _is_quoted(self, word: int) -> bool:
        return self.discourse.utterances[self.discourse.utterance_of[word]].quoted

    def _reporting_verb(self, quote: Utterance) -> int | None:
        """The nearest one outside quotation marks, in a sentence that the quotation touches."""
        syntax, found = self.syntax, []
        goes_on = syntax.forms[quote.end - 2] in _COMMAS
        introduced = quote.start > 0 and syntax.forms[quote.start - 1] == ":"
        for edge, step in ((quote.end - 1, 1), (quote.start, -1)):
            for distance in range(1, _REACH):
                word = edge + step * distance
                if not 0 <= word < syntax.size or self._is_quoted(word):
                    break
                if syntax.sentence[word] != syntax.sentence[edge + step]:
                    break
                elsewhere = syntax.paragraph[word] != syntax.paragraph[edge]
                if elsewhere and not (introduced and step < 0):
                    break
                is_near = step > 0 and distance <= _LONGEST_TAG
                is_aside = step > 0 and syntax.role[word] in _SUBORDINATE
                is_main = syntax.heads_clause(word) and not is_aside
                reports = (is_near or is_main) and self.discourse.reports(word)
                if reports or (is_near and goes_on and syntax.pos[word] == VERB):
                    inner = edge - step if quote.end - quote.start > 1 else edge
                    apart = syntax.sentence[word] != syntax.sentence[inner]
                    found.append((distance + apart * 4, word))
                    break
        return min(found)[1] if found else None

    def _beside(self, verb: int) -> Mention | None:
        """Parsers often take an inverted subject for an object."""
        following = map(self.mentions.at.get, range(verb + 1, verb + 1 + _LONGEST_TAG))
        starting = [one for one in following if one and verb + 1 in (one.start, one.core_start)]
        return starting[-1] if starting and not self._is_quoted(verb + 1) else None

    def _before(self, verb: int) -> Mention | None:
        before = self.mentions.at.get(verb - 1)
        return before if before and not self._is_quoted(verb - 1) else None

    def _told(self, verb: int, quote: Utterance) -> Mention | None:
        for child in self.syntax.children[verb]:
            told = self.mentions.at.get(child)
            if (
                told
                and told is not quote.speaker
                and told.role in (roles.OBJECT, roles.INDIRECT_OBJECT, roles.OBLIQUE)
                and _is_person(told)
                and not quote.start <= child < quote.end
            ):
                return told
        return None

    def _share_speaker(self, speech: Speech) -> None:
        """Without a tag of its own, a quotation has the paragraph's speaker."""
        known = next((quote for quote in speech if quote.speaker), speech[0])
        if not known.speaker and (actor := self._actor(known)):
            known.voice = known.speaker = actor
        for quote in speech:
            if quote.speaker:
                known = quote
            quote.voice, quote.speaker = known.voice, known.speaker
            quote.addressee = quote.addressee or known.addressee

    def _actor(self, quote: Utterance) -> Mention | None:
        """The subject of the sentence beside a quotation that stands alone: Tess frowned. "No."."""
        syntax = self.syntax
        before, after = quote.start - 1, quote.end
        opens = before < 0 or syntax.pos[before] == PUNCT
        if not opens and syntax.paragraph[before] == syntax.paragraph[quote.start]:
            return None
        beside = (word for word in (before, after) if 0 <= word < syntax.size)
        words = [word for word in beside if syntax.paragraph[word] == syntax.paragraph[quote.start]]
        # Or a paragraph of its own may lead up to it.
        if not words and before >= 0 and syntax.paragraph[before] not in self._spoken:
            words = [before]
        return next(filter(None, map(self._person_acting, words)), None)

    def _person_acting(self, word: int) -> Mention | None:
        """The first subject of the word's sentence, if that is a person in the narration."""
        sentence = self.mentions.by_sentence[self.syntax.sentence[word]]
        subjects = (x for x in sentence if x.role == roles.SUBJECT and not x.utterance)
        subject = next(subjects, None)
        return subject if subject and _is_person(subject) else None

    def _conversations(self, speeches: Sequence[Speech]) -> Iterator[list[Speech]]:
        paragraph, first = self.syntax.paragraph, 0
        for following in range(1, len(speeches) + 1):
            if (
                following == len(speeches)
                or paragraph[speeches[following][0].start]
                > paragraph[speeches[following - 1][-1].end - 1] + 1 + _LONGEST_PAUSE
            ):
                yield list(speeches[first:following])
                first = following

    def _alternate(self, conversation: Sequence[Speech]) -> None:
        """An untagged paragraph is by whoever spoke two before, or will speak two after."""
        for order in (conversation, conversation[::-1]):
            for turn, speech in enumerate(order):
                if speech[0].speaker or not turn:
                    continue
                other = order[turn - 1][-1]
                same = order[turn - 2][-1] if turn > 1 else None
                tells = same and (same.speaker or order is conversation)
                if same and tells and not _same_speaker(same, other):
                    self._give(speech, same)
                if not speech[0].speaker and (called := self._called(order[turn - 1])):
                    for quote in speech:
                        quote.speaker = called

    def _give(self, speech: Speech, same: Utterance) -> None:
        called = self._called(speech)
        if not (called and same.speaker and _same_name(called, same.speaker)):
            for quote in speech:
                quote.voice, quote.speaker = same.voice, same.speaker

    def _called(self, speech: Speech) -> Mention | None:
        """Whom the paragraph addresses by name, or is said to address."""
        for quote in reversed(speech):
            if called := quote.addressee or self.discourse.called_in(quote):
                return called
        return None


def _is_person(mention: Mention) -> bool:
    animacy = mention.likely & traits.ANIMACY
    return animacy == traits.HUMAN or bool(mention.kind in PRONOUN_KINDS and animacy & traits.HUMAN)


def _same_name(one: Mention, other: Mention) -> bool:
    return (
        one.kind == other.kind != DROPPED
        and one.key == other.key
        and (one.kind != PRONOUN or not one.traits & traits.THIRD)
        and bool(one.likely & other.likely & traits.GENDER)
    )


def _same_speaker(one: Utterance, other: Utterance) -> bool:
    return one.voice == other.voice or bool(
        one.speaker and other.speaker and _same_name(one.speaker, other.speaker)
    )


def _find_listeners(conversation: Sequence[Speech]) -> None:
    """A quotation addresses the nearest other speaker, the one before it if there is one."""
    quotes = [quote for speech in conversation for quote in speech]
    for order in (quotes, quotes[::-1]):
        other = None
        for previous, quote in pairwise(order):
            if not _same_speaker(previous, quote):
                other = previous
            if other and not quote.addressee and quote.listener is None:
                quote.listener, quote.addressee = other.voice, other.speaker
