"""Pronouns that a construction resolves: reflexives, जो … वह, and मैं in reported speech."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from spacy.symbols import AUX, VERB

from spacy_sieves import candidates as c
from spacy_sieves import mentions as m
from spacy_sieves import roles, standard, traits
from spacy_sieves.constraints import agreement, likely_agreement, outside_core
from spacy_sieves.context import Context
from spacy_sieves.mentions import Mention
from spacy_sieves.sieves import Sieve
from spacy_sieves.traversal import nearest_first

from . import lexicon as lx
from .pronouns import CORRELATE, LOCATIVE, RELATIVISED

_NEARBY = 8  # mentions
_AWAITING_A_RELATIVE = lx.words("ऐसा ऐसे ऐसी उन उस वह वे")
_SPEECH_GOES_ON = 3  # sentences


def agrees(anaphor: int, antecedent: int) -> bool:
    """Reported speech keeps the speaker's own मैं and हम, so these may take any person."""
    return traits.agree(anaphor if anaphor & traits.THIRD else anaphor | traits.THIRD, antecedent)


def _in_sentence_before(context: Context, anaphor: Mention) -> list[Mention]:
    before = context.mentions[max(anaphor.index - 2 * _NEARBY, 0) : anaphor.index]
    return [one for one in reversed(before) if one.sentence == anaphor.sentence]


def binder(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The doer of the nearest verb that has one, or the phrase that खुद stresses."""
    syntax, mentions = context.syntax, context.mentions
    if anaphor.key == "खुद" and (stressed := mentions.at.get(anaphor.head - 1)):
        yield stressed
    for word in syntax.ancestors(anaphor.head):
        subject = mentions.subjects.get(word)
        if subject and not subject.marks & m.REFLEXIVE and subject.head != word:
            owns_subject = subject.head in syntax.ancestors(anaphor.head, 3)
            if not owns_subject:
                yield subject
                break
        modified = mentions.at.get(syntax.head[word])
        participle = syntax.role[word] in (roles.ADJECTIVE, roles.NOUN_CLAUSE)
        if participle and modified and modified.head > word and modified.likely & traits.HUMAN:
            yield modified
            break
    animate = traits.HUMAN | traits.GROUP
    for one in _in_sentence_before(context, anaphor):
        if one.role == roles.SUBJECT and one.likely & animate and m.can_be_antecedent(one):
            yield one


def modified_by_relative(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """A phrase with ऐसा or उन, the one that the clause hangs on, and then those just before."""
    before = [one for one in _in_sentence_before(context, anaphor) if m.is_phrase(one)]
    for one in before:
        if context.syntax.keys[one.start] in _AWAITING_A_RELATIVE:
            yield one
    for one in c.relativised_phrase(context, anaphor):
        if one.head < anaphor.head:
            yield one
    yield from before


def preceding_relative(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The जो or जो लड़का of a clause that opens before the correlate वह."""
    syntax = context.syntax
    for one in _in_sentence_before(context, anaphor):
        if one.marks & CORRELATE and syntax.clause(one.head) == syntax.clause(anaphor.head):
            return
        if (
            (one.marks & RELATIVISED or (one.marks & m.RELATIVE and opens_clause(context, one)))
            and any(syntax.pos[word] in (VERB, AUX) for word in range(one.end, anaphor.head))
            and (one.marks & RELATIVISED or one.marks & LOCATIVE == anaphor.marks & LOCATIVE)
        ):
            yield one


def opens_clause(context: Context, relative: Mention) -> bool:
    """Nothing that it could modify comes before it."""
    syntax, word = context.syntax, relative.head
    return word == syntax.sentence_starts[relative.sentence] or (
        syntax.keys[word - 1] in lx.CONJUNCTIONS
        and syntax.role[word - 1] in (roles.MARKER, roles.COORDINATOR)
    )


def reporters(context: Context) -> dict[int, tuple[int, Mention]]:
    """For each sentence that reports speech, where that begins and whose it is."""
    syntax, mentions = context.syntax, context.mentions
    found: dict[int, tuple[int, Mention]] = {}
    for word, key in enumerate(syntax.keys):
        source = None
        if key in lx.SOURCE_MARKERS:
            source = mentions.at.get(syntax.head[word])
        elif key in lx.REPORTING_VERBS:
            # In उनका कहना है the speaker is a possessor.
            owners = (mentions.at.get(word - back) for back in (1, 2))
            owner = next(filter(None, owners), None)
            by_genitive = owner and (owner.marks & m.POSSESSIVE or syntax.keys[word - 1] == "का")
            verb = syntax.head[word] if syntax.role[word] == roles.COMPOUND else word
            if by_genitive and key in ("कहना", "मानना", "दावा", "आरोप"):
                source = owner
            elif syntax.heads_clause(verb):
                source = mentions.subject_of(verb)
        if source and source.head < word and source.traits & traits.THIRD:
            found.setdefault(syntax.sentence[word], (word, source))
    return found


def reporter(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """Whose reported speech the mention is in. It runs on, unmarked, into the next sentences."""
    reported = context.cached(reporters)
    for sentence in range(anaphor.sentence, anaphor.sentence - _SPEECH_GOES_ON - 1, -1):
        if sentence in reported and reported[sentence][0] < anaphor.head:
            yield reported[sentence][1]
            return


def speaker(context: Context, anaphor: Mention) -> Iterator[Mention]:
    if anaphor.traits & traits.FIRST:
        utterance = context.discourse.utterances[anaphor.utterance]
        if utterance.speaker:
            yield utterance.speaker
        elif utterance.quoted or not anaphor.utterance:
            yield from reporter(context, anaphor)
    yield from c.speaker_or_addressee(context, anaphor)


def place(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The nearest place, unless it only says whose something is."""
    places = [
        one
        for one in nearest_first(context, anaphor)
        if anaphor.sentence - one.sentence <= 2 and one.likely & traits.ANIMACY == traits.PLACE
    ]
    yield from sorted(
        places, key=lambda one: (-one.sentence, one.role in (roles.POSSESSOR, roles.COMPOUND))
    )


def fellow_conjunct(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """मोहन और उसकी बहन"""
    joined = context.syntax.keys[anaphor.head - 1] in ("और", "व", "तथा", "एवं")
    if joined and (first := context.mentions.at.get(anaphor.head - 2)):
        yield first


def previous_topic(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The first subject of the sentence before."""
    for one in context.mentions.by_sentence[anaphor.sentence - 1] if anaphor.sentence else ():
        if one.role == roles.SUBJECT and m.can_be_antecedent(one):
            yield one


def not_own_subject(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """What the subject owns is अपना, so उसका is someone else's."""
    subject = context.mentions.subjects.get(context.syntax.clause(anaphor.head))
    entity_of = context.entities.of
    if subject is None or subject.head >= anaphor.head or subject.marks & m.COORDINATION:
        return True
    return entity_of[subject.index] != entity_of[candidate.index]


def follows_its_noun(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return not opens_clause(context, anaphor)


def is_correlate(mention: Mention) -> bool:
    return bool(mention.marks & CORRELATE) and m.is_pronoun(mention)


def is_relative(mention: Mention) -> bool:
    return standard.is_relative(mention) and m.is_pronoun(mention)


def is_place_pronoun(mention: Mention) -> bool:
    return bool(mention.marks & LOCATIVE) and m.is_pronoun(mention)


SPEAKER = Sieve("speaker", m.is_participant, speaker)
REFLEXIVE = Sieve("reflexive", m.is_reflexive, binder)
RELATIVE = Sieve(
    "relative_pronoun", is_relative, modified_by_relative, (follows_its_noun, likely_agreement)
)
CORRELATIVE = Sieve("correlative", is_correlate, preceding_relative, (agreement,))
PRONOUN = replace(standard.PRONOUN, requires=(*standard.PRONOUN.requires, not_own_subject))
PLACE = Sieve("place_pronoun", is_place_pronoun, place, (outside_core,))
