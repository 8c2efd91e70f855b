"""The antecedents that constructions point at. Rules follow them; learned sieves weigh them."""

from __future__ import annotations

from collections.abc import Iterator

from spacy.symbols import ADJ, NOUN, PRON, PROPN, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.candidates import headed_by
from spacy_sieves.mentions import Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.reports import ReportedSpeech
from spacy_sieves.resolution.subjects import RELATIVE_ROLES, relative_clause
from spacy_sieves.resolution.traversal import following_subject, recent

from . import words
from .agreement import agrees
from .words import LISTS

_FARTHEST_NOUN = 6  # words before its relative word
_SPEECH = ReportedSpeech()


def relativised(context: Context, pronoun: Mention) -> Iterator[Mention]:
    """The noun of the relative clause around the pronoun, which its relative word agrees with."""
    syntax = context.syntax
    clause = relative_clause(syntax, pronoun.head)
    if clause is None:
        return
    noun, opener = syntax.head[clause], syntax.left[clause]
    if syntax.keys[noun] in words.RELATIVES and not headed_by(context, noun):
        noun, opener = syntax.head[noun], noun
    opener += syntax.role[opener] in (roles.PUNCTUATION, roles.COORDINATOR)
    wanted = words.RELATIVES.get(syntax.keys[opener])
    nearby = range(opener - 1, max(opener - _FARTHEST_NOUN, -1), -1) if wanted else ()
    for word in dict.fromkeys((noun, *nearby)):
        for phrase in reversed(headed_by(context, word)):
            if not wanted or agrees(wanted, phrase.likely):
                yield phrase
                return


def topic(context: Context, pronoun: Mention) -> Iterator[Mention]:
    """The phrase that a copular هو follows, as in الهدف هو السلام."""
    syntax, word, governor = context.syntax, pronoun.head, pronoun.governor
    if pronoun.marks & mentions.CLITIC or syntax.keys[word - 1] == "و":
        return
    for other in (governor, *syntax.children[governor], *syntax.children[word]):
        before = headed_by(context, other) if other < word else ()
        yield from (one for one in before if one.role == roles.SUBJECT or one.end == word)


def emphasised(context: Context, reflexive: Mention) -> Iterator[Mention]:
    """The noun in الوقت نفسه."""
    syntax, before = context.syntax, reflexive.head - 2
    if before >= 0:
        while before and syntax.pos[before] in (ADJ, PROPN) and not headed_by(context, before):
            before -= 1
        if syntax.pos[before] in (NOUN, PROPN):
            yield from reversed(headed_by(context, before))


def recipient(context: Context, pronoun: Mention) -> Iterator[Mention]:
    """The people in the sentence, for the suffix of a verb of giving or telling."""
    syntax, verb = context.syntax, pronoun.head - 1
    if syntax.pos[verb] == VERB and syntax.keys[verb] in words.GIVING_VERBS:
        for one in recent(context, pronoun, 0):
            is_person = one.likely & traits.ANIMACY == traits.HUMAN
            if is_person and mentions.is_phrase(one) and one.role in roles.ARGUMENTS:
                yield one


def modified_by_verb(context: Context, verb: Mention) -> Iterator[Mention]:
    if context.syntax.role[verb.governor] in RELATIVE_ROLES:
        yield from relativised(context, verb)


def last_speakers(context: Context, verb: Mention) -> Iterator[Mention]:
    """وأضاف goes on with whoever was last reported."""
    if context.syntax.keys[verb.head] in words.REPORTING_VERBS:
        yield from _SPEECH.earlier_speakers(context, verb)


def speaker_in_turn(context: Context, pronoun: Mention) -> Iterator[Mention]:
    """The subject after a fronted من جهته."""
    syntax, host = context.syntax, pronoun.head - 1
    start = syntax.sentence_starts[pronoun.sentence]
    opens = host - start < 4 and {VERB, PRON}.isdisjoint(syntax.pos[start:host])
    if opens and pronoun.marks & mentions.POSSESSIVE and syntax.keys[host] in LISTS["turn_nouns"]:
        following = context.mentions[pronoun.index + 1 : pronoun.index + 4]
        yield from (one for one in following if one.role == roles.SUBJECT)


def announced_subject(context: Context, pronoun: Mention) -> Iterator[Mention]:
    """That, or the subject after any phrase that opens the text."""
    yield from speaker_in_turn(context, pronoun)
    if pronoun.index < 2:
        yield from following_subject(context, pronoun)
