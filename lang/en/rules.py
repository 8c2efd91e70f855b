"""The English rules that need English words: constructs, pronoun types and events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy.symbols import ADJ

from spacy_sieves import candidates, constraints, mentions, roles, standard, traits
from spacy_sieves.constraints import likely_agreement, not_nested, same_number
from spacy_sieves.learning import sieve as learned
from spacy_sieves.learning.events import EventSieve
from spacy_sieves.learning.pairing import Reach
from spacy_sieves.learning.pronoun_types import PronounTypes
from spacy_sieves.mentions import Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.events import nearest_event, previous_main_clause
from spacy_sieves.resolution.sieves import Sieve
from spacy_sieves.resolution.traversal import recent
from spacy_sieves.wordlists import words

from .words import LISTS, PLACE_OF_DEMONYM, is_ordinary

_ORGANISATION_NOUNS = words("company firm corporation organization organisation agency")
_NAMING_VERBS = words("named called known dubbed nicknamed titled entitled")
_EXTRAPOSED = (roles.COMPLEMENT, roles.OPEN_COMPLEMENT, roles.CLAUSAL_SUBJECT)


def is_nationality(mention: Mention) -> bool:
    return mention.kind == mentions.NAME and bool(mention.marks & mentions.INERT)


def equated(context: Context, predicate: Mention, subject: Mention) -> bool:
    """As against "is not a baker" and "is in the bakery"."""
    syntax = context.syntax
    return subject.type == mentions.CONCRETE and not any(
        syntax.role[child] == roles.CASE or syntax.keys[child] in ("not", "n't", "never", "no")
        for child in syntax.children[predicate.head]
    )


def place(context: Context, mention: Mention) -> str:
    return PLACE_OF_DEMONYM.get(mention.key, mention.key)


def named_phrase(context: Context, name: Mention) -> Iterable[Mention]:
    """The phrase around the name in "a boy called Tom"."""
    syntax, verb = context.syntax, name.governor
    names_it = syntax.keys[verb] in _NAMING_VERBS and name.start - verb in (1, 2)
    if names_it and syntax.keys[name.start - 1] in ("as", syntax.keys[verb]):
        return candidates.relativised_phrase(context, name)
    return ()


def is_personal_subject(mention: Mention) -> bool:
    return mention.key in ("he", "she") and mention.role == roles.SUBJECT


def is_last_actor(context: Context, pronoun: Mention, candidate: Mention) -> bool:
    """A person who is a main clause's subject, in the same paragraph and the same voice."""
    role, paragraph = context.syntax.role, context.syntax.paragraph
    acts = candidate.role == roles.SUBJECT and role[candidate.governor] == roles.ROOT
    is_near = paragraph[candidate.head] == paragraph[pronoun.head]
    is_person = candidate.likely & traits.ANIMACY == traits.HUMAN
    return acts and is_near and is_person and candidate.utterance == pronoun.utterance


def name_in_heading(context: Context, pronoun: Mention) -> Iterator[Mention]:
    """The name that is the whole heading above the paragraph that the pronoun opens."""
    syntax, last = context.syntax, pronoun.start - 1
    if last < 0 or syntax.paragraph[last] == syntax.paragraph[pronoun.start]:
        return
    for name in context.mentions.by_sentence[syntax.sentence[last]][:1]:
        opens = not name.start or syntax.paragraph[name.start - 1] != syntax.paragraph[last]
        is_whole = opens and name.end == pronoun.start and mentions.is_name(name)
        if is_whole and not all(map(is_ordinary, syntax.keys[name.start : name.end])):
            yield name


def is_third_person_subject(mention: Mention) -> bool:
    return mention.role == roles.SUBJECT and mentions.is_third_person_pronoun(mention)


def is_the_organisation(mention: Mention) -> bool:
    """ "The company", with nothing to say which."""
    bare = mention.head == mention.start + 1 and mention.core_end == mention.head + 1
    return bare and mention.key in _ORGANISATION_NOUNS and bool(mention.marks & mentions.DEFINITE)


def named_organisation(context: Context, phrase: Mention) -> Iterable[Mention]:
    names = (one for one in recent(context, phrase, 1) if one.kind == mentions.NAME)
    firms = (name for name in names if name.label == mentions.ORGANISATION)
    return (firm for firm in firms if firm.role in (roles.SUBJECT, roles.POSSESSOR))


def renames(context: Context, appositive: Mention, phrase: Mention) -> bool:
    """As against the state in "Austin, Texas"."""
    places = appositive.label == phrase.label == mentions.PLACE
    return not (places and context.syntax.forms[appositive.start - 1] == ",")


def is_personal_or_plural(mention: Mention) -> bool:
    return mentions.is_third_person_pronoun(mention) and bool(mention.traits & traits.HUMAN)


APPOSITIVE = replace(standard.APPOSITIVE, requires=(same_number, renames))
UNSURE_PRONOUN = replace(standard.UNSURE_PRONOUN, applies=is_personal_or_plural)
PRONOUN = replace(
    standard.PRONOUN,
    requires=(*standard.PRONOUN.requires, constraints.referring, constraints.in_focus),
)
SOLE_SUBJECT = Sieve(
    "sole_subject", is_personal_subject, candidates.sole(1, likely_agreement), (is_last_actor,)
)
HEADING = Sieve("heading", is_third_person_subject, name_in_heading, (likely_agreement,))
ORGANISATION = Sieve("organisation", is_the_organisation, named_organisation, (not_nested,))
# Candidates that share no word with a phrase cost more in wrong links than they bring.
LEARNED_PHRASE = replace(
    learned.LEARNED_PHRASE,
    reach=Reach(sentences=0, nearest=0, same_word=12),
    requires=(constraints.no_contrast,),
)
NAMING = Sieve("naming", mentions.is_name, named_phrase, construct=True)
PREDICATE_NOMINATIVE = Sieve(
    "predicate_nominative",
    mentions.is_predicate,
    candidates.own_subject,
    (equated, same_number, constraints.same_animacy),
    construct=True,
)
DEMONYM = Sieve(
    "demonym",
    is_nationality,
    candidates.same_key(place, lambda one: one.kind == mentions.NAME),
    construct=True,
)


def pleonastic(context: Context, pronoun: Mention) -> str | None:
    """ "It is likely that…", "it seems that…", "it is raining"."""
    syntax, governor = context.syntax, pronoun.governor
    if pronoun.key != "it" or pronoun.role not in (roles.SUBJECT, roles.EXPLETIVE):
        return None
    if pronoun.role == roles.EXPLETIVE:
        return mentions.NULL
    word = syntax.keys[governor]
    passive = syntax.label[pronoun.head] in ("nsubjpass", "nsubj:pass")
    copular = syntax.pos[governor] == ADJ or syntax.child(governor, roles.COPULA) is not None
    for child in syntax.children[governor]:
        if child > governor and syntax.role[child] in _EXTRAPOSED:
            finite = syntax.role[child] != roles.OPEN_COMPLEMENT
            if copular or (finite and (passive or word in LISTS["raising_verbs"])):
                return mentions.NULL
    return mentions.NULL if word in LISTS["weather_words"] else None


def demonstrative(context: Context, pronoun: Mention) -> str | None:
    """A bare "this" or "that" mostly sums up what was said."""
    return mentions.EVENTIVE if pronoun.marks & mentions.DEMONSTRATIVE else None


def done_or_happened(context: Context, pronoun: Mention) -> str | None:
    """What one does, and what happens, is an event."""
    verb = context.syntax.keys[pronoun.governor]
    does = pronoun.role == roles.OBJECT and verb in ("do", "does", "did", "done", "doing")
    happens = pronoun.role == roles.SUBJECT and verb.startswith(("happen", "occur"))
    return mentions.EVENTIVE if does or happens else None


PRONOUN_TYPES = PronounTypes(
    {"pleonastic": pleonastic, "demonstrative": demonstrative, "done_or_happened": done_or_happened}
)
EVENT = EventSieve({"previous_main_clause": previous_main_clause, "nearest_event": nearest_event})
