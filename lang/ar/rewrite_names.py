"""Which words of an Arabic phrase name its entity, made definite and put in a case."""

from __future__ import annotations

import re

from spacy.symbols import ADJ, NOUN

from spacy_sieves import mentions, roles, traits
from spacy_sieves.mentions import Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.syntax import Syntax

from . import words
from .spelling import ARTICLE, MARKS, TATWEEL, normalise
from .stems import has_case_alif, has_suffix, lost_its_alif, with_article
from .words import FREE_RELATIVE, LISTS, TITLED, classes, is_noun

LAST_LETTER = re.compile(f"[^{MARKS}{TATWEEL}](?=[{MARKS}{TATWEEL}]*$)")
NOMINATIVE, ACCUSATIVE, GENITIVE = CASES = ("و", "ا", "ي")
_CASE_VOWEL = re.compile("[\u064b-\u0650](?=\u0651?$)|\u064b(?=ا$)")
_KIN = {noun + case for noun in ("اب", "اخ", "ذ") for case in CASES} - {"ذا", "ذي"}
_NOT_AFTER_KIN = ("ظبي", "بن")  # أبو ظبي is a place, and أبي بن كعب is Ubayy
_NOT_SOUND = ("شياط", "سلاط", "مساك", "مجان", "مساج", "ملاي")  # broken plurals in ين
_DUAL_DEMONSTRATIVES = ("هذان", "هذين", "هاتان", "هاتين")


def extent(context: Context, main: Mention) -> tuple[int, int] | None:
    syntax, keys, head = context.syntax, context.syntax.keys, main.head
    if main.marks & mentions.QUANTIFIED:
        return None
    if main.marks & TITLED:
        # The name after زوجة or حديقة is someone else's.
        is_title = keys[head].startswith(ARTICLE) or lost_its_alif(syntax, head)
        is_title |= syntax.stems[head] in LISTS["titles"]
        is_annexed = not is_title and main.name_start == head + 1
        return head if is_annexed else main.name_start, main.name_end
    start, end = main.core_start, main.core_end
    if main.marks & (FREE_RELATIVE | mentions.COORDINATION):
        return start, end
    if _ends_in_my(syntax, main) and len(context.discourse.utterances) > 1:
        return None
    while start < head and keys[start] in words.PRONOUNS:
        start += 1
    for word in range(head + 1, end):
        emphasises = keys[word] in (*words.SELF, "كل", "اسم") and has_suffix(syntax, word)
        if keys[word] in words.RELATIVES or (emphasises and not _is_annexing(syntax, word - 1)):
            return start, word - (keys[word - 1] == "غير")
    return start, end


def _is_annexing(syntax: Syntax, word: int) -> bool:
    return syntax.morph[word].get("Definite") == "Cons"


def _ends_in_my(syntax: Syntax, main: Mention) -> bool:
    """عمي is definite already, though its suffix has not been split off."""
    key = syntax.keys[main.head]
    free = key[:-2] + "ة" if key.endswith("تي") else key[:-1]
    is_person = "h" in (classes("nouns").get(free) or classes("forms").get(free, ""))
    return main.kind == mentions.NOMINAL and key.endswith("ي") and is_person


def citation(syntax: Syntax, main: Mention, name: str) -> str:
    """With its article whole, without its case vowel, and definite from now on."""
    head = main.head
    first, space, rest = name.partition(" ")
    if first != syntax.typed[head]:
        return name
    first = _CASE_VOWEL.sub("", first)
    if lost_its_alif(syntax, head):
        key = syntax.keys[head]
        first = with_article(key).removesuffix(key) + first
    elif main.marks & mentions.INDEFINITE and not _ends_in_my(syntax, main):
        phrase = range(head, head + name.count(" ") + 1)
        # In an idafa only the last noun takes the article.
        has_owner = len(phrase) > 1 and syntax.pos[head + 1] == NOUN and _is_annexing(syntax, head)
        noun = head + has_owner
        # An unknown word may be a name that the tagger took for a noun.
        is_plain = phrase.stop <= main.core_end and is_noun(syntax.stems[noun])
        if is_plain and all(syntax.pos[word] == ADJ for word in range(noun + 1, phrase.stop)):
            definite = (_definite(syntax, word) for word in range(noun, phrase.stop))
            return " ".join([*[first] * (noun > head), *definite])
    return first + space + rest


def _definite(syntax: Syntax, word: int) -> str:
    typed, key = _CASE_VOWEL.sub("", syntax.typed[word]), syntax.keys[word]
    if key.startswith(ARTICLE) and syntax.stems[word] != key:
        return typed
    has_alif = syntax.stems[word] + "ا" == key or has_case_alif(syntax, word)
    has_alif |= key[-1] == "ا" and (syntax.pos[word] == ADJ or "\u064b" in syntax.typed[word])
    bare = LAST_LETTER.sub("", typed) if has_alif else typed
    return ARTICLE + re.sub("(?<=ي)ئ$", "ء", bare)  # شيئا


def kin_in_case(name: str, case: str) -> str:
    """أبو and أخو write their case: أبو خالد, but بأبي خالد."""
    first, space, rest = name.partition(" ")
    if normalise(first) in _KIN and space and normalise(rest).split()[0] not in _NOT_AFTER_KIN:
        return LAST_LETTER.sub(case, first) + space + rest
    return name


def in_case(syntax: Syntax, main: Mention, name: str, case: str, is_dual: bool) -> str:
    """Duals and sound plurals write their case: الموظفون, but جهود الموظفين."""
    done, rest = "", name
    for word in range(main.core_start, main.core_end):
        typed = _CASE_VOWEL.sub("", syntax.typed[word])
        # A word may have gained its article, but its ending is as it was.
        before, found, after = rest.partition(typed)
        if found:
            agrees = word == main.head or _agrees_with_head(syntax, main, word)
            form = _declined(syntax, main, word, typed, case, is_dual) if agrees else typed
            done, rest = done + before + form, after
    return done + rest


def _agrees_with_head(syntax: Syntax, main: Mention, word: int) -> bool:
    if syntax.keys[word] in _DUAL_DEMONSTRATIVES:
        return word < main.head
    if syntax.role[word] == roles.CONJUNCT:
        return syntax.head[word] == main.head
    is_next = all(syntax.pos[w] == ADJ for w in range(main.head + 1, word + 1))
    return word > main.head and is_next and not _is_annexing(syntax, main.head)


def _declined(
    syntax: Syntax, main: Mention, word: int, typed: str, case: str, is_dual: bool
) -> str:
    key, stem, nouns = syntax.keys[word], syntax.stems[word], classes("nouns")
    number, is_subject = syntax.morph[word].get("Number"), case == NOMINATIVE
    if key in _KIN and has_suffix(syntax, word):
        return LAST_LETTER.sub(case, typed)
    if syntax.pos[word] not in (NOUN, ADJ) and key not in _DUAL_DEMONSTRATIVES and not is_dual:
        return typed
    is_sound = number == "Plur" and bool(main.likely & traits.HUMAN)
    is_dual &= (
        not main.marks & mentions.COORDINATION and stem not in nouns and stem.endswith(("ان", "ين"))
    )
    if is_dual or number == "Dual" or key in _DUAL_DEMONSTRATIVES:
        long, short = ("ان", "ين"), ("ا", "ي")
    elif is_sound or (key.endswith(("و", "ون")) and _is_plural_of_person(stem)):
        long, short = ("ون", "ين"), ("و", "ي")
    else:
        return typed
    is_annexing = word == main.head and word + 1 < main.core_end and stem == key
    for endings in (long, short) if is_annexing else (long,):
        old, new = endings[::-1] if is_subject else endings
        singular = stem.removesuffix(old)
        if endings is short and (stem in nouns or not is_noun(re.sub("ت$", "ة", singular))):
            continue  # أهالي and عضو
        if typed.endswith(old) and singular not in _NOT_SOUND:
            return typed.removesuffix(old) + new
    return typed


def _is_plural_of_person(stem: str) -> bool:
    nouns = classes("nouns")
    return stem not in nouns and "h" in nouns.get(stem.removesuffix("ن")[:-1], "")
