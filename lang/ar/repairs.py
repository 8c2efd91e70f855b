"""Mends tags and attachments that grammar rules out, before mentions are found.

Parsers trained on news make these errors most in short verb-subject-object sentences.
"""

from __future__ import annotations

from spacy.symbols import ADJ, CCONJ, DET, NOUN, PRON, PROPN, VERB, X

from spacy_sieves import mentions as m
from spacy_sieves import roles, traits
from spacy_sieves.detection import ENTITY_LABELS
from spacy_sieves.syntax import Syntax

from . import words
from .agreement import agrees, of_noun
from .lexicon import classes
from .spelling import ARTICLE

_GENDERS = {"m": "Masc", "f": "Fem"}
_NEARBY = 12  # words from a verb, among which its arguments are sought
_PERSON = {"Animacy": "Hum", "Definite": "Def", "Gender": "Masc"}


def is_person(syntax: Syntax, word: int) -> bool:
    return ENTITY_LABELS.get(syntax.entity_type[word]) == m.PERSON


def repair(syntax: Syntax) -> None:
    keys, pos = syntax.keys, syntax.pos
    for word in range(syntax.size - 1):
        tag = pos[word]
        if keys[word] == "د" and keys[word + 1] == ".":  # Dr
            pos[word], syntax.morph[word] = NOUN, _PERSON | {"Number": "Sing"}
        elif keys[word] == "من" and pos[word + 1] == VERB:  # "whoever", since it cannot be "from"
            pos[word] = PRON
        elif tag == DET:
            _demonstrative_without_noun(syntax, word)
        elif tag == PROPN and not syntax.entity_type[word]:
            _plural_taken_for_name(syntax, word)
        if word and pos[word - 1] == CCONJ and pos[syntax.head[word]] == VERB:
            _joined_verb(syntax, word)
        elif word and pos[word - 1] == VERB and syntax.head[word] == word - 1:
            if gender := _gender_of_name(keys[word]):
                _name_taken_for_noun(syntax, word, gender)
                _two_people_taken_for_one(syntax, word)
                _subject_taken_for_object(syntax, word, gender)
            _object_taken_for_owner(syntax, word)


def _gender_of_name(key: str) -> str | None:
    return _GENDERS.get(classes("names").get(key, "").lstrip("FM"))


def _roles_under(syntax: Syntax, verb: int) -> list[int]:
    nearby = range(max(verb - _NEARBY, 0), min(verb + _NEARBY, syntax.size))
    return [syntax.role[word] for word in nearby if syntax.head[word] == verb != word]


def _could_be_subject(syntax: Syntax, verb: int, gender: str) -> bool:
    shown = [syntax.morph[verb].get(feature) for feature in ("Gender", "Number", "Person")]
    return shown == [gender, "Sing", "3"] and roles.SUBJECT not in _roles_under(syntax, verb)


def _likely(syntax: Syntax, noun: int) -> int:
    return of_noun(syntax.stems[noun], traits.from_morphology(syntax.morph[noun]))[1]


def _demonstrative_without_noun(syntax: Syntax, word: int) -> None:
    """In أغضب ذلك المسافرين it cannot belong to the noun, which is plural."""
    key, noun = syntax.keys[word], word + 1
    if key in words.EVENT_DEMONSTRATIVES and syntax.head[word] == noun and syntax.pos[noun] == NOUN:
        fits = agrees(words.DEMONSTRATIVES[key], _likely(syntax, noun))
        if word and syntax.pos[word - 1] == VERB and not fits:
            syntax.head[word], syntax.role[word] = word - 1, roles.SUBJECT


def _plural_taken_for_name(syntax: Syntax, word: int) -> None:
    key = syntax.keys[word]
    sound_plural = key.startswith(ARTICLE) and key.endswith(("ون", "ين"))
    if sound_plural and "h" in classes("nouns").get(key[2:-2], classes("forms").get(key[2:-2], "")):
        syntax.pos[word], syntax.morph[word] = NOUN, _PERSON | {"Number": "Plur"}


def _joined_verb(syntax: Syntax, word: int) -> None:
    """What has an object is a verb, as in وأرسلتها. After a past verb, وقدموا is no command."""
    first, key = syntax.morph[syntax.head[word]], syntax.keys[word]
    if syntax.role[word] != roles.CONJUNCT or first.get("Person") != "3":
        return
    after = word + 1
    has_object = syntax.pos[after] == PRON and syntax.role[after] == roles.OBJECT
    if syntax.pos[word] == NOUN and has_object and syntax.head[after] == word:
        if key.endswith("ت") == (first.get("Gender") == "Fem"):
            syntax.pos[word], syntax.morph[word] = VERB, first
    elif syntax.pos[word] == VERB and key.endswith("وا") and not key.startswith(("ا", "ت")):
        syntax.morph[word] = {**syntax.morph[word], "Person": "3"}


def _name_taken_for_noun(syntax: Syntax, name: int, gender: str) -> None:
    """خالد and سعيد are also adjectives."""
    if (
        syntax.pos[name] in (NOUN, ADJ, X)
        and classes("nouns").get(syntax.keys[name]) not in ("t", "h")
        and not syntax.entity_type[name]
        and syntax.keys[name + 1] not in words.THIRD_PERSON_SUFFIXES
        and (syntax.role[name] == roles.SUBJECT or _could_be_subject(syntax, name - 1, gender))
    ):
        syntax.mark_name(name, name + 1, "PER")
        syntax.role[name] = roles.SUBJECT


def _two_people_taken_for_one(syntax: Syntax, name: int) -> None:
    """A second name is a father's or a family's, so التقى يوسف سلمى names two people."""
    verb, second = name - 1, name + 1
    if (
        syntax.entities.get(name) == (name, second + 1)
        and is_person(syntax, name)
        and classes("names").get(syntax.keys[second]) == "f"
        and syntax.keys[verb] not in words.SAYING_VERBS
        and roles.OBJECT not in _roles_under(syntax, verb)
    ):
        syntax.entities |= {name: (name, second), second: (second, second + 1)}
        syntax.head[second], syntax.role[second] = verb, roles.OBJECT


def _subject_taken_for_object(syntax: Syntax, name: int, gender: str) -> None:
    """The first of two objects is the subject, if there is none and the verb agrees with it."""
    verb = name - 1
    if syntax.role[name] == roles.OBJECT and is_person(syntax, name):
        is_spare = not verb or _roles_under(syntax, verb).count(roles.OBJECT) > 1
        if is_spare and _could_be_subject(syntax, verb, gender):
            syntax.role[name] = roles.SUBJECT


def _object_taken_for_owner(syntax: Syntax, subject: int) -> None:
    """A person's name or a noun with the article opens no idafa: زار الرئيس العراق."""
    verb, noun, keys = subject - 1, subject + 1, syntax.keys
    named = is_person(syntax, subject)
    if (
        syntax.role[subject] != roles.SUBJECT
        or syntax.head[noun] != subject
        or syntax.role[noun] not in (roles.NOUN_MODIFIER, roles.FLAT)
        or noun < syntax.entities.get(subject, (0, 0))[1]
        or not (named or (syntax.pos[subject] == NOUN and keys[subject].startswith(ARTICLE)))
        or keys[verb] in words.SAYING_VERBS
        or keys[noun] in words.SELF
        or roles.OBJECT in _roles_under(syntax, verb)
    ):
        return
    if syntax.pos[noun] == NOUN:
        own, other = _likely(syntax, subject), _likely(syntax, noun)
        could_describe = other & traits.HUMAN and (named or agrees(own, other))
    else:
        could_describe = ENTITY_LABELS.get(syntax.entity_type[noun]) != m.PLACE
    if not could_describe:
        for word in range(noun + 1, min(noun + _NEARBY, syntax.size)):
            if syntax.head[word] == subject:
                syntax.head[word] = noun
        syntax.head[noun], syntax.role[noun] = verb, roles.OBJECT
