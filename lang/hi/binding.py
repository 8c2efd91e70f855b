"""Pronouns that a construction resolves: reflexives, जो … वह, and मैं in reported speech."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from spacy.symbols import AUX, VERB

from spacy_sieves import mentions, roles, standard, traits
from spacy_sieves.candidates import own_subject, phrase_before_word, relativised_phrase
from spacy_sieves.constraints import agreement, likely_agreement, outside_core
from spacy_sieves.mentions import Mention, is_predicate, is_reflexive
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.reports import Report, ReportedSpeech
from spacy_sieves.resolution.sieves import Sieve
from spacy_sieves.resolution.traversal import recent

from . import lexicon
from .detector import postposition
from .lexicon import CORRELATE, LISTS, LOCATIVE, RELATIVISED

_NEARBY = 16  # mentions
_ANIMATE = traits.HUMAN | traits.GROUP
_TOLD = _ANIMATE | traits.PLACE  # a country is told things too
_AWAITING_A_RELATIVE = lexicon.words("ऐसा ऐसे ऐसी उन उस वह वे उन्हीं उसी वही")
_SAYINGS, _ACCORDING_TO = lexicon.words("कहना मानना दावा आरोप"), lexicon.words("अनुसार मुताबिक")
_REPORTING = LISTS["reporting_verbs"] | LISTS["requests"] | _ACCORDING_TO


def agrees(anaphor: int, antecedent: int) -> bool:
    """Reported speech keeps the speaker's own मैं and हम, so these may take any person."""
    return traits.agree(anaphor if anaphor & traits.THIRD else anaphor | traits.THIRD, antecedent)


def _in_sentence_before(context: Context, anaphor: Mention) -> list[Mention]:
    before = context.mentions[max(anaphor.index - _NEARBY, 0) : anaphor.index]
    return [one for one in reversed(before) if one.sentence == anaphor.sentence]


def binder(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The doer of the nearest verb that has one, and then the sentence's earlier doers."""
    above = context.syntax.ancestors(anaphor.head)
    for word in above:
        subject = context.mentions.subjects.get(word)
        if subject and not is_reflexive(subject) and subject.head not in (word, *above[:3]):
            yield subject
            break
    for one in _in_sentence_before(context, anaphor):
        if one.role == roles.SUBJECT and one.likely & _ANIMATE and mentions.can_be_antecedent(one):
            yield one


def modified_by_relative(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """A phrase with ऐसा or उन, the one that the clause hangs on, and then those just before."""
    before = [one for one in _in_sentence_before(context, anaphor) if mentions.is_phrase(one)]
    yield from (one for one in before if context.syntax.keys[one.start] in _AWAITING_A_RELATIVE)
    yield from (one for one in relativised_phrase(context, anaphor) if one.head < anaphor.head)
    yield from before


def preceding_relative(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The जो or जो लड़का of a clause that opens before the correlate वह."""
    for one in _in_sentence_before(context, anaphor):
        alike = one.marks & mentions.RELATIVE and one.marks & LOCATIVE == anaphor.marks & LOCATIVE
        opens = one.marks & RELATIVISED or (alike and opens_clause(context, one))
        if opens and not {VERB, AUX}.isdisjoint(context.syntax.pos[one.end : anaphor.head]):
            yield one


def opens_clause(context: Context, relative: Mention) -> bool:
    """Nothing that it could modify comes before it."""
    syntax, word = context.syntax, relative.head
    return word == syntax.sentence_starts[relative.sentence] or (
        syntax.keys[word - 1] in lexicon.CONJUNCTIONS
        and syntax.role[word - 1] in (roles.MARKER, roles.COORDINATOR)
    )


def _source(context: Context, word: int) -> Mention | None:
    """Whose words a reporting verb or an "according to" brings in."""
    syntax, at, keys = context.syntax, context.mentions.at, context.syntax.keys
    if keys[word] in _ACCORDING_TO:
        return at.get(syntax.head[word])
    if keys[word] in LISTS["requests"] and "कि" not in keys[word : word + 5]:
        return None
    # In उनका कहना है the speaker is a possessor.
    owner = (at.get(word - 1) or at.get(word - 2)) if keys[word] in _SAYINGS else None
    if owner and (owner.marks & mentions.POSSESSIVE or keys[word - 1] == "का"):
        return owner
    verb = syntax.head[word] if syntax.role[word] in (roles.COMPOUND, roles.OBJECT) else word
    return context.mentions.subject_of(verb) if syntax.heads_clause(verb) else None


def _reports(context: Context) -> Iterator[Report]:
    for word in [word for word, key in enumerate(context.syntax.keys) if key in _REPORTING]:
        source = _source(context, word)
        if source and source.traits & traits.THIRD and source.head < word:
            yield Report(word, source)


SPEECH = ReportedSpeech(_reports)


def addressee(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """Whom the reported speech around the mention was said to."""
    verb, source = SPEECH.reports(context).get(anaphor.sentence, (anaphor.head, anaphor))
    earliest = max(source.index + 1, anaphor.index - 2 * _NEARBY)
    for one in reversed(context.mentions[earliest : anaphor.index]):
        is_told = one.head < verb < anaphor.head and one.likely & _TOLD
        if is_told and postposition(context.syntax, one.head) in ("से", "को", "पर"):
            yield one


def speaker(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """Whom a tag or a report names, and then earlier pronouns that mean the same."""
    utterance = context.discourse.utterances[anaphor.utterance]
    if anaphor.traits & traits.FIRST and utterance.speaker:
        yield utterance.speaker
    elif anaphor.traits & traits.FIRST and (utterance.quoted or not anaphor.utterance):
        yield from SPEECH.speaker(context, anaphor)
    elif not anaphor.utterance:
        yield from (one for one in addressee(context, anaphor) if one.likely & _ANIMATE)
    yield from standard.SPEAKER.candidates(context, anaphor)


def place(context: Context, anaphor: Mention) -> list[Mention]:
    """The nearest place, unless it only says whose something is."""
    places = (x for x in recent(context, anaphor, 2) if x.likely & traits.ANIMACY == traits.PLACE)
    return sorted(places, key=lambda x: (-x.sentence, x.role in (roles.POSSESSOR, roles.COMPOUND)))


def location(context: Context, anaphor: Mention) -> list[Mention]:
    """As `place`, but one where something is comes before one that it is from or with."""
    syntax, places = context.syntax, place(context, anaphor)
    return sorted(places, key=lambda x: (-x.sentence, postposition(syntax, x.head) in ("से", "ने")))


def previous_topic(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The first subject of the sentence before."""
    for one in context.mentions.by_sentence[anaphor.sentence - 1] if anaphor.sentence else ():
        if one.role == roles.SUBJECT and mentions.can_be_antecedent(one):
            yield one


def not_own_subject(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """What the subject owns is अपना, so उसका is someone else's."""
    subject = context.mentions.subjects.get(context.syntax.clause(anaphor.head))
    entity_of = context.entities.of
    if subject is None or subject.head >= anaphor.head or subject.marks & mentions.COORDINATION:
        return True
    return entity_of[subject.index] != entity_of[candidate.index]


def not_bound(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """After a postposition too, a clause's subject would be अपने or खुद."""
    is_oblique = anaphor.role == roles.OBLIQUE and anaphor.traits & traits.PERSON == traits.THIRD
    is_plain = anaphor.kind == mentions.PRONOUN and not is_reflexive(anaphor)
    return not (is_oblique and is_plain) or not_own_subject(context, anaphor, candidate)


def is_affirmed(context: Context, predicate: Mention, subject: Mention) -> bool:
    after = context.syntax.keys[predicate.end : predicate.end + 1]
    return bool(after) and after[0] in lexicon.COPULAS and mentions.is_phrase(subject)


def _marked(mark: int) -> Callable[[Mention], bool]:
    """A test for the concrete pronouns that have the mark."""
    return lambda one: bool(one.marks & mark) and mentions.is_pronoun(one)


fellow_conjunct = phrase_before_word(lexicon.AND | {"या"}, reach=1)  # मोहन और उसकी बहन
_is_relative = _marked(mentions.RELATIVE)

PREDICATE = Sieve("predicate", is_predicate, own_subject, (is_affirmed,), construct=True)
SPEAKER = replace(standard.SPEAKER, candidates=speaker)
REFLEXIVE = Sieve("reflexive", is_reflexive, binder)
RELATIVE = Sieve("relative_pronoun", _is_relative, modified_by_relative, (likely_agreement,))
CORRELATIVE = Sieve("correlative", _marked(CORRELATE), preceding_relative, (agreement,))
CONJUNCT = Sieve("fellow_conjunct", standard.is_possessive, fellow_conjunct, (likely_agreement,))
PRONOUN = replace(standard.PRONOUN, requires=(*standard.PRONOUN.requires, not_own_subject))
PLACE = Sieve("place_pronoun", _marked(LOCATIVE), location, (outside_core,))
