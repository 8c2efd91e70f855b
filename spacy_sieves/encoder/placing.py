"""Finds the pack's mention for each one that the encoder sees, mending or adding it as need be."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable

from spacy.symbols import ADP, AUX, CCONJ, DET, NOUN, PART, PRON, PROPN, PUNCT, SCONJ, VERB

from .. import mentions, roles, traits
from ..detection import ANIMACY_OF_LABEL, Detector, Pronoun, tidy
from ..mentions import Mention
from ..syntax import Syntax
from . import slots
from .reading import Chars, Reading, Sighting
from .slots import Slot, Use

_LEAST_NEW = 0.15  # the probability that adds a mention, or overrules the parser on its extent
_SURE_CORE = 0.8  # overrules the parser on where sentences end
_SURE_LABEL = 0.8
_SURE_PRONOUN = 0.5  # overrules the tagger
_FUNCTION_TAGS = frozenset({ADP, AUX, CCONJ, PART, PUNCT, SCONJ})
_BARE_TAIL = frozenset(
    {roles.ADJECTIVE, roles.COMPOUND, roles.FLAT, roles.NOUN_MODIFIER, roles.POSSESSOR}
    | {roles.APPOSITION, roles.COORDINATOR, roles.CONJUNCT}
)
_LABELS = {
    "person": mentions.PERSON,
    "organization": mentions.ORGANISATION,
    "place": mentions.PLACE,
}
# The others tell of a phrase's opening words, or are the pack's own.
_KEPT_MARKS = mentions.COORDINATION | mentions.PREDICATE | mentions.APPOSITIVE | mentions.MODIFIER
_PRONOUN_OF_USE = {
    Use.REFLEXIVE: Pronoun(0, mentions.REFLEXIVE),
    Use.PARTICIPANT: Pronoun(traits.FIRST | traits.SECOND),
}


def words_at(syntax: Syntax, chars: Chars) -> range:
    """The words that these characters touch."""
    first = max(bisect_right(syntax.offsets, chars[0]) - 1, 0)
    first += syntax.end_char(first) <= chars[0]
    return range(first, bisect_left(syntax.offsets, chars[1]))


def place(
    syntax: Syntax, detector: Detector, found: list[Mention], reading: Reading
) -> tuple[list[Mention], list[Mention | None]]:
    """All the text's mentions, and the one for each sighting, if it has one."""
    placer = _Placer(syntax, detector, found)
    sightings = _with_hindsight(reading)
    placed: list[Mention | None] = [None] * len(sightings)
    for number in sorted(range(len(sightings)), key=lambda n: -sightings[n].probability):
        placed[number] = placer.place(sightings[number])
    return placer.mentions(), placed


def _with_hindsight(reading: Reading) -> list[Sighting]:
    """A mention is at least as likely as it is that a later one refers to it."""
    sightings = reading.sightings.copy()
    for links in filter(None, reading.links):
        best = max(links, key=links.__getitem__)
        if sightings[best].probability <= _LEAST_NEW:
            share = math.exp(links[best]) / (1 + sum(map(math.exp, links.values())))
            if share > _LEAST_NEW:
                sightings[best] = sightings[best]._replace(probability=share)
    return sightings


class _Placer:
    def __init__(self, syntax: Syntax, detector: Detector, found: list[Mention]) -> None:
        self.syntax, self.detector = syntax, detector
        self.free: dict[int, list[Mention]] = defaultdict(list)  # by head
        for mention in found:
            self.free[mention.head].append(mention)
        self.taken: dict[tuple[int, int], Mention] = {}  # by extent
        self.by_core: dict[tuple[int, int, Slot], Mention] = {}

    def mentions(self) -> list[Mention]:
        rest = (one for own in self.free.values() for one in own)
        return [*(x for x in rest if (x.start, x.end) not in self.taken), *self.taken.values()]

    def place(self, sighting: Sighting) -> Mention | None:
        words = words_at(self.syntax, sighting.core)
        if not words:
            return None
        key = words.start, words.stop, Slot.PHRASE if sighting.slot == Slot.OUTER else sighting.slot
        if key in self.by_core:
            return self.by_core[key]
        if sighting.slot == Slot.DROPPED:
            mention = self._dropped(sighting, words)
        elif sighting.slot == Slot.CLITIC or sighting.uses[Use.PHRASE] < 0.5:
            mention = self._pronoun(sighting, words)
        else:
            mention = self._phrase(sighting, words)
        # A Doc can hold only one mention with the same characters.
        if (
            mention is None
            or self.taken.setdefault((mention.start, mention.end), mention) is not mention
        ):
            return None
        self.by_core[key] = mention
        if mention.kind != mentions.PRONOUN:
            _loosen(mention)
        return mention

    def _take(self, words: Iterable[int], kind: int) -> Mention | None:
        for word in words:
            for mention in self.free[word]:
                if mention.kind == kind:
                    self.free[word].remove(mention)
                    return mention
        return None

    def _dropped(self, sighting: Sighting, words: range) -> Mention | None:
        syntax = self.syntax
        mention = self._take(words, mentions.DROPPED)
        if mention is None and sighting.probability > _LEAST_NEW:
            verb = max(words, key=lambda w: (syntax.pos[w] in (VERB, AUX), len(syntax.forms[w])))
            helps = syntax.role[verb] in (roles.AUXILIARY, roles.COPULA)
            clause = syntax.head[verb] if helps else verb
            if self.detector.may_drop_subject(syntax, clause):
                third = traits.of(traits.THIRD)
                mention = Mention(syntax, mentions.DROPPED, verb, verb, verb + 1, third)
                mention.role, mention.governor = roles.SUBJECT, clause
        elif mention and sighting.probability > _LEAST_NEW:
            mention.traits = traits.of(traits.THIRD)  # the encoder sees no others
            mention.likely = traits.of(traits.THIRD, mention.likely)
        return mention

    def _pronoun(self, sighting: Sighting, words: range) -> Mention | None:
        syntax, attached = self.syntax, sighting.slot == Slot.CLITIC
        if attached:
            later = words_at(syntax, sighting.anchor)[1:]
            order = sorted(later, key=lambda word: abs(word - words.start))
        else:
            order = [word for word in words if word not in syntax.literals]
        mention = self._take(order, mentions.PRONOUN)
        if mention or sighting.probability < _LEAST_NEW:
            return mention
        for word in order:
            if entry := self.detector.listed_pronoun(syntax.keys[word]) or self._tagged(
                word, sighting
            ):
                marks = entry.marks | mentions.CLITIC * attached
                mention = Mention(
                    syntax, mentions.PRONOUN, word, word, word + 1, traits.of(entry.traits), marks
                )
                if attached and syntax.pos[word - 1] in (NOUN, PROPN):
                    mention.role, mention.governor = roles.POSSESSOR, word - 1
                mention.marks |= mentions.POSSESSIVE * (mention.role == roles.POSSESSOR)
                self.free[word].clear()
                return mention
        return None

    def _tagged(self, word: int, sighting: Sighting) -> Pronoun | None:
        """For a pack that lists no pronouns, and a tagger that has not described this one."""
        is_sure = sighting.slot != Slot.CLITIC and sighting.probability > _SURE_PRONOUN
        if self.detector.pronouns or not (is_sure or self.syntax.pos[word] in (PRON, DET)):
            return None
        return _PRONOUN_OF_USE.get(Use(int(sighting.uses.argmax())), Pronoun(traits.THIRD))

    def _phrase(self, sighting: Sighting, words: range) -> Mention | None:
        syntax, sure = self.syntax, sighting.probability > _LEAST_NEW
        anchor = words_at(syntax, sighting.anchor)
        first, after = (syntax.sentence_starts[syntax.sentence[anchor.start] + x] for x in (0, 1))
        start, end = words.start, words.stop
        if sighting.sure_core < _SURE_CORE:
            while first > start and syntax.pos[first - 1] == syntax.pos[first] == PROPN:
                first -= 1  # the parser has ended a sentence within a name
            start, end = max(start, first), min(end, after)
        while (
            end - 1 > start
            and syntax.pos[end - 1] in _FUNCTION_TAGS
            and syntax.touches_previous(end - 1)
            and syntax.pos[end - 1] != PUNCT
        ):
            end -= 1
        # In a language that it was not taught, the encoder may take in a preposition.
        start += (
            start + 1 < end and syntax.role[start] == roles.CASE and not syntax.entity_type[start]
        )
        words = range(start, end)
        tops = syntax.tops(words)
        joined = any(syntax.pos[w] == CCONJ for w in words[1:])

        def merit(word: int) -> tuple[bool, bool, bool, int]:
            own = any(one.kind in mentions.PHRASE_KINDS for one in self.free[word])
            content = syntax.pos[word] not in _FUNCTION_TAGS and syntax.pos[word] not in (DET, PRON)
            return content, word in tops, own, -abs(word - anchor.start)

        head = max(words, key=merit)
        options = [one for one in self.free[head] if one.kind in mentions.PHRASE_KINDS]
        fitting = (x for x in options if joined or not x.marks & mentions.COORDINATION)
        mention = max(fitting, key=lambda one: one.marks & mentions.COORDINATION, default=None)
        if (
            mention
            and joined
            and not mention.marks & mentions.COORDINATION
            and mention.core_end < end
        ):
            mention = None  # the first member, of a coordination that the parser missed
        if mention:
            self.free[head].remove(mention)
        elif sure:
            mention = self._new_phrase(head, joined)
        if mention and sure:
            self._mend(mention, start, end)
            _label(mention, sighting)
        return mention

    def _new_phrase(self, head: int, joined: bool) -> Mention:
        syntax = self.syntax
        is_noun = syntax.pos[head] in self.detector.noun_tags and not joined
        mention = self.detector.phrase(syntax, head) if is_noun else None
        if mention is None:
            named = syntax.pos[head] == PROPN and not joined
            kind = mentions.NAME if named else mentions.NOMINAL
            mention = Mention(syntax, kind, head, head, head + 1, traits.of(traits.THIRD))
            if joined:
                mention.marks = mentions.COORDINATION
                mention.likely = traits.of(traits.PLURAL | traits.DUAL, mention.likely)
        return mention

    def _mend(self, mention: Mention, start: int, end: int) -> None:
        """The encoder's core stands. What the parser hangs on it stays if it is set off from it."""
        syntax, head = self.syntax, mention.head
        start, end = tidy(syntax, head, start, end)
        if (mention.core_start, mention.core_end) == (start, end):
            return
        tail = end < mention.end and syntax.role[end] not in _BARE_TAIL
        if not tail:
            mention.end = end
        if start > mention.core_start:
            mention.marks &= _KEPT_MARKS
        mention.start = mention.core_start = start
        mention.core_end = max(mention.core_end, end) if tail else end
        mention.name_start = max(mention.name_start, start)
        if mention.kind == mentions.NAME:
            while mention.name_start > start and syntax.pos[mention.name_start - 1] == PROPN:
                mention.name_start -= 1
        mention.name_end = min(mention.name_end, mention.end)


def _loosen(mention: Mention) -> None:
    """Tags and word lists err more often than the encoder, but for the gender of a person."""
    animate = not mention.traits & traits.ANIMACY & ~(traits.HUMAN | traits.ANIMAL)
    kept = traits.PERSON | traits.GENDER * (animate and mention.kind != mentions.DROPPED)
    mention.traits = traits.of(mention.traits & kept)


def _label(mention: Mention, sighting: Sighting) -> None:
    best = int(sighting.labels.argmax())
    if sighting.labels[best] > _SURE_LABEL:
        label = _LABELS.get(slots.LABELS[best], mentions.OTHER_NAME)
        animacy = ANIMACY_OF_LABEL.get(label, traits.THING | traits.ANIMAL)
        if not mention.likely & animacy or mention.likely & traits.ANIMACY == traits.ANIMACY:
            mention.likely = traits.of(animacy, mention.likely)
        if mention.kind == mentions.NAME:
            mention.label = label
