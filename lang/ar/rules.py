"""The Arabic rule sieves, pronoun types and event rules."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from spacy.symbols import VERB

from spacy_sieves import constraints, mentions, roles, standard, traits
from spacy_sieves.candidates import core_text, first_conjunct_dependents, same_key
from spacy_sieves.constraints import agreement, likely_agreement, not_nested, same_number, within
from spacy_sieves.learning.events import EventSieve
from spacy_sieves.learning.pronoun_types import PronounTypes
from spacy_sieves.mentions import Mention, is_third_person_pronoun
from spacy_sieves.resolution import subjects
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.events import nearest_event, previous_main_clause
from spacy_sieves.resolution.sieves import Sieve

from . import constructions as where
from .agreement import agrees
from .words import ENDING, FREE_RELATIVE, LISTS

_INDEFINITE = mentions.INDEFINITE | mentions.QUANTIFIED | FREE_RELATIVE
_NEVER_REPEATS = _INDEFINITE | mentions.POSSESSED | mentions.PREDICATE
_IMPERSONAL_OPENERS = ("من", "لا", "ليس", "في", "رغم", "اذا", "بعد", "منذ")


def is_identifying(mention: Mention) -> bool:
    """A name, or a definite phrase that does more than classify, as in وزير [الخارجية]."""
    if not mentions.is_phrase(mention) or mention.marks & _NEVER_REPEATS:
        return False
    is_thing = mention.likely & traits.ANIMACY == traits.THING
    classifies = is_thing and mention.marks & mentions.MODIFIER
    adverbial = classifies or mention.key in LISTS["time_nouns"]
    return not adverbial or bool(mention.marks & mentions.DEMONSTRATIVE)


def is_description(mention: Mention) -> bool:
    return mention.kind == mentions.NOMINAL and is_identifying(mention)


def is_written_pronoun(mention: Mention) -> bool:
    return mention.kind == mentions.PRONOUN and is_third_person_pronoun(mention)


def is_suffix(mention: Mention) -> bool:
    return bool(mention.marks & mentions.CLITIC) and is_third_person_pronoun(mention)


def is_verb_subject(mention: Mention) -> bool:
    return mention.kind == mentions.DROPPED and is_third_person_pronoun(mention)


def is_unwritten_subject(mention: Mention) -> bool:
    return is_verb_subject(mention) and not mention.marks & ENDING


def is_pronoun_or_ending(mention: Mention) -> bool:
    """No corpus teaches what a bare demonstrative means, so learned sieves leave it."""
    personal = is_third_person_pronoun(mention) and not mention.marks & mentions.DEMONSTRATIVE
    return personal and not is_unwritten_subject(mention)


def is_emphatic(mention: Mention) -> bool:
    return mentions.is_reflexive(mention) and is_third_person_pronoun(mention)


def head_stem(context: Context, mention: Mention) -> str:
    """For a titled name, the title."""
    return context.syntax.stems[mention.head]


def may_be_topic(context: Context, object_: Mention, subject: Mention) -> bool:
    """What precedes a verb may be only a topic, which its object resumes: الكتاب قرأته."""
    syntax, verb = context.syntax, object_.governor
    if subject.kind == mentions.DROPPED:
        return syntax.role[verb] not in (roles.ROOT, roles.CONJUNCT)
    shown = traits.of(traits.from_morphology(syntax.morph[verb]))
    acts = subject.likely & traits.HUMAN and agrees(shown, subject.likely)
    return subject.head < verb and not acts


EXACT_MATCH = Sieve("exact_match", is_identifying, same_key(core_text), (not_nested, same_number))
HEAD_MATCH = Sieve(
    "head_match",
    applies=is_description,
    candidates=same_key(head_stem),
    requires=(within(10), not_nested, same_number, constraints.nothing_new),
)
FRONTED_CATAPHORA = Sieve("fronted_cataphora", is_suffix, where.announced_subject, (agreement,))
_agreeing = partial(Sieve, requires=(likely_agreement,))
EMPHATIC = _agreeing("emphatic", is_emphatic, where.emphasised)
REFLEXIVE = _agreeing("reflexive", is_emphatic, subjects.earlier_subjects_above)
COPULAR = _agreeing("copular", is_written_pronoun, where.topic)
RESUMPTIVE = _agreeing("resumptive", is_suffix, where.relativised)
RECIPIENT = _agreeing("recipient", is_suffix, where.recipient)
SHARED_OWNER = _agreeing("shared_owner", is_suffix, first_conjunct_dependents)
SUBJECTS = (
    _agreeing("own_subject", is_verb_subject, subjects.own_clause_subject),
    _agreeing("relative_subject", is_verb_subject, where.modified_by_verb),
    _agreeing("shared_subject", is_unwritten_subject, subjects.earlier_subjects_above),
    Sieve("same_speaker", is_unwritten_subject, where.last_speakers, (within(4), likely_agreement)),
    _agreeing("same_subject", is_unwritten_subject, subjects.previous_subjects),
)
CLAUSE_SUBJECT = replace(
    standard.PRONOUN, name="clause_subject", candidates=subjects.earlier_subjects_above
)


def pronoun_of_the_matter(context: Context, pronoun: Mention) -> str | None:
    """ضمير الشأن only introduces a clause, which is impersonal or has a subject of its own."""
    syntax, after = context.syntax, pronoun.head + 1
    if pronoun.key != "ه" or after == syntax.size:
        return None
    clause = pronoun.governor
    verbs = (word for word in range(after, min(after + 3, syntax.size)) if syntax.pos[word] == VERB)
    verb = next(verbs, clause if syntax.pos[clause] == VERB else None)
    if verb is None:
        own_subject = any(
            child > pronoun.head and syntax.role[child] in (roles.SUBJECT, roles.CLAUSAL_SUBJECT)
            for child in syntax.children[clause]
        )
        return mentions.NULL if own_subject and syntax.keys[after] in _IMPERSONAL_OPENERS else None
    features = syntax.morph[verb]
    # A past verb such as تعطل looks like a feminine present one, unless a subject follows.
    is_unsure = syntax.keys[verb][0] == "ت" and syntax.child(verb, roles.SUBJECT) == pronoun.head
    is_feminine = features.get("Gender") == "Fem" and not is_unsure
    disagrees = is_feminine or features.get("Number", "Sing") != "Sing"
    resumed = syntax.keys[verb + 1 : verb + 2] == ["ه"]
    impersonal = syntax.keys[verb] in LISTS["impersonal_verbs"]
    return mentions.NULL if (impersonal or disagrees) and not resumed else None


def summing_up(context: Context, pronoun: Mention) -> str | None:
    """وهو ما and وهو أمر take up the clause before them."""
    opens = context.syntax.keys[pronoun.head - 1] == "و" and pronoun.head > 0
    return mentions.EVENTIVE if opens and not pronoun.marks & mentions.CLITIC else None


def clause_summed_up(context: Context, pronoun: Mention) -> int | None:
    """The clause to which وهو ما or وذلك is joined."""
    syntax = context.syntax
    if syntax.keys[pronoun.head - 1] != "و":
        return None
    above = (word for word in syntax.ancestors(pronoun.head) if word < pronoun.head)
    clauses = filter(syntax.heads_clause, above)
    return next((clause for clause in clauses if not context.discourse.reports(clause)), None)


PRONOUN_TYPES = PronounTypes(
    {"pronoun_of_the_matter": pronoun_of_the_matter, "summing_up": summing_up},
    features=(
        *("head_word", "word_before", "word_after", "second_word_after", "tag_after_1"),
        *("tag_after_2", "governor_word", "governor_tag", "governor_valency"),
        *("governor_subclauses", "role", "next_verb", "clause_has_subject", "takes_plurals"),
    ),
)
EVENT = EventSieve(
    {
        "clause_summed_up": clause_summed_up,
        "previous_main_clause": previous_main_clause,
        "nearest_event": nearest_event,
    }
)
