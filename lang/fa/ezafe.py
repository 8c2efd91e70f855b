"""Where an ezafe chain begins and ends. The vowel that links its words is seldom written."""

from __future__ import annotations

from spacy.symbols import ADJ, DET, NOUN, NUM, PRON, PROPN, PUNCT, VERB, X

from spacy_sieves import roles
from spacy_sieves.detection import tidy
from spacy_sieves.syntax import Syntax

from . import names, words

_CHAINED = frozenset(
    {roles.POSSESSOR, roles.ADJECTIVE, roles.FLAT, roles.NUMERAL, roles.DETERMINER, roles.COMPOUND}
)
NOMINAL_TAGS = frozenset({NOUN, PROPN, ADJ, NUM, X})
_LONGEST_CHAIN = 16
_LONGEST_OPENING = 4


def extent(syntax: Syntax, head: int) -> tuple[int, int]:
    """An ezafe chain ends at a preposition, a clause or an aside."""
    if syntax.entity_type[head] == names.PERSON:
        end = syntax.entities[head][1]
        return head, end
    start, end = head, _chain_end(syntax, head)
    if names.is_title(syntax, head):
        end = _title_end(syntax, head, end)
    role, heads = syntax.role, syntax.head
    while (
        start > max(head - _LONGEST_OPENING, 0)
        and role[start - 1] in _CHAINED
        and start <= heads[start - 1] <= head
    ):
        start -= 1
    if end - start > 1:
        start, end = tidy(syntax, head, start, end)
    return start, end


def _chain_end(syntax: Syntax, head: int) -> int:
    """Takes in each following word that hangs, by a chain's roles, on one already taken."""
    role, heads, pos = syntax.role, syntax.head, syntax.pos
    limit = min(syntax.size, head + _LONGEST_CHAIN)
    end = reached = head + 1
    while reached < limit:
        word = above = reached
        # A conjunction, a numeral or a quotation mark hangs on a word that is yet to come.
        while word <= above < heads[above] < limit and role[above] != roles.CASE:
            above = heads[above]
        governor = heads[above]
        inner = role[above] == roles.CONJUNCT and governor != head and pos[above] in NOMINAL_TAGS
        if not head <= governor < word or not (role[above] in _CHAINED or inner):
            listing = pos[word] == PUNCT and word + 1 < limit and role[word + 1] == roles.CONJUNCT
            if not listing:
                break
        elif syntax.keys[word] in ("(", ":") or _begins_phrase(syntax, word):
            break
        else:
            end = above + 1
        reached = max(end, word + 1)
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
        another = word > end and names.is_title(syntax, word)
        aside = keys[end] == "،" and "و" not in keys[word + 1 : word + 3]
        timed = words.noun(keys[word]).group == words.TIME and word >= parsed_end
        if another or aside or timed or _begins_phrase(syntax, word):
            break
        end = word + 1
    if end < limit and keys[end] in words.OBJECT_MARKERS and syntax.role[head] != roles.OBJECT:
        # The object has begun somewhere in the chain, and a title mostly ends with a name.
        named = (word + 1 for word in range(head + 1, end - 1) if pos[word] == PROPN)
        return next(named, parsed_end)
    return end if end > head + 1 else parsed_end


def _begins_phrase(syntax: Syntax, word: int) -> bool:
    """Parsers run chains together, but few go on past a pronoun or a name."""
    before, tag = syntax.pos[word - 1], syntax.pos[word]
    if before == PRON:
        return tag in (NOUN, PROPN, DET)
    if before != PROPN or tag not in (NOUN, DET, NUM):
        return False
    noun = words.noun(syntax.keys[word])
    indefinite = noun.indefinite or (
        noun.key[-1] == "ی" and words.noun(noun.key[:-1]).group > words.ANIMATE
    )
    return tag != NOUN or indefinite or noun.group in (words.TITLE, words.TIME)
