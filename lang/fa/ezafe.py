"""Where an ezafe chain begins and ends. The vowel that links its words is seldom written."""

from spacy.symbols import ADJ, NOUN, NUM, PROPN, PUNCT, VERB, X

from spacy_sieves import roles
from spacy_sieves.detection import tidy
from spacy_sieves.syntax import Syntax

from . import names, words

_CHAINED = frozenset(
    {roles.POSSESSOR, roles.ADJECTIVE, roles.FLAT, roles.NUMERAL, roles.DETERMINER, roles.COMPOUND}
)
NOMINAL_TAGS = frozenset({NOUN, PROPN, ADJ, NUM, X})
_LONGEST_CHAIN, _LONGEST_OPENING = 16, 4


def extent(syntax: Syntax, head: int) -> tuple[int, int]:
    """An ezafe chain ends at a preposition, a clause or an aside."""
    if syntax.entity_type[head] == names.PERSON:
        return head, syntax.entities[head][1]
    start, end, limit = head, _chain_end(syntax, head), max(head - _LONGEST_OPENING, 0)
    if words.is_title(syntax.keys[head]):
        end = _title_end(syntax, head, end)
    role, heads = syntax.role, syntax.head
    while start > limit and role[start - 1] in _CHAINED and start <= heads[start - 1] <= head:
        start -= 1
    return tidy(syntax, head, start, end) if end - start > 1 else (start, end)


def _chain_end(syntax: Syntax, head: int) -> int:
    """Takes in each following word that hangs, by a chain's roles, on one already taken."""
    role, heads, pos = syntax.role, syntax.head, syntax.pos
    limit = min(syntax.size, head + _LONGEST_CHAIN)
    end = word = head + 1
    while word < limit and syntax.keys[word] not in ("(", ":"):
        # A conjunction, a numeral or a quotation mark hangs on a word that is yet to come.
        above = word
        while above < heads[above] < limit and role[above] != roles.CASE:
            above = heads[above]
        governor = heads[above]
        inner = role[above] == roles.CONJUNCT and governor != head and pos[above] in NOMINAL_TAGS
        if head <= governor < word and (role[above] in _CHAINED or inner):
            end = above + 1
        elif not (pos[word] == PUNCT and word + 1 < limit and role[word + 1] == roles.CONJUNCT):
            break
        word = max(end, word + 1)
    return end


def _title_end(syntax: Syntax, head: int, parsed_end: int) -> int:
    """Titles are long and full of conjunctions, and their tags are surer than their trees."""
    pos, keys = syntax.pos, syntax.keys
    limit = min(syntax.sentence_starts[syntax.sentence[head] + 1], head + _LONGEST_CHAIN)
    end = head + 1
    for word in range(end, limit - 1):
        if keys[word] in ("و", "،"):
            continue
        in_verb = syntax.role[word] == roles.COMPOUND and pos[syntax.head[word]] == VERB
        before_verb = pos[word + 1] == VERB and word >= parsed_end
        if pos[word] not in NOMINAL_TAGS or in_verb or before_verb:
            break
        if syntax.entity_type[word] == names.PERSON:
            return max(end, parsed_end)
        another = word > end and words.is_title(keys[word])
        aside = keys[end] == "،" and "و" not in keys[word + 1 : word + 3]
        if another or aside or (words.noun(keys[word]).group == "time" and word >= parsed_end):
            break
        end = word + 1
    return end if end > head + 1 else parsed_end
