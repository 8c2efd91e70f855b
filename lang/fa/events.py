"""Whether این and آن stand for a thing, an event or nothing, and for which event."""

from __future__ import annotations

from spacy_sieves import mentions as m
from spacy_sieves import roles
from spacy_sieves.context import Context
from spacy_sieves.events import (
    EventSieve,
    following_complement,
    nearest_event,
    previous_main_clause,
)
from spacy_sieves.mentions import Mention
from spacy_sieves.pronoun_types import PronounTypes

from .words import spelled

_TIME_PHRASES = {(word, "از") for word in spelled("پیش قبل پس بعد")}
_ADDITIONS = {("علاوه", "بر"), ("افزون", "بر"), ("با", "وجود"), ("گذشته", "از"), ("بنا", "بر")}


def _around(context: Context, pronoun: Mention) -> tuple[tuple[str, ...], str]:
    keys, at = context.syntax.keys, pronoun.head
    return tuple(keys[max(at - 2, 0) : at]), "".join(keys[at + 1 : at + 2])


def set_phrase(context: Context, pronoun: Mention) -> str | None:
    """ "Until now" and "besides", and the pronoun as half of a conjunction."""
    before, after = _around(context, pronoun)
    idiom = pronoun.key == "این" and (before in _TIME_PHRASES or before in _ADDITIONS)
    return m.NULL if idiom or (after in ("که", "رو", "چه") and pronoun.role != roles.OBJECT) else None


def announces_clause(context: Context, pronoun: Mention) -> str | None:
    """مشکل این است که…"""
    return m.EVENTIVE if announced_clause(context, pronoun) is not None else None


def proximal(context: Context, pronoun: Mention) -> str | None:
    """A bare این mostly sums up what was said, where آن picks up a phrase."""
    return m.EVENTIVE if pronoun.key == "این" else None


def after_that(context: Context, pronoun: Mention) -> str | None:
    """پس از آن at the start of a clause."""
    before, _ = _around(context, pronoun)
    syntax = context.syntax
    opens = pronoun.head - syntax.left[pronoun.governor] <= len(before) + 1
    return m.EVENTIVE if before in _TIME_PHRASES and opens else None


def announced_clause(context: Context, pronoun: Mention) -> int | None:
    keys, at = context.syntax.keys, pronoun.head
    copular = keys[at + 1 : at + 2] in (["است"], ["ست"], ["بود"], ["نیست"], ["باشد"])
    if copular and keys[at + 2 : at + 3] == ["که"]:
        clause = context.syntax.head[at + 2]
        return clause if clause > at + 2 else following_complement(context, pronoun)
    return None


PRONOUN_TYPES = PronounTypes((set_phrase, announces_clause, proximal, after_that))
EVENT = EventSieve((announced_clause, nearest_event, previous_main_clause))
