"""Sieves for names: whole and in part, with a title, abbreviated, or in the other script."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache

from spacy_sieves import mentions, traits
from spacy_sieves.candidates import MOST_BY_KEY, filed_under, head, name_just_after, same_key
from spacy_sieves.constraints import name_parts, not_nested, same_gender
from spacy_sieves.mentions import PERSON, Mention, is_name
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.sieves import Sieve
from spacy_sieves.wordlists import read_classes

from . import lexicon
from .lexicon import TITLE, nouns
from .spelling import romanise

_LETTER = re.compile("|".join(sorted(lexicon.LETTER_NAMES, key=len, reverse=True)))
_SAME_SOUND = str.maketrans("wbzqck", "vvjkkk", "h")
_SHORTEST_ACRONYM = 3
_MEMBERS = read_classes(lexicon.DATA / "categories.tsv").items()
_CATEGORIES = {x: nouns(*kinds.split()) for name, kinds in _MEMBERS for x in nouns(name)}


def whole_name(context: Context, mention: Mention) -> str:
    """Writers differ on spaces and hyphens: लाल कृष्ण, लालकृष्ण."""
    name = "".join(name_parts(context, mention))
    return lexicon.SYNONYMS.get(name, name)


def is_title(mention: Mention) -> bool:
    return bool(mention.marks & TITLE)


def may_name_a_person(mention: Mention) -> bool:
    return is_name(mention) and mention.label != mentions.TIME


def part_of_a_personal_name(context: Context, anaphor: Mention, candidate: Mention) -> bool:
    """One name's words are all in the other, which is a person's."""
    own, other = (set(name_parts(context, one)) for one in (anaphor, candidate))
    if own < other:
        return candidate.label == PERSON
    members = context.entities.members_of(candidate)[:MOST_BY_KEY]
    known = (set(name_parts(context, one)) for one in members if is_name(one))
    return anaphor.label == PERSON and all(name <= own for name in known)


def _first_word(context: Context, mention: Mention) -> str:
    return context.syntax.stems[mention.name_start]


_sharing_last_word = filed_under(name_parts, head, may_name_a_person)
_sharing_first_word = filed_under(name_parts, _first_word, may_name_a_person)


def surname_or_first_name(context: Context, anaphor: Mention) -> Iterator[Mention]:
    yield from _sharing_last_word(context, anaphor)
    yield from _sharing_first_word(context, anaphor)


def name_before_bracket(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """सीमा सुरक्षा बल (बीएसएफ)"""
    keys, start, end = context.syntax.keys, anaphor.start, anaphor.end
    bracketed = start > 1 and keys[start - 1] == "(" and keys[end : end + 1] == [")"]
    full = context.mentions.at.get(start - 2) if bracketed and end == start + 1 else None
    if full and full.end - full.start > 1 and full.label != PERSON:
        yield full


def named_phrase(context: Context, name: Mention) -> Iterator[Mention]:
    """रामू नाम का एक किसान, रामू नामक किसान"""
    following = context.syntax.keys[name.end : name.end + 2]
    if following[:1] == ["नामक"] or following in (["नाम", "का"], ["नाम", "की"], ["नाम", "के"]):
        near = context.mentions[max(name.index - 2, 0) : name.index + 4]
        yield from (x for x in near if x.head > name.end and context.syntax.keys[x.head] != "नाम")


def _abbreviations(context: Context, mention: Mention) -> list[Hashable]:
    """The words' first letters, as in भाजपा for भारतीय जनता पार्टी, or their English initials."""
    words = context.syntax.keys[mention.name_start : mention.name_end]
    if len(words) < _SHORTEST_ACRONYM or mention.label == PERSON:
        return []
    return ["".join(word[0] for word in words), "".join(romanise(word)[:1] for word in words)]


def _as_abbreviation(context: Context, mention: Mention) -> str | None:
    single = mention.name_end - mention.name_start == 1
    return _letters(context.syntax.keys[mention.head]) if single else None


@lru_cache(maxsize=50_000)
def _letters(word: str) -> str:
    if not _LETTER.sub("", word).strip("."):
        return "".join(map(lexicon.LETTER_NAMES.__getitem__, _LETTER.findall(word)))
    return "".join(filter(str.isalpha, word))


@lru_cache(maxsize=50_000)
def _sound(word: str) -> str:
    """The consonants and the last vowel, on which the two scripts mostly agree."""
    latin = romanise(word).replace("ph", "f").replace("ee", "i").translate(_SAME_SOUND)
    return re.sub(r"(.)\1", r"\1", re.sub(r"(?<=.)[aeiouy](?=.)|(?<=.)m(?=[vp])", "", latin))


def _sound_in_other_script(context: Context, mention: Mention) -> Hashable:
    words = context.syntax.keys[mention.name_start : mention.name_end]
    return "".join(map(_sound, words)), not context.syntax.keys[mention.head].isascii()


def _sounds_and_script(context: Context, mention: Mention) -> list[Hashable]:
    """Those of the whole name, and of a person's first and last."""
    words = context.syntax.keys[mention.name_start : mention.name_end]
    sounds = [*map(_sound, words)]
    parts = sounds[:1] + sounds[-1:] if mention.label == PERSON else []
    is_latin = context.syntax.keys[mention.head].isascii()
    return [(sound, is_latin) for sound in {"".join(sounds), *parts}]


def _has_latin_name(context: Context) -> bool:
    return any(one.key.isascii() for one in context.mentions if one.kind == mentions.NAME)


_sounding_alike = filed_under(_sounds_and_script, _sound_in_other_script, may_name_a_person)


def other_script(context: Context, anaphor: Mention) -> Iterator[Mention]:
    if context.cached(_has_latin_name):
        yield from _sounding_alike(context, anaphor)


def is_bare_category(mention: Mention) -> bool:
    alone = mention.end - mention.start == 1 and not mention.marks & mentions.POSSESSED
    return mention.kind == mentions.NOMINAL and alone and bool(mention.likely & traits.SINGULAR)


def _categories(context: Context, mention: Mention) -> Iterable[Hashable]:
    """The nouns, such as राज्य and पार्टी, that may stand for a name."""
    return _CATEGORIES.get(_head_stem(context, mention), ()) if is_name(mention) else ()


def _head_stem(context: Context, mention: Mention) -> str:
    return context.syntax.stems[mention.head]


TITLE_AND_NAME = Sieve("title", is_title, name_just_after)
SAME_NAME = Sieve("same_name", is_name, same_key(whole_name, is_name), (same_gender,))
PARTIAL_NAME = Sieve(
    "partial_name", may_name_a_person, surname_or_first_name, (part_of_a_personal_name, same_gender)
)
BRACKETED_NAME = Sieve("bracketed_name", mentions.is_phrase, name_before_bracket)
NAMING = Sieve("naming", mentions.is_phrase, named_phrase)
ACRONYM = Sieve("acronym", is_name, filed_under(_abbreviations, _as_abbreviation, is_name))
OTHER_SCRIPT = Sieve("other_script", may_name_a_person, other_script, (same_gender,))
CATEGORY = Sieve(
    "category_noun", is_bare_category, filed_under(_categories, _head_stem), (not_nested,)
)
