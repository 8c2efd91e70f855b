"""Mends what parsers get wrong because the ezafe is not written."""

from __future__ import annotations

from spacy.symbols import ADJ, AUX, NOUN, PROPN, VERB

from spacy_sieves import roles
from spacy_sieves.syntax import Syntax

from . import words

_FARTHEST_VERB = 30  # words


def lacks_subject(syntax: Syntax, word: int) -> bool:
    """The word opens a clause, in which nothing is the subject of the verb that it hangs on."""
    verb = syntax.head[word]
    opens = word == syntax.sentence_starts[syntax.sentence[word]] or syntax.keys[word - 1] == "که"
    if not opens or not word < verb < word + _FARTHEST_VERB:
        return False
    return syntax.morph[verb].get("Person", "3") == "3" and not any(
        syntax.role[other] == roles.SUBJECT and syntax.head[other] == verb
        for other in range(word, verb)
    )


def free_from_name(syntax: Syntax, name: int, end: int) -> None:
    """A person's name owns nothing, so a noun after it belongs to the verb."""
    role, head = syntax.role, syntax.head
    if end == syntax.size or head[end] != name or syntax.pos[end] not in (NOUN, PROPN):
        return
    verb = head[name]
    if role[end] not in (roles.POSSESSOR, roles.FLAT) or syntax.pos[verb] != VERB or verb < end:
        return
    if role[name] == roles.OBJECT:
        if not lacks_subject(syntax, name):
            return
        role[name] = roles.SUBJECT
    _make_object(syntax, end, verb)


def free_subjects(syntax: Syntax) -> None:
    """نجار میز را ساخت: with nobody yet to stand for, a verb's subject is seldom dropped."""
    role, head, pos = syntax.role, syntax.head, syntax.pos
    for word in syntax.sentence_starts[:-1]:
        noun = word + 1
        if role[word] != roles.OBJECT or noun == syntax.size or head[noun] != word:
            continue
        group, verb = words.noun(syntax.keys[word]).group, head[word]
        can_act = group in (words.ANIMATE, words.ANIMAL) or word == 0
        agrees = syntax.morph[word].get("Number") == syntax.morph[verb].get("Number")
        if can_act and agrees and pos[word] == pos[noun] == NOUN and lacks_subject(syntax, word):
            role[word] = roles.SUBJECT
            _make_object(syntax, noun, verb)


def _make_object(syntax: Syntax, noun: int, verb: int) -> None:
    """The noun takes along whatever after it hung on its old head."""
    head, old = syntax.head, syntax.head[noun]
    head[noun], syntax.role[noun] = verb, roles.OBJECT
    for word in range(noun + 1, min(verb, noun + _FARTHEST_VERB)):
        if head[word] == old:
            head[word] = noun


def mend_predicates(syntax: Syntax) -> None:
    role, head, pos = syntax.role, syntax.head, syntax.pos
    copulas = [word for word, own in enumerate(role) if own == roles.COPULA]
    predicates = {head[word] for word in copulas}
    with_subject = set()
    for word in [word for word, own in enumerate(role) if own == roles.SUBJECT]:
        noun = head[word]
        # An object has no subject of its own.
        if role[noun] in (roles.OBJECT, roles.COMPOUND) and pos[noun] not in (VERB, AUX):
            head[word] = noun if noun in predicates else head[noun]
        with_subject.add(head[word])
    for copula in copulas:
        if head[copula] not in with_subject:
            _free_predicate(syntax, copula)


def _free_predicate(syntax: Syntax, copula: int) -> None:
    """این خانه قدیمی است is "this house is old" rather than "it is this old house"."""
    role, head = syntax.role, syntax.head
    noun, adjective = head[copula], copula - 1
    if not 0 < noun < adjective or syntax.pos[adjective] != ADJ or head[adjective] != noun:
        return
    if syntax.keys[noun - 1] in words.DEMONSTRATIVES:
        head[adjective] = adjective if head[noun] == noun else head[noun]
        role[adjective], role[noun] = role[noun], roles.SUBJECT
        head[noun] = head[copula] = adjective
