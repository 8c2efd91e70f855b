"""A phrase that may refer, and what is known of it.

Trained weights refer to kinds, labels and marks by number, so new ones go at the end.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from .. import roles, traits
from ..syntax import Syntax

NAME, NOMINAL, PRONOUN, DROPPED, EVENT = range(5)
KIND_NAMES = ("name", "nominal", "pronoun", "dropped", "event")
PHRASE_KINDS = frozenset({NAME, NOMINAL})
PRONOUN_KINDS = frozenset({PRONOUN, DROPPED})

UNLABELLED, PERSON, ORGANISATION, PLACE, TIME, AMOUNT, OTHER_NAME = range(7)

# Marks are bits of a plain integer, since arithmetic on `enum.Flag` is many times slower.
INDEFINITE = 1  # opens a chain; only an exact match resolves it by rule
DEFINITE = 2
DEMONSTRATIVE = 4
POSSESSED = 8
QUANTIFIED = 16
BARE = 32  # has no determiner
REFLEXIVE = 64
POSSESSIVE = 128
RELATIVE = 256
CLITIC = 512
COORDINATION = 1024
PREDICATE = 2048
APPOSITIVE = 4096  # another name for the phrase that it modifies
MODIFIER = 8192
AMBIGUOUS = 16384  # a pronoun that may point at an event or at nothing
INERT = 32768  # only a construction links it
FIRST_FREE_MARK = 65536  # packs may give this bit and higher ones their own meanings

CONCRETE, EVENTIVE, NULL = "concrete", "event", "null"


def free_marks(count: int) -> list[int]:
    """So many marks for a pack's own use, as in `TITLED, OWNED = free_marks(2)`."""
    return [FIRST_FREE_MARK << place for place in range(count)]


class Mention:
    """Positions count the words of a `Syntax`; ends are exclusive."""

    __slots__ = (
        "core_end",
        "core_start",
        "end",
        "governor",
        "head",
        "index",
        "key",
        "kind",
        "label",
        "likely",
        "marks",
        "name_end",
        "name_start",
        "role",
        "sentence",
        "start",
        "traits",
        "type",
        "utterance",
    )

    def __init__(
        self,
        syntax: Syntax,
        kind: int,
        head: int,
        start: int,
        end: int,
        possible: int = traits.ANY,
        marks: int = 0,
    ) -> None:
        self.index = -1
        self.kind, self.head, self.marks = kind, head, marks
        self.start, self.end = start, end
        # The core is the phrase without its clauses and asides; the name is its proper words.
        self.core_start, self.core_end = start, end
        self.name_start, self.name_end = head, head + 1
        self.key = syntax.stems[head]  # what head matching compares
        self.traits = possible  # what it can be: the agreement filter reads this
        self.likely = possible  # what it probably is: sieves prefer this
        self.label = UNLABELLED
        self.type = CONCRETE
        self.sentence = syntax.sentence[head]
        self.role = syntax.role[head]
        self.governor = syntax.head[head]
        self.utterance = 0

    def contains(self, other: Mention) -> bool:
        return self.start <= other.start and other.end <= self.end

    def __repr__(self) -> str:
        return f"<{KIND_NAMES[self.kind]} {self.key!r} {self.start}:{self.end}>"


def is_phrase(mention: Mention) -> bool:
    """A name or a nominal."""
    return mention.kind in PHRASE_KINDS and not mention.marks & INERT


def is_name(mention: Mention) -> bool:
    return mention.kind == NAME and not mention.marks & INERT


def is_specific(mention: Mention) -> bool:
    """A name, or a nominal that may refer back."""
    return mention.kind in PHRASE_KINDS and not mention.marks & (INDEFINITE | INERT)


def is_predicate(mention: Mention) -> bool:
    """A nominal that says what its subject is."""
    return mention.kind == NOMINAL and bool(mention.marks & PREDICATE)


def is_pronoun(mention: Mention) -> bool:
    """A written or dropped pronoun that stands for something concrete."""
    return mention.kind in PRONOUN_KINDS and mention.type == CONCRETE and not mention.marks & INERT


def is_participant(mention: Mention) -> bool:
    """A pronoun of the first or second person."""
    return not mention.traits & traits.THIRD and is_pronoun(mention)


def is_third_person_pronoun(mention: Mention) -> bool:
    return (
        mention.kind in PRONOUN_KINDS
        and bool(mention.traits & traits.THIRD)
        and is_pronoun(mention)
    )


def is_reflexive(mention: Mention) -> bool:
    return bool(mention.marks & REFLEXIVE)


def can_be_antecedent(mention: Mention) -> bool:
    return mention.type == CONCRETE and not mention.marks & INERT


class Mentions(list[Mention]):
    """A text's mentions in order, the longer first where two start together."""

    def __init__(self, syntax: Syntax, found: Iterable[Mention]) -> None:
        by_extent = {m.start * (syntax.size + 1) - m.end: m for m in found}
        super().__init__([by_extent[extent] for extent in sorted(by_extent)])
        self.syntax = syntax
        for index, mention in enumerate(self):
            mention.index = index

    @cached_property
    def at(self) -> dict[int, Mention]:
        """The shortest written mention that a word heads."""
        return {mention.head: mention for mention in self if mention.kind != DROPPED}

    @cached_property
    def subjects(self) -> dict[int, Mention]:
        """Each clause head's own subject; a whole coordination rather than its first member."""
        found: dict[int, Mention] = {}
        for mention in self:
            if mention.role == roles.SUBJECT:
                known = found.get(mention.governor)
                if known is None or known.head != mention.head:
                    found[mention.governor] = mention
        return found

    @cached_property
    def by_sentence(self) -> list[list[Mention]]:
        sentences: list[list[Mention]] = [[] for _ in self.syntax.sentence_starts]
        for mention in self:
            sentences[mention.sentence].append(mention)
        return sentences

    def subject_of(self, word: int) -> Mention | None:
        """The subject of the word's clause, also if that is shared with a clause above."""
        syntax = self.syntax
        for above in (word, *syntax.ancestors(word)):
            if subject := self.subjects.get(above):
                return subject
            role, head = syntax.role[above], syntax.head[above]
            if role in (roles.RELATIVE_CLAUSE, roles.NOUN_CLAUSE):
                return self.at.get(head)
            if syntax.child(above, roles.SUBJECT) is not None:
                return None
            if role == roles.OPEN_COMPLEMENT:
                controller = syntax.child(head, roles.OBJECT)
                if controller is not None and controller != word:
                    return self.at.get(controller)
        return None
