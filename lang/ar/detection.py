"""Arabic mentions: idafa chains, titled names, free relatives, suffixes and verbs' subjects."""

from __future__ import annotations

from collections.abc import Mapping

from spacy.symbols import ADJ, ADP, AUX, DET, NOUN, NUM, PRON, PROPN, SCONJ, VERB, X

from spacy_sieves import mentions, roles, traits
from spacy_sieves.detection import ENTITY_LABELS, Detector, Pronoun
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import agreement, titles, words
from .spelling import ARTICLE
from .stems import has_suffix
from .subjects import subject_in
from .words import FREE_RELATIVE, LISTS, TITLED

_SUMMING_UP = LISTS.inline("ما الأمر أمر")
_LONGEST_CORE = 9
_IN_CORE = frozenset(Detector.core_roles) - {roles.COMPOUND}
_NOMINAL_ROLES = roles.ARGUMENTS | {roles.OBLIQUE, roles.NOUN_MODIFIER}
_NAME_TAGS = (PROPN, X)


class ArabicDetector(Detector):
    noun_tags = frozenset({NOUN, PROPN, X, ADJ, NUM})

    def __call__(self, syntax: Syntax) -> list[Mention]:
        found = super().__call__(syntax)
        titles.mark_appositives(syntax, found)
        verbs = (word for word, tag in enumerate(syntax.pos) if tag in (VERB, AUX))
        return found + [subject for verb in verbs if (subject := subject_in(syntax, verb))]

    def listed_pronoun(self, key: str) -> Pronoun | None:
        return None if key in words.RELATIVES else words.ENTRIES.get(key)

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        key = syntax.keys[word]
        if key in words.PRONOUNS:
            return _personal(syntax, word)
        if key in words.RELATIVES:
            return self._free_relative(syntax, word)
        if key not in words.DEMONSTRATIVES or syntax.role[word] in (roles.DETERMINER, roles.FLAT):
            return None
        mention = words.ENTRIES[key].mention(syntax, word)
        if mention.traits & (traits.GENDER | traits.NUMBER) == traits.MASCULINE | traits.SINGULAR:
            mention.type = mentions.EVENTIVE  # ذلك and هذا
        return mention

    def _free_relative(self, syntax: Syntax, word: int) -> Mention | None:
        """A relative word that names something itself, and does not merely follow its noun."""
        start, end, _, _ = super().extent(syntax, word)
        if syntax.keys[word].endswith(("ما", "من")):
            end = max(end, word + 2)
        if end == word + 1 or word + 1 == syntax.sentence_starts[syntax.sentence[word] + 1]:
            return None
        possible = words.RELATIVES[syntax.keys[word]]
        mention = Mention(syntax, mentions.NOMINAL, word, start, end, possible, FREE_RELATIVE)
        mention.key = " ".join(syntax.stems[word : word + 2])
        if syntax.keys[word].endswith("ما"):
            mention.likely = traits.of(traits.MASCULINE, possible)
        return mention

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        tag, role, key = syntax.pos[word], syntax.role[word], syntax.keys[word]
        if key in LISTS["adverbial_nouns"] or (key in words.SELF and has_suffix(syntax, word)):
            return False
        if tag == NUM and (not key.isalpha() or key in LISTS["large_numbers"]):
            return key.isalpha() or (role in roles.ARGUMENTS and not _counts_next(syntax, word))
        if tag == NUM and role == roles.NUMERAL:
            return syntax.head[word] > word
        if tag in (ADJ, NUM):
            role = syntax.role[syntax.head[word]] if role == roles.CONJUNCT else role
            in_idafa = (syntax.morph[w].get("Definite") == "Cons" for w in (word - 1, word))
            plural = (syntax.morph[w].get("Number") in ("Plur", "Dual") for w in (word - 1, word))
            return role in _NOMINAL_ROLES or any(in_idafa) or [*plural] == [False, True]
        if tag in _NAME_TAGS and role in (roles.NOUN_MODIFIER, roles.APPOSITION):
            return titles.name_after_title(syntax, syntax.head[word]) != word
        # PADT joins the noun of على رأس and بالنسبة to its preposition as it does a name's parts.
        return role != roles.FLAT or (tag == NOUN and syntax.pos[syntax.head[word]] in (ADP, SCONJ))

    def ends_before(self, syntax: Syntax, head: int, child: int) -> bool:
        """An adjective without its noun's article is a predicate: السيارة حمراء."""
        is_bare = syntax.pos[child] == ADJ and not syntax.keys[child].startswith(ARTICLE)
        return is_bare and child == head + 1 and syntax.morph[head].get("Definite") == "Def"

    def extent(self, syntax: Syntax, head: int) -> tuple[int, int, int, int]:
        """The core is the idafa chain with its adjectives, and stops before any preposition."""
        start, end, core_start, _ = super().extent(syntax, head)
        limit = min(end, head + _LONGEST_CORE)
        for word in range(head + 1, limit):
            if syntax.role[word] not in _IN_CORE or not head <= syntax.head[word] < word:
                return start, end, core_start, word
        return start, end, core_start, limit

    def describe(self, syntax: Syntax, mention: Mention) -> None:
        head = mention.head
        if syntax.pos[head] in _NAME_TAGS:
            mention.kind = mentions.NAME
            mention.traits, mention.likely = agreement.of_name(syntax.keys[head], mention.label)
            _take_gender_from_verb(syntax, mention)
            return
        tagged = traits.from_morphology(syntax.morph[head])
        mention.traits, mention.likely = agreement.of_noun(syntax.stems[head], tagged)
        if syntax.pos[head] == ADJ and tagged & traits.PLURAL and tagged & traits.MASCULINE:
            mention.traits, mention.likely = agreement.of_noun("", tagged | traits.HUMAN)
        elif titles.is_nationality(syntax, head):
            mention.likely = traits.of(traits.HUMAN, mention.likely)
        elif head and syntax.pos[head - 1] == NUM and _counts_next(syntax, head - 1):
            _count(syntax, mention)
        if mention.kind == mentions.NAME:
            mention.key = " ".join(syntax.stems[mention.name_start : mention.name_end])
        elif mention.end > head + 1 and (name := titles.name_after_title(syntax, head)):
            self._entitle(syntax, mention, name)
        else:
            mention.marks |= _determination(syntax, mention)
            if mention.marks & mentions.QUANTIFIED:
                _take_traits_from_whole(syntax, mention)

    def coordination(
        self, syntax: Syntax, first: Mention, at: Mapping[int, Mention]
    ) -> Mention | None:
        """A pronoun may agree with one member alone, and parsers miscount the members."""
        if whole := super().coordination(syntax, first, at):
            whole.traits = traits.of(traits.THIRD)
        return whole

    def _entitle(self, syntax: Syntax, mention: Mention, name: int) -> None:
        start, end = syntax.entities.get(name, (name, name + 1))
        mention.kind, mention.marks = mentions.NAME, mention.marks | TITLED
        mention.label = ENTITY_LABELS.get(syntax.entity_type[name], mentions.PERSON)
        mention.name_start, mention.name_end = start, min(end, max(mention.end, start + 1))
        mention.key = syntax.stems[mention.name_end - 1]
        mention.likely = traits.of(traits.HUMAN, mention.likely)


def _counts_next(syntax: Syntax, number: int) -> bool:
    after = number + 1
    if after == syntax.size or syntax.pos[after] not in (NOUN, NUM):
        return False
    return not syntax.keys[after].startswith(ARTICLE) and syntax.morph[after].get("Case") != "Nom"


def _count(syntax: Syntax, noun: Mention) -> None:
    """Above ten the counted noun is singular, and its pronoun is not: 18 شخصا … مصرعهم."""
    noun.marks |= mentions.QUANTIFIED
    noun.traits = traits.of(traits.THIRD)
    plural = 0 if noun.likely & traits.HUMAN else traits.SINGULAR | traits.FEMININE
    noun.likely = traits.of(traits.PLURAL | plural, noun.likely)
    if noun.governor == noun.head - 1 and not syntax.keys[noun.governor].isalpha():
        noun.role, noun.governor = syntax.role[noun.governor], syntax.head[noun.governor]


def _determination(syntax: Syntax, mention: Mention) -> int:
    """An idafa chain is as definite as its last noun."""
    head, morph = mention.head, syntax.morph
    is_amount = syntax.stems[head] in LISTS["quantifiers"] or syntax.pos[head] == NUM
    marks = mentions.QUANTIFIED if is_amount else 0
    if mention.role == roles.NOUN_MODIFIER and mention.governor == head - 1:
        marks |= mentions.MODIFIER
    if mention.core_start < head and syntax.keys[head - 1] in words.DEMONSTRATIVES:
        return marks | mentions.DEMONSTRATIVE
    last = head
    while last + 1 < mention.core_end and morph[last].get("Definite") == "Cons":
        last += 1
    if last > head and syntax.pos[last] == PRON:
        return marks | mentions.POSSESSED
    definite = syntax.pos[last] in (PROPN, X, DET) or morph[last].get("Definite") == "Def"
    definite |= syntax.keys[last].startswith(ARTICLE)
    return marks | (mentions.DEFINITE if definite else mentions.INDEFINITE)


def _take_traits_from_whole(syntax: Syntax, mention: Mention) -> None:
    """بعض الطلاب agrees as الطلاب does."""
    following = range(mention.head + 1, min(mention.head + 4, syntax.size))
    wholes = (word for tag in (NOUN, ADJ) for word in following if syntax.pos[word] == tag)
    if (whole := next(wholes, None)) is not None:
        likely = agreement.of_word(syntax, whole)[1]
        counted = syntax.pos[mention.head] == NUM and likely & traits.HUMAN
        mention.likely = traits.of(traits.PLURAL, likely) if counted else likely


def _take_gender_from_verb(syntax: Syntax, name: Mention) -> None:
    """A verb before its subject is singular whatever follows, but it does show gender."""
    verb = syntax.morph[name.governor]
    if name.role == roles.SUBJECT and syntax.pos[name.governor] == VERB and "Gender" in verb:
        name.likely = traits.of(traits.from_morphology(verb) & traits.GENDER, name.likely)


def _is_copula_of_question(syntax: Syntax, word: int) -> bool:
    """As in ما هو الحل. In من هو؟ and in ما هم بمؤمنين the pronoun refers."""
    after = word + 1
    if not word or after == syntax.size or syntax.keys[word - 1] not in ("ما", "من"):
        return False
    is_definite = syntax.keys[after].startswith(ARTICLE) or syntax.pos[after] == PROPN
    end = syntax.sentence_starts[syntax.sentence[word] + 1]
    asks = syntax.pos[after] in (NOUN, ADJ) and syntax.keys[end - 1] in ("؟", "?")
    return syntax.keys[word].startswith("ه") and (is_definite or asks)


def _personal(syntax: Syntax, word: int) -> Mention:
    key = syntax.keys[word]
    mention = Mention(syntax, mentions.PRONOUN, word, word, word + 1, words.PRONOUNS[key])
    host, following = word - 1, syntax.keys[word + 1 : word + 2]
    is_joined = syntax.touches_previous(word) and syntax.keys[host][-1].isalpha()
    if is_joined and syntax.keys[host] not in ("و", "ف"):
        mention.marks = mentions.CLITIC
        if syntax.keys[host] in words.SELF:
            mention.marks |= mentions.REFLEXIVE
            mention.role, mention.governor = syntax.role[host], syntax.head[host]
        elif syntax.pos[host] in (NOUN, ADJ) and syntax.keys[host] not in LISTS["adverbial_nouns"]:
            mention.marks |= mentions.POSSESSIVE
            mention.role, mention.governor = roles.POSSESSOR, host
        elif syntax.keys[host] in words.SISTERS_OF_INNA and key in ("ه", "ها"):
            mention.marks |= mentions.AMBIGUOUS
    elif _is_copula_of_question(syntax, word):
        mention.marks, mention.type = mentions.INERT, mentions.NULL
    elif key in ("هو", "هي") and not _SUMMING_UP.isdisjoint(following):
        mention.marks = mentions.AMBIGUOUS
    if mention.role in (roles.NOUN_MODIFIER, roles.CONJUNCT) and mention.marks & mentions.CLITIC:
        mention.role = roles.OBLIQUE  # in مؤسسات من بينها it may be the noun that it modifies
    return mention
