"""What the learned sieves know of English beyond the shared features."""

from __future__ import annotations

from spacy_sieves import mentions
from spacy_sieves.learning.tables import Features
from spacy_sieves.resolution.context import Context

from .agreement import given_name
from .words import word_list

_SURENESS = {"either": 1} | {
    prefix + gender: level
    for level, prefix in enumerate(("mostly_", "rare_", ""), 2)
    for gender in ("female", "male")
}


def mention_features(context: Context) -> Features:
    syntax, names = context.syntax, word_list("first_names")
    reports = context.discourse.reporting_verbs
    sureness = [0] * len(context.mentions)
    for name in context.mentions:
        if name.kind == mentions.NAME:
            given = given_name(tuple(syntax.keys[name.name_start : name.name_end]))
            sureness[name.index] = _SURENESS.get(names.get(given, ""), 0)
    return {
        "first_name": sureness,
        "governor_reports": [syntax.keys[one.governor] in reports for one in context.mentions],
    }
