"""Hindi mentions: short phrases without their postpositions, and a title apart from its name."""

from __future__ import annotations

from collections.abc import Mapping

from spacy.symbols import ADJ, ADP, AUX, DET, NOUN, PRON, PROPN, PUNCT, VERB

from spacy_sieves import mentions as m
from spacy_sieves import roles
from spacy_sieves import traits as t
from spacy_sieves.detection import ANIMACY_OF_LABEL, ENTITY_LABELS, Detector
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import lexicon as lx
from .lexicon import noun_class, noun_kind
from .pronouns import FORMS, HONORIFIC, PRONOUNS, RELATIVISED, TITLE
from .repairs import PERSON_TYPES, REPAIRS

_MODIFIERS = frozenset({roles.COMPOUND, roles.ADJECTIVE, roles.DETERMINER, roles.NUMERAL})
_JOINERS = ("-", ".")
_LONGEST_PHRASE = 10
_PLURAL_ENDINGS = ("ों", "ओं", "ें", "एं", "ियां")
_PAST_ENDINGS = ("ाया", "ाई", "ाए", "ाईं")
_REASONS = lx.words("वजह कारण")


def postposition(syntax: Syntax, word: int) -> str:
    """The word's first postposition, whether fused with a pronoun or not."""
    if (form := FORMS.get(syntax.keys[word])) and form.postposition:
        return form.postposition
    for child in syntax.children[word]:
        if child > word and syntax.pos[child] == ADP:
            return syntax.keys[child]
    return ""


def verb_agreement(syntax: Syntax, mention: Mention) -> int:
    """What the verb shows of its subject. It agrees with none that has a postposition, as ने."""
    verb = mention.governor
    if mention.role != roles.SUBJECT or postposition(syntax, mention.head):
        return 0
    group = [w for w in (verb, *syntax.children[verb]) if syntax.pos[w] == AUX or w == verb]
    finite = [w for w in group if syntax.pos[w] in (VERB, AUX)]
    if not finite and syntax.role[verb] == roles.ROOT and syntax.keys[verb].endswith(_PAST_ENDINGS):
        finite = [verb]  # a sentence needs a verb, whatever the tagger says
    if not finite or syntax.morph[finite[-1]].get("VerbForm") in ("Inf", "Conv"):
        return 0
    forms = [syntax.keys[w] for w in finite if syntax.morph[w].get("VerbForm") != "Inf"]
    gendered = [syntax.keys[w] for w in finite if "Gender" in syntax.morph[w]]
    if not gendered or "चाहिए" in forms or gendered[-1].endswith(("ना", "नी", "ने")):
        return t.PLURAL | HONORIFIC if "हैं" in forms else 0
    last = gendered[-1]
    plural = "हैं" in forms or last.endswith(("े", "ए", "ं", "ंगी"))
    gender = t.FEMININE if last.rstrip("ं").endswith(("ी", "ई")) else t.MASCULINE
    return gender | (t.PLURAL | HONORIFIC if plural else t.SINGULAR)


class HindiDetector(Detector):
    pronouns = PRONOUNS

    def __call__(self, syntax: Syntax) -> list[Mention]:
        for repair in REPAIRS:
            repair(syntax)
        found = super().__call__(syntax)
        at = {mention.head: mention for mention in found if not mention.marks & m.COORDINATION}
        heads = {mention.key for mention in at.values() if not mention.marks & m.MODIFIER}
        for mention in at.values():
            owned = at.get(mention.governor) if mention.role == roles.NOUN_MODIFIER else None
            if owned and postposition(syntax, mention.head) in lx.GENITIVES:
                mention.role = roles.POSSESSOR
                owned.marks |= m.POSSESSED
        # The first noun of a compound refers only if the text also speaks of it alone.
        return [one for one in found if not one.marks & m.MODIFIER or one.key in heads]

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        tag, key = syntax.pos[word], syntax.keys[word]
        determines = tag in (DET, ADJ) and syntax.role[word] in _MODIFIERS
        # इस वजह से is "because of this", whichever way it is parsed.
        because = key in ("इस", "इसी") and _REASONS.intersection(syntax.keys[word + 1 : word + 2])
        if PRONOUNS[key].marks & m.DEMONSTRATIVE and determines and not because:
            return None
        if key in ("आप", "आपको", "आपसे") and word and syntax.keys[word - 1] == "अपने":
            return None
        possible = t.of(PRONOUNS[key].traits)
        end = word + 1 + (syntax.keys[word : word + 2] == ["अपने", "आप"])
        mention = Mention(syntax, m.PRONOUN, word, word, end, possible, PRONOUNS[key].marks)
        mention.likely = t.of(PRONOUNS[key].likely, possible)
        mention.key = FORMS[key].lemma
        if mention.marks & m.INERT:
            mention.type = m.NULL
        if shown := verb_agreement(syntax, mention) if mention.key in ("वह", "मैं", "जो") else 0:
            one = t.SINGULAR | HONORIFIC if shown & possible & t.SINGULAR else 0
            mention.traits = t.of(shown & t.GENDER | one, possible)
            mention.likely = t.of(shown & possible, mention.likely)
        return mention

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        role, following = syntax.role[word], word + 1
        if syntax.keys[word] in lx.HONORIFICS or role in (roles.CASE, roles.MARKER, roles.FLAT):
            return False
        if role != roles.COMPOUND or _is_title(syntax, word):
            return True
        return following < syntax.size and (
            syntax.keys[following] == "("
            or _is_common(syntax, following)
            or syntax.pos[following] in (ADJ, VERB)
        )

    def coordination(
        self, syntax: Syntax, first: Mention, at: Mapping[int, Mention]
    ) -> Mention | None:
        if whole := super().coordination(syntax, first, at):
            whole.traits, whole.likely = whole.traits & ~HONORIFIC, whole.likely & ~HONORIFIC
        return whole

    def phrase(self, syntax: Syntax, head: int) -> Mention | None:
        named = not _is_common(syntax, head)
        name_start = _name_start(syntax, head) if named else head
        start, end = _phrase_start(syntax, head, name_start, named), head + 1
        end += not lx.TRAILING_HONORIFICS.isdisjoint(syntax.keys[end : end + 1])
        mention = Mention(syntax, m.NAME if named else m.NOMINAL, head, start, end)
        mention.name_start = name_start
        if named:
            mention.label = ENTITY_LABELS.get(syntax.entity_type[head], m.OTHER_NAME)
        elif mention.key + "ा" in lx.DECLINING_NOUNS and syntax.keys[head].endswith("ों"):
            mention.key += "ा"
        mention.key = lx.SYNONYMS.get(mention.key, mention.key)
        if noun_kind(syntax.stems[head]) == "time" or syntax.keys[head].isdigit():
            mention.label = m.TIME
        if _is_title(syntax, head):
            mention.marks |= TITLE | m.APPOSITIVE
        elif syntax.keys[head + 1 : head + 2] == ["("]:
            mention.marks |= m.APPOSITIVE * (mention.role in (roles.COMPOUND, roles.NOUN_MODIFIER))
        elif syntax.keys[start - 1] == "(":
            mention.marks |= m.APPOSITIVE
        elif mention.role == roles.COMPOUND:
            mention.marks |= m.MODIFIER
        if head in syntax.predicates:
            mention.marks |= m.PREDICATE
        self.describe(syntax, mention)
        return mention

    def describe(self, syntax: Syntax, mention: Mention) -> None:
        head, leading = mention.head, syntax.keys[mention.start : mention.head]
        mention.marks |= _determination(leading)
        tagged = t.from_morphology(syntax.morph[head]) & (t.GENDER | t.NUMBER)
        shown = verb_agreement(syntax, mention)
        if mention.kind == m.NAME:
            certain, animacy = _name_traits(syntax, mention, leading, shown)
            number = t.SINGULAR
        else:
            stem = syntax.stems[head]
            animacy = noun_class(stem)
            certain = lx.noun_gender(stem) | _shown_plural(syntax, mention)
            number = certain & t.NUMBER or _number(syntax, mention, tagged, shown)
        if animacy == t.THING and postposition(syntax, head) == "ने":
            animacy = t.HUMAN | t.GROUP | t.THING
        if animacy & t.HUMAN and number == t.SINGULAR:
            number |= HONORIFIC
        if mention.kind == m.NOMINAL and not number & t.PLURAL:
            certain |= t.SINGULAR | HONORIFIC  # so that joining महिलाओं leaves महिला singular
        gender = certain & t.GENDER or shown & t.GENDER
        if not gender and not (mention.kind == m.NAME and animacy & t.HUMAN):
            gender = tagged & t.GENDER
        mention.traits = t.of(t.THIRD | certain)
        mention.likely = t.of(gender | number | animacy, mention.traits)


def _is_common(syntax: Syntax, word: int) -> bool:
    """Taggers take offices such as प्रधानमंत्री for proper nouns."""
    if syntax.pos[word] == PROPN:
        return noun_class(syntax.stems[word]) == t.HUMAN and syntax.entity_type[word] != "PERSON"
    return syntax.pos[word] == NOUN and syntax.entity_type[word] not in PERSON_TYPES


def _is_title(syntax: Syntax, word: int) -> bool:
    """A noun that says who or what the name after it is: मंत्री वर्मा, राजधानी दिल्ली."""
    following, name = word + 1, syntax.head[word]
    if following == syntax.size or not (
        syntax.pos[following] == PROPN or syntax.keys[following] in lx.HONORIFICS
    ):
        return False
    modifies = word < name <= word + _LONGEST_PHRASE and syntax.pos[name] == PROPN
    if noun_class(syntax.stems[word]) != t.HUMAN:
        is_noun = syntax.pos[word] == NOUN and syntax.role[word] == roles.NOUN_MODIFIER
        is_time = noun_kind(syntax.stems[word]) == "time"
        return modifies and is_noun and not is_time and syntax.role[name] != roles.ROOT
    if noun_class(syntax.stems[following]) != t.THING or syntax.entity_type[name] in ("ORG", "LOC"):
        return False
    return modifies or (
        syntax.entity_type[following] in PERSON_TYPES and syntax.role[word] != roles.SUBJECT
    )


def _name_start(syntax: Syntax, head: int) -> int:
    start = word = head
    entity_start = syntax.entities.get(head, (head, head))[0]
    while word > max(head - _LONGEST_PHRASE, syntax.sentence_starts[syntax.sentence[head]]):
        word -= 1
        if syntax.keys[word] in _JOINERS:
            continue
        if syntax.pos[word] == PUNCT:
            break
        is_part = syntax.role[word] == roles.COMPOUND and syntax.pos[word] == PROPN
        honorific = syntax.keys[word] in lx.HONORIFICS and syntax.keys[word] not in lx.LETTER_NAMES
        if honorific or _is_title(syntax, word) or not (is_part or word >= entity_start):
            break
        start = word
    return start


def _phrase_start(syntax: Syntax, head: int, start: int, named: bool) -> int:
    """A name takes in only its honorifics; other nouns, the modifiers next to them."""
    word = start
    while word > max(head - _LONGEST_PHRASE, syntax.sentence_starts[syntax.sentence[head]]):
        word -= 1
        if syntax.keys[word] in _JOINERS:
            continue
        if named:
            belongs = syntax.keys[word] in lx.HONORIFICS
        else:
            governor = syntax.head[word]
            belongs = (
                syntax.role[word] in _MODIFIERS
                and syntax.pos[word] not in (VERB, ADP, PRON)
                and (word < governor <= head or governor == syntax.head[head])
                and (syntax.left[word] >= word - 1 or syntax.role[word] != roles.ADJECTIVE)
            )
        if not belongs:
            break
        start = word
    return start


def _determination(leading: list[str]) -> int:
    if not lx.DEMONSTRATIVES.isdisjoint(leading):
        return m.DEMONSTRATIVE
    if not lx.RELATIVE_DETERMINERS.isdisjoint(leading):
        return RELATIVISED | m.INDEFINITE
    if not lx.QUANTIFIERS.isdisjoint(leading):
        return m.QUANTIFIED | m.INDEFINITE
    return m.BARE if lx.INDEFINITES.isdisjoint(leading) else m.INDEFINITE


def _shown_plural(syntax: Syntax, mention: Mention) -> int:
    """By its ending, or by a word of number before a noun for people."""
    head, keys = mention.head, syntax.keys
    counted = not lx.SEVERAL.isdisjoint(keys[mention.start : head])
    people = counted and noun_class(syntax.stems[head]) == t.HUMAN
    return t.PLURAL if people or keys[head].endswith(_PLURAL_ENDINGS) else 0


def _number(syntax: Syntax, mention: Mention, tagged: int, shown: int) -> int:
    """Many nouns show the plural only before a postposition; otherwise their verb may."""
    stem = syntax.stems[mention.head]
    woman = lx.noun_gender(stem) == t.FEMININE  # whose plural would have had an ending
    if woman or lx.is_respected(stem) or is_honoured(mention):
        return t.SINGULAR
    if shown & t.PLURAL:
        return t.PLURAL if tagged & t.PLURAL else t.PLURAL | HONORIFIC
    return tagged & t.NUMBER or t.SINGULAR


def is_honoured(mention: Mention) -> bool:
    """It ends in जी or साहब, the only words that a phrase has after its head."""
    return mention.end > mention.head + 1


def _name_traits(
    syntax: Syntax, mention: Mention, leading: list[str], shown: int
) -> tuple[int, int]:
    """The bits that are certain, and the likely animacy."""
    first, before = syntax.keys[mention.name_start], mention.start - 1
    titled = noun_class(syntax.stems[before]) == t.HUMAN and _is_title(syntax, max(before, 0))
    listed, last = lx.first_name(first), syntax.keys[mention.head]
    respected = shown & HONORIFIC and syntax.child(mention.head, roles.CONJUNCT) is None
    if titled or is_honoured(mention) or mention.start < mention.name_start:
        mention.label = m.PERSON
    elif mention.name_start == mention.head and first in lx.PLACE_NAMES and not listed:
        mention.label = m.PLACE
    elif noun_class(syntax.stems[mention.head]) == t.GROUP:
        mention.label = m.ORGANISATION
    elif mention.label == m.OTHER_NAME and (listed or respected):
        mention.label = m.PERSON
    if mention.label != m.PERSON:
        return 0, ANIMACY_OF_LABEL.get(mention.label) or t.ANIMACY
    if not lx.FEMALE_HONORIFICS.isdisjoint(leading) or last in lx.FEMALE_SURNAMES:
        return t.FEMININE, t.HUMAN
    if not lx.MALE_HONORIFICS.isdisjoint(leading):
        return t.MASCULINE, t.HUMAN
    second = syntax.keys[mention.name_start + 1 : mention.name_end][:1]
    if not listed or (listed.gender == t.FEMININE and lx.MALE_SECOND_NAMES.intersection(second)):
        return 0, t.HUMAN
    return listed.gender, t.HUMAN
