"""Mends mistakes that parsers often make in English."""

from __future__ import annotations

from itertools import pairwise

from spacy.symbols import NOUN, PROPN, VERB

from spacy_sieves import roles
from spacy_sieves.syntax import Syntax

from .words import ACRONYMS_LIKE_PRONOUNS, is_ordinary

_WITHIN_PHRASE = frozenset({roles.POSSESSOR, roles.DETERMINER, roles.ADJECTIVE, roles.COMPOUND})
_OWN_CLAUSE = frozenset({roles.SUBJECT, roles.MARKER, roles.AUXILIARY})


def restore_main_verbs(syntax: Syntax) -> None:
    """ "The twins sold their boat." is a clause, and not twins who were sold."""
    role, pos = syntax.role, syntax.pos
    for verb in [word for word, own in enumerate(role) if own == roles.NOUN_CLAUSE]:
        noun, end = syntax.head[verb], syntax.sentence_starts[syntax.sentence[verb] + 1]
        is_whole = role[noun] == roles.ROOT and syntax.forms[end - 1] in (".", "!")
        is_past = pos[verb] == VERB and syntax.morph[verb].get("Tense") == "Past"
        if is_whole and is_past and noun < verb and pos[noun] in (NOUN, PROPN):
            before = {role[x] for x in syntax.children[noun] + syntax.children[verb] if x < verb}
            if before.isdisjoint(_OWN_CLAUSE | {roles.COPULA}):
                syntax.attach(noun, verb, roles.SUBJECT)
                syntax.hand_over(noun, verb, range(verb, end))


def restore_acronyms(syntax: Syntax) -> None:
    """No pronoun follows "the", so "the WHO" is a name, and so is "IT" among small letters."""
    forms = syntax.forms
    if ACRONYMS_LIKE_PRONOUNS.isdisjoint(forms):
        return
    for word in [word for word, form in enumerate(forms) if form in ACRONYMS_LIKE_PRONOUNS]:
        beside = forms[max(word - 1, 0) : word] + forms[word + 1 : word + 2]
        if word and syntax.keys[word - 1] == "the":
            syntax.pos[word] = PROPN
            syntax.attach(word - 1, word, roles.DETERMINER)
        elif forms[word] == "IT" and not any(form.isupper() and len(form) > 1 for form in beside):
            syntax.pos[word] = PROPN


def restore_subjects(syntax: Syntax) -> None:
    """In "My aunt lives here", the noun is the verb's subject and not half of a compound."""
    head, role = syntax.head, syntax.role
    for noun in [word for word, own in enumerate(role) if own == roles.COMPOUND]:
        verb = noun + 1
        if head[noun] == verb and role[verb] == roles.ROOT and syntax.pos[verb] == VERB:
            own = [word for word in syntax.children[verb] if word < noun]
            if syntax.pos[noun] == NOUN and all(role[word] not in _OWN_CLAUSE for word in own):
                role[noun] = roles.SUBJECT
                syntax.hand_over(verb, noun, [word for word in own if role[word] in _WITHIN_PHRASE])


def restore_heading_names(syntax: Syntax) -> None:
    """A lone word gives a tagger no context. One that is not ordinary is a name, not a plural."""
    for word, following in pairwise([0, *syntax.block_starts]):
        is_alone = following == word + 1 and syntax.forms[word].istitle()
        key = syntax.keys[word]
        if is_alone and syntax.pos[word] != PROPN and key.isalpha() and not is_ordinary(key):
            syntax.pos[word], syntax.morph[word] = PROPN, {"Number": "Sing"}


ALL = (restore_main_verbs, restore_subjects, restore_acronyms, restore_heading_names)
