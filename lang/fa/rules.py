"""The rule sieves of Haji Mohammadi et al., and the pronoun heuristics of the survey."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from spacy.symbols import PUNCT

from spacy_sieves import candidates as c
from spacy_sieves import mentions as m
from spacy_sieves import roles, standard, traits
from spacy_sieves.constraints import (
    likely_agreement,
    not_coargument,
    not_nested,
    outside_core,
    same_number,
)
from spacy_sieves.context import Context
from spacy_sieves.mentions import Mention
from spacy_sieves.sieves import Sieve
from spacy_sieves.traversal import nearest_first

from . import words
from .detection import TITLED

WINDOW = 3  # sentences
_SPEECH_GOES_ON = 3  # sentences after the one with the reporting verb
_PEOPLE_REMEMBERED = 12
_LONGEST_GAP = 3  # punctuation marks between a name and its title


def is_person(mention: Mention) -> bool:
    """A person's name or title."""
    return m.is_phrase(mention) and bool(mention.label == m.PERSON or mention.marks & TITLED)


def is_named_person(mention: Mention) -> bool:
    return m.is_name(mention) and mention.label == m.PERSON


def is_place(mention: Mention) -> bool:
    return m.is_name(mention) and mention.label == m.PLACE


def is_demonstrative_phrase(mention: Mention) -> bool:
    return m.is_phrase(mention) and bool(mention.marks & m.DEMONSTRATIVE)


def is_distinctive(mention: Mention) -> bool:
    """Persian has no definite article, so a bare noun is as often generic as not."""
    return m.is_specific(mention) and not mention.marks & (m.BARE | m.PREDICATE)


def is_written_pronoun(mention: Mention) -> bool:
    return mention.kind == m.PRONOUN and m.is_pronoun(mention) and not mention.marks & m.CLITIC


def is_plain_third_person(mention: Mention) -> bool:
    return (
        m.is_third_person_pronoun(mention)
        and is_written_pronoun(mention)
        and not m.is_reflexive(mention)
    )


def is_third_person_clitic(mention: Mention) -> bool:
    return bool(mention.marks & m.CLITIC) and m.is_third_person_pronoun(mention)


def is_dropped(mention: Mention) -> bool:
    return mention.kind == m.DROPPED and bool(mention.traits & traits.THIRD)


def is_argument_pronoun(mention: Mention) -> bool:
    return mention.role in (roles.SUBJECT, roles.OBJECT) and is_plain_third_person(mention)


def is_personal_subject(mention: Mention) -> bool:
    """او or وی as a subject in the narration."""
    narrated = mention.role == roles.SUBJECT and not mention.utterance
    return narrated and mention.key in ("او", "وی") and m.is_pronoun(mention)


def speaker(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The speaker or addressee, or else the latest pronoun that means the same people.

    Unquoted speech goes on past the end of its first sentence, and a text's "we" seldom changes.
    """
    if anaphor.traits & traits.FIRST and anaphor.traits & traits.PLURAL:
        yield from _same_persons(context, anaphor)
        return
    if anaphor.traits & traits.FIRST and not anaphor.utterance:
        reported = context.cached(_speakers_by_sentence)
        earlier = range(anaphor.sentence, anaphor.sentence - _SPEECH_GOES_ON - 1, -1)
        yield from [reported[sentence] for sentence in earlier if sentence in reported][:1]
    yield from c.speaker_or_addressee(context, anaphor)


def _speakers_by_sentence(context: Context) -> dict[int, Mention]:
    syntax = context.syntax
    return {
        syntax.sentence[utterance.start]: utterance.speaker
        for utterance in context.discourse.utterances
        if utterance.speaker and syntax.forms[utterance.start] == ":"
    }


def _is_we(mention: Mention) -> bool:
    return mention.traits & (traits.PERSON | traits.NUMBER) == traits.FIRST | traits.PLURAL


_same_persons = c.same_key(lambda context, mention: True, _is_we)


def _phrase(context: Context, mention: Mention) -> list[str]:
    """Its words from the head on, without punctuation."""
    syntax = context.syntax
    inside = range(mention.head + 1, mention.end)
    head = words.noun(syntax.keys[mention.head]).key
    return [head, *(syntax.stems[word] for word in inside if syntax.pos[word] != PUNCT)]


def contained_in_order(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """دادگاه تهران after دادگاه عالی تهران."""
    longer = iter(_phrase(context, candidate))
    return all(word in longer for word in _phrase(context, anaphor))


def one_name_in_other(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    own, other = ("".join(c.name_words(context, one)) for one in (anaphor, candidate))
    return own in other or other in own


def both_or_neither_people(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return (anaphor.label == m.PERSON) == (candidate.label == m.PERSON)


def neighbour(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """The person's name or title that ends just before the anaphor, the longest first."""
    ending, syntax = context.cached(_people_by_end), context.syntax
    opening = syntax.sentence_starts[anaphor.sentence]
    for end in range(anaphor.start, max(anaphor.start - _LONGEST_GAP - 1, opening), -1):
        if end in ending or syntax.pos[end - 1] != PUNCT or syntax.forms[end - 1] == ":":
            return ending.get(end, ())
    return ()


def _people_by_end(context: Context) -> dict[int, list[Mention]]:
    ending: dict[int, list[Mention]] = {}
    for mention in filter(is_person, context.mentions):
        ending.setdefault(mention.end, []).append(mention)
    return ending


def name_and_title(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return is_named_person(anaphor) != is_named_person(candidate)


def same_phrase(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """As against a title that ends an opening aside, before the comma and the subject."""
    aside = context.syntax.forms[candidate.end] == "،"
    return not (aside and candidate.role in (roles.POSSESSOR, roles.OBLIQUE))


def _speaks(context: Context, mention: Mention) -> bool:
    opens = mention.start == context.syntax.sentence_starts[mention.sentence]
    return (opens or mention.role == roles.SUBJECT) and not mention.utterance


def earlier_subjects(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """The people who were subjects of the narration, if the anaphor is one too."""
    return _earlier_subjects(context, anaphor)[:1]  # type: ignore[index]


_earlier_subjects = c.same_key(lambda context, one: _speaks(context, one) or None, is_person)


def last_narrated_person(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """In news, the one who last spoke or acted, however long the speech since."""
    return _earlier_agents(context, anaphor)[:1]  # type: ignore[index]


def _is_agent(mention: Mention) -> bool:
    return is_person(mention) or is_personal_subject(mention)


_earlier_agents = c.same_key(lambda context, one: _speaks(context, one) or None, _is_agent)


def opens_sentence(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return anaphor.sentence > candidate.sentence


def complements_entity(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """A name joins someone who has none yet, and a title someone who has one."""
    known = context.entities.members_of(candidate)[:_PEOPLE_REMEMBERED]
    own = context.entities.members_of(anaphor)[:_PEOPLE_REMEMBERED]
    return any(map(is_named_person, known)) != any(map(is_named_person, own))


def noun_key(context: Context, mention: Mention) -> str:
    return words.noun(context.syntax.keys[mention.head]).key


def what_it_is(context: Context, mention: Mention) -> list[Hashable]:
    """The nouns by which a demonstrative phrase may pick the mention up."""
    own = noun_key(context, mention)
    return [own, *words.PLACE_KINDS] if is_place(mention) and own == mention.key else [own]


def not_vague(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """این موضوع and این سال point at something that no phrase names."""
    return words.noun(context.syntax.keys[anaphor.head]).group not in (words.MATTER, words.TIME)


def same_role(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return anaphor.role == candidate.role


def strict_agreement(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Without the allowances for collectives and for plural things."""
    likely_of = context.entities.likely_of
    return traits.agree(likely_of(anaphor), likely_of(candidate))


def outside_speech(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """The narrator does not refer to whom a speaker named."""
    return bool(anaphor.utterance) or not candidate.utterance or anaphor.traits & traits.THING > 0


def not_its_owner(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return not candidate.start <= anaphor.head < candidate.end


def is_subject(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return candidate.role == roles.SUBJECT


def is_prominent(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Neither inside an ezafe chain nor a time."""
    group = words.noun(context.syntax.keys[candidate.head]).group
    return (
        candidate.role != roles.POSSESSOR or candidate.kind != m.NOMINAL
    ) and group != words.TIME


def possessing_subject(context: Context, anaphor: Mention) -> Iterable[Mention]:
    return c.clause_subject(context, anaphor) if anaphor.marks & m.POSSESSIVE else ()


def nearest_subjects(context: Context, anaphor: Mention) -> Iterator[Mention]:
    for candidate in nearest_first(context, anaphor):
        if candidate.role == roles.SUBJECT and anaphor.sentence - candidate.sentence <= WINDOW:
            yield candidate


_same_head = c.same_key(c.head)
_PRONOUN_TESTS = (strict_agreement, outside_core, not_coargument, outside_speech, is_prominent)

SPEAKER = replace(standard.SPEAKER, candidates=speaker)
EXACT_MATCH = replace(standard.EXACT_MATCH, applies=is_distinctive)
STRICT_HEAD = Sieve(
    "strict_head", is_distinctive, _same_head, (not_nested, not_vague, contained_in_order)
)
PROPER_NAME = Sieve(
    "proper_name",
    applies=is_named_person,
    candidates=c.filed_under(c.name_words, c.head, is_named_person),
    requires=(not_nested, one_name_in_other),
)
LOCATION = Sieve(
    "location", is_place, c.same_key(c.head, is_place), (not_nested, one_name_in_other)
)
TITLE = Sieve("title", is_person, neighbour, (name_and_title, same_phrase))
DISTANT_TITLE = Sieve("distant_title", is_person, earlier_subjects, (complements_entity,))
DEMONSTRATIVE_PHRASE = Sieve(
    "demonstrative_phrase",
    applies=is_demonstrative_phrase,
    candidates=c.filed_under(what_it_is, noun_key),
    requires=(not_nested, not_vague, same_number),
)
NARRATED_PRONOUN = Sieve(
    "narrated_pronoun", is_personal_subject, last_narrated_person, (opens_sentence,)
)
PARALLEL_PRONOUN = Sieve(
    "parallel_pronoun", is_argument_pronoun, c.window(WINDOW), (same_role, *_PRONOUN_TESTS)
)
PRONOUN = Sieve("pronoun", is_plain_third_person, c.window(WINDOW), _PRONOUN_TESTS)
UNSURE_PRONOUN = Sieve(
    "unsure_pronoun", is_plain_third_person, c.window(WINDOW), (likely_agreement, outside_core)
)
DROPPED_SUBJECT = Sieve(
    "dropped_subject", is_dropped, nearest_subjects, (likely_agreement, outside_speech)
)
SUBJECT_CLITIC = Sieve(
    "subject_clitic", is_third_person_clitic, possessing_subject, (likely_agreement, outside_core)
)
CLITIC = Sieve("clitic", is_third_person_clitic, c.window(WINDOW), _PRONOUN_TESTS)


def is_other_phrase(mention: Mention) -> bool:
    return m.is_phrase(mention) and not is_person(mention)


def is_annotated(mention: Mention) -> bool:
    return m.is_phrase(mention) or is_written_pronoun(mention)
