"""Hindi mentions: short phrases without their postpositions, and a title apart from its name."""

from collections.abc import Iterator, Mapping

from spacy.symbols import ADJ, ADP, AUX, DET, NOUN, PRON, PROPN, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.detection import ANIMACY_OF_LABEL, ENTITY_LABELS, Detector
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import lexicon
from .lexicon import HONORIFIC, PRONOUNS, RELATIVISED, TITLE, noun_class, noun_kind
from .repairs import PERSON_TYPES

_MODIFIERS = frozenset({roles.COMPOUND, roles.ADJECTIVE, roles.DETERMINER, roles.NUMERAL})
_LONGEST_PHRASE = 10
_PLURAL_ENDINGS = ("ों", "ओं", "ें", "एं", "ियां")
_PAST = ("ाया", "ाई", "ाए", "ाईं")
_DEMONSTRATIVES = lexicon.words("यह ये इस इन इसी इन्हीं वह वे वो उस उन उसी उन्हीं यही वही उक्त")
_INDEFINITES = lexicon.words("एक कोई किसी कुछ कई अन्य दूसरा दूसरे दूसरी ऐसा ऐसे ऐसी अनेक")
_QUANTIFIERS = lexicon.words("हर प्रत्येक कोई किसी")
_SEVERAL = lexicon.words("दो तीन चार पांच छह सात आठ नौ दस दोनों तीनों चारों कई अनेक सभी सारे")
_FEMALE_SURNAMES = lexicon.words("देवी कुमारी कौर बाई खातून बानो बेगम")
# After a goddess's name these make a man's: उमा शंकर, सीता राम.
_MALE_SECOND_NAMES = lexicon.words("राम शंकर नारायण प्रसाद कुमार लाल चंद नाथ कांत")
_REASONS = lexicon.words("वजह कारण")


def postposition(syntax: Syntax, word: int) -> str:
    """The word's first postposition, whether fused with a pronoun or not."""
    if fused := lexicon.FUSED_POSTPOSITIONS.get(syntax.keys[word]):
        return fused
    for child in syntax.children[word]:
        if child > word and syntax.pos[child] == ADP:
            return syntax.keys[child]
    return ""


def verb_agreement(syntax: Syntax, mention: Mention) -> int:
    """What the verb shows of its subject. It agrees with none that has a postposition, as ने."""
    verb = mention.governor
    if mention.role != roles.SUBJECT or postposition(syntax, mention.head):
        return 0
    helpers = [child for child in syntax.children[verb] if syntax.pos[child] == AUX]
    # A sentence needs a verb, whatever the tagger says.
    mistagged = (
        not helpers and syntax.role[verb] == roles.ROOT and syntax.keys[verb].endswith(_PAST)
    )
    finite = [verb, *helpers] if mistagged or syntax.pos[verb] in (VERB, AUX) else helpers
    if not finite or syntax.morph[finite[-1]].get("VerbForm") in ("Inf", "Conv"):
        return 0
    forms = [syntax.keys[w] for w in finite if syntax.morph[w].get("VerbForm") != "Inf"]
    gendered = [syntax.keys[w] for w in finite if "Gender" in syntax.morph[w]]
    if not gendered or "चाहिए" in forms or gendered[-1].endswith(("ना", "नी", "ने")):
        return traits.PLURAL | HONORIFIC if "हैं" in forms else 0
    last = gendered[-1]
    plural = "हैं" in forms or last.endswith(("े", "ए", "ं", "ंगी"))
    gender = traits.FEMININE if last.rstrip("ं").endswith(("ी", "ई")) else traits.MASCULINE
    return gender | (traits.PLURAL | HONORIFIC if plural else traits.SINGULAR)


class HindiDetector(Detector):
    pronouns = PRONOUNS

    def __call__(self, syntax: Syntax) -> list[Mention]:
        found = super().__call__(syntax)
        at = {one.head: one for one in found if not one.marks & mentions.COORDINATION}
        heads = {mention.key for mention in at.values() if not mention.marks & mentions.MODIFIER}
        for mention in at.values():
            owned = at.get(mention.governor) if mention.role == roles.NOUN_MODIFIER else None
            if owned and postposition(syntax, mention.head) in ("का", "के", "की"):
                mention.role = roles.POSSESSOR
                owned.marks |= mentions.POSSESSED
        # The first noun of a compound refers only if the text also speaks of it alone.
        return [one for one in found if not one.marks & mentions.MODIFIER or one.key in heads]

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        tag, key = syntax.pos[word], syntax.keys[word]
        determines = tag in (DET, ADJ) and syntax.role[word] in _MODIFIERS
        # इस वजह से is "because of this", whichever way it is parsed.
        because = key in ("इस", "इसी") and _REASONS.intersection(syntax.keys[word + 1 : word + 2])
        if PRONOUNS[key].marks & mentions.DEMONSTRATIVE and determines and not because:
            return None
        if key in ("आप", "आपको", "आपसे") and word and syntax.keys[word - 1] == "अपने":
            return None
        mention = PRONOUNS[key].mention(syntax, word)
        if syntax.keys[word : word + 2] == ["अपने", "आप"]:
            mention.end = mention.core_end = word + 2
        if mention.marks & mentions.INERT:
            mention.type = mentions.NULL
        if shown := verb_agreement(syntax, mention) if mention.key in ("वह", "मैं", "जो") else 0:
            possible = mention.traits
            one = traits.SINGULAR | HONORIFIC if shown & possible & traits.SINGULAR else 0
            mention.traits = traits.of(shown & traits.GENDER | one, possible)
            mention.likely = traits.of(shown & possible, mention.likely)
        return mention

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        role, following = syntax.role[word], word + 1
        if syntax.keys[word] in lexicon.HONORIFICS or role in (
            roles.CASE,
            roles.MARKER,
            roles.FLAT,
        ):
            return False
        if role != roles.COMPOUND or _is_title(syntax, word):
            return True
        if following == syntax.size:
            return False
        ends_name = syntax.keys[following] == "(" or syntax.pos[following] in (ADJ, VERB)
        return ends_name or _is_common(syntax, following)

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
        end += not lexicon.TRAILING_HONORIFICS.isdisjoint(syntax.keys[end : end + 1])
        mention = Mention(syntax, mentions.NAME if named else mentions.NOMINAL, head, start, end)
        mention.name_start = name_start
        if named:
            mention.label = ENTITY_LABELS.get(syntax.entity_type[head], mentions.OTHER_NAME)
        mention.key = lexicon.SYNONYMS.get(mention.key, mention.key)
        if noun_kind(syntax.stems[head]) == "time" or syntax.keys[head].isdigit():
            mention.label = mentions.TIME
        if _is_title(syntax, head):
            mention.marks |= TITLE | mentions.APPOSITIVE
        elif "(" in (syntax.keys[start - 1], *syntax.keys[head + 1 : head + 2]):
            mention.marks |= mentions.APPOSITIVE
        elif mention.role == roles.COMPOUND:
            mention.marks |= mentions.MODIFIER
        if head in syntax.predicates:
            mention.marks |= mentions.PREDICATE
        self.describe(syntax, mention)
        return mention

    def describe(self, syntax: Syntax, mention: Mention) -> None:
        head, leading = mention.head, syntax.keys[mention.start : mention.head]
        mention.marks |= _determination(leading)
        tagged = traits.from_morphology(syntax.morph[head]) & (traits.GENDER | traits.NUMBER)
        shown = verb_agreement(syntax, mention)
        if mention.kind == mentions.NAME:
            certain, animacy = _name_traits(syntax, mention, leading)
            number = traits.SINGULAR
        else:
            stem = syntax.stems[head]
            animacy = noun_class(stem)
            certain = lexicon.noun_gender(stem) | _shown_plural(syntax, mention)
            number = certain & traits.NUMBER or _number(syntax, mention, tagged, shown)
        if animacy == traits.THING and postposition(syntax, head) == "ने":
            animacy = traits.HUMAN | traits.GROUP | traits.THING
        if animacy & traits.HUMAN and number == traits.SINGULAR:
            number |= HONORIFIC
        if mention.kind == mentions.NOMINAL and not number & traits.PLURAL:
            certain |= traits.SINGULAR | HONORIFIC  # so that महिला stays one beside महिलाओं
        gender = certain & traits.GENDER or shown & traits.GENDER
        if not gender and not (mention.kind == mentions.NAME and animacy & traits.HUMAN):
            gender = tagged & traits.GENDER
        mention.traits = traits.of(traits.THIRD | certain)
        mention.likely = traits.of(gender | number | animacy, mention.traits)


def _is_common(syntax: Syntax, word: int) -> bool:
    """Taggers take offices such as प्रधानमंत्री for proper nouns."""
    if syntax.pos[word] == PROPN:
        return (
            noun_class(syntax.stems[word]) == traits.HUMAN and syntax.entity_type[word] != "PERSON"
        )
    return syntax.pos[word] == NOUN and syntax.entity_type[word] not in PERSON_TYPES


def _is_title(syntax: Syntax, word: int) -> bool:
    """A noun that says who or what the name after it is: मंत्री वर्मा, राजधानी दिल्ली."""
    following, name = word + 1, syntax.head[word]
    if following == syntax.size:
        return False
    if syntax.pos[following] != PROPN and syntax.keys[following] not in lexicon.HONORIFICS:
        return False
    modifies = word < name <= word + _LONGEST_PHRASE and syntax.pos[name] == PROPN
    if noun_class(syntax.stems[word]) != traits.HUMAN:
        is_noun = syntax.pos[word] == NOUN and syntax.role[word] == roles.NOUN_MODIFIER
        is_time = noun_kind(syntax.stems[word]) == "time"
        return modifies and is_noun and not is_time and syntax.role[name] != roles.ROOT
    is_thing = syntax.entity_type[name] in ("ORG", "LOC")
    if is_thing or noun_class(syntax.stems[following]) != traits.THING:
        return False
    before_person = syntax.entity_type[following] in PERSON_TYPES
    return modifies or (before_person and syntax.role[word] != roles.SUBJECT)


def _name_start(syntax: Syntax, head: int) -> int:
    start, entity_start = head, syntax.entities.get(head, (head, head))[0]
    for word in _words_before(syntax, head, head):
        key = syntax.keys[word]
        is_part = syntax.role[word] == roles.COMPOUND and syntax.pos[word] == PROPN
        honorific = key in lexicon.HONORIFICS and key not in lexicon.LETTER_NAMES
        if not (is_part or word >= entity_start) or honorific or _is_title(syntax, word):
            break
        start = word
    return start


def _phrase_start(syntax: Syntax, head: int, start: int, named: bool) -> int:
    """A name takes in only its honorifics; other nouns, the modifiers next to them."""
    for word in _words_before(syntax, head, start):
        honours = named and syntax.keys[word] in lexicon.HONORIFICS
        if not honours and (named or not _modifies(syntax, word, head)):
            break
        start = word
    return start


def _modifies(syntax: Syntax, word: int, head: int) -> bool:
    role, governor = syntax.role[word], syntax.head[word]
    if role not in _MODIFIERS or syntax.pos[word] in (VERB, ADP, PRON):
        return False
    is_short = role != roles.ADJECTIVE or syntax.left[word] >= word - 1
    return is_short and (word < governor <= head or governor == syntax.head[head])


def _words_before(syntax: Syntax, head: int, start: int) -> Iterator[int]:
    """Backwards, as far as the head's phrase could reach, without hyphens and full stops."""
    limit = max(head - _LONGEST_PHRASE, syntax.sentence_starts[syntax.sentence[head]])
    return (word for word in range(start - 1, limit - 1, -1) if syntax.keys[word] not in ("-", "."))


def _determination(leading: list[str]) -> int:
    if not _DEMONSTRATIVES.isdisjoint(leading):
        return mentions.DEMONSTRATIVE
    if not lexicon.RELATIVE_DETERMINERS.isdisjoint(leading):
        return RELATIVISED | mentions.INDEFINITE
    if not _QUANTIFIERS.isdisjoint(leading):
        return mentions.QUANTIFIED | mentions.INDEFINITE
    return mentions.BARE if _INDEFINITES.isdisjoint(leading) else mentions.INDEFINITE


def _shown_plural(syntax: Syntax, mention: Mention) -> int:
    """By its ending, or by a word of number before a noun for people."""
    head, keys = mention.head, syntax.keys
    counted = not _SEVERAL.isdisjoint(keys[mention.start : head])
    people = counted and noun_class(syntax.stems[head]) == traits.HUMAN
    return traits.PLURAL if people or keys[head].endswith(_PLURAL_ENDINGS) else 0


def _number(syntax: Syntax, mention: Mention, tagged: int, shown: int) -> int:
    """Many nouns show the plural only before a postposition; otherwise their verb may."""
    stem = syntax.stems[mention.head]
    woman = lexicon.noun_gender(stem) == traits.FEMININE  # whose plural would have had an ending
    if woman or noun_kind(stem).startswith("respected") or is_honoured(mention):
        return traits.SINGULAR
    if shown & traits.PLURAL:
        return traits.PLURAL if tagged & traits.PLURAL else traits.PLURAL | HONORIFIC
    return tagged & traits.NUMBER or traits.SINGULAR


def is_honoured(mention: Mention) -> bool:
    """It ends in जी or साहब, the only words that a phrase has after its head."""
    return mention.end > mention.head + 1


def _name_traits(syntax: Syntax, mention: Mention, leading: list[str]) -> tuple[int, int]:
    """The bits that are certain, and the likely animacy."""
    first, before = syntax.keys[mention.name_start], mention.start - 1
    titled = before >= 0 and _is_title(syntax, before)
    titled = titled and noun_class(syntax.stems[before]) == traits.HUMAN
    listed, last = lexicon.first_name(first), syntax.keys[mention.head]
    if titled or is_honoured(mention) or mention.start < mention.name_start:
        mention.label = mentions.PERSON
    elif (
        mention.name_start == mention.head and first in lexicon.LISTS["place_names"] and not listed
    ):
        mention.label = mentions.PLACE
    elif mention.label == mentions.OTHER_NAME and listed:
        mention.label = mentions.PERSON
    if mention.label != mentions.PERSON:
        return 0, ANIMACY_OF_LABEL.get(mention.label) or traits.ANIMACY
    if not lexicon.FEMALE_HONORIFICS.isdisjoint(leading) or last in _FEMALE_SURNAMES:
        return traits.FEMININE, traits.HUMAN
    if not lexicon.MALE_HONORIFICS.isdisjoint(leading):
        return traits.MASCULINE, traits.HUMAN
    second = syntax.keys[mention.name_start + 1 : mention.name_end][:1]
    misleads = listed and listed.gender == traits.FEMININE and _MALE_SECOND_NAMES & {*second}
    return listed.gender if listed and not misleads else 0, traits.HUMAN
