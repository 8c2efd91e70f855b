"""English mentions, with OntoNotes' extents."""

from __future__ import annotations

from spacy.symbols import ADJ, DET, NOUN, NUM, PRON, PROPN

from spacy_sieves import mentions as m
from spacy_sieves import roles, traits
from spacy_sieves.detection import Detector
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import agreement, words

_POSSESSIVE_ENDINGS = ("'s", "'")
_INDEFINITE_PRONOUNS = words.SOMEONE | words.SOMETHING


class EnglishDetector(Detector):
    pronouns = words.PRONOUNS
    noun_tags = frozenset({NOUN, PROPN, PRON, NUM})

    def __call__(self, syntax: Syntax) -> list[Mention]:
        found = super().__call__(syntax)
        if not words.PLACE_OF_DEMONYM.keys().isdisjoint(syntax.keys):
            found += (
                Mention(syntax, m.NAME, word, word, word + 1, marks=m.INERT | m.MODIFIER)
                for word, key in enumerate(syntax.keys)
                if key in words.PLACE_OF_DEMONYM and syntax.pos[word] == ADJ
            )
        return found

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        key, role = syntax.keys[word], syntax.role[word]
        if key == "'s" and (not word or syntax.keys[word - 1] != "let"):
            return None
        if (syntax.pos[word] == PROPN and syntax.forms[word] in ("US", "IT", "WHO")) or (
            key == "mine" and syntax.pos[word] == NOUN
        ):
            return self.phrase(syntax, word) if self.heads_phrase(syntax, word) else None
        entry = self.pronouns[key]
        if entry.marks & (m.DEMONSTRATIVE | m.RELATIVE):
            if role in (roles.DETERMINER, roles.MARKER, roles.ADVERB) or syntax.pos[word] not in (
                PRON,
                DET,
            ):
                return None
            clause = syntax.clause(word)
            in_relative = syntax.role[clause] == roles.RELATIVE_CLAUSE
            if (key == "that" and in_relative and word < clause) or entry.marks & m.RELATIVE:
                marks = m.RELATIVE | m.INERT
                mention = Mention(
                    syntax, m.PRONOUN, word, word, word + 1, traits.of(traits.THIRD), marks
                )
                mention.likely = traits.of(entry.likely, mention.traits)
                return mention if in_relative else None
            if key in ("these", "those") and self.extent(syntax, word)[1] > word + 1:
                return self.phrase(syntax, word)
        if key == "i" and (syntax.pos[word] != PRON or role in (roles.FLAT, roles.NUMERAL)):
            return None
        mention = Mention(
            syntax, m.PRONOUN, word, word, word + 1, traits.of(entry.traits), entry.marks
        )
        mention.likely = traits.of(entry.likely, mention.traits)
        if role == roles.POSSESSOR:
            mention.marks |= m.POSSESSIVE
        return mention

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        role, tag, key = syntax.role[word], syntax.pos[word], syntax.keys[word]
        if key in words.NEVER_MENTIONS or (tag == PRON and key not in _INDEFINITE_PRONOUNS):
            return False
        if tag == NUM:
            is_year = len(key) == 4 and key.isdigit()
            return is_year and role not in (roles.FLAT, roles.NUMERAL)
        if role == roles.COMPOUND:
            return _is_name_within(syntax, word) or _is_role_word(syntax, word)
        if key in words.PARTITIVES and syntax.keys[word + 1 : word + 2] == ["of"]:
            return False
        return role not in (roles.FLAT, roles.CASE, roles.MARKER, roles.NUMERAL)

    def phrase(self, syntax: Syntax, head: int) -> Mention | None:
        mention = super().phrase(syntax, head)
        assert mention
        end = mention.end
        if end < syntax.size and syntax.keys[end] in _POSSESSIVE_ENDINGS:
            if mention.role == roles.POSSESSOR or syntax.role[end] == roles.CASE:
                mention.end += 1
                mention.marks |= m.POSSESSIVE
        if mention.role == roles.COMPOUND:
            mention.marks |= m.MODIFIER if mention.kind == m.NAME else m.APPOSITIVE | m.INERT
        return mention

    def describe(self, syntax: Syntax, mention: Mention) -> None:
        head, keys = mention.head, syntax.keys
        plural = syntax.morph[head].get("Number") in ("Plur", "Ptan")
        if mention.kind == m.NAME:
            if keys[mention.name_end - 1] in _POSSESSIVE_ENDINGS and mention.name_end > head + 1:
                mention.name_end -= 1
            if keys[mention.name_start] == "the" and mention.name_start < head:
                mention.name_start += 1
            start = mention.name_start
            parts = tuple(keys[start : mention.name_end])
            mention.traits, mention.likely = agreement.of_name(parts, mention.label, plural)
        else:
            mention.traits, mention.likely = agreement.of_noun(keys[head], plural)
        first = mention.core_start + (
            keys[mention.core_start] in ("all", "both") and mention.core_start < head
        )
        marks = words.DETERMINERS.get(keys[first], 0) if first < head else 0
        if keys[head] in _INDEFINITE_PRONOUNS:
            marks = m.INDEFINITE | m.QUANTIFIED
        elif first < head and syntax.child(head, roles.POSSESSOR) is not None:
            marks = m.POSSESSED
        elif not marks:
            marks = m.BARE
            if mention.kind == m.NOMINAL and plural:
                marks |= m.INDEFINITE
        mention.marks |= marks


def _is_name_within(syntax: Syntax, word: int) -> bool:
    """A name that modifies a common noun, or a different name: "the [Okafor] report"."""
    if syntax.pos[word] != PROPN:
        return False
    head, own = syntax.head[word], syntax.entities.get(word)
    if own:
        return (not own[0] <= head < own[1] and own[1] == word + 1) or (
            syntax.pos[head] == NOUN
            and own != syntax.entities.get(head)
            and syntax.right[word] >= own[1]
        )
    following = word + 1
    continues = following != head and syntax.pos[following] == PROPN
    return syntax.pos[head] == NOUN and not continues


def _is_role_word(syntax: Syntax, word: int) -> bool:
    """A noun for a person, put before their name: "[actress] Rebecca Shaeffer"."""
    head = syntax.head[word]
    return (
        syntax.pos[word] == NOUN
        and syntax.entity_type[head] == "PERSON"
        and syntax.entities[head][0] == word + 1
        and bool(agreement.of_noun(syntax.keys[word], False)[1] & traits.HUMAN)
    )
