"""The English rules that need English words: constructs, pronoun types and events."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from spacy.symbols import ADJ

from spacy_sieves import candidates as c
from spacy_sieves import mentions as m
from spacy_sieves import roles, traits
from spacy_sieves.constraints import not_nested, same_number
from spacy_sieves.context import Context
from spacy_sieves.events import EventSieve, nearest_event, previous_main_clause
from spacy_sieves.mentions import Mention
from spacy_sieves.pronoun_types import PronounTypes
from spacy_sieves.sieves import Sieve

from . import words

_EXTRAPOSED = (roles.COMPLEMENT, roles.OPEN_COMPLEMENT, roles.CLAUSAL_SUBJECT)


def is_predicate(mention: Mention) -> bool:
    return mention.kind == m.NOMINAL and bool(mention.marks & m.PREDICATE)


def is_role(mention: Mention) -> bool:
    return mention.role == roles.COMPOUND and bool(mention.marks & m.APPOSITIVE)


def is_nationality(mention: Mention) -> bool:
    return mention.kind == m.NAME and bool(mention.marks & m.INERT)


def equated(context: Context, predicate: Mention, subject: Mention) -> bool:
    """As against "is not a baker" and "is in the bakery"."""
    syntax = context.syntax
    return subject.type == m.CONCRETE and not any(
        syntax.role[child] == roles.CASE or syntax.keys[child] in ("not", "n't", "never", "no")
        for child in syntax.children[predicate.head]
    )


def could_be(context: Context, predicate: Mention, subject: Mention) -> bool:
    """As against "she is a gem", whose traits would mislead later sieves."""
    return bool(predicate.likely & subject.likely & traits.ANIMACY)


def initials(context: Context, mention: Mention) -> list[Hashable]:
    name = context.syntax.forms[mention.name_start : mention.name_end]
    if len(name) < 2:
        return []
    letters = "".join(word[0] for word in name if word[0].isupper())
    return [letters] if len(letters) > 1 else []


def capitals(context: Context, mention: Mention) -> str | None:
    form = context.syntax.forms[mention.head]
    return form.replace(".", "") if form.isupper() else None


def place(context: Context, mention: Mention) -> str:
    return words.PLACE_OF_DEMONYM.get(mention.key, mention.key)


def named_phrase(context: Context, name: Mention) -> Iterable[Mention]:
    """The phrase around the name in "a boy called Tom"."""
    syntax, verb = context.syntax, name.governor
    names_it = syntax.keys[verb] in words.NAMING_VERBS and name.start - verb in (1, 2)
    if names_it and syntax.keys[name.start - 1] in ("as", syntax.keys[verb]):
        return c.relativised_phrase(context, name)
    return ()


NAMING = Sieve("naming", m.is_name, named_phrase, construct=True)
PREDICATE_NOMINATIVE = Sieve(
    "predicate_nominative",
    is_predicate,
    c.own_subject,
    (equated, same_number, could_be),
    construct=True,
)
ROLE_APPOSITIVE = Sieve("role_appositive", is_role, c.modified_phrase, construct=True)
ACRONYM = Sieve("acronym", m.is_name, c.filed_under(initials, capitals, m.is_name), (not_nested,))
DEMONYM = Sieve(
    "demonym", is_nationality, c.same_key(place, lambda one: one.kind == m.NAME), construct=True
)


def pleonastic(context: Context, pronoun: Mention) -> str | None:
    """ "It is likely that…", "it seems that…", "makes it hard to…", "it is raining"."""
    syntax, governor = context.syntax, pronoun.governor
    if pronoun.key != "it":
        return None
    if pronoun.role == roles.EXPLETIVE:
        return m.NULL
    if pronoun.role != roles.SUBJECT:
        return None
    word = syntax.keys[governor]
    passive = syntax.label[pronoun.head] in ("nsubjpass", "nsubj:pass")
    for child in syntax.children[governor]:
        if child > governor and syntax.role[child] in _EXTRAPOSED:
            finite = syntax.role[child] != roles.OPEN_COMPLEMENT
            copular = (
                syntax.pos[governor] == ADJ or syntax.child(governor, roles.COPULA) is not None
            )
            if copular or (finite and (passive or word in words.RAISING_VERBS)):
                return m.NULL
    return m.NULL if word in words.WEATHER_WORDS else None


def demonstrative(context: Context, pronoun: Mention) -> str | None:
    """A bare "this" or "that" mostly sums up what was said."""
    return m.EVENTIVE if pronoun.marks & m.DEMONSTRATIVE else None


def done_or_happened(context: Context, pronoun: Mention) -> str | None:
    """What one does, and what happens, is an event."""
    verb = context.syntax.keys[pronoun.governor]
    does = pronoun.role == roles.OBJECT and verb in ("do", "does", "did", "done", "doing")
    happens = pronoun.role == roles.SUBJECT and verb.startswith(("happen", "occur"))
    return m.EVENTIVE if does or happens else None


PRONOUN_TYPES = PronounTypes((pleonastic, demonstrative, done_or_happened))
EVENT = EventSieve((previous_main_clause, nearest_event))
