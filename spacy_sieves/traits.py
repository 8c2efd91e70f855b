"""Gender, number, person and animacy as one set of bits, so that agreement is an AND.

Within a field, several bits mean "any of these"; an unknown field has them all.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

MASCULINE, FEMININE, NEUTER = 1, 2, 4
SINGULAR, DUAL, PLURAL = 8, 16, 32
FIRST, SECOND, THIRD = 64, 128, 256
HUMAN, ANIMAL, GROUP, PLACE, THING = 512, 1024, 2048, 4096, 8192

GENDER = MASCULINE | FEMININE | NEUTER
NUMBER = SINGULAR | DUAL | PLURAL
PERSON = FIRST | SECOND | THIRD
ANIMACY = HUMAN | ANIMAL | GROUP | PLACE | THING
NONHUMAN = ANIMACY & ~HUMAN
FIELDS = {"gender": GENDER, "number": NUMBER, "person": PERSON, "animacy": ANIMACY}
ANY = GENDER | NUMBER | PERSON | ANIMACY

_UD_VALUES = {
    "Gender": {"Masc": MASCULINE, "Fem": FEMININE, "Neut": NEUTER, "Com": MASCULINE | FEMININE},
    "Number": {"Sing": SINGULAR, "Dual": DUAL, "Plur": PLURAL, "Ptan": PLURAL},
    "Person": {"1": FIRST, "2": SECOND, "3": THIRD},
    "Animacy": {"Hum": HUMAN, "Anim": HUMAN | ANIMAL, "Inan": NONHUMAN, "Nhum": NONHUMAN},
}


@cache
def of(bits: int, otherwise: int = ANY) -> int:
    """These bits, with the fields that they leave empty taken from `otherwise`."""
    return sum(bits & field or otherwise & field for field in FIELDS.values())


def from_morphology(features: Mapping[str, str], suffix: str = "") -> int:
    """The bits that UD features state. The suffix "[psor]" reads those of a possessor."""
    bits = 0
    for name, values in _UD_VALUES.items():
        if stated := features.get(name + suffix):
            for value in stated.split(","):
                bits |= values.get(value, 0)
    return bits


def agree(anaphor: int, antecedent: int) -> bool:
    shared = anaphor & antecedent
    return bool(shared & GENDER and shared & NUMBER and shared & PERSON and shared & ANIMACY)


def pool(one: int, other: int) -> int:
    """What both can be; in a field where they contradict each other, what either can be."""
    return of(one & other, one | other)
