"""The grammar of putting a name in the place of a pronoun. Packs subclass the rewriter."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from spacy.symbols import NUM

from . import roles, traits
from .mentions import CLITIC, PRONOUN, QUANTIFIED, Mention, is_participant
from .resolution.context import Context

if TYPE_CHECKING:
    from .output.clusters import Cluster

CAPITAL, UPPER_CASE = "capital", "upper"
_NEARBY = 12  # mentions


class Change(NamedTuple):
    start: int
    end: int
    text: str


class Slot(NamedTuple):
    """The characters that give way to a name, and what the sentence asks of any name there.

    Docs store it, so that another name can be put in later. A pack's words for `form` must
    therefore keep their meaning.
    """

    start: int
    end: int
    before: str = ""
    after: str = ""
    form: Sequence[str] = ()  # such as CAPITAL, or the pack's word for a case
    also: Sequence[Change] = ()  # elsewhere in the sentence, such as a verb that must agree


class Edit(Change):
    """Replace the characters from `start` to `end` of the original text with `text`.

    `score` is the probability that they mean what replaces them, and `cluster` is their cluster.
    Neither is part of the tuple.
    """

    score: float = 1.0
    cluster: Cluster | None = None
    slot: Slot | None = None


def earlier_in_sentence(context: Context, mention: Mention) -> list[Mention]:
    """The nearby mentions of its entity that end before it in its sentence, the nearest first."""
    entity = context.entities.of
    return [
        one
        for one in reversed(context.mentions[max(mention.index - _NEARBY, 0) : mention.index])
        if one.sentence == mention.sentence and entity[one.index] == entity[mention.index]
        if one.core_end <= mention.start
    ]


def follows_amount(context: Context, pronoun: Mention, amounts: Collection[str], of: str) -> bool:
    """Whether a plural comes after a numeral or one of these keys, with or without `of` between."""
    syntax, word = context.syntax, pronoun.head - 1
    if word > 0 and syntax.keys[word] == of:
        word -= 1
    elif word < 0 or (pronoun.role == roles.SUBJECT and not pronoun.marks & CLITIC):
        return False
    is_amount = syntax.pos[word] == NUM or syntax.keys[word] in amounts
    return (
        is_amount and pronoun.kind == PRONOUN and pronoun.traits & traits.NUMBER != traits.SINGULAR
    )


class Rewriter:
    """Swaps the words and keeps a capital. Packs subclass it for case, clitics and the like.

    `main` is always the mention that the name is made from.
    """

    titles: ClassVar[Collection[str]] = frozenset()  # keys that make a name no fuller
    conjunctions: ClassVar[tuple[str, str] | None] = None  # between names, and before the last

    def extent(self, context: Context, main: Mention) -> tuple[int, int] | None:
        """The words that name the entity, or None if this mention is no good as its name."""
        return None if main.marks & QUANTIFIED else (main.core_start, main.core_end)

    def citation(self, context: Context, main: Mention, name: str) -> str:
        """The name as it is written inside a sentence."""
        return name

    def slot(self, context: Context, mention: Mention, main: Mention) -> Slot | None:
        """Where a name goes in the mention's place, or None to leave the mention."""
        syntax = context.syntax
        opens = mention.start == syntax.sentence_starts[mention.sentence]
        start, end = syntax.offsets[mention.core_start], syntax.end_char(mention.core_end - 1)
        return Slot(start, end, form=(CAPITAL,) * opens)

    def inflect(self, context: Context, main: Mention, name: str, slot: Slot) -> str | None:
        """The text's own phrase in the form that the slot asks for, or None if that is unsure."""
        return name

    def spell(self, slot: Slot, names: Sequence[str]) -> str:
        """What fills the slot. It sees no parse, since the names may be the caller's."""
        between, before_last = self.conjunctions or (", ", ", ")
        name = before_last.join(filter(None, [between.join(names[:-1]), names[-1]]))
        if UPPER_CASE in slot.form:
            name = name.upper()
        elif CAPITAL in slot.form and name.partition(" ")[0][:2].islower():
            name = name[0].upper() + name[1:]
        return slot.before + name + slot.after

    def edit(self, context: Context, mention: Mention, main: Mention, name: str) -> Edit | None:
        """What to put in the mention's place, or None to leave it."""
        slot = self.slot(context, mention, main)
        inflected = slot and self.inflect(context, main, name, slot)
        if not slot or not inflected:
            return None
        edit = Edit(slot.start, slot.end, self.spell(slot, [inflected]))
        edit.slot = slot
        return edit


class SubjectRewriter(Rewriter):
    """Replaces subjects only, since other places may call for a case or another word order."""

    def slot(self, context: Context, mention: Mention, main: Mention) -> Slot | None:
        is_free_subject = mention.role == roles.SUBJECT and not mention.marks & CLITIC
        agrees = not is_participant(mention)
        return super().slot(context, mention, main) if is_free_subject and agrees else None
