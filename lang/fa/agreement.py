"""What a Persian pronoun can stand for. There is no gender, and number is loose."""

from __future__ import annotations

from spacy_sieves import mentions as m
from spacy_sieves import traits as t
from spacy_sieves.context import Context

_MOST_AROUND = 12  # mentions that may start between a chain's first word and its last


def within_chain(context: Context) -> None:
    """A pronoun differs from every ezafe chain that it is a part of."""
    mentions = context.mentions
    for pronoun in context.select(m.is_pronoun):
        before = mentions[max(pronoun.index - _MOST_AROUND, 0) : pronoun.index]
        around = [one for one in before if one.end > pronoun.head and m.is_phrase(one)]
        if around and pronoun.kind == m.PRONOUN:
            context.entities.separate("within_chain", (pronoun,), around)


def agrees(anaphor: int, antecedent: int) -> bool:
    shared = anaphor & antecedent
    if not (shared & t.PERSON and shared & t.ANIMACY):
        return False
    if shared & t.NUMBER:
        return True
    if anaphor & t.PLURAL:
        return bool(shared & t.GROUP)  # a collective takes آنها
    return bool(shared & (t.THING | t.PLACE))  # things, however many, take آن
