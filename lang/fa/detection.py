"""Persian mentions: ezafe chains, names, pronouns, clitics and dropped subjects."""

from collections import Counter
from collections.abc import Mapping

from spacy.symbols import ADJ, ADP, AUX, DET, NOUN, PRON, PROPN, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.detection import ANIMACY_OF_LABEL, ENTITY_LABELS, Detector
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import ezafe, names, words
from .words import LISTS, spelled

# Headed by an office or an occupation; ending in a pronoun, so that equal words need not mean
# the same; and in the first sentence, with a head that occurs there once.
TITLED, OWNED, NEW = mentions.free_marks(3)

_ALSO_OTHER_WORDS = spelled("تو بنده شان مان ام ات م")  # pronouns only if they are tagged so
_BACK_POINTING = spelled("مذکور مزبور یادشده فوق نامبرده")
_INDEFINITE_ARTICLES, _ONE = spelled("یک یه چند چندین"), spelled("یک یه یکی 1")
_IMPERSONAL_VERBS = spelled("باید نباید بایستی می‌توان نمی‌توان بتوان نتوان")
_GENDERS = {"آقا": traits.MASCULINE, "خانم": traits.FEMININE, "بانو": traits.FEMININE}
_INANIMATE = words.NO_ANIMAL & ~traits.HUMAN
_FARTHEST_VERB = 16  # words


class PersianDetector(Detector):
    pronouns = words.PRONOUNS
    drops_subjects = True

    def __call__(self, syntax: Syntax) -> list[Mention]:
        found = super().__call__(syntax)
        opening = [mention for mention in found if mention.sentence == 0]
        uses = Counter(mention.key for mention in opening)
        for mention in opening:
            if uses[mention.key] == 1 and not mention.marks & mentions.DEMONSTRATIVE:
                mention.marks |= NEW
        return found

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        if _is_another_word(syntax, word):
            return None
        entry = self.pronouns[syntax.keys[word]]
        mention = entry.mention(syntax, word)
        if not entry.traits:  # خود has the person and number of its verb
            mention.likely = traits.of(_verb_traits(syntax, syntax.clause(word)))
            if not mention.likely & traits.THIRD:
                mention.traits = mention.likely
        if entry.marks & mentions.CLITIC:
            _read_host(syntax, mention)
        if mention.role == roles.POSSESSOR:
            mention.marks |= mentions.POSSESSIVE
        return mention

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        role, tag, keys = syntax.role[word], syntax.pos[word], syntax.keys
        if role in (roles.FLAT, roles.CASE, roles.MARKER):
            return syntax.entity_type[word] not in ("", names.PERSON) and tag == PROPN
        if word and keys[word - 1] in words.DEMONSTRATIVES and _is_determiner(syntax, word - 1):
            return True
        if tag == PROPN:
            return not (syntax.head[word] == word - 1 and _is_kind_of_place(syntax, word - 1))
        if role == roles.COMPOUND:  # of a light verb, with at most a clitic between
            gap = syntax.head[word] - word - 1
            if gap == 0 or (gap == 1 and syntax.touches_previous(word + 1)):
                return False
        return role in (roles.SUBJECT, roles.OBJECT) or keys[word] not in LISTS["idioms"]

    def phrase(self, syntax: Syntax, head: int) -> Mention | None:
        mention = Mention(syntax, mentions.NOMINAL, head, *ezafe.extent(syntax, head))
        noun = words.noun(syntax.keys[head])
        mention.key = noun.key
        _find_name(syntax, mention, noun)
        possible, likely = _traits(syntax, mention, noun)
        mention.traits = traits.of(traits.THIRD | possible)
        mention.likely = traits.of(likely & mention.traits, mention.traits)
        mention.marks |= _determination(syntax, mention, noun)
        is_title = noun.group in ("title", "honorific") and not noun.indefinite
        if is_title and mention.kind == mentions.NOMINAL and not possible & traits.PLURAL:
            mention.marks |= TITLED
        if head in syntax.predicates:
            mention.marks |= mentions.PREDICATE
        if mention.role == roles.APPOSITION:
            mention.marks |= mentions.APPOSITIVE
        return mention

    def coordination(
        self, syntax: Syntax, first: Mention, at: Mapping[int, Mention]
    ) -> Mention | None:
        if first.role == roles.POSSESSOR and first.kind == mentions.NOMINAL:
            return None
        whole = super().coordination(syntax, first, at)
        if whole and not {"من", "ما"}.isdisjoint((first.key, syntax.keys[whole.end - 1])):
            whole.traits = whole.likely = traits.of(traits.FIRST | traits.PLURAL)
        return whole

    def dropped(self, syntax: Syntax, clause: int) -> Mention | None:
        mention = super().dropped(syntax, clause)
        if mention is None:
            return None
        mention.traits = mention.likely = traits.of(_verb_traits(syntax, clause))
        if not mention.traits & traits.THIRD:
            return mention
        shared = syntax.role[clause] in (roles.CONJUNCT, roles.RELATIVE_CLAUSE)
        if shared or (mention.traits & traits.SINGULAR and _is_impersonal(syntax, clause)):
            return None
        mention.traits |= traits.SINGULAR  # a plural may be one of respect
        return mention


def _verb_traits(syntax: Syntax, clause: int) -> int:
    """The person and number of a clause's verb. An auxiliary shows them, not its participle."""
    helpers = (roles.AUXILIARY, roles.COPULA)
    verbs = [clause] if syntax.pos[clause] in (VERB, AUX) else []
    verbs += [child for child in syntax.children[clause] if syntax.role[child] in helpers]
    finite = [verb for verb in verbs if "Person" in syntax.morph[verb]]
    return traits.from_morphology(syntax.morph[finite[-1]]) if finite else 0


def next_verb_traits(syntax: Syntax, word: int) -> int:
    """The person and number of the next verb that shows them, whatever the tree says."""
    ahead = syntax.morph[word + 1 : word + _FARTHEST_VERB]
    verbs = (x for at, x in enumerate(ahead, word + 1) if syntax.pos[at] in (VERB, AUX))
    return traits.from_morphology(next((verb for verb in verbs if "Person" in verb), {}))


def _is_another_word(syntax: Syntax, word: int) -> bool:
    """Spelled like a pronoun, but not one here."""
    key = syntax.keys[word]
    if key in _ALSO_OTHER_WORDS and syntax.pos[word] != PRON:  # تو is also "in"
        return key != "تو" or next_verb_traits(syntax, word) != traits.SECOND | traits.SINGULAR
    if key in words.PLACE_PRONOUNS:
        return syntax.keys[word + 1 : word + 2] == ["که"]  # از آنجا که, "since"
    return key in words.DEMONSTRATIVES and _is_determiner(syntax, word)


def _read_host(syntax: Syntax, clitic: Mention) -> None:
    """In منتظرش ماند the clitic owns nothing, and in قیمتش the owner is no person."""
    host = clitic.governor
    if syntax.pos[host] == ADJ and syntax.role[host] in (roles.OPEN_COMPLEMENT, roles.COMPOUND):
        clitic.role, clitic.governor = roles.OBLIQUE, syntax.head[host]
    elif words.noun(syntax.keys[host]).group == "attribute":
        clitic.likely = traits.of(traits.NONHUMAN & clitic.traits, clitic.likely)


def _is_determiner(syntax: Syntax, word: int) -> bool:
    """Taggers take any آن before a noun for one, also in به آن اشاره کرد."""
    pos, noun = syntax.pos, word + 1
    if pos[word] != DET or noun == syntax.size or pos[noun] not in ezafe.NOMINAL_TAGS:
        return False
    governed = syntax.keys[word] == "آن" and word > 0 and pos[word - 1] in (ADP, NOUN, ADJ)
    in_verb = syntax.role[noun] == roles.COMPOUND or pos[noun + 1 : noun + 2] == [VERB]
    verbal = governed and in_verb and words.noun(syntax.keys[noun]).group in words.VAGUE_CLASSES
    return not verbal and syntax.role[word] != roles.SUBJECT


def _is_kind_of_place(syntax: Syntax, word: int) -> bool:
    """In استان فارس the noun only says what the name is of."""
    named = syntax.pos[word + 1] == PROPN and syntax.entity_type[word + 1] != names.PERSON
    return named and words.noun(syntax.keys[word]).group == "region"


def _find_name(syntax: Syntax, mention: Mention, noun: words.Noun) -> None:
    """A person is known by the last word of the name, and a place by its proper word."""
    head, stems, entity_type = mention.head, syntax.stems, syntax.entity_type[mention.head]
    label = ENTITY_LABELS.get(entity_type, mentions.OTHER_NAME) if entity_type else mention.label
    if label == mentions.PERSON:
        mention.name_start, mention.key = syntax.entities[head][0], stems[mention.end - 1]
    elif noun.group == "title":
        return
    elif syntax.pos[head] == PROPN or (noun.key.isascii() and noun.key.isalpha()):
        mention.key = stems[head]
        if not label and mention.key in LISTS["place_names"]:
            label = mentions.PLACE
    elif head + 1 < mention.end and _is_kind_of_place(syntax, head):
        mention.key, label = stems[head + 1], mentions.PLACE
    elif not entity_type or syntax.entities[head][0] != head:
        return
    mention.kind, mention.label, mention.name_end = mentions.NAME, label, mention.end


def _traits(syntax: Syntax, mention: Mention, noun: words.Noun) -> tuple[int, int]:
    """What the phrase can be, and what it probably is. The lists are too noisy to rule much out."""
    if mention.label == mentions.PERSON:
        return traits.HUMAN | traits.SINGULAR | _GENDERS.get(noun.key, 0), 0
    number = traits.from_morphology(syntax.morph[mention.head]) & traits.NUMBER or traits.SINGULAR
    if mention.kind == mentions.NAME:
        sure = mention.label != mentions.UNLABELLED and mention.end - mention.start > 1
        return _INANIMATE if sure else 0, number | ANIMACY_OF_LABEL.get(mention.label, 0)
    likely = words.NOUN_CLASSES[noun.group]
    may_act = mention.role == roles.SUBJECT or likely & traits.HUMAN
    possible = likely if noun.group == "animal" else words.NO_ANIMAL if may_act else _INANIMATE
    # A counted noun is singular in form.
    before = range(mention.start, mention.head)
    counts = [syntax.keys[word] for word in before if syntax.role[word] == roles.NUMERAL]
    if counts or noun.group == "quantity":
        return possible, likely | (number if (counts or [noun.key])[-1] in _ONE else traits.PLURAL)
    return possible | number & traits.PLURAL, likely | number


def _determination(syntax: Syntax, mention: Mention, noun: words.Noun) -> int:
    first, last = syntax.keys[mention.start], syntax.keys[mention.end - 1]
    last_tag, goes_on = syntax.pos[mention.end - 1], mention.end > mention.head + 1
    marks = 0 if syntax.child(mention.head, roles.POSSESSOR) is None else mentions.POSSESSED
    if goes_on and last in words.PRONOUNS and last_tag == PRON:
        marks |= OWNED
    if first in words.DEMONSTRATIVES or (goes_on and last in _BACK_POINTING):
        return marks | mentions.DEMONSTRATIVE
    if mention.kind == mentions.NAME:
        return marks
    if first in words.QUANTIFIERS:
        return marks | mentions.QUANTIFIED | mentions.INDEFINITE
    described = last_tag == ADJ and words.definite_adjective(last) != last
    if first in _INDEFINITE_ARTICLES or noun.indefinite or described:
        return marks | mentions.INDEFINITE
    return marks | mentions.BARE if mention.end - mention.start == 1 else marks


def _is_impersonal(syntax: Syntax, clause: int) -> bool:
    """ "One must go", "it is clear that…", "it was said that…"."""
    keys, children = syntax.keys, syntax.children[clause]
    if any(keys[child] in _IMPERSONAL_VERBS for child in children):
        return True
    stative = keys[clause].endswith(("شد", "شده", "شود", "رسد", "رود")) or any(
        syntax.role[x] == roles.COPULA or syntax.label[x] == "aux:pass" for x in children
    )
    return stative and syntax.child(clause, roles.COMPLEMENT) is not None
