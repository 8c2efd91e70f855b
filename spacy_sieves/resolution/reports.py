"""Reported speech: who has been said to speak, and whose words a mention stands in."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from .. import roles
from ..candidates import MOST_BY_KEY
from ..mentions import Mention, can_be_antecedent
from .context import Context

_SPEECH_GOES_ON = 3  # sentences after the one that reports it
_INDEX = attrgetter("index")


class Report(NamedTuple):
    """Someone is said to speak. What they say follows the word `opener`."""

    opener: int
    speaker: Mention


def subjects_of_reporting_verbs(context: Context) -> Iterator[Report]:
    """A report for each subject whose verb is one of the pack's `reporting_verbs`."""
    keys, verbs = context.syntax.keys, context.discourse.reporting_verbs
    for one in context.mentions:
        if one.role == roles.SUBJECT and keys[one.governor] in verbs and can_be_antecedent(one):
            yield Report(max(one.governor, one.head), one)


class ReportedSpeech:
    """Candidates for sieves, from the reports that `find` gives for a text, in text order."""

    def __init__(
        self, find: Callable[[Context], Iterable[Report]] = subjects_of_reporting_verbs
    ) -> None:
        self._find = find

    def reports(self, context: Context) -> dict[int, Report]:
        """The first report of each sentence that has one, by the sentence's number."""
        return context.cached(self._index)[0]

    def speakers(self, context: Context) -> list[Mention]:
        """All who are said to speak, in text order."""
        return context.cached(self._index)[1]

    def speaker(self, context: Context, anaphor: Mention) -> Iterator[Mention]:
        """Whose speech the anaphor is in. Speech runs on, unmarked, into the next sentences."""
        reports = self.reports(context)
        for sentence in range(anaphor.sentence, anaphor.sentence - _SPEECH_GOES_ON - 1, -1):
            if sentence in reports and reports[sentence].opener < anaphor.head:
                yield reports[sentence].speaker
                return

    def earlier_speakers(self, context: Context, anaphor: Mention) -> list[Mention]:
        """Those who were last said to speak before the anaphor, however long ago; nearest first."""
        speakers = self.speakers(context)
        end = bisect_left(speakers, anaphor.index, key=_INDEX)
        return speakers[max(end - MOST_BY_KEY, 0) : end][::-1]

    def previous_speaker(self, context: Context, anaphor: Mention) -> list[Mention]:
        """The last speaker, if the anaphor is one too, as in "he added"."""
        speakers = self.speakers(context)
        at = bisect_left(speakers, anaphor.index, key=_INDEX)
        return [speakers[at - 1]] if at and speakers[at : at + 1] == [anaphor] else []

    def _index(self, context: Context) -> tuple[dict[int, Report], list[Mention]]:
        reports, sentence = [*self._find(context)], context.syntax.sentence
        first_in_sentence = {sentence[report.opener]: report for report in reversed(reports)}
        return first_in_sentence, sorted({report.speaker for report in reports}, key=_INDEX)
