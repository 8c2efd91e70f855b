"""Arabic mentions: idafa chains, titled names, free relatives, suffixes and verbs' subjects."""

from __future__ import annotations

from collections.abc import Mapping

from spacy.symbols import ADJ, ADP, AUX, DET, NOUN, NUM, PRON, PROPN, SCONJ, VERB, X

from spacy_sieves import mentions as m
from spacy_sieves import roles, traits
from spacy_sieves.detection import ENTITY_LABELS, Detector
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import agreement, words
from .stems import has_suffix, restore_stems

FREE_RELATIVE = m.FIRST_FREE_MARK  # الذين آمنوا
ENDING = m.FIRST_FREE_MARK << 1  # the written subject of a plural or dual verb
TITLED = m.FIRST_FREE_MARK << 2  # a name after its title, which is the head

_LONGEST_CORE = 9
_IN_CORE = frozenset(
    {roles.NOUN_MODIFIER, roles.POSSESSOR, roles.ADJECTIVE, roles.FLAT, roles.NUMERAL}
    | {roles.DETERMINER}
)
_NOMINAL_ROLES = roles.ARGUMENTS | {roles.OBLIQUE, roles.NOUN_MODIFIER}
_NAME_TAGS = (PROPN, X)
_ANNEXED = (roles.NOUN_MODIFIER, roles.APPOSITION, roles.ADJECTIVE)
_LONGEST_TITLE = 4


class ArabicDetector(Detector):
    noun_tags = frozenset({NOUN, PROPN, X, ADJ, NUM})

    def __call__(self, syntax: Syntax) -> list[Mention]:
        restore_stems(syntax)
        found = super().__call__(syntax)
        _mark_appositives(syntax, found)
        verbs = (word for word, tag in enumerate(syntax.pos) if tag in (VERB, AUX))
        return found + [subject for verb in verbs if (subject := _subject_in(syntax, verb))]

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        key = syntax.keys[word]
        if key in words.PRONOUNS:
            return _personal(syntax, word)
        if key in words.RELATIVES:
            return self._free_relative(syntax, word)
        if key in words.DEMONSTRATIVES and syntax.role[word] not in (roles.DETERMINER, roles.FLAT):
            possible = words.DEMONSTRATIVES[key]
            mention = Mention(syntax, m.PRONOUN, word, word, word + 1, possible, m.DEMONSTRATIVE)
            if key in words.EVENT_DEMONSTRATIVES:
                mention.type = m.EVENTIVE
            return mention
        return None

    def _free_relative(self, syntax: Syntax, word: int) -> Mention | None:
        """A relative word that names something itself, and does not merely follow its noun."""
        if word + 1 == syntax.sentence_starts[syntax.sentence[word] + 1]:
            return None
        start, end, _, _ = super().extent(syntax, word)
        opens = word == syntax.sentence_starts[syntax.sentence[word]]
        if syntax.keys[word].endswith(("ما", "من")):
            end = max(end, word + 2)
        elif end > word + 1:
            follows_noun = not opens and syntax.pos[word - 1] in (NOUN, ADJ, PROPN)
            if follows_noun and syntax.role[word] in (roles.ADJECTIVE, roles.APPOSITION):
                return None
        elif opens or syntax.pos[word - 1] in (VERB, ADP, SCONJ):
            end = word + 2
        else:
            return None
        possible = words.RELATIVES[syntax.keys[word]]
        mention = Mention(syntax, m.NOMINAL, word, start, end, possible, FREE_RELATIVE)
        mention.key = " ".join(syntax.stems[word : word + 2])
        return mention

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        tag, role, key = syntax.pos[word], syntax.role[word], syntax.keys[word]
        if key in words.ADVERBIAL_NOUNS or (key in words.SELF and _is_self(syntax, word)):
            return False
        if tag == ADJ or tag == NUM:
            if role == roles.CONJUNCT:
                role = syntax.role[syntax.head[word]]
            in_idafa = (syntax.morph[w].get("Definite") == "Cons" for w in (word - 1, word))
            plural = (syntax.morph[w].get("Number") in ("Plur", "Dual") for w in (word - 1, word))
            return role in _NOMINAL_ROLES or any(in_idafa) or [*plural] == [False, True]
        if tag in _NAME_TAGS and role in (roles.NOUN_MODIFIER, roles.APPOSITION):
            return _name_after_title(syntax, syntax.head[word]) != word
        # PADT joins the noun of على رأس and بالنسبة to its preposition as it does a name's parts.
        return role != roles.FLAT or (tag == NOUN and syntax.pos[syntax.head[word]] in (ADP, SCONJ))

    def extent(self, syntax: Syntax, head: int) -> tuple[int, int, int, int]:
        """The core is the idafa chain with its adjectives, and stops before any preposition."""
        start, end, core_start, _ = super().extent(syntax, head)
        core_end, limit = head + 1, min(end, head + _LONGEST_CORE)
        while (
            core_end < limit
            and syntax.role[core_end] in _IN_CORE
            and head <= syntax.head[core_end] < core_end
        ):
            core_end += 1
        return start, end, core_start, core_end

    def describe(self, syntax: Syntax, mention: Mention) -> None:
        head = mention.head
        features = syntax.morph[head]
        if syntax.pos[head] in _NAME_TAGS:
            mention.kind = m.NAME
            mention.traits, mention.likely = agreement.of_name(syntax.keys[head], mention.label)
            _take_gender_from_verb(syntax, mention)
            return
        tagged = traits.from_morphology(features)
        mention.traits, mention.likely = agreement.of_noun(syntax.stems[head], tagged)
        if syntax.pos[head] == ADJ and features.get("Number") == "Plur":
            mention.traits, mention.likely = agreement.of_noun("", tagged | traits.HUMAN)
        elif syntax.pos[head] == NUM:
            mention.traits = mention.likely = traits.of(traits.THIRD)
        if mention.kind == m.NAME:
            mention.key = " ".join(syntax.stems[mention.name_start : mention.name_end])
        elif mention.end > head + 1 and (name := _name_after_title(syntax, head)):
            self._entitle(syntax, mention, name)
        else:
            mention.marks |= _determination(syntax, mention)
            if mention.marks & m.QUANTIFIED:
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
        mention.kind, mention.marks = m.NAME, mention.marks | TITLED
        mention.label = ENTITY_LABELS.get(syntax.entity_type[name], m.PERSON)
        mention.name_start, mention.name_end = start, min(end, max(mention.end, start + 1))
        mention.key = syntax.stems[mention.name_end - 1]
        mention.likely = traits.of(traits.HUMAN, mention.likely)


def _mark_appositives(syntax: Syntax, found: list[Mention]) -> None:
    """A person's titles and name follow each other unmarked, and treebanks call them modifiers."""
    people = {
        mention.head: mention
        for mention in found
        if mention.likely & (traits.ANIMACY | traits.NUMBER) == traits.HUMAN | traits.SINGULAR
        and mention.kind <= m.NOMINAL
    }
    for head, person in people.items():
        if person.role not in _ANNEXED or syntax.morph[head - 1].get("Definite") == "Cons":
            continue
        for word in (head, *syntax.ancestors(head, _LONGEST_TITLE)):
            if word != head and word in people:
                person.role, person.governor = roles.APPOSITION, word
                person.marks |= m.APPOSITIVE
                break
            has_preposition = word == head and syntax.child(word, roles.CASE) is not None
            if syntax.role[word] not in _ANNEXED or syntax.head[word] > word or has_preposition:
                break


def _name_after_title(syntax: Syntax, head: int) -> int | None:
    """The name in الرئيس اللبناني إميل لحود, as against the owner in ابن أحمد."""
    features = syntax.morph[head]
    person = features.get("Animacy") == "Hum" or syntax.stems[head] in words.TITLES
    if syntax.pos[head] != NOUN or not person or features.get("Number") != "Sing":
        return None
    for child in syntax.children[head]:
        owns = child == head + 1 and features.get("Definite") == "Cons"
        if (
            child > head
            and ENTITY_LABELS.get(syntax.entity_type[child]) == m.PERSON
            and syntax.role[child] in (roles.NOUN_MODIFIER, roles.APPOSITION)
            and syntax.left[child] == child
            and not owns
        ):
            return child
    return None


def _determination(syntax: Syntax, mention: Mention) -> int:
    """An idafa chain is as definite as its last noun."""
    head, morph = mention.head, syntax.morph
    marks = m.QUANTIFIED * (syntax.stems[head] in words.QUANTIFIERS or syntax.pos[head] == NUM)
    if mention.role == roles.NOUN_MODIFIER and mention.governor == head - 1:
        marks |= m.MODIFIER
    if mention.core_start < head and syntax.keys[head - 1] in words.DEMONSTRATIVES:
        return marks | m.DEMONSTRATIVE
    last = head
    while last + 1 < mention.core_end and morph[last].get("Definite") == "Cons":
        last += 1
    if last > head and syntax.pos[last] == PRON:
        return marks | m.POSSESSED
    definite = syntax.pos[last] in (PROPN, X, DET) or morph[last].get("Definite") == "Def"
    return marks | (m.DEFINITE if definite or syntax.keys[last].startswith("ال") else m.INDEFINITE)


def _take_traits_from_whole(syntax: Syntax, mention: Mention) -> None:
    """بعض الطلاب agrees as الطلاب does."""
    following = range(mention.head + 1, min(mention.head + 4, syntax.size))
    whole = next((word for word in following if syntax.pos[word] in (NOUN, ADJ)), None)
    if whole is not None:
        _, likely = agreement.of_noun(
            syntax.stems[whole], traits.from_morphology(syntax.morph[whole])
        )
        counted = syntax.pos[mention.head] == NUM and likely & traits.HUMAN
        mention.likely = traits.of(traits.PLURAL, likely) if counted else likely


def _take_gender_from_verb(syntax: Syntax, name: Mention) -> None:
    """A verb before its subject is singular whatever follows, but it does show gender."""
    verb = syntax.morph[name.governor]
    if name.role == roles.SUBJECT and syntax.pos[name.governor] == VERB and "Gender" in verb:
        name.likely = traits.of(traits.from_morphology(verb) & traits.GENDER, name.likely)


def _is_self(syntax: Syntax, word: int) -> bool:
    return syntax.keys[word] in words.SELF and has_suffix(syntax, word)


def _personal(syntax: Syntax, word: int) -> Mention:
    key = syntax.keys[word]
    possible = words.PRONOUNS[key]
    if key == "انا" and syntax.morph[word].get("Number") == "Plur":  # إنّا
        possible = words.PRONOUNS["نحن"]
    mention = Mention(syntax, m.PRONOUN, word, word, word + 1, possible)
    host, following = word - 1, syntax.keys[word + 1 : word + 2]
    if syntax.touches_previous(word) and syntax.keys[host] not in ("و", "ف"):
        mention.marks = m.CLITIC
        if _is_self(syntax, host):
            mention.marks |= m.REFLEXIVE
            mention.role, mention.governor = syntax.role[host], syntax.head[host]
        elif syntax.pos[host] in (NOUN, ADJ) and syntax.keys[host] not in words.ADVERBIAL_NOUNS:
            mention.marks |= m.POSSESSIVE
            mention.role, mention.governor = roles.POSSESSOR, host
        elif syntax.keys[host] in words.SISTERS_OF_INNA and key in ("ه", "ها"):
            mention.marks |= m.AMBIGUOUS
    elif key in ("هو", "هي") and not words.SUMMING_UP.isdisjoint(following):
        mention.marks = m.AMBIGUOUS
    if mention.role in (roles.NOUN_MODIFIER, roles.CONJUNCT) and mention.marks & m.CLITIC:
        mention.role = roles.OBLIQUE  # in مؤسسات من بينها it may be the noun that it modifies
    return mention


def _subject_in(syntax: Syntax, verb: int) -> Mention | None:
    """A plural or dual verb always holds its subject; a singular one does if none is written."""
    features = syntax.morph[verb]
    if "Person" not in features:
        return None
    helps = syntax.role[verb] in (roles.AUXILIARY, roles.COPULA)
    clause = syntax.head[verb] if helps else verb
    shown = traits.from_morphology(features)
    is_ending = shown & traits.THIRD and not shown & traits.SINGULAR
    if not is_ending and not _lacks_subject(syntax, verb, clause, shown):
        return None
    mention = Mention(syntax, m.DROPPED, verb, verb, verb + 1, traits.of(shown))
    if is_ending:
        mention.marks = ENDING
        if shown & traits.PLURAL and shown & traits.MASCULINE:
            mention.traits = mention.likely = words.PRONOUNS["هم"]
    elif shown & traits.THIRD:
        # Its link is a guess, which must not narrow what the entity can be.
        mention.traits = traits.of(traits.THIRD)
    mention.role, mention.governor = roles.SUBJECT, clause
    return mention


def _lacks_subject(syntax: Syntax, verb: int, clause: int, shown: int) -> bool:
    if syntax.role[clause] == roles.OPEN_COMPLEMENT or syntax.keys[verb] in words.IMPERSONAL_VERBS:
        return False
    if clause != verb and syntax.pos[clause] == VERB:
        return False
    for child in syntax.children[clause]:
        role = syntax.role[child]
        if role == roles.CLAUSAL_SUBJECT:
            return False
        if role == roles.SUBJECT and not _cannot_be_subject(syntax, child, shown):
            return False
    return True


def _cannot_be_subject(syntax: Syntax, noun: int, verb: int) -> bool:
    """Parsers take the object in كتبت الدرس for a subject, though its gender rules that out."""
    if syntax.pos[noun] != NOUN or not verb & traits.FEMININE:
        return False
    possible, _ = agreement.of_noun(syntax.stems[noun], traits.from_morphology(syntax.morph[noun]))
    return not agreement.agrees(traits.of(verb), possible)
