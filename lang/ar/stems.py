"""The free form of a piece, and the stem by which phrases are matched."""

from __future__ import annotations

from spacy.symbols import NOUN, PRON, PROPN

from spacy_sieves.syntax import Syntax

from . import words
from .spelling import without_article
from .words import LISTS, classes

_GOD = "الله"  # its article is a part of it


def stem(key: str) -> str:
    return key if key == _GOD else without_article(key)


def has_suffix(syntax: Syntax, word: int) -> bool:
    after = word + 1
    return (
        after < syntax.size
        and syntax.pos[after] == PRON
        and syntax.keys[after] in words.PRONOUNS
        and syntax.touches_previous(after)
    )


def lost_its_alif(syntax: Syntax, word: int) -> bool:
    """After ل the article is written ل, as in للمدرسة."""
    key = syntax.keys[word]
    if key[0] != "ل" or syntax.keys[word - 1] != "ل" or not syntax.touches_previous(word):
        return False
    if syntax.pos[word] == PROPN:
        return key not in classes("names") or "ا" + key in classes("names")
    return syntax.morph[word].get("Definite", "Def") == "Def"


def with_article(key: str) -> str:
    """A word that lost its alif, restored. One that begins with ل lost the article's too."""
    nouns = classes("nouns")
    begins_with_lam = "ال" + key == _GOD or (
        key in nouns and (key[1:] not in nouns or key in LISTS["institutions"])
    )
    return ("ال" if begins_with_lam else "ا") + key


def ends_in_tied_ta(syntax: Syntax, word: int) -> bool:
    """Before a suffix ة is written ت, as in سيارته; that of بيته and سياراته is no ة."""
    key, features, nouns = syntax.keys[word], syntax.morph[word], classes("nouns")
    if not key.endswith("ت") or syntax.pos[word] != NOUN or key in nouns:
        return False
    singular, is_listed = features.get("Number") == "Sing", key[:-1] + "ة" in nouns
    if key.endswith(("ات", "وت", "يت")):  # حياته and قوته, but سياراته and بيوته
        return singular and (is_listed or key.endswith("يت"))
    return True


def has_case_alif(syntax: Syntax, word: int) -> bool:
    """The ا of an indefinite accusative, as in كتابا."""
    key, features, forms = syntax.keys[word], syntax.morph[word], classes("forms")
    if key[-1] != "ا" or len(key) < 4 or features.get("Definite") != "Ind":
        return False
    return features.get("Case") == "Acc" or (key[:-1] in forms and key not in classes("nouns"))


def restore_stems(syntax: Syntax) -> None:
    """Undo what a neighbouring clitic does to a word's spelling, which `stem` cannot see."""
    for word, key in enumerate(syntax.keys):
        if key[0] == "ل" and len(key) > 1 and lost_its_alif(syntax, word):
            syntax.stems[word] = stem(with_article(key))
        elif key[-1] == "ت" and has_suffix(syntax, word) and ends_in_tied_ta(syntax, word):
            syntax.stems[word] = key[:-1] + "ة"
        elif key[-1] == "ا" and syntax.pos[word] == NOUN and has_case_alif(syntax, word):
            syntax.stems[word] = key[:-1]
