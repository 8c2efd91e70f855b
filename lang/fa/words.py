"""The Persian word lists, and what they say of one word. The long ones are in data/."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from spacy_sieves import traits
from spacy_sieves.detection import read_pronouns
from spacy_sieves.syntax.turns import MailFields
from spacy_sieves.wordlists import WordLists, read_classes

from .spelling import normalise

DATA = Path(__file__).with_name("data")
LISTS = WordLists(DATA, normalise)
spelled = LISTS.inline

PRONOUNS = read_pronouns(DATA / "pronouns.tsv", normalise)
PLACE_PRONOUNS = frozenset(key for key, entry in PRONOUNS.items() if entry.likely == traits.PLACE)
DEMONSTRATIVES = spelled("این آن همین همان اون چنین")
QUANTIFIERS = spelled("هر هیچ کدام چه همه برخی بعضی")
OBJECT_MARKERS = spelled("را رو")
STOP_WORDS = spelled("این آن همین همان یک خود")
MAIL_FIELDS = MailFields(*map(spelled, ("از فرستنده", "به گیرنده", "موضوع تاریخ رونوشت پیوست")))
# Persian words that only seem to have the Arabic article.
_OWN = "بته|ان$|له|گو|کتر|کل|کس|ماس|مپی|فبا|هام|زام|تهاب|تماس|قا|حاق|هی|ی$|یاف|برز|یبال|دین"
FOREIGN_WORD = "|".join([*sorted(LISTS["foreign_words"]), f"(?:و?ال(?!{_OWN})|لل)...+|.*[ٹڈڑںہ].*"])

# Only a listed animal is both an او and an آن.
NO_ANIMAL = traits.ANIMACY & ~traits.ANIMAL
# Each class's likely animacy. Trained weights know a class by its place, so new ones go last.
NOUN_CLASSES = {
    "unknown": NO_ANIMAL,
    "inanimate": traits.THING,
    **dict.fromkeys(("animate", "honorific", "title"), traits.HUMAN),
    **dict.fromkeys(("collective", "organisation"), traits.GROUP),
    **dict.fromkeys(("region", "site"), traits.PLACE),
    **dict.fromkeys(("time", "occasion", "matter"), traits.THING),
    "quantity": NO_ANIMAL,
    "animal": traits.ANIMAL | traits.THING,
    "attribute": traits.THING,  # what things have, and people don't
}
VAGUE_CLASSES = frozenset({"unknown", "inanimate", "animate"})  # those of the derived lists
_INDEFINITE_ENDING = re.compile("(?<=[هی])ای$|(?<=[او])یی$|ی$")
_PLURAL_ENDING = re.compile("(?<=..)(هایی|های|ها|گانی|گان|یانی|یان|انی|ان|اتی|ات|ین)$")


class Noun(NamedTuple):
    key: str  # without the indefinite ending and the ezafe
    singular: str
    group: str  # one of the noun classes
    indefinite: bool


@cache
def _classes() -> dict[str, str]:
    lists = {"inanimate": "inanimate", "animate": "animate", "honorifics": "honorific"}
    listed = {word: group for name, group in lists.items() for word in LISTS[name]}
    return listed | {normalise(x): group for x, group in read_classes(DATA / "nouns.tsv").items()}


def definite_adjective(key: str) -> str:
    """Without the indefinite ending, which the last adjective of a phrase carries."""
    adjectives, bare = LISTS["adjectives"], _INDEFINITE_ENDING.sub("", key)
    return bare if bare in adjectives and key not in adjectives else key


def stem(key: str) -> str:
    """Without the ezafe's glide, which a word has only when another follows it."""
    return key[:-1] if key.endswith("ای") and (key[-3:] == "های" or key[:-1] in _classes()) else key


@lru_cache(100_000)
def noun(word: str) -> Noun:
    """What the lists and its endings say of a normalised word, read as a noun."""
    classes, bare = _classes(), _INDEFINITE_ENDING.sub("", word)
    # A final ی also makes adjectives and abstract nouns, which the lists have in their own right.
    indefinite = word.endswith("هایی") or (
        bare != word and bare in classes and (word not in classes or bare.endswith(("ه", "ان")))
    )
    if word.endswith("های") and word[:-3] in classes and word[:-2] not in classes:
        indefinite = False
    key = bare if indefinite else stem(word)
    singular = _PLURAL_ENDING.sub("", key)
    singular = next((one for one in (singular, singular + "ه") if one in classes), key)
    group = classes.get(key, "unknown")
    if group == "unknown" or (group in VAGUE_CLASSES and key.endswith("ها")):
        group = classes.get(singular, "unknown")
    return Noun(key, singular, group, indefinite)


def is_title(key: str) -> bool:
    """Whether the word is an office or an occupation, without the indefinite ending."""
    return noun(key).group == "title" and not noun(key).indefinite
