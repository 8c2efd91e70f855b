"""Word lists. Those of nouns hold stems, the others normalised words. Long ones are in data/."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from spacy_sieves import traits
from spacy_sieves.detection import read_pronouns
from spacy_sieves.mentions import free_marks
from spacy_sieves.syntax.turns import MailFields
from spacy_sieves.wordlists import WordLists, read_classes

from .spelling import latin_key, normalise, romanise, stem

DATA = Path(__file__).with_name("data")
LISTS = WordLists(DATA, normalise)
words = LISTS.inline


def nouns(*keys: str) -> frozenset[str]:
    """Their stems, and for each noun in ā also what is left of its plural in õ."""
    stems = {stem(normalise(key)) for key in keys}
    return frozenset(stems | {word[:-1] for word in stems if word[-1] == "ा" and len(word) > 4})


# Hindi has no dual, so that bit stands for one person spoken of in the plural.
HONORIFIC = traits.DUAL
LOCATIVE, CORRELATE, TITLE, RELATIVISED = free_marks(4)
PRONOUNS = read_pronouns(
    DATA / "pronouns.tsv", normalise, honorific=HONORIFIC, locative=LOCATIVE, correlate=CORRELATE
)
FUSED_POSTPOSITIONS = read_classes(DATA / "postpositions.tsv")
POSTPOSITIONS = "ने को से में का के की पर तक द्वारा".split()  # weights know them by their place
PLACE_WORDS = frozenset(key for key, entry in PRONOUNS.items() if entry.marks & LOCATIVE)
_LETTER_NAMES = "ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी डब्ल्यू एक्स वाई जेड"
LETTER_NAMES = dict(zip(_LETTER_NAMES.split(), "abcdefghijklmnopqrstuvwxyz", strict=True))
RELATIVE_DETERMINERS = words("जो जिस जिन")
RELATIVES = RELATIVE_DETERMINERS | words("जिसने जिन्होंने जिसे जिन्हें जिसको जिनको")
COPULAS = words("है हैं था थे थी थीं")
AND = words("और व तथा एवं")
CONJUNCTIONS = words("कि और लेकिन मगर क्योंकि चूंकि तो अगर यदि जबकि ताकि बल्कि")
MOTION_VERBS = LISTS["motion_verbs"]
MAIL_FIELDS = MailFields(*map(words, ("प्रेषक से", "प्रति को प्राप्तकर्ता", "विषय दिनांक तारीख प्रतिलिपि")))
FEMALE_HONORIFICS = words("श्रीमती सुश्री कु मिस मिसेज बेगम")
MALE_HONORIFICS = words("श्री श्रीमान मिस्टर पंडित पं जनाब")
TRAILING_HONORIFICS = words("जी साहब")
HONORIFICS = FEMALE_HONORIFICS | MALE_HONORIFICS | TRAILING_HONORIFICS | words("डॉ डा प्रो स्व")
DECLINING_NOUNS = frozenset(map(stem, LISTS["declining_nouns"]))  # लड़का, whose plural hides its ā
_SYNONYMS = read_classes(DATA / "synonyms.tsv").items()
SYNONYMS = {stem(normalise(word)): stem(normalise(usual)) for word, usual in _SYNONYMS}

_OF_PEOPLE = "मंत्री सचिव ध्यक्ष धिकारी निदेशक कर्ता कर्मी वादी वासी धारक धीश शास्त्री"
_PEOPLE_ENDINGS = tuple(nouns(*_OF_PEOPLE.split()))
_ANIMACY = {"group": traits.GROUP, "place": traits.PLACE, "animal": traits.ANIMAL}
_ANIMACY |= {"time": traits.THING, "": traits.THING}
_GENDERS = {"woman": traits.FEMININE, "female": traits.FEMININE}
_GENDERS |= {"man": traits.MASCULINE, "male": traits.MASCULINE}


@cache
def _noun_kinds() -> dict[str, str]:
    listed = read_classes(DATA / "nouns.tsv").items()
    kinds = dict.fromkeys(nouns(*LISTS["people"]), "person")
    # Feminine nouns keep their ā in the plural: छात्रों is of छात्र, not छात्रा.
    kinds |= {form: kind for noun, kind in listed if "woman" not in kind for form in nouns(noun)}
    return kinds | {stem(normalise(noun)): kind for noun, kind in listed}


@lru_cache(maxsize=50_000)
def noun_kind(stem: str) -> str:
    """A class of data/nouns.tsv, or nothing."""
    return _noun_kinds().get(stem) or ("person" if stem.endswith(_PEOPLE_ENDINGS) else "")


def noun_class(stem: str) -> int:
    """The animacy bit of a common noun."""
    return _ANIMACY.get(noun_kind(stem), traits.HUMAN)


def noun_gender(stem: str) -> int:
    """That of a noun for women or for men, or of a thing in -ā that declines."""
    if noun_class(stem) != traits.HUMAN and stem in DECLINING_NOUNS:
        return traits.MASCULINE
    return _GENDERS.get(noun_kind(stem).removeprefix("respected_"), 0)


class FirstName(NamedTuple):
    gender: int
    also_a_noun: bool  # as पूजा is "worship"


@cache
def _first_names() -> dict[str, FirstName]:
    """In both scripts. A Latin spelling that fits a man's name and a woman's has no gender."""
    found: dict[str, FirstName] = {}
    for name, kind in read_classes(DATA / "first_names.tsv").items():
        gender = _GENDERS.get(kind.removesuffix("_or_noun"), 0)
        found[key := normalise(name)] = FirstName(gender, kind.endswith("_or_noun"))
        latin = latin_key(romanise(key))
        found[latin] = FirstName(gender & found.get(latin, found[key]).gender, False)
    return found


@lru_cache(maxsize=50_000)
def first_name(key: str) -> FirstName | None:
    """What is listed of a first name in either script."""
    return _first_names().get(latin_key(key) if key.isascii() else key)
