"""Names for speakers that come from the caller."""

from __future__ import annotations

from collections.abc import Iterable

from ..mentions import Mention, is_name, is_participant
from ..resolution.context import Context


def given_name(context: Context, mentions: Iterable[Mention]) -> str | None:
    """What the caller calls the entity, if it speaks or is spoken to and the text has no name."""
    discourse, names = context.discourse, set()
    for mention in mentions if discourse.given_names else ():
        if is_name(mention):
            return None
        if is_participant(mention) and (name := discourse.given_name(mention)):
            names.add(name)
    return names.pop() if len(names) == 1 else None


def lone_speakers(context: Context) -> list[Mention]:
    """Each "I" or "you" that has a given name, which it needs a cluster to be replaced by."""
    discourse = context.discourse
    participants = filter(is_participant, context.mentions if discourse.given_names else ())
    return [one for one in participants if discourse.given_name(one)]
