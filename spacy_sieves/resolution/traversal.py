"""Orders in which a pronoun tries its candidates. All are in logical order, not visual."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, pairwise, takewhile

from .. import roles, traits
from ..mentions import Mention, can_be_antecedent, is_phrase
from .context import Candidates, Context

MOST_BEFORE = 60  # mentions; keeps the work linear on text without sentence marks

# Lappin and Leass's weights.
_RECENCY, _HEAD_NOUN, _NOT_ADVERBIAL, _PARALLEL = 100, 80, 50, 35
_ROLE_WEIGHTS = {roles.SUBJECT: 80, roles.OBJECT: 50, roles.INDIRECT_OBJECT: 40, roles.OBLIQUE: 40}
_SALIENT_SENTENCES = 4
_CENTRE_RANKS = {roles.SUBJECT: 0, roles.OBJECT: 1, roles.INDIRECT_OBJECT: 2}
_EMBEDDED = frozenset({roles.NOUN_MODIFIER, roles.COMPOUND, roles.APPOSITION})


def nearest_first(context: Context, anaphor: Mention) -> Iterator[Mention]:
    before = context.mentions[max(anaphor.index - MOST_BEFORE, 0) : anaphor.index]
    return filter(can_be_antecedent, reversed(before))


def recent(context: Context, anaphor: Mention, sentences: int) -> Iterator[Mention]:
    """Nearest first, in the anaphor's sentence and so many before it."""
    first = anaphor.sentence - sentences
    return takewhile(lambda one: one.sentence >= first, nearest_first(context, anaphor))


def sentence_start_first(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The nearest sentence first, each from its start."""
    for sentence in _sentences(context, anaphor):
        yield from sentence


def hobbs(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """Hobbs's search on the dependency tree.

    It climbs from the pronoun, reading what lies to the left of its path breadth first, and
    then reads each earlier sentence breadth first.
    """
    syntax, depths = context.syntax, context.cached(_depths)
    lefts = [syntax.left[word] for word in syntax.ancestors(anaphor.head)]

    def order(mention: Mention) -> tuple[int, int]:
        climbed = sum(left > mention.head for left in lefts)
        return climbed, depths[mention.index]

    sentences = _sentences(context, anaphor)
    yield from sorted(next(sentences), key=order)
    for sentence in sentences:
        yield from sorted(sentence, key=lambda mention: depths[mention.index])


def salience(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """Lappin and Leass's ranking: an entity's weights add up, and halve with each sentence."""
    weights, entity_of = context.cached(salience_weights), context.entities.of
    totals: dict[int, float] = {}
    nearest: dict[int, Mention] = {}
    for mention in nearest_first(context, anaphor):
        distance = anaphor.sentence - mention.sentence
        if distance > _SALIENT_SENTENCES:
            break
        entity, weight = entity_of[mention.index], weights[mention.index] * 0.5**distance
        totals[entity] = totals.get(entity, 0) + weight
        # An entity's "I" adds to its weight, but only a mention in the same person stands for it.
        if entity not in nearest and mention.traits & anaphor.traits & traits.PERSON:
            totals[entity] += _PARALLEL * (mention.role == anaphor.role)
            nearest[entity] = mention
    return map(nearest.__getitem__, sorted(nearest, key=totals.__getitem__, reverse=True))


def salience_weights(context: Context) -> list[int]:
    role, weights = context.syntax.role, []
    for mention in context.mentions:
        weight = _RECENCY + _ROLE_WEIGHTS.get(mention.role, 0)
        weight += _HEAD_NOUN * (mention.role not in _EMBEDDED)
        fronted = mention.role == roles.OBLIQUE and mention.head < mention.governor
        adverbial = fronted or role[mention.governor] == roles.ADVERBIAL_CLAUSE
        weights.append(weight + _NOT_ADVERBIAL * (not adverbial))
    return weights


def centering(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """Centering's preferences, read from left to right so that a pronoun's own sentence is first.

    Each sentence's entities are ranked by role. Its centre, the highest of the sentence before
    that it mentions again, leads them, since keeping a centre is preferred to a shift.
    """
    entity_of = context.entities.of

    def rank(mention: Mention) -> int:
        return _CENTRE_RANKS.get(mention.role, len(_CENTRE_RANKS))

    sentences = (sorted(sentence, key=rank) for sentence in _sentences(context, anaphor))
    for sentence, before in pairwise(chain(sentences, [[]])):
        mentioned = {entity_of[one.index] for one in sentence}
        centre = next((entity_of[x.index] for x in before if entity_of[x.index] in mentioned), None)
        yield from sorted(sentence, key=lambda one: entity_of[one.index] != centre)


def following_subject(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """For cataphora: the main clause's subject, if the pronoun is in a phrase fronted to it."""
    syntax, word = context.syntax, anaphor.head
    for above in syntax.ancestors(word):
        subject = context.mentions.subjects.get(above)
        fronted = syntax.role[word] in (roles.ADVERBIAL_CLAUSE, roles.OBLIQUE)
        if fronted and subject and subject.start > anaphor.head and is_phrase(subject):
            yield subject
        word = above


def _sentences(context: Context, anaphor: Mention) -> Iterator[list[Mention]]:
    """What precedes the anaphor, sentence by sentence backwards, each in text order."""
    number = anaphor.sentence
    sentence: list[Mention] = []
    for mention in nearest_first(context, anaphor):
        if mention.sentence != number:
            yield sentence[::-1]
            sentence, number = [], mention.sentence
        sentence.append(mention)
    yield sentence[::-1]


def _depths(context: Context) -> list[int]:
    """How deep each mention lies. A subject counts as above its verb's other dependents."""
    ancestors = context.syntax.ancestors
    return [
        2 * len(ancestors(mention.head)) - (mention.role == roles.SUBJECT)
        for mention in context.mentions
    ]


TRAVERSALS: dict[str, Candidates] = {
    "hobbs": hobbs,
    "salience": salience,
    "centering": centering,
    "sentence_start_first": sentence_start_first,
    "nearest_first": nearest_first,
}
