"""What the learned sieves know of English beyond the shared features."""

from __future__ import annotations

from spacy_sieves import mentions as m
from spacy_sieves.context import Context
from spacy_sieves.learning.tables import Features

from .agreement import given_name, word_list

_SURENESS = {"female": 3, "male": 3, "mostly_female": 2, "mostly_male": 2, "either": 1}


def mention_features(context: Context) -> Features:
    syntax, names, reports = (
        context.syntax,
        word_list("first_names"),
        context.discourse.reporting_verbs,
    )
    sureness = [0] * len(context.mentions)
    for name in context.mentions:
        if name.kind == m.NAME:
            given = given_name(tuple(syntax.keys[name.name_start : name.name_end]))
            sureness[name.index] = _SURENESS.get(names.get(given, ""), 0)
    return {
        "first_name": sureness,
        "governor_reports": [syntax.keys[one.governor] in reports for one in context.mentions],
    }
