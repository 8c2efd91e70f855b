"""The rule sieves for pronouns, clitics and dropped subjects."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from spacy.symbols import ADP, VERB

from spacy_sieves import candidates, mentions, roles, standard, traits
from spacy_sieves.candidates import clause_subject, phrase_before_word, window
from spacy_sieves.constraints import likely_agreement, outside_core
from spacy_sieves.mentions import Mention, can_be_antecedent, is_pronoun
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.reports import Report, ReportedSpeech
from spacy_sieves.resolution.sieves import Sieve
from spacy_sieves.resolution.traversal import following_subject, nearest_first, recent

from . import words
from .rules import is_person, last_narrated_subject

WINDOW = 3  # sentences
_FEW = 12  # mentions
_AFTER_PHRASE = words.OBJECT_MARKERS | {"،"}


def is_written_pronoun(mention: Mention) -> bool:
    is_word = mention.kind == mentions.PRONOUN and not mention.marks & mentions.CLITIC
    return is_word and is_pronoun(mention)


def is_annotated(mention: Mention) -> bool:
    """Mehr marks neither clitics nor dropped subjects, so nothing is learned of them."""
    return mentions.is_phrase(mention) or is_written_pronoun(mention)


def is_third_person(mention: Mention) -> bool:
    """A word or a clitic, and no reflexive."""
    plain = mention.kind == mentions.PRONOUN and not mention.marks & mentions.REFLEXIVE
    return plain and mentions.is_third_person_pronoun(mention)


def is_clitic(mention: Mention) -> bool:
    return bool(mention.marks & mentions.CLITIC) and is_third_person(mention)


def is_object(mention: Mention) -> bool:
    return mention.role == roles.OBJECT and is_third_person(mention)


def is_place_pronoun(mention: Mention) -> bool:
    return mention.key in words.PLACE_PRONOUNS and is_pronoun(mention)


def is_dropped(mention: Mention) -> bool:
    return mention.kind == mentions.DROPPED and bool(mention.traits & traits.THIRD)


def is_he_or_she(mention: Mention) -> bool:
    return mention.key in ("او", "وی") and is_pronoun(mention)


def is_personal_subject(mention: Mention) -> bool:
    """In the narration."""
    return mention.role == roles.SUBJECT and not mention.utterance and is_he_or_she(mention)


def is_we(mention: Mention) -> bool:
    return mention.traits & (traits.PERSON | traits.NUMBER) == traits.FIRST | traits.PLURAL


def _reports(context: Context) -> Iterator[Report]:
    """The first person to be a subject in what leads up to each verb and its colon."""
    syntax, since = context.syntax, 0
    for colon in [w for w, key in enumerate(syntax.keys) if key == ":" and w]:
        if syntax.pos[colon - 1] == VERB:
            first = syntax.sentence_starts[syntax.sentence[colon]]
            for one in filter(None, map(context.mentions.at.get, range(max(since, first), colon))):
                acts = one.start == first or one.role == roles.SUBJECT
                if acts and (is_person(one) or is_he_or_she(one)):
                    yield Report(colon, one)
                    break
            since = colon


_SPEECH = ReportedSpeech(_reports)
_earlier_we = candidates.same_key(lambda context, mention: True, is_we)


def speaker(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The speaker or addressee, or else an earlier pronoun. A text's "we" seldom changes."""
    if is_we(anaphor):
        yield from _earlier_we(context, anaphor)
        return
    if anaphor.traits & traits.FIRST and not anaphor.utterance:
        yield from _SPEECH.speaker(context, anaphor)
    yield from candidates.speaker_or_addressee(context, anaphor)


def not_another_speaker(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Two named speakers each have a "we" of their own."""
    speakers = (context.discourse.utterances[one.utterance].speaker for one in (anaphor, candidate))
    names = {one.key for one in speakers if one and standard.is_named_person(one)}
    return len(names) < 2 or not is_we(anaphor)


def possessing_subject(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """But in علی برادرش است the brother is someone else's."""
    if not anaphor.marks & mentions.POSSESSIVE or anaphor.governor in context.syntax.predicates:
        return ()
    return filter(can_be_antecedent, clause_subject(context, anaphor))


def previous_object(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """That of the clause just before."""
    clause, near = context.syntax.clause, islice(nearest_first(context, anaphor), _FEW)
    own = clause(anaphor.head)
    before = [one for one in near if clause(one.head) != own]
    last = clause(before[0].head) if before else None
    return [one for one in before[::-1] if one.role == roles.OBJECT and one.governor == last]


def binder(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """The subject of its clause or, if it is that itself, an earlier one of the sentence."""
    yield from filter(can_be_antecedent, clause_subject(context, anaphor))
    yield from (one for one in recent(context, anaphor, 0) if one.role == roles.SUBJECT)


def subject_around(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """An opening وقتی clause looks ahead, unless the text has a subject to carry on."""
    yield from (one for one in recent(context, anaphor, WINDOW) if one.role == roles.SUBJECT)
    yield from following_subject(context, anaphor)


def strict_agreement(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Without the allowances for collectives and for plural things."""
    return traits.agree(context.entities.likely_of(anaphor), context.entities.likely_of(candidate))


def is_place(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return context.entities.likely_of(candidate) & traits.ANIMACY in (traits.PLACE, traits.GROUP)


def not_the_reporter(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """A speaker does not refer to the narrator's words about the speaker and the occasion."""
    introduces = not candidate.utterance and candidate.sentence == anaphor.sentence
    return not (anaphor.utterance and introduces)


def in_another_clause(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Within its clause an entity is taken up by خود or by a clitic."""
    clause = context.syntax.clause
    return bool(anaphor.marks & mentions.CLITIC) or clause(anaphor.head) != clause(candidate.head)


def refers(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Neither a time, nor a predicate, nor half of a compound preposition."""
    if candidate.kind not in mentions.PHRASE_KINDS:
        return True
    key, before = context.syntax.keys[candidate.head], context.syntax.pos[candidate.start - 1]
    relational = before == ADP and key in words.LISTS["relational_nouns"]
    vague = words.noun(key).group == "time" or candidate.marks & mentions.PREDICATE
    return not (relational or vague or candidate.role == roles.COMPOUND)


def is_prominent(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """Not a common noun inside an ezafe chain."""
    return candidate.role != roles.POSSESSOR or candidate.kind != mentions.NOMINAL


# Word order is surer than the parser's attachments: کتابی که آن را خریدم, داعش و اقدامات آن.
resumed_phrase = phrase_before_word({"که"}, reach=12, past=_AFTER_PHRASE)
_first_conjunct = phrase_before_word({"و"}, reach=4, past=_AFTER_PHRASE)
_last_agent = last_narrated_subject(lambda one: is_person(one) or is_personal_subject(one))
_FITS = (likely_agreement, refers)
_POSSIBLE = (outside_core, refers, not_the_reporter)
_LIKELY = (strict_agreement, *_POSSIBLE, is_prominent, in_another_clause)

SPEAKER = replace(standard.SPEAKER, candidates=speaker, requires=(not_another_speaker,))
REPORTER = Sieve("reporter", is_he_or_she, _SPEECH.previous_speaker)
NARRATED = Sieve("narrated_pronoun", is_personal_subject, _last_agent)
RESUMPTIVE = Sieve("resumptive_pronoun", is_third_person, resumed_phrase, _FITS)
CONJOINED = Sieve("conjoined_pronoun", standard.is_possessive, _first_conjunct, _FITS)
OBJECT = Sieve("object_pronoun", is_object, previous_object, (likely_agreement,))
ONLY = Sieve("only_candidate", is_third_person, candidates.sole(1, *_FITS), _POSSIBLE)
PLACE = Sieve("place_pronoun", is_place_pronoun, window(1), (is_place, outside_core, refers))
OWNER = Sieve("subject_clitic", is_clitic, possessing_subject, (likely_agreement, outside_core))
PRONOUN = Sieve("pronoun", is_third_person, window(WINDOW), _LIKELY)
UNSURE = Sieve("unsure_pronoun", is_third_person, window(WINDOW), (likely_agreement, *_POSSIBLE))
PERSONAL = replace(UNSURE, name="personal_pronoun", applies=is_he_or_she)
CLITIC = replace(PRONOUN, name="clitic", applies=is_clitic)
REFLEXIVE = replace(standard.REFLEXIVE, candidates=binder)
DROPPED_SUBJECT = Sieve("dropped_subject", is_dropped, subject_around, (likely_agreement,))
