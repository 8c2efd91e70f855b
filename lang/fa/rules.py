"""The sieves of Haji Mohammadi et al. for names and nominals."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import islice

from spacy.symbols import PUNCT

from spacy_sieves import mentions, roles, standard
from spacy_sieves.candidates import (
    MOST_BY_KEY,
    filed_under,
    head,
    just_before,
    same_key,
)
from spacy_sieves.constraints import not_nested, one_name_in_other, same_gender, same_number
from spacy_sieves.mentions import BARE, DEMONSTRATIVE, PREDICATE, Mention, is_phrase, is_specific
from spacy_sieves.resolution.context import Candidates, Context
from spacy_sieves.resolution.sieves import Sieve
from spacy_sieves.standard import is_named_person

from . import words
from .detection import NEW, OWNED, TITLED

_PLACE_KINDS = words.spelled("کشور استان شهر شهرستان روستا منطقه")


def is_person(mention: Mention) -> bool:
    """A person's name or title."""
    titled = mention.marks & (TITLED | OWNED) == TITLED
    return (mention.label == mentions.PERSON or titled) and is_phrase(mention)


def is_identified_person(mention: Mention) -> bool:
    """A bare "the teacher" after a name is mostly someone else."""
    return is_person(mention) and not mention.marks & BARE


def is_other_phrase(mention: Mention) -> bool:
    """Leaving out the new ones spares most one-sentence texts a model's fixed cost."""
    ranked = is_phrase(mention) and not mention.marks & (NEW | OWNED)
    return ranked and not is_identified_person(mention)


def is_owned(mention: Mention) -> bool:
    return bool(mention.marks & OWNED) and is_specific(mention)


def is_place(mention: Mention) -> bool:
    return mention.label == mentions.PLACE and mentions.is_name(mention)


def is_distinctive(mention: Mention) -> bool:
    """Persian has no definite article, so a bare noun is as often generic as not."""
    return is_specific(mention) and not mention.marks & (BARE | PREDICATE | OWNED)


def noun_key(context: Context, mention: Mention) -> str:
    return words.noun(context.syntax.keys[mention.head]).key


def contained_in_order(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """دادگاه تهران after دادگاه عالی تهران."""
    stems, pos = context.syntax.stems, context.syntax.pos
    longer = iter(stems[candidate.head + 1 : candidate.end])
    own = (stems[word] for word in range(anaphor.head + 1, anaphor.end) if pos[word] != PUNCT)
    same_noun = noun_key(context, anaphor) == noun_key(context, candidate)
    return same_noun and all(stem in longer for stem in own)


def name_and_title(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    return is_named_person(anaphor) != is_named_person(candidate)


def same_phrase(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """As against a title that ends an opening aside, before the comma and the subject."""
    aside = context.syntax.forms[candidate.end] == "،"
    return not (aside and candidate.role in (roles.POSSESSOR, roles.OBLIQUE))


def last_narrated_subject(among: Callable[[Mention], bool]) -> Candidates:
    """The last of these that was a subject of the narration, if the anaphor is one too."""

    def is_narrated_subject(context: Context, one: Mention) -> bool | None:
        opens = one.start == context.syntax.sentence_starts[one.sentence]
        return ((opens or one.role == roles.SUBJECT) and not one.utterance) or None

    earlier = same_key(is_narrated_subject, among)
    return lambda context, anaphor: islice(earlier(context, anaphor), 1)


def complements_entity(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """A name joins someone who has none yet, and a title someone who has one."""
    own, known = (context.entities.members_of(one)[:MOST_BY_KEY] for one in (anaphor, candidate))
    return any(map(is_named_person, known)) != any(map(is_named_person, own))


def words_and_owner(context: Context, mention: Mention) -> Hashable:
    owner = context.mentions.at.get(mention.end - 1)
    before = context.syntax.stems[mention.start : mention.end - 1]
    return (*before, context.entities.of[owner.index]) if owner else None


def what_it_is(context: Context, mention: Mention) -> list[Hashable]:
    """The nouns by which a demonstrative phrase may pick the mention up."""
    own = noun_key(context, mention)
    return [own, *_PLACE_KINDS] if is_place(mention) and own == mention.key else [own]


def not_vague(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """این موضوع and این سال point at something that no phrase names."""
    return words.noun(context.syntax.keys[anaphor.head]).group not in ("matter", "time")


EXACT_MATCH = replace(standard.EXACT_MATCH, applies=is_distinctive)
STRICT_HEAD = Sieve(
    "strict_head",
    applies=lambda one: is_distinctive(one) and not one.marks & DEMONSTRATIVE,
    candidates=same_key(head),
    requires=(not_nested, same_gender, not_vague, contained_in_order),
)
_SAME_PERSON = (not_nested, same_gender, one_name_in_other)
PROPER_NAME = replace(standard.SHORT_NAME, name="proper_name", requires=_SAME_PERSON)
LOCATION = Sieve("location", is_place, same_key(head, is_place), (not_nested, one_name_in_other))
TITLE = Sieve("title", is_person, just_before(is_person), (name_and_title, same_phrase))
_last_person = last_narrated_subject(is_identified_person)
DISTANT_TITLE = Sieve("distant_title", is_identified_person, _last_person, (complements_entity,))
SAME_OWNER = Sieve("same_owner", is_owned, same_key(words_and_owner, is_owned))
DEMONSTRATIVE_PHRASE = Sieve(
    "demonstrative_phrase",
    applies=lambda one: bool(one.marks & DEMONSTRATIVE) and is_phrase(one),
    candidates=filed_under(what_it_is, noun_key),
    requires=(not_nested, not_vague, same_number),
)
