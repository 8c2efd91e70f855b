"""English mentions, with OntoNotes' extents."""

from __future__ import annotations

from collections.abc import Iterator

from spacy.symbols import ADJ, ADP, DET, NOUN, NUM, PRON, PROPN

from spacy_sieves import mentions, roles, traits
from spacy_sieves.detection import Detector, Pronoun
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import agreement, words

_POSSESSIVE_ENDINGS = ("'s", "'")
_ALL_OF_THEM = (["all"], ["both"], ["guys"])
_LONGEST_INNER_NAME = 3
_EXPLAINING_MARKS = frozenset({":", "–", "—", "--"})
_NAMED_TYPES = ("PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "WORK_OF_ART")
_RELATIVE_THAT = Pronoun(traits.THIRD, mentions.RELATIVE | mentions.INERT)
_PARTITIVES = words.LISTS["partitives"]
_COUNTED = ("we", "us", "you", "they", "them")


class EnglishDetector(Detector):
    pronouns = words.PRONOUNS
    noun_tags = frozenset({NOUN, PROPN, PRON, NUM})

    def __call__(self, syntax: Syntax) -> list[Mention]:
        found = super().__call__(syntax)
        names = [one for one in found if one.kind == mentions.NAME]
        _recognise_surnames(names)
        found += self._repeated_within_names(syntax, names)
        if not words.PLACE_OF_DEMONYM.keys().isdisjoint(syntax.keys):
            found += (
                Mention(
                    syntax,
                    mentions.NAME,
                    word,
                    word,
                    word + 1,
                    marks=mentions.INERT | mentions.MODIFIER,
                )
                for word, key in enumerate(syntax.keys)
                if key in words.PLACE_OF_DEMONYM and syntax.pos[word] == ADJ
            )
        return found

    def _repeated_within_names(self, syntax: Syntax, names: list[Mention]) -> Iterator[Mention]:
        """A name that opens a longer one, if it also stands alone: "[Dhaka] University"."""
        keys = syntax.keys
        alone = {tuple(keys[one.name_start : one.name_end]) for one in names}
        for name in names:
            start = name.name_start
            ends = range(min(name.head, start + _LONGEST_INNER_NAME), start, -1)
            end = next((end for end in ends if tuple(keys[start:end]) in alone), None)
            if end and name.label != mentions.PERSON and keys[end - 1] not in words.ALL_TITLES:
                inner = Mention(syntax, mentions.NAME, end - 1, start, end, marks=mentions.MODIFIER)
                inner.name_start, inner.role, inner.governor = start, roles.COMPOUND, name.head
                self.describe(syntax, inner)
                yield inner

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        key, role, tag = syntax.keys[word], syntax.role[word], syntax.pos[word]
        if key == "'s" and (not word or syntax.keys[word - 1] != "let"):
            return None
        is_numeral = key == "i" and (tag != PRON or role in (roles.FLAT, roles.NUMERAL))
        if is_numeral or _is_one_of_two_genders(syntax, word):
            return None
        is_acronym = tag == PROPN and syntax.forms[word] in words.ACRONYMS_LIKE_PRONOUNS
        if is_acronym or (key == "mine" and tag == NOUN):
            return self.phrase(syntax, word) if self.heads_phrase(syntax, word) else None
        entry = self.pronouns[key]
        if entry.marks & (mentions.DEMONSTRATIVE | mentions.RELATIVE):
            if role in (roles.DETERMINER, roles.MARKER, roles.ADVERB) or tag not in (PRON, DET):
                return None
            clause = syntax.clause(word)
            in_relative = syntax.role[clause] == roles.RELATIVE_CLAUSE
            if entry.marks & mentions.RELATIVE:
                return entry.mention(syntax, word) if in_relative else None
            if key == "that" and in_relative and word < clause:
                return _RELATIVE_THAT.mention(syntax, word)
            if key in ("these", "those") and self.extent(syntax, word)[1] > word + 1:
                return self.phrase(syntax, word)
        mention = entry.mention(syntax, word)
        if role == roles.POSSESSOR:
            mention.marks |= mentions.POSSESSIVE
        elif key in _COUNTED and syntax.keys[word + 1 : word + 2] in _ALL_OF_THEM:
            mention.end += 1
            mention.traits = traits.of(traits.PLURAL, mention.traits)
            mention.likely = traits.of(traits.PLURAL, mention.likely)
        return mention

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        role, tag, key = syntax.role[word], syntax.pos[word], syntax.keys[word]
        if key in words.NEVER_MENTIONS or (tag == PRON and key not in words.INDEFINITE_PRONOUNS):
            return False
        if key in words.LIMITED and syntax.child(word, roles.COMPOUND) is None:
            return False
        if key == "guys" and syntax.keys[word - 1] == "you":
            return False
        if tag == NUM:
            is_year = len(key) == 4 and key.isdigit()
            return is_year and role not in (roles.FLAT, roles.NUMERAL)
        if role == roles.COMPOUND:
            return _is_name_within(syntax, word) or _is_role_word(syntax, word)
        is_part = role in (roles.FLAT, roles.CASE, roles.MARKER, roles.NUMERAL)
        return not is_part and not _is_partitive(syntax, word)

    def phrase(self, syntax: Syntax, head: int) -> Mention | None:
        mention = super().phrase(syntax, head)
        assert mention
        if mention.role == roles.NOUN_MODIFIER and _is_partitive(syntax, mention.governor):
            # "Thousands of birds" is one mention, of birds, in the place of "thousands".
            amount = mention.governor
            mention.start = mention.core_start = min(self.extent(syntax, amount)[0], mention.start)
            mention.role, mention.governor = syntax.role[amount], syntax.head[amount]
        end = mention.end
        if mention.role == roles.POSSESSOR and end < syntax.size:
            mention.end += syntax.keys[end] in _POSSESSIVE_ENDINGS
        if mention.role == roles.COMPOUND:
            mention.marks |= (
                mentions.MODIFIER
                if mention.kind == mentions.NAME
                else mentions.APPOSITIVE | mentions.INERT
            )
        return mention

    def extent(self, syntax: Syntax, head: int) -> tuple[int, int, int, int]:
        """A name that the parser broke up is whole if the entity recogniser saw it whole."""
        start, end, core_start, core_end = super().extent(syntax, head)
        if syntax.pos[head] == PROPN and syntax.entity_type[head] in _NAMED_TYPES:
            first, last = syntax.entities[head]
            if not first <= syntax.head[head] < last or syntax.head[head] == head:
                last -= syntax.keys[last - 1] in _POSSESSIVE_ENDINGS and last > head + 1
                start, core_start = min(start, first), min(core_start, first)
                end, core_end = max(end, last), max(core_end, last)
        return start, end, core_start, core_end

    def ends_before(self, syntax: Syntax, head: int, child: int) -> bool:
        """What follows a colon or a dash explains a phrase, and a name takes few modifiers."""
        role, first = syntax.role[child], syntax.left[child]
        if role == roles.APPOSITION:
            before = syntax.forms[head : first + 1]
            return not _EXPLAINING_MARKS.isdisjoint(before[-2:]) and "(" not in before
        return (
            role == roles.NOUN_MODIFIER
            and syntax.pos[head] == PROPN
            and syntax.pos[first] == ADP
            and syntax.keys[first] != "of"
            and syntax.entities.get(head, (0, 0))[1] <= first
            and syntax.child(head, roles.DETERMINER) is None
        )

    def describe(self, syntax: Syntax, mention: Mention) -> None:
        head, keys = mention.head, syntax.keys
        plural = syntax.morph[head].get("Number") in ("Plur", "Ptan")
        # Taggers take an unfamiliar first name for a noun, above all at a sentence's start.
        alone = mention.core_start == head and syntax.forms[head].istitle()
        if (
            alone
            and mention.kind == mentions.NOMINAL
            and agreement.is_only_a_first_name(keys[head])
        ):
            self.find_name(syntax, mention)
        if mention.kind == mentions.NAME:
            # An entity may take in an article or a possessive ending, which is no part of a name.
            first, last = mention.name_start, mention.name_end - 1
            mention.name_start += keys[first] == "the" and first < head
            mention.name_end -= keys[last] in _POSSESSIVE_ENDINGS and last > head
            parts = tuple(keys[mention.name_start : mention.name_end])
            mention.traits, mention.likely = agreement.of_name(parts, mention.label, plural)
        else:
            mention.traits, mention.likely = agreement.of_noun(keys[head], plural)
        mention.marks |= _determination(syntax, mention, plural)


def _recognise_surnames(names: list[Mention]) -> None:
    """Beside "Kathy Ryan", a lone "Ryan" is a person, and no longer a man's first name."""
    people = {
        one.key: one
        for one in names
        if one.name_end - one.name_start > 1 and one.likely & traits.ANIMACY == traits.HUMAN
    }
    for name in names if people else ():
        if name.key in people and name.core_start == name.name_start == name.name_end - 1:
            name.traits = traits.of(traits.GENDER, name.traits)
            name.likely = people[name.key].likely | name.likely & traits.NONHUMAN


def _is_one_of_two_genders(syntax: Syntax, word: int) -> bool:
    """ "S/he", "his/her" and "(s)he" stand for no one in particular."""
    keys = syntax.keys
    if keys[word][0] not in "hst":
        return False
    before, after = "".join(keys[max(word - 2, 0) : word]), "".join(keys[word + 1 : word + 3])
    others = (before.removesuffix("/") * before.endswith("/"), after[1:] * after.startswith("/"))
    return before == "s)" or any(other == "s" or other in words.PRONOUNS for other in others)


def _is_partitive(syntax: Syntax, word: int) -> bool:
    return syntax.keys[word] in _PARTITIVES and syntax.keys[word + 1 : word + 2] == ["of"]


def _determination(syntax: Syntax, mention: Mention, plural: bool) -> int:
    keys, head, first = syntax.keys, mention.head, mention.core_start
    if keys[head] in words.INDEFINITE_PRONOUNS:
        return mentions.INDEFINITE | mentions.QUANTIFIED
    if first < head:
        first += keys[first] in ("all", "both")
        if syntax.child(head, roles.POSSESSOR) is not None:
            return mentions.POSSESSED
        if first < head and keys[first] in words.DETERMINERS:
            return words.DETERMINERS[keys[first]]
    return mentions.BARE | mentions.INDEFINITE * (plural and mention.kind == mentions.NOMINAL)


def _is_name_within(syntax: Syntax, word: int) -> bool:
    """A name that modifies a common noun, or a different name: "the [Okafor] report"."""
    if syntax.pos[word] != PROPN:
        return False
    head, own = syntax.head[word], syntax.entities.get(word)
    if own:
        return own[1] == word + 1 and not own[0] <= head < own[1]
    return syntax.pos[head] != PROPN and PROPN not in syntax.pos[word + 1 : word + 2]


def _is_role_word(syntax: Syntax, word: int) -> bool:
    """A noun for a person, put before their name: "[actress] Rebecca Shaeffer"."""
    head = syntax.head[word]
    return (
        syntax.pos[word] == NOUN
        and syntax.entity_type[head] == "PERSON"
        and syntax.entities[head][0] == word + 1
        and bool(agreement.of_noun(syntax.keys[word], False)[1] & traits.HUMAN)
    )
