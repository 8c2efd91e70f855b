"""Rule sieves that need no word of any language. Packs pick from them and add their own."""

from __future__ import annotations

from . import mentions, roles
from .candidates import (
    alias,
    capitals,
    clause_subject,
    core_text,
    defined_phrase,
    defining_mention,
    filed_under,
    head,
    initials,
    modified_phrase,
    name_words,
    relativised_phrase,
    same_key,
    speaker_or_addressee,
    text,
    whole_name,
    window,
)
from .constraints import (
    agreement,
    in_own_turn,
    likely_agreement,
    modifiers_compatible,
    names_compatible,
    no_new_number,
    not_coargument,
    not_nested,
    one_name_in_other,
    outside_core,
    same_gender,
    same_label,
    same_number,
    words_included,
)
from .mentions import (
    Mention,
    is_name,
    is_participant,
    is_phrase,
    is_reflexive,
    is_specific,
    is_third_person_pronoun,
)
from .resolution.calibration import Calibration
from .resolution.sieves import Sieve
from .resolution.traversal import following_subject


def is_appositive(mention: Mention) -> bool:
    """Another name for the phrase that it hangs on."""
    return bool(mention.marks & mentions.APPOSITIVE) and mention.role == roles.APPOSITION


def is_role(mention: Mention) -> bool:
    """A noun for a person that stands before their name, as "actress" does."""
    return bool(mention.marks & mentions.APPOSITIVE) and mention.role == roles.COMPOUND


def is_possessive(mention: Mention) -> bool:
    """A possessive pronoun of the third person, and no reflexive."""
    plain = mention.marks & (mentions.POSSESSIVE | mentions.REFLEXIVE) == mentions.POSSESSIVE
    return plain and is_third_person_pronoun(mention)


def is_named_person(mention: Mention) -> bool:
    """A person's name."""
    return is_name(mention) and mention.label == mentions.PERSON


def is_relative(mention: Mention) -> bool:
    """A relative pronoun."""
    return bool(mention.marks & mentions.RELATIVE)


_same_head = same_key(head)


ALIAS = Sieve("alias", is_phrase, same_key(alias))
SPEAKER = Sieve("speaker", is_participant, speaker_or_addressee)
TURN_SPEAKER = Sieve("turn_speaker", is_participant, speaker_or_addressee, (in_own_turn,))
EXACT_MATCH = Sieve("exact_match", is_phrase, same_key(text))
RELAXED_MATCH = Sieve("relaxed_match", is_specific, same_key(core_text), (not_nested,))
APPOSITIVE = Sieve("appositive", is_appositive, modified_phrase, (same_number,), construct=True)
ROLE_APPOSITIVE = Sieve("role_appositive", is_role, modified_phrase, construct=True)
DEFINITION = Sieve("definition", is_phrase, defined_phrase, construct=True)
DEFINED_TERM = Sieve("defined_term", is_phrase, defining_mention)
ACRONYM = Sieve("acronym", is_name, filed_under(initials, capitals, is_name), (not_nested,))
RELATIVE_PRONOUN = Sieve("relative_pronoun", is_relative, relativised_phrase, construct=True)
STRICT_HEAD_A = Sieve(
    "strict_head_a",
    applies=is_specific,
    candidates=_same_head,
    requires=(not_nested, same_gender, words_included, modifiers_compatible),
)
STRICT_HEAD_B = Sieve(
    "strict_head_b", is_specific, _same_head, (not_nested, same_gender, words_included)
)
STRICT_HEAD_C = Sieve(
    "strict_head_c", is_specific, _same_head, (not_nested, same_gender, modifiers_compatible)
)
PROPER_HEAD = Sieve(
    "proper_head",
    applies=is_name,
    candidates=same_key(head, is_name),
    requires=(not_nested, same_gender, names_compatible, no_new_number),
)
NAME_MATCH = Sieve("name_match", is_name, same_key(whole_name, is_name), (not_nested,))
SHORT_NAME = Sieve(
    "short_name",
    applies=is_named_person,
    candidates=filed_under(name_words, head, is_named_person),
    requires=(not_nested, one_name_in_other),
)
RELAXED_HEAD = Sieve(
    "relaxed_head",
    applies=is_name,
    candidates=filed_under(name_words, head, is_name),
    requires=(same_label, not_nested, same_gender, words_included),
)
REFLEXIVE = Sieve("reflexive", is_reflexive, clause_subject, (agreement,))
CATAPHORA = Sieve("cataphora", is_third_person_pronoun, following_subject, (likely_agreement,))
PRONOUN = Sieve(
    "pronoun",
    applies=is_third_person_pronoun,
    candidates=window(3),
    requires=(likely_agreement, outside_core, not_coargument),
)
UNSURE_PRONOUN = Sieve(
    "unsure_pronoun", is_third_person_pronoun, window(1), (agreement, outside_core)
)

# An order that needs nothing but UD features, for a new pack to start from.
UNIVERSAL = (
    SPEAKER,
    EXACT_MATCH,
    APPOSITIVE,
    STRICT_HEAD_A,
    PROPER_HEAD,
    RELAXED_HEAD,
    REFLEXIVE,
    CATAPHORA,
    PRONOUN,
    UNSURE_PRONOUN,
)
# The log-odds that their links are right, for a pack that knows no word. They are from the
# corpora of benchmarks/new_packs.py, and keep these guesses out of resolved text.
UNIVERSAL_PRECISION = Calibration(
    {
        sieve.name: (0.0, odds)
        for sieves, odds in (
            ((SPEAKER, EXACT_MATCH, RELAXED_HEAD), 0.4),
            ((STRICT_HEAD_A, PROPER_HEAD, REFLEXIVE, PRONOUN, UNSURE_PRONOUN), -0.5),
            ((CATAPHORA,), -1.4),
        )
        for sieve in sieves
    }
)
