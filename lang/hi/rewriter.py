"""Puts a name in the pronoun's case: उसने → सीता ने, उन्हें → किसानों को."""

import re
from itertools import takewhile

from spacy.symbols import ADJ, ADP, DET, NOUN, NUM, PRON, PROPN

from spacy_sieves import mentions, roles, traits
from spacy_sieves.mentions import Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.rewrite import Rewriter, Slot, earlier_in_sentence
from spacy_sieves.syntax import Syntax

from . import lexicon
from .detector import is_honoured, postposition
from .lexicon import CORRELATE, HONORIFIC, LOCATIVE, RELATIVISED
from .spelling import normalise, stem

_OBLIQUE, _ONE = "oblique", "singular"
_WALA = lexicon.words("वाला वाले वाली वालों")
_ARTICLE = re.compile(r"(?<!\S)एक (?!सौ |ह[ज\u095b]\u093c?ार |लाख |करो|ही )")
_COUNTING = lexicon.words("दोनों तीनों सब सभी लोग लोगों")
_EMPHATIC = lexicon.words("वही यही उसी इसी उन्हीं इन्हीं वहीं यहीं")
_GENITIVES = lexicon.words("का के मेरा मेरे हमारा हमारे उसका उसके उनका उनके")
_SALUTATIONS = lexicon.words("प्रिय आदरणीय माननीय पूज्य")
_PERSONAL_VERB = re.compile("(ूं|ऊं)(गा|गी)?$|[ोओ]ग[ेी]$|^हो$")  # of मैं or तुम
_FARTHEST_VERB = 30  # words
_OBLIQUE_DETERMINERS = {"यह": "इस", "वह": "उस", "वो": "उस", "ये": "इन", "वे": "उन", "कोई": "किसी"}
_DIRECT_DETERMINERS = {"इस": "यह", "उस": "वह", "इन": "ये", "उन": "वे", "किसी": "कोई"}
# Masculine nouns and adjectives whose ā never becomes e.
_UNCHANGING = re.compile(
    "(पिता|नेता|राजा|दादा|नाना|चाचा|मामा|पापा|कर्ता|दाता|क्ता|जेता|क्रेता|देवता|निर्माता|योद्धा|युवा"
    "|िया|दरोगा|सरगना|मौजूदा|ज्यादा|जिंदा|ताजा)$"
)
# The first pattern that matches a noun's end gives its new ending.
_TO_OBLIQUE_PLURAL = (
    ("िया[ँं]|ी|ि", "ियों"),
    ("ई", "इयों"),
    ("ू", "ुओं"),
    ("ए[ँं]?|ये?[ँं]", "ओं"),
    ("ें|े", "ों"),
)
_TO_FEMININE_PLURAL = (("ियों", "ियां"), ("ओं", "एं"), ("ों", "ें"))
_TO_MASCULINE_PLURAL = (("ियों", "ी"), ("इयों", "ई"), ("ुओं", "ु"), ("ओं", ""), ("ों", ""))


class HindiRewriter(Rewriter):
    conjunctions = ", ", " और "

    def extent(self, context: Context, main: Mention) -> tuple[int, int] | None:
        """With its possessor, as भाई alone says too little, and without जो."""
        if main.marks & mentions.QUANTIFIED:
            return None
        if main.marks & RELATIVISED:
            keys = context.syntax.keys
            words = range(main.start, main.head)
            return next(w for w in words if keys[w] in lexicon.RELATIVE_DETERMINERS) + 1, main.end
        syntax, start = context.syntax, _with_possessor(context, main)
        if start and syntax.keys[start] in _WALA:
            start -= 1
        elif start < main.head and syntax.keys[start] in _SALUTATIONS:
            start += 1
        return start, main.end + _ends_in_wala(syntax, main)

    def citation(self, context: Context, main: Mention, name: str) -> str:
        """What was introduced with एक is definite from then on."""
        return _ARTICLE.sub("", name) if main.kind == mentions.NOMINAL else name

    def slot(self, context: Context, mention: Mention, main: Mention) -> Slot | None:
        syntax = context.syntax
        key, end = syntax.keys[mention.head], mention.end
        if key in _EMPHATIC or _correlates(context, mention):
            return None
        fused = lexicon.FUSED_POSTPOSITIONS.get(key, "") if mention.kind == mentions.PRONOUN else ""
        followed = _is_oblique(syntax, end)
        if mention.marks & LOCATIVE:
            redundant = followed and syntax.keys[end] == "पर"
            end += redundant
            stays = syntax.keys[mention.governor] not in lexicon.MOTION_VERBS
            fused = "में" if stays and (redundant or not followed) else ""
        oblique = bool(fused or followed or mention.marks & LOCATIVE)
        if mention.kind == mentions.PRONOUN and not _can_stand(syntax, mention, main, oblique):
            return None
        is_one = not mention.traits & traits.PLURAL or (mention.key == "यह" and key[:2] == "इस")
        form = (_OBLIQUE,) * oblique + (_ONE,) * is_one
        start, after = syntax.offsets[mention.start], fused and f" {fused}"
        return Slot(start, syntax.end_char(end - 1), after=after, form=form)

    def inflect(self, context: Context, main: Mention, name: str, slot: Slot) -> str | None:
        oblique = _OBLIQUE in slot.form
        if _ends_in_wala(context.syntax, main):
            stem, _, wala = name.rpartition(" ")
            is_direct = not _is_oblique(context.syntax, main.end + 1)
            many = wala == "वालों" or (wala == "वाले" and is_direct)
            forms = ("वाले", "वालों") if many else ("वाला", "वाले")
            return name if wala == "वाली" else f"{stem} {forms[oblique]}"
        return _inflect(context, main, name, oblique, _ONE in slot.form)


def _is_oblique(syntax: Syntax, following: int) -> bool:
    return following < syntax.size and syntax.pos[following] == ADP


def _ends_in_wala(syntax: Syntax, main: Mention) -> bool:
    """दूध वाला is a man, but in दूध वाला गिलास the noun is still milk."""
    end, after = main.end, main.end + 1
    if end == syntax.size or syntax.keys[end] not in _WALA:
        return False
    if after == syntax.size or syntax.pos[after] not in (NOUN, PROPN):
        return True
    return lexicon.noun_kind(syntax.stems[after]) == "time" or syntax.keys[after] in ("आज", "कल")


def _correlates(context: Context, pronoun: Mention) -> bool:
    """The वह or वो that answers a जो clause belongs to the construction."""
    keys = context.syntax.keys
    for one in earlier_in_sentence(context, pronoun):
        if one.marks & CORRELATE and one.kind == mentions.PRONOUN:
            return False
        opening = keys[max(one.start - 1, 0) : one.head + 1]
        if one.marks & RELATIVISED or not lexicon.RELATIVES.isdisjoint(opening):
            return bool(pronoun.marks & CORRELATE or one.marks & RELATIVISED)
    return False


def _can_stand(syntax: Syntax, pronoun: Mention, main: Mention, oblique: bool) -> bool:
    """A subject with no postposition gives the verb its person and number."""
    if not _COUNTING.isdisjoint(syntax.keys[pronoun.end : pronoun.end + 1]):
        return False
    if mentions.is_participant(pronoun):
        return _governs_no_verb(syntax, pronoun)
    is_one_group = main.likely & traits.GROUP and not main.likely & (traits.PLURAL | traits.HUMAN)
    is_subject = not oblique and pronoun.role != roles.OBJECT
    return not (is_subject and is_one_group and syntax.keys[pronoun.head] == "वे")


def _governs_no_verb(syntax: Syntax, pronoun: Mention) -> bool:
    """Whatever the tree says, मैं or आप is a subject unless it has a plain postposition."""
    following = "".join(syntax.keys[pronoun.end : pronoun.end + 1])
    marker = lexicon.FUSED_POSTPOSITIONS.get(syntax.keys[pronoun.head], following)
    if marker not in lexicon.POSTPOSITIONS or pronoun.marks & mentions.POSSESSIVE:
        return marker in lexicon.POSTPOSITIONS
    # A later verb may share it, and then agrees with it: मैंने खाना खाया और अब सोऊँगा.
    end = min(syntax.sentence_starts[pronoun.sentence + 1], pronoun.end + _FARTHEST_VERB)
    later = takewhile(lambda key: key not in ("मैं", "तुम", "तू"), syntax.keys[pronoun.end : end])
    return not any(map(_PERSONAL_VERB.search, later))


def _with_possessor(context: Context, main: Mention) -> int:
    for word in (main.start - 1, main.start - 2):
        owner = context.mentions.at.get(word) if main.kind == mentions.NOMINAL else None
        owns = owner and owner.role == roles.POSSESSOR and owner.governor == main.head
        if owner and owns and not owner.marks & (mentions.REFLEXIVE | mentions.RELATIVE):
            named = context.mentions.at.get(owner.start - 1) if owner.key == "नाम" else None
            return (named or owner).start  # रामू नाम का किसान
    return main.start


def _inflect(context: Context, main: Mention, name: str, oblique: bool, is_one: bool) -> str:
    """Names stay as written. In a coordination each noun changes, and all share one case."""
    members = [main]
    if main.marks & mentions.COORDINATION:
        inside = filter(None, map(context.mentions.at.get, range(main.start, main.end)))
        members = [one for one in inside if one.role == roles.CONJUNCT]
    if oblique == any(postposition(context.syntax, one.head) for one in members):
        return name
    for noun in members:
        if noun.kind == mentions.NOMINAL and not is_honoured(noun):
            old = name if noun is main else context.syntax.text(noun.start, noun.end)
            name = name.replace(old, _decline(context.syntax, noun, old, oblique, is_one), 1)
    return name


def _decline(syntax: Syntax, main: Mention, name: str, oblique: bool, is_one: bool) -> str:
    """A noun changes along with its modifiers."""
    *modifiers, noun = name.split(" ")
    masculine = main.likely & traits.GENDER != traits.FEMININE
    is_one |= "एक" in syntax.keys[main.start : main.head]
    plural = _is_plural(main) and (not is_one or noun.endswith(("ों", "ओं")))
    adjectives = (w for w in range(main.start, main.head) if syntax.pos[w] in (ADJ, DET, NUM, PRON))
    agreeing = _GENITIVES | {syntax.typed[word] for word in adjectives}
    inflects = masculine and (oblique or not main.likely & traits.PLURAL)
    determiners = _OBLIQUE_DETERMINERS if oblique else _DIRECT_DETERMINERS
    modifiers = [
        determiners.get(word)
        or (_singular(word, oblique) if inflects and word in agreeing else word)
        for word in modifiers
    ]
    if plural:
        noun = _oblique_plural(noun) if oblique else _direct_plural(noun, masculine)
    elif masculine:
        noun = _singular(noun, oblique)
    return " ".join([*modifiers, noun])


def _is_plural(main: Mention) -> bool:
    """किसान पहुंचे looks like the respectful plural, so a possessed noun is taken for one person."""
    respectful = main.likely & HONORIFIC and main.marks & mentions.POSSESSED
    return bool(main.likely & traits.PLURAL) and not respectful


def _singular(word: str, oblique: bool) -> str:
    if _UNCHANGING.search(word):
        return word
    return _reend(word, (("ा", "े"),) if oblique else (("े", "ा"), ("ए", "या")))


def _oblique_plural(noun: str) -> str:
    if noun.endswith(("ों", "ओं")) or noun.isascii():
        return noun
    changed = _reend(noun, _TO_OBLIQUE_PLURAL)
    return changed if changed != noun else noun + ("ओं" if noun[-1] in "ाआुोँं" else "ों")


def _direct_plural(noun: str, masculine: bool) -> str:
    if masculine and noun.endswith("ों") and stem(normalise(noun)) + "ा" in lexicon.DECLINING_NOUNS:
        return noun[:-2] + "े"
    return _reend(noun, _TO_MASCULINE_PLURAL if masculine else _TO_FEMININE_PLURAL)


def _reend(word: str, endings: tuple[tuple[str, str], ...]) -> str:
    for pattern, ending in endings:
        if found := re.search(f"(?:{pattern})$", word):
            return word[: found.start()] + ending
    return word
