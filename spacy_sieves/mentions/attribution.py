"""Who says each quotation, and to whom."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import filterfalse, groupby, pairwise
from typing import TYPE_CHECKING

from spacy.symbols import PUNCT, VERB

from .. import roles, traits
from ..text.layout import ends_sentence
from . import DROPPED, PRONOUN, PRONOUN_KINDS, Mention
from .utterances import Utterance

if TYPE_CHECKING:
    from .discourse import Discourse

_REACH = 25  # words between a quotation and the verb that reports it
_LONGEST_TAG = 5  # words, of a tag whose verb is not known as one of saying
_LONGEST_PAUSE = 1  # paragraphs of narration within a conversation
_LONGEST_RUN_ON_PAUSE = 80  # words, where there are no paragraphs to count
_LONGEST_TURN = 400  # words
_EXCLAIMING = ("?", "!", "؟")
_SPEAKING = traits.HUMAN | traits.GROUP
_SUBORDINATE = frozenset({roles.ADVERBIAL_CLAUSE, roles.RELATIVE_CLAUSE})
_COMMAS = (",", "،")

Speech = list[Utterance]  # the quotations of one speaker's turn, which is usually a paragraph


class Attribution:
    """Gives quotations their speakers and addressees.

    `read` takes what a tag ("said Tess") states. `guess` then goes by who acts beside a quotation,
    or else by whose turn it is.
    """

    def __init__(self, discourse: Discourse, quotes: Sequence[Utterance]) -> None:
        self.discourse, self.mentions, self.syntax = discourse, discourse.mentions, discourse.syntax
        paragraph = self.syntax.paragraph
        self._verbs = {quote.start: self._reporting_verb(quote) for quote in quotes}
        self._spoken = {paragraph[word] for one in quotes for word in (one.start, one.end - 1)}
        self._run_on: set[int] = set()  # paragraphs that hold several turns
        self._speeches: list[Speech] = []
        for number, own in groupby(quotes, lambda quote: paragraph[quote.start]):
            together = [*own]
            if self._is_run_on(together):
                self._run_on.add(number)
                self._speeches += self._turns(together)
            else:
                self._speeches.append(together)

    def read(self) -> None:
        """Set the speakers and addressees that the text states."""
        for speech in self._speeches:
            for quote in filter(self._has_own_tag, speech):
                self._read_tag(quote)
            speakers = {quote.speaker for quote in speech} - {None}
            if len(speakers) == 1 and not self._in_run_on(speech[0]):
                _share_speaker(speech)

    def guess(self) -> None:
        """After `read`, set the likeliest speakers and addressees of the rest."""
        for speech in self._speeches:
            for quote in filterfalse(self._has_own_tag, speech):
                if not quote.speaker:
                    self._read_tag(quote)
            if not any(quote.speaker for quote in speech) and (actor := self._actor(speech[0])):
                speech[0].voice = speech[0].speaker = actor
            _share_speaker(speech)
        for conversation in self._conversations(self._speeches):
            self._alternate(conversation)
            _find_listeners(conversation)

    def _is_run_on(self, quotes: Sequence[Utterance]) -> bool:
        """Whether a paragraph's quotations show that the breaks between turns were lost."""
        forms = self.syntax.forms
        return quotes[-1].end - quotes[0].start > _LONGEST_TURN or any(
            one.end == following.start and forms[one.end - 2] not in _COMMAS
            for one, following in pairwise(quotes)
        )

    def _in_run_on(self, quote: Utterance) -> bool:
        return self.syntax.paragraph[quote.start] in self._run_on

    def _turns(self, quotes: Sequence[Utterance]) -> list[Speech]:
        """Quotations are of one turn if they share a tag."""
        turns = [[quotes[0]]]
        for one, following in pairwise(quotes):
            verb = self._verbs[following.start]
            if verb is None or verb != self._verbs[one.start]:
                turns.append([])
            turns[-1].append(following)
        return turns

    def _has_own_tag(self, quote: Utterance) -> bool:
        """Whether its verb of saying is in its own sentence, and not merely in the one beside."""
        verb, forms = self._verbs[quote.start], self.syntax.forms
        if verb is None:
            return False
        if verb < quote.start:
            return not ends_sentence(forms[quote.start - 1])
        last = forms[quote.end - 2]
        if last in _EXCLAIMING:
            return verb - quote.end < _LONGEST_TAG
        return not ends_sentence(last) and not ends_sentence(forms[quote.end])

    def _read_tag(self, quote: Utterance) -> None:
        verb = self._verbs[quote.start]
        if verb is not None:
            subject, beside = self.mentions.subject_of(verb), self._beside(verb)
            if subject and self._is_quoted(subject.head):
                subject = None
            inverted = beside if verb == quote.end else None
            speaker = inverted or subject or beside or self._before(verb)
            # In the next sentence, a verb of saying may be about the words: "This was said coldly."
            if speaker and (self._has_own_tag(quote) or speaker.likely & _SPEAKING):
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

    def _actor(self, quote: Utterance) -> Mention | None:
        """The subject of the sentence beside a quotation that stands alone: Tess frowned. "No."."""
        syntax = self.syntax
        before, after = quote.start - 1, quote.end
        opens = before < 0 or syntax.pos[before] == PUNCT
        if not opens and syntax.paragraph[before] == syntax.paragraph[quote.start]:
            return None
        sides = (before,) if self._in_run_on(quote) else (before, after)
        beside = (word for word in sides if 0 <= word < syntax.size and not self._is_quoted(word))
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

    def _conversations(self, speeches: Sequence[Speech]) -> list[list[Speech]]:
        paragraph, conversations = self.syntax.paragraph, [[speeches[0]]]
        for one, following in pairwise(speeches):
            last, first = one[-1].end - 1, following[0].start
            between = paragraph[first] - paragraph[last] - 1
            if between > _LONGEST_PAUSE or (between < 0 and first - last > _LONGEST_RUN_ON_PAUSE):
                conversations.append([])
            conversations[-1].append(following)
        return conversations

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


def _share_speaker(speech: Speech) -> None:
    """Without a tag of its own, a quotation has the speaker of its turn."""
    known = next((quote for quote in speech if quote.speaker), speech[0])
    for quote in speech:
        if quote.speaker:
            known = quote
        quote.voice, quote.speaker = known.voice, known.speaker
        quote.addressee = quote.addressee or known.addressee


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
