"""Reads the trees of PerDT and Seraji, on which other parsers are trained, as the pack's own."""

from spacy.symbols import AUX, NOUN, NUM, PRON, PROPN, SCONJ, VERB

from spacy_sieves import roles
from spacy_sieves.syntax import Syntax

_CLAUSAL = roles.CLAUSES | {roles.OPEN_COMPLEMENT, roles.COMPOUND}
_IN_PHRASE = frozenset(
    {roles.ADJECTIVE, roles.DETERMINER, roles.NUMERAL, roles.FLAT, roles.CASE}
    | {roles.POSSESSOR, roles.NOUN_MODIFIER}
)
_FORMS_OF_BE = ("هست", "نیست", "بود", "نبود", "باش", "نباش", "است")


def find_owners(syntax: Syntax) -> None:
    """PerDT has no `nmod:poss`. An owner follows its noun, and has no preposition."""
    role, head, pos = syntax.role, syntax.head, syntax.pos
    governed = {head[w] for w, own in enumerate(role) if own == roles.CASE and w < head[w]}
    for word in [word for word, own in enumerate(role) if own == roles.NOUN_MODIFIER]:
        if word not in governed and head[word] < word and pos[word] in (NOUN, PROPN, PRON, NUM):
            role[word] = roles.POSSESSOR


def find_clause_heads(syntax: Syntax) -> None:
    """A verb or a predicate heads its clause, where the treebanks have another word do so."""
    role, pos = syntax.role, syntax.pos
    for word in [word for word, own in enumerate(role) if own in _CLAUSAL]:
        above = syntax.head[word]
        if role[word] == roles.NOUN_CLAUSE:
            role[word] = roles.RELATIVE_CLAUSE
        if role[word] == roles.COMPOUND:
            # Seraji hangs the شد of برگزار شد on its predicate.
            if pos[word] == VERB and pos[above] != VERB and above < word:
                syntax.promote(word, roles.COMPOUND, keeps=_IN_PHRASE)
        elif pos[above] == SCONJ and above < word and role[above] != roles.MARKER:
            syntax.promote(word, roles.MARKER)  # PerDT hangs a clause on its که
        elif role[word] == roles.OPEN_COMPLEMENT and word < above and _is_be(syntax, above):
            pos[above] = AUX
            syntax.promote(word, roles.COPULA)


def _is_be(syntax: Syntax, word: int) -> bool:
    return syntax.pos[word] == VERB and syntax.keys[word].startswith(_FORMS_OF_BE)
