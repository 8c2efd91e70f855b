"""Who speaks to whom: quotations, the turns of transcripts and mail, and the caller's speakers."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from functools import cached_property

from .. import roles, traits
from . import Mention, Mentions
from .attribution import Attribution
from .quotations import quotations
from .turns import GivenTurn, given_turns, labelled_turns, read_letter
from .utterances import Utterance
from .vocatives import set_apart, vocatives

_CALL_LASTS = 3  # sentences


class Discourse:
    """Sets each mention's `utterance`, an index into `utterances`. The first is the narration.

    Three lists hold the same utterances. `stated` has only the speakers and addressees that the
    text states, and `likely` has guesses too. `utterances`, which rules go by, is the second, or
    the first if the guessing is left to the encoder.
    """

    def __init__(
        self,
        mentions: Mentions,
        reporting_verbs: Collection[str],
        given: Sequence[GivenTurn] = (),
        pronouns: Collection[str] = (),
        rules_guess: bool = True,
    ) -> None:
        self.mentions, self.syntax = mentions, mentions.syntax
        self.reporting_verbs, self.pronouns = reporting_verbs, pronouns
        self.given_names: dict[Hashable, str] = {turn.keys: turn.name for turn in given}
        self.utterances = [Utterance(0, self.syntax.size, "narrator")]
        self.utterance_of = [0] * self.syntax.size
        self.turns = given_turns(mentions, given) or labelled_turns(mentions)
        quotes = [
            Utterance(start, end, start, quoted=True)
            for start, end in quotations(self.syntax, self.reports)
        ]
        for utterance in (*self.turns, *quotes):
            length = utterance.end - utterance.start
            self.utterance_of[utterance.start : utterance.end] = [len(self.utterances)] * length
            self.utterances.append(utterance)
        if self.turns or quotes:
            for mention in mentions:
                mention.utterance = self.utterance_of[mention.head]
        self.vocatives = vocatives(mentions)  # for each sentence that calls someone, that name
        for name in self.vocatives.values():
            set_apart(mentions, name)
        for turn in self.turns or self.utterances[:1]:
            read_letter(mentions, turn)
        self.stated = self.likely = self.utterances
        if quotes:
            attribution = Attribution(self, quotes)
            attribution.read()
            self.stated = [*self.utterances[: -len(quotes)], *map(Utterance.copy, quotes)]
            attribution.guess()
        self.utterances = self.likely if rules_guess else self.stated

    def reports(self, word: int) -> bool:
        """Whether the word is a verb of saying, alone or as a light-verb compound."""
        syntax, verbs = self.syntax, self.reporting_verbs
        return syntax.keys[word] in verbs or any(
            syntax.role[child] == roles.COMPOUND and syntax.keys[child] in verbs
            for child in syntax.children[word]
        )

    def called_in(self, utterance: Utterance) -> Mention | None:
        """The last name by which a turn or quotation calls someone."""
        return self._last_called.get(utterance.start)

    @cached_property
    def _last_called(self) -> dict[int, Mention]:
        spoken = (name for name in self.vocatives.values() if name.utterance)
        return {self.utterances[name.utterance].start: name for name in spoken}

    def addressee(self, mention: Mention) -> Mention | None:
        """Whom the mention's sentence calls, or an earlier one of its utterance and paragraph."""
        return self._called.get(mention) or self.utterances[mention.utterance].addressee

    @cached_property
    def _called(self) -> dict[Mention, Mention]:
        paragraph, found = self.syntax.paragraph, {}
        latest: dict[tuple[int, int], Mention] = {}
        for mention in self.mentions if self.vocatives else ():
            place = mention.utterance, paragraph[mention.head]
            name = self.vocatives.get(mention.sentence)
            if name and name.utterance == mention.utterance:
                latest[place] = name
            # Narration goes on to other things, but a turn keeps its addressee.
            name = latest.get(place)
            if name and (mention.utterance or mention.sentence - name.sentence <= _CALL_LASTS):
                found[mention] = name
        return found

    @cached_property
    def nameless_labels(self) -> set[int]:
        """The words of labels that are a letter or a pronoun, such as "Q" and "You"."""
        syntax = self.syntax
        return {
            start
            for start, end in syntax.turn_labels
            if end == start + 1
            and (len(syntax.keys[start]) == 1 or syntax.keys[start] in self.pronouns)
        }

    def given_name(self, pronoun: Mention) -> str | None:
        """The caller's name for whoever an "I" or a "you" stands for."""
        utterance, person = self.utterances[pronoun.utterance], pronoun.traits & traits.PERSON
        if person == traits.FIRST and pronoun.traits & traits.SINGULAR:
            return self.given_names.get(utterance.voice)
        if person == traits.SECOND and pronoun not in self._called:
            return self.given_names.get(utterance.listener)
        return None
