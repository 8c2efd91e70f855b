"""Mends tags and attachments that grammar rules out.

Parsers trained on news make these errors most in short verb-subject-object sentences.
"""

from __future__ import annotations

from spacy.symbols import ADP, NOUN, PRON, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.detection import ENTITY_LABELS
from spacy_sieves.syntax import Syntax

from .agreement import agrees, of_word
from .spelling import ARTICLE
from .stems import has_suffix, restore_stems
from .titles import is_person
from .words import LISTS, PRONOUNS, SAYING_VERBS, SELF, classes

_NAMED = {"m": PRONOUNS["هو"] & ~traits.ANIMACY, "f": PRONOUNS["هي"] & ~traits.ANIMACY}
_PASSAGE = 60  # words
_ALI = frozenset({"علي", "عَلِيّ", "عَلِي"})
_DOTTED = frozenset({"إلي", "الي", "حتي"})  # for إلى and حتى


def restore_whoever(syntax: Syntax) -> None:
    """Before a verb, من cannot be "from"."""
    for word in [word for word, key in enumerate(syntax.keys[:-1]) if key == "من"]:
        if syntax.pos[word + 1] == VERB:
            syntax.pos[word] = PRON


def restore_ali(syntax: Syntax) -> None:
    """The parser reads the name علي as على, because some writers dot every final ى."""
    typed = syntax.typed
    found = [word for word, form in enumerate(typed) if form in _ALI and syntax.pos[word] == ADP]
    if found and 2 * sum(map(_DOTTED.__contains__, typed)) <= sum(x[-1:] == "ى" for x in typed):
        for word in found:
            if not has_suffix(syntax, word) and (place := _place_of_ali(syntax, word)):
                syntax.morph[word] = {}
                syntax.hand_over(word, place[0], range(word + 1, syntax.size))
                syntax.attach(word, *place)
                syntax.mark_name(word, word + 1, "PER")


def _place_of_ali(syntax: Syntax, word: int) -> tuple[int, int] | None:
    """His head and role: a subject beside his verb or his predicate, or after a preposition."""
    keys, pos, before, after = syntax.keys, syntax.pos, word - 1, min(word + 1, syntax.size - 1)
    opens = word == syntax.sentence_starts[syntax.sentence[word]]
    must = keys[after] == "ان" and (opens or keys[before] not in SAYING_VERBS)  # علي أن أذهب
    if must or keys[after] in ("بن", "ابن"):  # the rest of that name is a mention already
        return None
    if opens:
        head = word + 1 if pos[after] == VERB and after > word else syntax.head[word]
        is_root = syntax.head[head] == head != word and not keys[after].startswith(ARTICLE)
        return (head, roles.SUBJECT) if pos[after] == VERB or is_root else None
    if pos[before] == ADP:
        return syntax.clause(before), roles.OBLIQUE
    # Where someone says "I", عرض علي may as well be "he offered me".
    around = syntax.morph[max(word - _PASSAGE, 0) : word + _PASSAGE]
    if keys[before] in LISTS["verbs_taking_ala"] or any(x.get("Person") == "1" for x in around):
        return None
    is_he = traits.from_morphology(syntax.morph[before]) == _NAMED["m"] and pos[before] == VERB
    is_free = syntax.child(before, roles.SUBJECT) in (None, word)
    return (before, roles.SUBJECT) if is_he and is_free else None


def restore_named_subjects(syntax: Syntax) -> None:
    """A first name after a verb that agrees and has no subject is that. Many are adjectives too."""
    keys, names = syntax.keys, classes("names")
    for name in [w for w in range(1, syntax.size) if syntax.head[w] == w - 1 and keys[w] in names]:
        verb = name - 1
        shown = traits.from_morphology(syntax.morph[verb]) if syntax.pos[verb] == VERB else 0
        if shown != _NAMED.get(names[keys[name]].lstrip("FM")) or has_suffix(syntax, name):
            continue
        others = [syntax.role[child] for child in syntax.children[verb] if child != name]
        is_common = classes("nouns").get(keys[name]) in ("t", "h")
        if roles.SUBJECT not in others and not is_common and not syntax.entity_type[name]:
            syntax.mark_name(name, name + 1, "PER")
            syntax.role[name] = roles.SUBJECT
        elif roles.SUBJECT not in others and roles.OBJECT in others and is_person(syntax, name):
            syntax.role[name] = roles.SUBJECT  # the first of two objects


def free_objects(syntax: Syntax) -> None:
    """An object that follows the verb's subject is often read as a part of it."""
    keys, head = syntax.keys, syntax.head
    for verb in [word for word, tag in enumerate(syntax.pos[:-2]) if tag == VERB]:
        first, second = verb + 1, verb + 2
        if head[first] != verb or head[second] != first or keys[verb] in SAYING_VERBS:
            continue
        if syntax.child(verb, roles.OBJECT) is not None:
            continue
        if _are_two_people(syntax, first):
            syntax.entities |= {first: (first, second), second: (second, second + 1)}
            syntax.attach(second, verb, roles.OBJECT)
        elif syntax.role[first] == roles.SUBJECT and _cannot_own(syntax, first, second):
            syntax.hand_over(first, second, range(second, syntax.size))
            syntax.attach(second, verb, roles.OBJECT)


def _are_two_people(syntax: Syntax, first: int) -> bool:
    """A second name is a father's or a family's, so التقى يوسف سلمى names two people."""
    is_pair = syntax.entities.get(first) == (first, first + 2) and is_person(syntax, first)
    own, second = (classes("names").get(key, "") for key in syntax.keys[first : first + 2])
    return is_pair and own.endswith(("m", "f")) and second == "f"


def _cannot_own(syntax: Syntax, subject: int, noun: int) -> bool:
    """A person's name or a noun with the article opens no idafa: زار الرئيس العراق."""
    is_named = is_person(syntax, subject)
    has_article = syntax.pos[subject] == NOUN and syntax.keys[subject].startswith(ARTICLE)
    is_annexed = syntax.role[noun] in (roles.NOUN_MODIFIER, roles.FLAT)
    is_apart = noun >= syntax.entities.get(subject, (0, 0))[1] and syntax.keys[noun] not in SELF
    if not (is_annexed and is_apart and (is_named or has_article)):
        return False
    if syntax.pos[noun] != NOUN:
        return ENTITY_LABELS.get(syntax.entity_type[noun]) == mentions.PLACE
    own, other = of_word(syntax, subject)[1], of_word(syntax, noun)[1]
    return not (other & traits.HUMAN and (is_named or agrees(own, other)))  # or it describes him


ALL = (restore_ali, restore_whoever, restore_named_subjects, free_objects, restore_stems)
