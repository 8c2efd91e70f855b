"""Persian has no gender, and its number is loose."""

from __future__ import annotations

from spacy_sieves import traits as t


def agrees(anaphor: int, antecedent: int) -> bool:
    shared = anaphor & antecedent
    if not (shared & t.PERSON and shared & t.ANIMACY):
        return False
    if shared & t.NUMBER:
        return True
    if anaphor & t.PLURAL:
        return bool(shared & t.GROUP)  # a collective takes آنها
    return bool(shared & (t.THING | t.PLACE))  # things, however many, take آن
