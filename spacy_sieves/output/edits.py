"""Works out each entity's name, and the edits that put names in the place of pronouns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple, TypeVar

from .. import roles, traits
from ..mentions import (
    COORDINATION,
    NAME,
    PRONOUN,
    REFLEXIVE,
    RELATIVE,
    Mention,
    is_participant,
    is_phrase,
    is_reflexive,
)
from ..resolution.confidence import confidence
from ..resolution.context import Context
from ..rewrite import CAPITAL, Change, Rewriter, Slot
from ..text.spelling import is_unspaced
from .chains import Chain
from .given_names import given_name
from .naming import choose_main

AnyChange = TypeVar("AnyChange", bound=Change)

_DEEPEST_NESTING = 2
_REFLEXIVE_REACH = 8  # mentions
_ALONE = Slot(0, 0)  # asks nothing of a name
_MARKUP = "\0"  # holds the place of what a name leaves out


def _third_person(mention: Mention) -> bool:
    is_third = mention.kind == PRONOUN and mention.traits & traits.PERSON == traits.THIRD
    return is_third and _any_pronoun(mention)


def _any_pronoun(mention: Mention) -> bool:
    return mention.kind == PRONOUN and not mention.marks & (REFLEXIVE | RELATIVE)


def _any_mention(mention: Mention) -> bool:
    return _any_pronoun(mention) or is_phrase(mention)


REPLACED: dict[str, Callable[[Mention], bool]] = {
    "third_person": _third_person,
    "pronouns": _any_pronoun,
    "all": _any_mention,
}
STYLES = ("replace", "annotate")


class Policy(NamedTuple):
    """The settings that decide what is edited, and how."""

    replace: str
    threshold: float
    style: str
    once_per_sentence: bool


class Wording(NamedTuple):
    """What is done to one mention."""

    slot: Slot
    text: str | None  # None if only a name from the caller would change the mention
    score: float
    members: Sequence[str] = ()  # the names of a plural's parts, as they stand in `text`


class Rewriting:
    """The names and edits of one text."""

    def __init__(
        self, context: Context, rewriter: Rewriter, chains: Sequence[Chain], policy: Policy
    ) -> None:
        self.context, self.rewriter, self.chains, self.policy = context, rewriter, chains, policy
        self.mains = {chain: choose_main(context, rewriter, chain) for chain in chains}
        self._chain_of = {one: chain for chain in chains for one in chain.mentions}
        self._given: dict[Chain, str | None] = dict.fromkeys(chains)
        if context.discourse.given_names:
            self._given = {chain: given_name(context, chain.mentions) for chain in chains}
        self._names: dict[tuple[Chain, int], str | None] = {}

    def name(self, chain: Chain) -> str:
        """The entity's name as a clean string; failing that, its main mention's words."""
        names = [self._given[part] or self._cited(part) for part in chain.parts or [chain]]
        if all(names):
            return self.rewriter.spell(_ALONE, names)
        main = self.mains[chain].mention
        return self.context.syntax.text(main.core_start, main.core_end)

    def _cited(self, chain: Chain) -> str:
        name, source = self._name(chain, 0), self.mains[chain].source
        return (name and self.rewriter.inflect(self.context, source, name, _ALONE)) or ""

    def wordings(self, chain: Chain) -> Iterator[tuple[Mention, Wording]]:
        replaces, once = REPLACED[self.policy.replace], self.policy.once_per_sentence
        named = {one.sentence for one in chain.mentions if is_phrase(one)} if once else set()
        for mention in filter(replaces, chain.mentions):
            if mention.kind == PRONOUN and mention.sentence in named:
                continue
            if wording := self._wording(mention, chain, 0):
                yield mention, wording
                if once:
                    named.add(mention.sentence)

    def _wording(self, mention: Mention, chain: Chain, depth: int) -> Wording | None:
        score = self._score(mention, chain)
        if score < self.policy.threshold:
            return None
        if given := self._given[chain]:
            return self._from_given(mention, given, depth)
        named = chain.parts or [chain]
        names = [self._name(one, depth) if self._fits(mention, one) else None for one in named]
        usable = [*filter(None, names)] if None not in names else []
        if self.policy.style == "annotate" and not depth:
            slot, usable = self._annotation(mention), usable and [*map(self._cited, named)]
            text = self.rewriter.spell(slot, usable) if usable else None
            wording: Wording | None = Wording(slot, text, score, usable if chain.parts else ())
        elif self._is_bound(mention, chain):
            return None
        elif usable and not chain.parts:
            wording = self._from_main(mention, self.mains[chain].source, usable[0], score)
        else:
            wording = self._from_parts(mention, chain, usable, score)
        return wording if wording and self._spares_markup(wording) else None

    def _score(self, mention: Mention, chain: Chain) -> float:
        context, split = self.context, chain.split
        if split is None:
            return confidence(context, mention, self.mains[chain].source)
        members = zip(split.members, chain.parts, strict=True)
        named = prod(confidence(context, one, self.mains[part].source) for one, part in members)
        return confidence(context, mention, split.anaphor) * split.score * named

    def _fits(self, mention: Mention, named: Chain) -> bool:
        """Whether the entity's name means the same in this mention's place."""
        _, source, extent, personal = self.mains[named]
        if extent is None or extent[0] <= mention.head < extent[1] or mention.contains(source):
            return False
        utterances = self.context.discourse.utterances
        here, there = utterances[mention.utterance], utterances[source.utterance]
        return not personal or here.voice == there.voice

    def _is_bound(self, mention: Mention, chain: Chain) -> bool:
        """A reflexive keeps its person and number: not "Ann hurt myself"."""
        if mention.role != roles.SUBJECT or mention.kind != PRONOUN:
            return False
        likely = self.mains[chain].source.likely
        is_one = not chain.parts and not likely & traits.PLURAL
        if not is_participant(mention) and not (is_one and not mention.traits & traits.SINGULAR):
            return False
        return any(
            is_reflexive(one)
            and one.sentence == mention.sentence
            and not (one.traits & traits.THIRD and one.traits & likely & traits.NUMBER)
            for one in self.context.mentions[mention.index : mention.index + _REFLEXIVE_REACH]
        )

    def _from_main(
        self, mention: Mention, main: Mention, name: str, score: float
    ) -> Wording | None:
        edit = self.rewriter.edit(self.context, mention, main, name)
        slot = edit and (edit.slot or slot_around(edit, name) or Slot(edit.start, edit.end))
        return Wording(slot, edit.text, score) if edit and slot else None

    def _from_given(self, mention: Mention, name: str, depth: int) -> Wording | None:
        context, rewriter = self.context, self.rewriter
        if self.policy.style == "annotate" and not depth:
            slot: Slot | None = self._annotation(mention)
        elif self._is_bound(mention, self._chain_of[mention]):
            return None
        else:
            slot = rewriter.slot(context, mention, _stand_in(context, mention, False))
        score = self._score(mention, self._chain_of[mention])
        wording = slot and Wording(slot, rewriter.spell(slot, [name]), score)
        return wording if wording and self._spares_markup(wording) else None

    def _from_parts(
        self, mention: Mention, chain: Chain, names: Sequence[str], score: float
    ) -> Wording | None:
        """Also for an entity that has no name to put here, and may get one from the caller."""
        context, rewriter = self.context, self.rewriter
        slot = rewriter.slot(context, mention, _stand_in(context, mention, bool(chain.parts)))
        if slot is None:
            return None
        sources = (self.mains[part].source for part in chain.parts)
        forms = [rewriter.inflect(context, *x, slot) for x in zip(sources, names, strict=False)]
        if not forms or None in forms or not rewriter.conjunctions:
            return Wording(slot, None, score)
        members = [*filter(None, forms)]
        return Wording(slot, rewriter.spell(slot, members), score, members)

    def _annotation(self, mention: Mention) -> Slot:
        """The name follows the written word, of which a clitic may be only a part."""
        syntax, last = self.context.syntax, mention.end - 1
        while syntax.touches_previous(last + 1) and _continues_word(syntax.forms[last + 1][0]):
            last += 1
        first = mention.start if mention.kind == PRONOUN else last
        start, end = syntax.offsets[first], syntax.end_char(last)
        return Slot(start, end, f"{syntax.text(first, last + 1)} [", "]")

    def _spares_markup(self, wording: Wording) -> bool:
        if not self.context.syntax.visible:
            return True
        slot, allows = wording.slot, self.context.syntax.allows_edit
        own = allows(slot.start, slot.end, wording.text or "")
        return own and all(allows(*change) for change in slot.also)

    def _name(self, chain: Chain, depth: int) -> str | None:
        """With names in the place of the pronouns within it."""
        if (chain, depth) not in self._names:
            _, source, extent, _ = self.mains[chain]
            nested = self._nested(extent, depth) if extent else []
            # Within another name, one that still has a pronoun would only confuse.
            is_usable = extent and not (depth and None in nested)
            name = extent and is_usable and _spelt(self.context, *extent, [*filter(None, nested)])
            self._names[chain, depth] = (
                self.rewriter.citation(self.context, source, name) if name else None
            )
        return self._names[chain, depth]

    def _nested(self, extent: tuple[int, int], depth: int) -> list[Change | None]:
        """An edit for each third-person pronoun in these words, or None where it stays."""
        found: list[Change | None] = []
        for one in map(self.context.mentions.at.get, range(*extent)):
            if one and _third_person(one):
                chain = self._chain_of.get(one) if depth < _DEEPEST_NESTING else None
                wording = chain and self._wording(one, chain, depth + 1)
                if wording and wording.text and not wording.slot.also:
                    found.append(Change(wording.slot.start, wording.slot.end, wording.text))
                else:
                    found.append(None)
        return found


def _continues_word(character: str) -> bool:
    return character.isalpha() and not is_unspaced(character)


def _stand_in(context: Context, mention: Mention, plural: bool) -> Mention:
    """A name that the text does not hold, for the rewriter to make room for."""
    likely = context.entities.likely_of(mention)
    one = likely & traits.SINGULAR and not plural
    number = traits.SINGULAR if one else traits.PLURAL
    possible = traits.of(traits.THIRD | number, likely)
    head = mention.head
    return Mention(context.syntax, NAME, head, head, head + 1, possible, COORDINATION * plural)


def slot_around(edit: Change, name: str) -> Slot | None:
    """The slot that a bare edit shows, if the name stands in it unchanged."""
    for spelt, form in ((name, ()), (name[:1].upper() + name[1:], (CAPITAL,))):
        before, found, after = edit.text.partition(spelt)
        if found:
            return Slot(edit.start, edit.end, before, after, form)
    return None


def _spelt(context: Context, start: int, end: int, edits: Sequence[Change]) -> str:
    syntax = context.syntax
    if not edits:
        return syntax.text(start, end)
    at, limit = syntax.offsets[start], syntax.end_char(end - 1)
    text = ""
    for word in range(start, end):
        gap = "" if syntax.touches_previous(word) else " " * bool(text)
        text = (text + gap).ljust(syntax.offsets[word] - at, _MARKUP) + syntax.typed[word]
    within = (
        Change(e.start - at, e.end - at, e.text) for e in edits if at <= e.start and e.end <= limit
    )
    return " ".join(apply_edits(text, without_overlaps(within)).replace(_MARKUP, "").split())


def without_overlaps(edits: Iterable[AnyChange]) -> list[AnyChange]:
    """In text order; of two that overlap, the one that starts first or is longer."""
    kept: list[AnyChange] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def apply_edits(text: str, edits: Iterable[Change]) -> str:
    pieces: list[str] = []
    at = 0
    for edit in edits:
        pieces += text[at : edit.start], edit.text
        at = edit.end
    return "".join([*pieces, text[at:]])
