"""Each pipeline has its own labels for names. These are the families that they fall into."""

from __future__ import annotations

import re

_FAMILIES = {
    member: family
    for family, members in {
        "PER": "PER PERS PERSON PRS PS NEP",
        "ORG": "ORG ORGANIZATION ORGANISATION COMPANY OG NEO",
        "LOC": "LOC LOCATION PLACE GEOG GPE FAC FACILITY CITY COUNTRY PROVINCE LC NEL",
        "DATE": "DATE DATETIME TIME TME DT TI",
        "QUANTITY": "QUANTITY MSR QT",
    }.items()
    for member in members.split()
}
_AS_THEY_ARE = frozenset({"PERSON", "GPE", "FAC", "TIME"})  # packs and rules tell these apart
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def common_entity_type(label: str) -> str:
    """PER for `persName`, and LOC for `GPE_LOC`: the last part decides, if all parts are known."""
    parts = [part.upper() for part in _PART.findall(label) if part.upper() != "NAME"]
    if label.upper() in _AS_THEY_ARE or not parts or not _FAMILIES.keys() >= {*parts}:
        return label.upper()
    return _FAMILIES[parts[-1]]
