"""Finds mentions from tags, UD features and the tree alone. Packs subclass the detector."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple

from spacy.symbols import DET, NOUN, NUM, PRON, PROPN

from . import mentions, roles, traits
from .errors import SievesError
from .mentions import Mention
from .syntax import Syntax
from .wordlists import read_lines

ENTITY_LABELS = {
    name: label
    for label, names in {
        mentions.PERSON: "PER PERS PERSON",
        mentions.ORGANISATION: "ORG",
        mentions.PLACE: "LOC GPE FAC",
        mentions.TIME: "DATE TIME",
        mentions.AMOUNT: "CARDINAL ORDINAL MONEY PERCENT QUANTITY",
    }.items()
    for name in names.split()
}
ANIMACY_OF_LABEL = {
    mentions.PERSON: traits.HUMAN,
    mentions.ORGANISATION: traits.GROUP,
    mentions.PLACE: traits.PLACE,
    mentions.TIME: traits.THING,
    mentions.AMOUNT: traits.THING,
}
CLOSERS = {"(": ")", "[": "]", "«": "»", '"': '"'}
_OPENERS = {closer: opener for opener, closer in CLOSERS.items()}
_LONGEST_CORE = 8
_LONGEST_MENTION = 80
_NAME_PARTS = (roles.FLAT, roles.COMPOUND)


class Pronoun(NamedTuple):
    """A word-list entry. Fields that the bits leave empty are unknown."""

    traits: int
    marks: int = 0
    likely: int = 0
    lemma: str = ""  # the key of all of a paradigm's forms

    def mention(self, syntax: Syntax, word: int) -> Mention:
        """The word as a mention with this entry's traits and marks."""
        possible = traits.of(self.traits)
        mention = Mention(syntax, mentions.PRONOUN, word, word, word + 1, possible, self.marks)
        mention.likely, mention.key = traits.of(self.likely, possible), self.lemma or mention.key
        return mention


def read_pronouns(path: Path, normalise: Callable[[str], str], **own: int) -> dict[str, Pronoun]:
    """A table of pronouns, by key. Its columns are forms, traits, marks, likely traits and lemma.

    Tabs part the columns, of which the last ones may be left out. Traits and marks are written as
    the lower-case names in `traits` and `mentions`; the keywords name a pack's own bits.
    """

    def bits(names: str, module: object) -> int:
        total = 0
        for name in names.split():
            value = own.get(name, getattr(module, name.upper(), None))
            if not isinstance(value, int):
                raise SievesError(f"{path} has {name!r}, which is no trait or mark of its column.")
            total |= value
        return total

    table = {}
    for line in read_lines(path):
        forms, possible, marks, likely, lemma, *_ = *line.split("\t"), "", "", "", ""
        entry = Pronoun(
            bits(possible, traits), bits(marks, mentions), bits(likely, traits), lemma.strip()
        )
        table.update(dict.fromkeys(map(normalise, forms.split()), entry))
    return table


class Detector:
    """Called with a `Syntax`, gives its mentions. Each method makes or describes one kind."""

    pronouns: Mapping[str, Pronoun] = {}  # by key; if empty, UD features tell pronouns
    drops_subjects: ClassVar[bool] = False
    noun_tags: ClassVar[Collection[int]] = frozenset({NOUN, PROPN})
    # A phrase takes in its head's dependents in these roles, up to the first in another role.
    core_roles: ClassVar[Collection[int]] = frozenset(
        {roles.DETERMINER, roles.ADJECTIVE, roles.NUMERAL, roles.POSSESSOR, roles.NOUN_MODIFIER}
        | set(_NAME_PARTS)
    )
    aside_roles: ClassVar[Collection[int]] = frozenset(
        {roles.APPOSITION, roles.RELATIVE_CLAUSE, roles.NOUN_CLAUSE}
    )

    def __call__(self, syntax: Syntax) -> list[Mention]:
        found = []
        keys, noun_tags, listed = syntax.keys, self.noun_tags, self.pronouns
        for word, tag in enumerate(syntax.pos):
            if keys[word] in listed if listed else tag in (PRON, DET):
                mention = self.pronoun(syntax, word)
            elif tag in noun_tags and self.heads_phrase(syntax, word):
                mention = self.phrase(syntax, word)
            else:
                continue
            if mention:
                found.append(mention)
        first_members = {
            mention.governor
            for mention in found
            if mention.role == roles.CONJUNCT and not mention.marks & mentions.PREDICATE
        }
        if first_members:
            at = {mention.head: mention for mention in found}
            wholes = (self.coordination(syntax, at[w], at) for w in first_members if w in at)
            found += filter(None, wholes)
        if self.drops_subjects:
            clauses = filter(syntax.heads_clause, range(syntax.size))
            found += filter(None, (self.dropped(syntax, word) for word in clauses))
        return found

    @cached_property
    def clitics(self) -> Collection[str]:
        """The keys of the pronouns that are written as a part of another word."""
        return {key for key, entry in self.pronouns.items() if entry.marks & mentions.CLITIC}

    def listed_pronoun(self, key: str) -> Pronoun | None:
        """The pronoun that is spelt so, for where the encoder sees one that the tagger missed."""
        return self.pronouns.get(key)

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        """The mention of a word that is listed or tagged as a pronoun, or None if it is none."""
        entry = self.pronouns.get(syntax.keys[word])
        if entry is None and syntax.role[word] != roles.EXPLETIVE:
            entry = _pronoun_by_features(syntax.morph[word])
        if entry is None or (entry.marks & mentions.DEMONSTRATIVE and syntax.pos[word] == DET):
            return None
        return entry.mention(syntax, word)

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        """Not a part of a compound or of a longer name."""
        role = syntax.role[word]
        return role not in _NAME_PARTS and role != roles.CASE and role != roles.MARKER

    def phrase(self, syntax: Syntax, head: int) -> Mention | None:
        """The name or nominal that the word heads."""
        start, end, core_start, core_end = self.extent(syntax, head)
        mention = Mention(syntax, mentions.NOMINAL, head, start, end)
        mention.core_start, mention.core_end = core_start, core_end
        if entity_type := syntax.entity_type[head]:
            mention.label = ENTITY_LABELS.get(entity_type, mentions.OTHER_NAME)
        if syntax.pos[head] == PROPN or mention.label in (
            mentions.PERSON,
            mentions.ORGANISATION,
            mentions.PLACE,
        ):
            self.find_name(syntax, mention)
        if head in syntax.predicates:
            mention.marks |= mentions.PREDICATE
        if mention.role == roles.APPOSITION:
            mention.marks |= mentions.APPOSITIVE
        self.describe(syntax, mention)
        return mention

    def extent(self, syntax: Syntax, head: int) -> tuple[int, int, int, int]:
        """The start and end of the word's phrase, and those of its core."""
        start = core_start = head
        end = core_end = head + 1
        children = syntax.children[head]
        if not children:
            return start, end, start, end
        role, core_roles, aside_roles = syntax.role, self.core_roles, self.aside_roles
        for child in reversed(children):
            if child < head:
                if role[child] in core_roles:
                    start = syntax.left[child]
                    if core_start == head or head - start < _LONGEST_CORE:
                        core_start = start
                elif role[child] in aside_roles:
                    start = syntax.left[child]
                elif role[child] != roles.PUNCTUATION:
                    break
        in_core = True
        for child in children:
            if child > head:
                if role[child] in core_roles or role[child] in aside_roles:
                    if self.ends_before(syntax, head, child):
                        break
                    end = syntax.right[child]
                    in_core = in_core and role[child] in core_roles and end - head <= _LONGEST_CORE
                    if in_core and role[syntax.left[child]] != roles.PUNCTUATION:
                        core_end = end
                elif role[child] != roles.PUNCTUATION:
                    break
        if end - start == 1:
            return start, end, start, end
        if end - start > _LONGEST_MENTION:
            start, end = max(core_start, head - _LONGEST_MENTION), core_end
        start, end = tidy(syntax, head, start, end)
        core_start, core_end = max(core_start, start), min(core_end, end)
        if core_start != start or core_end != end:
            core_start, core_end = tidy(syntax, head, core_start, core_end)
        return start, end, core_start, core_end

    def ends_before(self, syntax: Syntax, head: int, child: int) -> bool:
        """Whether a later dependent is no part of the phrase, whatever its role."""
        return False

    def find_name(self, syntax: Syntax, mention: Mention) -> None:
        """Make the mention a name. Its key is the last part, as a surname is."""
        mention.kind = mentions.NAME
        head, role = mention.head, syntax.role
        start, end = syntax.entities.get(head, (head, head + 1))
        last = head
        for child in syntax.children[head]:
            if role[child] == roles.FLAT and child > head:
                end = max(end, child + 1)
                last = last if syntax.pos[child] == NUM else child
            elif role[child] == roles.COMPOUND and syntax.pos[child] == PROPN:
                start = min(start, syntax.left[child])
        mention.name_start, mention.name_end = max(start, mention.start), min(end, mention.end)
        mention.key = syntax.stems[last]

    def describe(self, syntax: Syntax, mention: Mention) -> None:
        """Set the traits and marks of a name or nominal."""
        stated = traits.from_morphology(syntax.morph[mention.head]) & ~traits.PERSON
        # A noun for a person may have another gender than the person, and so than the pronoun.
        binds = stated & traits.ANIMACY and not stated & traits.HUMAN
        mention.traits = traits.of(traits.THIRD | stated & ~(0 if binds else traits.GENDER))
        guess = stated & traits.GENDER | ANIMACY_OF_LABEL.get(mention.label, 0)
        mention.likely = traits.of(guess, mention.traits)
        determiner = syntax.child(mention.head, roles.DETERMINER)
        features = syntax.morph[mention.head if determiner is None else determiner]
        if determiner is None:
            mention.marks |= mentions.BARE
        if syntax.child(mention.head, roles.POSSESSOR) is not None:
            mention.marks |= mentions.POSSESSED
        if features.get("PronType") == "Dem":
            mention.marks |= mentions.DEMONSTRATIVE
        elif features.get("Definite") == "Def":
            mention.marks |= mentions.DEFINITE
        elif features.get("Definite") == "Ind" and mention.kind == mentions.NOMINAL:
            mention.marks |= mentions.INDEFINITE

    def coordination(
        self, syntax: Syntax, first: Mention, at: Mapping[int, Mention]
    ) -> Mention | None:
        """One plural mention of `first` and its conjuncts. `at` has the mentions by their heads."""
        members = [first] + [
            at[child]
            for child in syntax.children[first.head]
            if syntax.role[child] == roles.CONJUNCT and child in at
            if at[child].start >= first.end and not at[child].marks & mentions.PREDICATE
        ]
        if len(members) == 1 or members[-1].end - first.start > _LONGEST_MENTION:
            return None
        possible = likely = 0
        for member in members:
            possible, likely = possible | member.traits, likely | member.likely
        number = traits.PLURAL | (traits.DUAL if len(members) == 2 else 0)
        inherited = first.marks & (
            mentions.INDEFINITE
            | mentions.DEFINITE
            | mentions.BARE
            | mentions.PREDICATE
            | mentions.APPOSITIVE
        )
        whole = Mention(syntax, mentions.NOMINAL, first.head, first.start, members[-1].end)
        whole.marks = mentions.COORDINATION | inherited
        whole.traits = traits.of(number | traits.THIRD, possible)
        whole.likely = traits.of(number | traits.THIRD, likely)
        whole.core_end = members[-1].core_end
        whole.key = " ".join(sorted(member.key for member in members))
        first.role, first.marks = (
            roles.CONJUNCT,
            first.marks & ~(mentions.PREDICATE | mentions.APPOSITIVE),
        )
        return whole

    def may_drop_subject(self, syntax: Syntax, clause: int) -> bool:
        """If not, the encoder gives the clause none either. Any language's conjuncts share one."""
        return self.drops_subjects or syntax.role[clause] != roles.CONJUNCT

    def dropped(self, syntax: Syntax, clause: int) -> Mention | None:
        """The unwritten subject of a clause, anchored on the verb that shows its person."""
        if syntax.role[clause] == roles.OPEN_COMPLEMENT or not self.may_drop_subject(
            syntax, clause
        ):
            return None
        verbs = [clause]
        for child in syntax.children[clause]:
            if syntax.role[child] in (roles.SUBJECT, roles.CLAUSAL_SUBJECT, roles.EXPLETIVE):
                return None
            if syntax.role[child] in (roles.AUXILIARY, roles.COPULA):
                verbs.append(child)
        verb = next((verb for verb in verbs if "Person" in syntax.morph[verb]), None)
        if verb is None:
            return None
        possible = traits.of(traits.from_morphology(syntax.morph[verb]))
        mention = Mention(syntax, mentions.DROPPED, verb, verb, verb + 1, possible)
        mention.role, mention.governor = roles.SUBJECT, clause
        return mention


def tidy(syntax: Syntax, head: int, start: int, end: int) -> tuple[int, int]:
    """Drop punctuation and conjunctions from the edges, but keep brackets and quotes paired."""
    role, forms = syntax.role, syntax.forms
    loose = (roles.PUNCTUATION, roles.COORDINATOR)
    while start < head and role[start] in loose:
        start += 1
    while end > head + 1 and role[end - 1] in loose:
        end -= 1
    while end < syntax.size and forms[end] in _OPENERS:
        if not _is_unpaired(forms[start:end], _OPENERS[forms[end]]):
            break
        end += 1
    while start and forms[start - 1] in CLOSERS:
        if not _is_unpaired(forms[start:end], forms[start - 1]):
            break
        start -= 1
    return start, end


def _is_unpaired(forms: list[str], opener: str) -> bool:
    return sum(map(forms.count, {opener, CLOSERS[opener]})) % 2 == 1


def _pronoun_by_features(features: Mapping[str, str]) -> Pronoun | None:
    kind = features.get("PronType", "")
    if kind == "Dem":
        stated = traits.from_morphology(features) | traits.THIRD
        return Pronoun(stated, mentions.DEMONSTRATIVE | mentions.AMBIGUOUS)
    if kind != "Prs" and (kind or "Person" not in features):
        return None
    marks = mentions.REFLEXIVE if "Reflex" in features else 0
    stated = traits.from_morphology(features)
    if "Poss" in features:
        # A possessive's own gender and number are those of the thing owned.
        marks |= mentions.POSSESSIVE
        stated = stated & traits.PERSON | traits.from_morphology(features, "[psor]")
    return Pronoun(stated if stated & traits.PERSON or marks else stated | traits.THIRD, marks)
