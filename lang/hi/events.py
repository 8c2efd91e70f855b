"""Which pronouns point at events, and at which (Mujadia, Gupta and Sharma 2016)."""

from collections.abc import Iterator

from spacy.symbols import AUX, CCONJ, PUNCT, SCONJ, VERB

from spacy_sieves import roles
from spacy_sieves.learning.events import EventSieve
from spacy_sieves.learning.pronoun_types import PronounTypes
from spacy_sieves.mentions import CONCRETE, EVENTIVE, NULL, POSSESSIVE, Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.events import nearby_clauses, nearest_event
from spacy_sieves.syntax import Syntax

from . import lexicon
from .binding import opens_clause, place
from .lexicon import LISTS, PRONOUNS

_REACH = 20  # words from a pronoun to the कि that it announces
_OF_EVENTS, _VERDICTS = lexicon.nouns(*LISTS["of_events"]), lexicon.nouns(*LISTS["verdicts"])
_LEARNING_OF = lexicon.words("सुनकर सुनते सुन देखकर देख जानकर कहकर कहते सोचकर")
_OBLIQUE = ("इस", "इन")  # the stems of यह before a postposition
_CONNECTIVES = {tuple(pair.split()) for pair in "इससे पहले/जब तक/तब तक/जहां तक/ऐसे में/ऐसे ही".split("/")}
_EVENT_LEMMAS = ("इसलिए", "जब", "तब", "ऐसा", "इतना")
_BEFORE_A_NEW_CLAUSE = lexicon.CONJUNCTIONS - {"तो", "और"}
_MAIN_CLAUSES = (roles.ROOT, roles.COMPLEMENT, roles.RELATIVE_CLAUSE)
_PURPOSES = lexicon.words("कि क्योंकि ताकि जिससे")
# The paper's twelve, in its order. Its eighth to tenth take several names each.
_TYPE_FEATURES = """
    head_word last_verb_distance next_verb_distance place_in_sentence lemma sentence_number
    rank_in_sentence gender number person word_after tag_after_1 voice_around questions_around
    last_name_distance chunk_length
""".split()
_EVENT_FEATURES = (
    "lemma last_verb_distance next_verb_distance gender number person role karaka".split()
)


def next_key(context: Context, pronoun: Mention) -> str:
    """The word after it, or after its के: the बाद of इसी के बाद."""
    following = context.syntax.keys[pronoun.end : pronoun.end + 2]
    return next((key for key in following if key != "के"), "")


def is_finite(syntax: Syntax, head: int) -> bool:
    """A past participle alone is finite too, so what follows the verb must tell."""
    verbs = [w for w in (head, *syntax.children[head]) if w == head or syntax.pos[w] == AUX]
    last = max(verbs)
    form, following = syntax.morph[last].get("VerbForm"), last + 1
    end = syntax.sentence_starts[syntax.sentence[last] + 1]
    while following < end and syntax.keys[following] in ("ही", "भी", "नहीं"):
        following += 1
    if form == "Fin" or following == end or syntax.keys[following] in ("तो", "तब"):
        return True
    closes = syntax.pos[following] in (PUNCT, CCONJ, SCONJ) or syntax.role[head] in _MAIN_CLAUSES
    return closes and form not in ("Inf", "Conv")


def _statements(context: Context, heads: list[int]) -> Iterator[int]:
    """The finite clauses among these, without relative clauses."""
    syntax = context.syntax
    for head in heads:
        opening = syntax.keys[syntax.left[head] : min(syntax.left[head] + 2, head)]
        relative = any(key in PRONOUNS and PRONOUNS[key].lemma == "जो" for key in opening)
        if not relative and syntax.role[head] != roles.RELATIVE_CLAUSE and is_finite(syntax, head):
            yield head


def announced_clause(context: Context, pronoun: Mention) -> int | None:
    """यह … कि, ऐसा … कि, इसलिए … क्योंकि: the clause that spells the pronoun out (rs, rh)."""
    syntax, keys = context.syntax, context.syntax.keys
    if pronoun.key == "इसलिए" and not _follows_a_clause(context, pronoun):
        openers = _PURPOSES
    elif pronoun.key in ("यह", "ऐसा", "इतना") and not keys[pronoun.head].startswith(_OBLIQUE):
        openers = frozenset({"कि"})
    else:
        return None
    end = min(pronoun.head + _REACH, syntax.sentence_starts[pronoun.sentence + 1])
    for word in range(pronoun.end, end):
        if keys[word] in openers:
            clause = syntax.head[word]
            if clause > word and is_finite(syntax, clause):
                return clause
            after = nearby_clauses(context, pronoun)[1]
            return next(_statements(context, [head for head in after if head > word]), None)
        if keys[word] in _BEFORE_A_NEW_CLAUSE:
            break
    return None


def _follows_a_clause(context: Context, pronoun: Mention) -> bool:
    syntax, before = context.syntax, pronoun.head - 1
    after_verb = syntax.keys[before] == "," or syntax.pos[before] in (AUX, VERB)
    return after_verb or opens_clause(context, pronoun)


def when_clause(context: Context, pronoun: Mention) -> int | None:
    """जब … तब and तब … जब: both stand for the clause that जब opens."""
    if pronoun.key == "तब":
        around = context.mentions[max(pronoun.index - _REACH, 0) : pronoun.index + _REACH]
        whens = [one for one in around if one.key == "जब" and one.sentence == pronoun.sentence]
        head = pronoun.head
        pronoun = min(whens, key=lambda when: abs(when.head - head), default=pronoun)
    if pronoun.key != "जब":
        return None
    after = nearby_clauses(context, pronoun)[1]
    return next((head for head in after if is_finite(context.syntax, head)), None)


def last_statement(context: Context, pronoun: Mention) -> int | None:
    """The last finite clause before it, unless that only introduces the pronoun's own."""
    syntax = context.syntax
    for head in _statements(context, nearby_clauses(context, pronoun)[0]):
        reports = context.discourse.reports(head) or "कि" in syntax.keys[head : head + 4]
        if not (reports and syntax.sentence[head] == pronoun.sentence):
            return head
    return None


def announces_a_clause(context: Context, pronoun: Mention) -> str | None:
    return None if announced_clause(context, pronoun) is None else EVENTIVE


def announces_an_object(context: Context, pronoun: Mention) -> str | None:
    """यह कहा कि…, as against the empty subject of यह सच है कि…"""
    return announces_a_clause(context, pronoun) if pronoun.role == roles.OBJECT else None


def relates_events(context: Context, pronoun: Mention) -> str | None:
    """इसके बाद, उसके बाद"""
    following = next_key(context, pronoun)
    near = pronoun.key in ("यह", "जो") and following in LISTS["between_events"]
    return EVENTIVE if near or (pronoun.key == "वह" and following == "बाद") else None


def opens_a_result(context: Context, pronoun: Mention) -> str | None:
    """इससे and जिससे at the start of a clause, and any reason (rh)."""
    syntax = context.syntax
    opens = syntax.keys[pronoun.head] in ("इससे", "जिससे") and _follows_a_clause(context, pronoun)
    reason = pronoun.key in ("यह", "जो") and syntax.label[pronoun.head] == "obl:rh"
    return EVENTIVE if opens or reason else None


def opens_a_response(context: Context, pronoun: Mention) -> str | None:
    """इस पर and इसके लिए at the start of a clause."""
    responds = pronoun.key == "यह" and next_key(context, pronoun) in ("पर", "लिए")
    return EVENTIVE if responds and _follows_a_clause(context, pronoun) else None


def is_said_or_known(context: Context, pronoun: Mention) -> str | None:
    """यह as what is said, as what sums up the clause before, or as in इसकी जानकारी."""
    if pronoun.key != "यह":
        return None
    syntax = context.syntax
    if pronoun.marks & POSSESSIVE:
        owned = {syntax.stems[pronoun.governor], *syntax.stems[pronoun.end : pronoun.end + 2]}
        return None if _OF_EVENTS.isdisjoint(owned) else EVENTIVE
    if syntax.keys[pronoun.head].startswith(_OBLIQUE):
        return None
    inside = pronoun.head > syntax.sentence_starts[pronoun.sentence]
    sums_up = inside and not opens_clause(context, pronoun) and _follows_a_clause(context, pronoun)
    is_heard = next_key(context, pronoun) in _LEARNING_OF
    is_told = is_heard or context.discourse.reports(pronoun.governor)
    is_judged = syntax.stems[pronoun.governor] in _VERDICTS
    return EVENTIVE if sums_up or is_told or is_judged else None


def is_a_connective(context: Context, pronoun: Mention) -> str | None:
    """इससे पहले "earlier", जब तक "until", ऐसे में "so", वहीं "whereas"."""
    key, following = context.syntax.keys[pronoun.head], next_key(context, pronoun)
    contrasts = (
        key == "वहीं" and following not in ("से", "पर") and _follows_a_clause(context, pronoun)
    )
    return NULL if contrasts or (key, following) in _CONNECTIVES else None


def points_outside_the_text(context: Context, pronoun: Mention) -> str | None:
    """यहाँ with no place in sight is where the writer is."""
    return NULL if pronoun.key == "यहाँ" and not place(context, pronoun) else None


def usual_type(context: Context, pronoun: Mention) -> str:
    return EVENTIVE if pronoun.key in _EVENT_LEMMAS else CONCRETE


PRONOUN_TYPES = PronounTypes(
    {
        "announces_a_clause": announces_a_clause,
        "is_a_connective": is_a_connective,
        "relates_events": relates_events,
        "opens_a_result": opens_a_result,
        "opens_a_response": opens_a_response,
        "is_said_or_known": is_said_or_known,
        "points_outside_the_text": points_outside_the_text,
        "usual_type": usual_type,
    },
    _TYPE_FEATURES,
    precise=(announces_an_object,),
)
EVENT = EventSieve(
    {
        "announced_clause": announced_clause,
        "when_clause": when_clause,
        "last_statement": last_statement,
        "nearest_event": nearest_event,
    },
    features=_EVENT_FEATURES,
)
