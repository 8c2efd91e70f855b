"""Whether این and آن stand for a thing, an event or nothing, and for which event."""

import re

from spacy_sieves import roles
from spacy_sieves.learning.events import EventSieve
from spacy_sieves.learning.pronoun_types import PronounTypes
from spacy_sieves.mentions import CONCRETE, EVENTIVE, NULL, Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.events import following_complement, nearest_event, previous_main_clause

from .words import OBJECT_MARKERS, spelled

_TIME_PHRASES = {(word, "از") for word in spelled("پیش قبل پس بعد")}
_COPULAS = spelled("است ست بود نیست نبود باشد")
_ADDITIONS = {("علاوه", "بر"), ("افزون", "بر"), ("با", "وجود"), ("گذشته", "از"), ("بنا", "بر")}
_CONJUGATED = "(ن?می|ن|ب)?({})(م|ی|د|یم|ید|ند|ه)?"
_KNOWING = re.compile(_CONJUGATED.format("دان|دانست|فهم|فهمید|گو|گوی|گفت"))
_HANDLING = re.compile(
    _CONJUGATED.format("ده|داد|خر|خرید|فروش|فروخت|گیر|گرفت|آور|آورد|برد|بردار|برداشت|خور|خورد")
)


def _around(context: Context, pronoun: Mention) -> tuple[tuple[str, ...], str]:
    keys, at = context.syntax.keys, pronoun.head
    return tuple(keys[max(at - 2, 0) : at]), "".join(keys[at + 1 : at + 2])


def set_phrase(context: Context, pronoun: Mention) -> str | None:
    """ "Until now" and "besides", and the pronoun as half of a conjunction."""
    before, after = _around(context, pronoun)
    idiom = pronoun.key == "این" and (before in _TIME_PHRASES or before in _ADDITIONS)
    conjunction = after in ("که", "رو", "چه", "چنان") and pronoun.role != roles.OBJECT
    return NULL if idiom or conjunction else None


def announces_clause(context: Context, pronoun: Mention) -> str | None:
    """مشکل این است که…"""
    return EVENTIVE if announced_clause(context, pronoun) is not None else None


def by_verb(context: Context, pronoun: Mention) -> str | None:
    """What is known or said is a fact, and what is bought or handed over is a thing."""
    syntax, verb = context.syntax, pronoun.governor
    if pronoun.role != roles.OBJECT or syntax.child(verb, roles.COMPOUND) is not None:
        return None
    # With a predicate before it, دانستن is "consider".
    if verb == pronoun.head + 2 and _KNOWING.fullmatch(syntax.keys[verb]):
        return EVENTIVE
    return CONCRETE if _HANDLING.fullmatch(syntax.keys[verb]) else None


def proximal(context: Context, pronoun: Mention) -> str | None:
    """A bare این mostly sums up what was said, where آن picks up a phrase."""
    return EVENTIVE if pronoun.key == "این" else None


def after_that(context: Context, pronoun: Mention) -> str | None:
    """پس از آن at the start of a clause."""
    before, _ = _around(context, pronoun)
    syntax = context.syntax
    opens = pronoun.head - syntax.left[pronoun.governor] <= len(before) + 1
    return EVENTIVE if before in _TIME_PHRASES and opens else None


def announced_clause(context: Context, pronoun: Mention) -> int | None:
    keys, at = context.syntax.keys, pronoun.head
    following = "".join(keys[at + 1 : at + 2])
    if following in _COPULAS:
        that = at + 2
    elif following in OBJECT_MARKERS and by_verb(context, pronoun) == EVENTIVE:
        that = at + 3
    else:
        return None
    if keys[that : that + 1] != ["که"]:
        return None
    clause = context.syntax.head[that]
    return clause if clause > that else following_complement(context, pronoun)


PRONOUN_TYPES = PronounTypes(
    {
        "set_phrase": set_phrase,
        "announces_clause": announces_clause,
        "by_verb": by_verb,
        "proximal": proximal,
        "after_that": after_that,
    }
)
EVENT = EventSieve(
    {
        "announced_clause": announced_clause,
        "nearest_event": nearest_event,
        "previous_main_clause": previous_main_clause,
    }
)
