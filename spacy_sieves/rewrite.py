"""The grammar of putting a name in the place of a pronoun. Packs subclass the rewriter."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from spacy.symbols import ADP, DET, NOUN, NUM, PRON, PROPN, PUNCT

from . import roles, traits
from .mentions import (
    CLITIC,
    DEFINITE,
    DEMONSTRATIVE,
    NAME,
    PERSON,
    POSSESSIVE,
    PRONOUN,
    QUANTIFIED,
    Mention,
    is_participant,
    is_phrase,
)
from .resolution.context import Context
from .syntax import Syntax
from .text.spelling import is_unspaced

if TYPE_CHECKING:
    from .output.clusters import Cluster

CAPITAL, UPPER_CASE = "capital", "upper"
_NEARBY = 12  # mentions
_JOINERS = "-'"
_OWNERS = (roles.POSSESSOR, roles.NOUN_MODIFIER)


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
    """For a language whose grammar is unknown: it edits only where any language would allow it.

    A subject that stands free gives way to words that the text itself has in a subject's form.
    Any other place may call for a case, a preposition or another word order.
    """

    def extent(self, context: Context, main: Mention) -> tuple[int, int] | None:
        has_better = (context.entities.of[main.index], main.kind) in context.cached(_with_subjects)
        is_worse = has_better and not _can_be_subject(context, main)
        return None if is_worse else super().extent(context, main)

    def inflect(self, context: Context, main: Mention, name: str, slot: Slot) -> str | None:
        stands_alone = slot.start == slot.end
        return name if stands_alone or _can_be_subject(context, main) else None

    def citation(self, context: Context, main: Mention, name: str) -> str:
        syntax, first = context.syntax, main.core_start
        tag, is_named = syntax.pos[first], main.kind == NAME and first >= main.name_start
        keeps = is_named or tag == PROPN or (tag == NOUN and context.cached(_habits).capital_nouns)
        return name if keeps or name[1:2].isupper() else name[0].lower() + name[1:]

    def slot(self, context: Context, mention: Mention, main: Mention) -> Slot | None:
        syntax, verb = context.syntax, mention.governor
        subjects = sum(syntax.role[child] == roles.SUBJECT for child in syntax.children[verb])
        if (
            mention.role != roles.SUBJECT
            or subjects > 1
            or not _is_nominative(syntax, mention.head)
        ):
            return None
        if mention.marks & (CLITIC | DEMONSTRATIVE | POSSESSIVE) or is_participant(mention):
            return None
        # As in "he who", "they all" and "he and she", the pronoun is only a part of the subject.
        if mention.kind == PRONOUN and any(
            syntax.role[child] != roles.PUNCTUATION and syntax.role[child] != roles.CASE
            for child in syntax.children[mention.head]
        ):
            return None
        first, last = mention.core_start, mention.core_end - 1
        if _is_attached(syntax, first, last) or not _agrees(syntax, mention, main):
            return None
        opens = syntax.typed[first][0].isupper() and mention.kind != NAME
        opens = opens or first == syntax.sentence_starts[mention.sentence]
        return Slot(syntax.offsets[first], syntax.end_char(last), form=(CAPITAL,) * opens)


class _Habits(NamedTuple):
    """What a text shows of its language and its tagger."""

    is_tagged: bool  # with UD features
    has_articles: bool
    capital_nouns: bool


def _habits(context: Context) -> _Habits:
    syntax = context.syntax
    nouns = (w for w in range(1, syntax.size) if syntax.pos[w] == NOUN)
    capitals = [syntax.typed[w][0].isupper() for w in nouns if syntax.pos[w - 1] != PUNCT]
    return _Habits(
        any("Person" in features or "Case" in features for features in syntax.morph),
        any("Definite" in features for features in syntax.morph),
        2 * sum(capitals) > len(capitals),
    )


def _with_subjects(context: Context) -> set[tuple[int, int]]:
    """Each entity that has a mention in a subject's form, with that mention's kind."""
    phrases = (one for one in context.mentions if is_phrase(one) and _can_be_subject(context, one))
    return {(context.entities.of[one.index], one.kind) for one in phrases}


def _can_be_subject(context: Context, phrase: Mention) -> bool:
    syntax, words = context.syntax, range(phrase.core_start, phrase.core_end)
    if syntax.pos[words[0]] == ADP or _is_attached(syntax, words[0], words[-1]):
        return False
    # In another clause, a pronoun within it might mean someone else.
    if any(syntax.pos[word] == PRON or _is_owned(syntax.morph[word]) for word in words):
        return False
    if not _is_nominative(syntax, phrase.head):
        return False
    if phrase.role == roles.SUBJECT:
        return phrase.kind == NAME or _is_known(context, phrase)
    # Where tags would show a case, a person's name without one is the same anywhere.
    is_owner = phrase.role in _OWNERS and syntax.child(phrase.head, roles.CASE) is None
    is_person = phrase.label == PERSON and all(syntax.pos[word] == PROPN for word in words)
    return is_person and not is_owner and context.cached(_habits).is_tagged


def _is_owned(features: Mapping[str, str]) -> bool:
    return "Poss" in features or "Person[psor]" in features


def _is_nominative(syntax: Syntax, word: int) -> bool:
    return "Nom" in syntax.morph[word].get("Case", "Nom")


def _is_known(context: Context, phrase: Mention) -> bool:
    """Whether the phrase, said again, means the same one: not "a man", "two men" or "men"."""
    if phrase.marks & (DEFINITE | DEMONSTRATIVE):
        return True
    syntax, words = context.syntax, range(phrase.core_start, phrase.core_end)
    is_bare = not any(syntax.pos[word] in (DET, NUM) for word in words)
    is_one = syntax.pos[phrase.head] == NOUN and phrase.likely & traits.SINGULAR
    return bool(is_bare and is_one) and not context.cached(_habits).has_articles


def _is_attached(syntax: Syntax, first: int, last: int) -> bool:
    """Whether a letter, a hyphen or an apostrophe joins these words to a neighbour."""
    inner = syntax.forms[first][0], syntax.forms[last][-1]
    touching = [syntax.forms[first - 1][-1]] if syntax.touches_previous(first) else []
    touching += [syntax.forms[last + 1][0]] if syntax.touches_previous(last + 1) else []
    joins = any(x in _JOINERS or (x.isalpha() and not is_unspaced(x)) for x in touching)
    return joins or any(x in _JOINERS for x in inner)


def _agrees(syntax: Syntax, subject: Mention, main: Mention) -> bool:
    """Whether what agrees with the subject would also agree with the main mention."""
    verb = subject.governor
    helpers = (
        w for w in syntax.children[verb] if syntax.role[w] in (roles.AUXILIARY, roles.COPULA)
    )
    finite = (w for w in (verb, *helpers) if syntax.morph[w].get("VerbForm") == "Fin")
    numbers = (traits.of(traits.from_morphology(syntax.morph[w]) & traits.NUMBER) for w in finite)
    forms = traits.GENDER | traits.NUMBER
    own = traits.of(main.likely & forms)
    return all(traits.agree(traits.of(bits & forms), own) for bits in (subject.likely, *numbers))
