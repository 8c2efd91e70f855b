"""Which pronouns point at events, and at which (Mujadia, Gupta and Sharma 2016)."""

from __future__ import annotations

from spacy.symbols import ADP, NOUN

from spacy_sieves import events, roles
from spacy_sieves import mentions as m
from spacy_sieves.context import Context
from spacy_sieves.events import EventSieve, nearby_clauses
from spacy_sieves.mentions import Mention
from spacy_sieves.pronoun_types import PronounTypes

from . import lexicon as lx
from .binding import opens_clause, place
from .pronouns import FORMS, LOCATIVE

_REACH = 14  # words from a pronoun to the कि that it announces
# After इस or इसके, these relate two events: "after this", "despite this".
_BETWEEN_EVENTS = lx.words(
    "बाद पहले पूर्व अलावा अतिरिक्त बावजूद चलते कारण वजह साथ विपरीत दौरान बीच बारे फलस्वरूप"
)
_LEMMA_TYPES = {"इसलिए": m.EVENTIVE, "जब": m.EVENTIVE, "तब": m.EVENTIVE, "ऐसा": m.EVENTIVE}


def next_key(context: Context, pronoun: Mention) -> str:
    return "".join(context.syntax.keys[pronoun.end : pronoun.end + 1])


def announced_clause(context: Context, pronoun: Mention) -> int | None:
    """यह … कि, ऐसा … कि, इसलिए … क्योंकि: the clause that spells the pronoun out (rs, rh)."""
    syntax = context.syntax
    if (
        pronoun.key not in ("यह", "ऐसा", "इसलिए", "इतना")
        or next_key(context, pronoun) in _BETWEEN_EVENTS
    ):
        return None
    if FORMS[syntax.keys[pronoun.head]].postposition and not pronoun.marks & m.POSSESSIVE:
        reasons = ("कि",) if syntax.keys[pronoun.head] == "इससे" else ()
    else:
        reasons = ("कि", "क्योंकि", "ताकि") if pronoun.key == "इसलिए" else ("कि",)
    end = min(pronoun.head + _REACH, syntax.sentence_starts[pronoun.sentence + 1])
    for word in range(pronoun.end, end):
        if syntax.keys[word] in reasons and syntax.head[word] > word:
            return syntax.head[word]
        if (
            syntax.keys[word] in lx.CONJUNCTIONS
            and syntax.pos[word] != ADP
            and syntax.keys[word] != "तो"
        ):
            break
    return None


def when_clause(context: Context, pronoun: Mention) -> int | None:
    """जब … तब: both stand for the clause that जब opens."""
    syntax = context.syntax
    if pronoun.key == "तब":
        earlier = context.mentions[max(pronoun.index - 12, 0) : pronoun.index]
        whens = [one for one in earlier if one.key == "जब" and one.sentence == pronoun.sentence]
        pronoun = whens[-1] if whens else pronoun
    if pronoun.key != "जब":
        return None
    clause = syntax.clause(pronoun.head)
    return clause if clause > pronoun.head else None


def cause_in_sentence(context: Context, pronoun: Mention) -> int | None:
    """…, इसलिए … and …, जिससे …: the last full clause before it in its own sentence."""
    syntax = context.syntax
    for head in nearby_clauses(context, pronoun)[0]:
        if syntax.sentence[head] != pronoun.sentence or context.discourse.reports(head):
            break
        if syntax.morph[head].get("VerbForm") not in ("Inf", "Conv"):
            return head
    return None


def last_statement(context: Context, pronoun: Mention) -> int | None:
    """The last clause of the sentence before that is neither a report nor part of a phrase."""
    syntax = context.syntax
    statements = (roles.ROOT, roles.CONJUNCT, roles.COMPLEMENT)
    for head in nearby_clauses(context, pronoun)[0]:
        if syntax.sentence[head] < pronoun.sentence and syntax.role[head] in statements:
            return head
    return None


def announces_a_clause(context: Context, pronoun: Mention) -> str | None:
    return None if announced_clause(context, pronoun) is None else m.EVENTIVE


def relates_events(context: Context, pronoun: Mention) -> str | None:
    """इसके बाद, and इससे or जिससे as "because of this"."""
    if pronoun.key not in ("यह", "वह", "जो"):
        return None
    syntax = context.syntax
    following = next_key(context, pronoun)
    if following in _BETWEEN_EVENTS and (pronoun.key == "यह" or following == "बाद"):
        return m.EVENTIVE
    opens = opens_clause(context, pronoun) or syntax.keys[pronoun.head - 1] == ","
    causal = syntax.label[pronoun.head] == "obl:rh" or (
        opens and syntax.keys[pronoun.head] == "इससे"
    )
    return m.EVENTIVE if causal else None


def is_thing_done(context: Context, pronoun: Mention) -> str | None:
    """यह as what is said, or as what happens."""
    syntax = context.syntax
    if syntax.keys[pronoun.head] not in ("यह", "यही") or syntax.pos[pronoun.governor] == NOUN:
        return None
    return m.EVENTIVE if context.discourse.reports(pronoun.governor) else None


def points_outside_the_text(context: Context, pronoun: Mention) -> str | None:
    """यहाँ with no place in sight is where the writer is; ऐसे में is a connective."""
    if pronoun.marks & LOCATIVE and next(place(context, pronoun), None) is None:
        return m.NULL
    key = context.syntax.keys[pronoun.head]
    connective = (
        key == "वहीं" and opens_clause(context, pronoun) and next_key(context, pronoun) != "से"
    )
    return m.NULL if connective or key in ("ऐसे", "ऐसी") else None


def usual_type(context: Context, pronoun: Mention) -> str:
    return _LEMMA_TYPES.get(pronoun.key, m.EVENTIVE if pronoun.key == "इतना" else m.CONCRETE)


PRONOUN_TYPES = PronounTypes(
    (announces_a_clause, relates_events, is_thing_done, points_outside_the_text, usual_type)
)
EVENT = EventSieve(
    (
        announced_clause,
        when_clause,
        cause_in_sentence,
        last_statement,
        events.previous_main_clause,
        events.nearest_event,
    )
)
