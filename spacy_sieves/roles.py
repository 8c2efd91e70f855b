"""Grammatical roles, common to Universal Dependencies and the other labels of spaCy's pipelines.

Trained weights refer to roles by number, so new ones go at the end.
"""

from __future__ import annotations

(
    OTHER,
    ROOT,
    SUBJECT,
    OBJECT,
    INDIRECT_OBJECT,
    OBLIQUE,
    BARE_OBLIQUE,
    NOUN_MODIFIER,
    POSSESSOR,
    APPOSITION,
    CONJUNCT,
    COMPOUND,
    FLAT,
    DETERMINER,
    ADJECTIVE,
    NUMERAL,
    CASE,
    MARKER,
    COPULA,
    AUXILIARY,
    COORDINATOR,
    RELATIVE_CLAUSE,
    NOUN_CLAUSE,
    ADVERBIAL_CLAUSE,
    COMPLEMENT,
    OPEN_COMPLEMENT,
    CLAUSAL_SUBJECT,
    PARATAXIS,
    ADVERB,
    VOCATIVE,
    EXPLETIVE,
    PUNCTUATION,
) = ALL = range(32)

ARGUMENTS = frozenset({SUBJECT, OBJECT, INDIRECT_OBJECT})
CLAUSES = frozenset(
    {ROOT, RELATIVE_CLAUSE, NOUN_CLAUSE, ADVERBIAL_CLAUSE, COMPLEMENT, CLAUSAL_SUBJECT, PARATAXIS}
)

_LABELS = {
    ROOT: "root",
    SUBJECT: "nsubj nsubjpass",
    OBJECT: "obj dobj",
    INDIRECT_OBJECT: "iobj dative",
    OBLIQUE: "obl prep agent pobj",
    BARE_OBLIQUE: "npadvmod obl:tmod obl:npmod obl:unmarked",
    NOUN_MODIFIER: "nmod",
    POSSESSOR: "poss nmod:poss det:poss",
    APPOSITION: "appos",
    CONJUNCT: "conj",
    COMPOUND: "compound nmod:desc",
    FLAT: "flat fixed goeswith",
    DETERMINER: "det predet",
    ADJECTIVE: "amod",
    NUMERAL: "nummod quantmod clf",
    CASE: "case",
    MARKER: "mark",
    COPULA: "cop",
    AUXILIARY: "aux auxpass",
    COORDINATOR: "cc preconj",
    RELATIVE_CLAUSE: "relcl acl:relcl",
    NOUN_CLAUSE: "acl",
    ADVERBIAL_CLAUSE: "advcl pcomp",
    COMPLEMENT: "ccomp",
    OPEN_COMPLEMENT: "xcomp attr acomp oprd",
    CLAUSAL_SUBJECT: "csubj csubjpass",
    PARATAXIS: "parataxis list",
    ADVERB: "advmod neg prt compound:prt",
    VOCATIVE: "vocative",
    EXPLETIVE: "expl",
    PUNCTUATION: "punct",
}
# Those of spaCy's German and Chinese pipelines.
_OTHER_SCHEMES = {
    SUBJECT: "sb",
    OBJECT: "oa oa2 og",
    INDIRECT_OBJECT: "da",
    OBLIQUE: "op sbp",
    NOUN_MODIFIER: "mnr pg",
    POSSESSOR: "ag nmod:assmod",
    APPOSITION: "app",
    CONJUNCT: "cj",
    COMPOUND: "pnc name",
    DETERMINER: "nk",
    MARKER: "cp",
    COORDINATOR: "cd",
    RELATIVE_CLAUSE: "rc",
    COMPLEMENT: "oc",
    OPEN_COMPLEMENT: "pd",
    EXPLETIVE: "ep ph",
}
_ROLE_OF_LABEL = {
    label: role
    for scheme in (_LABELS, _OTHER_SCHEMES)
    for role, labels in scheme.items()
    for label in labels.split()
}


def of_label(label: str) -> int:
    label = label.lower()
    while label not in _ROLE_OF_LABEL and ":" in label:
        label = label.rpartition(":")[0]
    return _ROLE_OF_LABEL.get(label, OTHER)
