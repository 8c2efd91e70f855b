"""Persian grammar for resolved text: the ezafe, the object marker and clitics."""

import re
from itertools import chain

from spacy.symbols import ADJ, ADP, AUX, NOUN, NUM, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.candidates import relativised_phrase
from spacy_sieves.mentions import Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.rewrite import Rewriter, Slot, earlier_in_sentence, follows_amount
from spacy_sieves.syntax import Syntax

from . import words
from .detection import next_verb_traits
from .pronouns import resumed_phrase
from .spelling import HALF_SPACE, normalise

_EZAFE_HAMZA = "\u0654"
_WRITTEN_EZAFE = re.compile(f"[{_EZAFE_HAMZA}\u0650]$|(?<=ه){HALF_SPACE}ی$|(?<=ها)ی$")
_GLIDE = re.compile(f"(?<=.[او])ی$|(?<=ه){HALF_SPACE}?ی$")
_END_IN_A_VOWEL = words.spelled("رو تو جلو پهلو بو مو عمو زانو بازو ابرو گلو دارو آرزو پالتو خودرو")
_AMOUNTS = words.QUANTIFIERS | words.spelled("یکی یک دوی نفر تا هرکدام هیچکدام هریک هیچیک")
# The clitic of خوشش آمد is the one who feels, and no owner.
_FEELINGS = words.spelled("خوش بد سرد گرم گرسنه تشنه")
_NEARBY = 12  # mentions, or words
_BECOMING = re.compile("(ن?می|ن|ب)?(شد|شو|ش[مهین]|ا?و?مد|یا[دم]|ای|رفت|خورد)")


class PersianRewriter(Rewriter):
    conjunctions = "، ", " و "

    def extent(self, context: Context, main: Mention) -> tuple[int, int] | None:
        """What was introduced with یک is definite from then on, and خود would change its owner."""
        keys, extent = context.syntax.keys, super().extent(context, main)
        if extent is None:
            return None
        start, end = extent
        start += start < main.head and keys[start] in ("یک", "یه")
        return start, end - (end > main.head + 1 and keys[end - 1] in ("خود", "خویش", "خودش"))

    def citation(self, context: Context, main: Mention, name: str) -> str:
        """Without the indefinite ending, or an ezafe that led to further words."""
        syntax, last = context.syntax, main.core_end - 1
        key = syntax.keys[last]
        if main.kind == mentions.NAME and name.endswith("ی"):
            return name
        if main.kind != mentions.NOMINAL or not main.marks & mentions.INDEFINITE:
            return _WRITTEN_EZAFE.sub("", name)
        head, noun = syntax.typed[main.head], words.noun(syntax.keys[main.head])
        if main.head + 1 == last and syntax.pos[last] == ADJ and noun.indefinite:  # مبلغی ثابت
            bare = _without(head, syntax.keys[main.head][len(noun.key) :])
            link = "ی" if bare.endswith("ا") else _EZAFE_HAMZA * head.endswith("ای")
            return name.replace(head, bare + link, 1)
        if syntax.pos[last] == ADJ:
            bare = words.definite_adjective(key)
        else:
            bare = words.noun(key).key if last == main.head and words.noun(key).indefinite else key
        ending = key[len(bare) :] if name.endswith(syntax.typed[last]) else ""
        return _WRITTEN_EZAFE.sub("", _without(name, ending))

    def slot(self, context: Context, mention: Mention, main: Mention) -> Slot | None:
        syntax, last = context.syntax, mention.core_end - 1
        is_pronoun = mention.kind == mentions.PRONOUN
        if is_pronoun and (_governs_verb(context, mention, main) or _must_stay(context, mention)):
            return None
        if main.marks & mentions.COORDINATION and follows_amount(context, mention, _AMOUNTS, "از"):
            return None  # not یکی از علی و مریم
        start, end = syntax.offsets[mention.core_start], syntax.end_char(last)
        slot = (
            _clitic_slot(syntax, mention) if mention.marks & mentions.CLITIC else Slot(start, end)
        )
        following = syntax.keys[last + 1] if syntax.touches_previous(last + 1) else ""
        if slot and following == "ست":
            return slot._replace(end=syntax.end_char(last + 1), after=f"{slot.after} است")
        return slot._replace(after=f"{slot.after} ") if slot and following.isalpha() else slot


def _without(name: str, ending: str) -> str:
    """The name as typed, less the letters that spell the ending."""
    while ending and name:
        ending, name = ending.removesuffix(normalise(name[-1])), name[:-1]
    return name.rstrip(f" {HALF_SPACE}")


def _governs_verb(context: Context, pronoun: Mention, main: Mention) -> bool:
    """Whether a verb agrees with the pronoun, and would not with the name."""
    syntax, is_subject, word = context.syntax, pronoun.role == roles.SUBJECT, pronoun.head
    if pronoun.traits & traits.THIRD:  # the verb of آنها is plural, which a collective's is not
        return is_subject and not (pronoun.traits & traits.SINGULAR or main.likely & traits.PLURAL)
    later = context.mentions[pronoun.index : pronoun.index + _NEARBY]
    verbs = (x for x in later if x.kind == mentions.DROPPED and x.sentence == pronoun.sentence)
    agreeing = (verb for verb in verbs if verb.traits & pronoun.traits & traits.PERSON)
    if pronoun.role != roles.POSSESSOR and any(agreeing):
        return True  # از من خواست که بروم
    governed = word > 0 and syntax.pos[word - 1] == ADP and syntax.keys[word - 1] != "را"
    marked = not words.OBJECT_MARKERS.isdisjoint(syntax.keys[word + 1 : word + 2])
    if not is_subject and (governed or marked or pronoun.marks & mentions.CLITIC):
        return False
    # Whatever the tree says, an unmarked من or تو may be a subject or a part of one.
    return is_subject or not next_verb_traits(syntax, word) & traits.THIRD


def _must_stay(context: Context, pronoun: Mention) -> bool:
    """A relative clause needs its resumptive pronoun, and a bare آنجا is an adverb."""
    syntax, entity_of = context.syntax, context.entities.of
    if pronoun.key in words.PLACE_PRONOUNS:
        governed = pronoun.head > 0 and syntax.pos[pronoun.head - 1] == ADP
        if not governed and pronoun.role not in (roles.SUBJECT, roles.OBJECT, roles.POSSESSOR):
            return True
    for one in earlier_in_sentence(context, pronoun)[:1]:
        # Whatever the tree says, the first pronoun after "the X that" resumes it.
        is_relativised = "که" in syntax.keys[one.core_end : one.core_end + 1]
        # So does the clitic of ماشین رنگش.
        is_topic = pronoun.marks & mentions.CLITIC and one.core_end == pronoun.head - 1
        owns_subject = (
            pronoun.role == roles.POSSESSOR and syntax.role[one.core_end] == roles.SUBJECT
        )
        if mentions.is_phrase(one) and (is_relativised or (is_topic and owns_subject)):
            return True
    resumed = chain(resumed_phrase(context, pronoun), relativised_phrase(context, pronoun))
    return any(entity_of[one.index] == entity_of[pronoun.index] for one in resumed)


def _clitic_slot(syntax: Syntax, clitic: Mention) -> Slot | None:
    host, end = clitic.head - 1, syntax.end_char(clitic.head)
    if host < 0:
        return None
    spelt = syntax.typed[host].rstrip(HALF_SPACE)
    in_verb = syntax.role[host] == roles.COMPOUND
    if syntax.pos[host] in (VERB, AUX) or (in_verb and clitic.role == roles.OBJECT):
        # An object moves in front of the verb, unless that has other parts before the host.
        before = {syntax.role[child] for child in syntax.children[host] if child < host}
        has_parts = roles.COMPOUND in before or roles.AUXILIARY in before
        if has_parts or syntax.pos[host] == AUX or not _takes_object(syntax, host):
            return None
        free = _GLIDE.sub("", spelt) if syntax.pos[host] != VERB else spelt  # صدایش کرد
        return Slot(syntax.offsets[host], end, after=f" را {free}")
    if in_verb or syntax.pos[host] == NUM or _may_be_no_owner(syntax, host):
        return None  # as in خوابش برد and هر دوشان, where the clitic is no possessor
    if syntax.keys[host] == "باها":
        return Slot(syntax.offsets[host], end, "با ")
    if spelt.endswith(f"ه{HALF_SPACE}ا"):  # the ا of اش, left on the host
        return Slot(syntax.offsets[host] + len(spelt) - 2, end, f"{_EZAFE_HAMZA} ")
    start = syntax.offsets[host] + len(spelt)
    return Slot(start, end, f"{_ezafe(syntax, host, clitic)} ")


def _takes_object(syntax: Syntax, host: int) -> bool:
    """Its verb has none yet, and is not that of سوارش شد."""
    verb = host if syntax.pos[host] == VERB else syntax.head[host]
    others = (w for w in syntax.children[verb] if w != host + 1 and syntax.role[w] == roles.OBJECT)
    is_marked = any(not words.OBJECT_MARKERS.isdisjoint(syntax.keys[w:host]) for w in others)
    return not is_marked and (verb == host or not _BECOMING.match(syntax.keys[verb]))


def _may_be_no_owner(syntax: Syntax, host: int) -> bool:
    """The host is a feeling, or it closes a clause that has no verb, and so is that verb."""
    if syntax.keys[host] in _FEELINGS and syntax.role[host] != roles.ADJECTIVE:
        return True
    if syntax.pos[host] != NOUN or syntax.keys[host + 2 : host + 3] != ["."]:
        return False
    first = syntax.sentence_starts[syntax.sentence[host]]
    for word in range(host - 1, max(first - 1, host - _NEARBY), -1):
        if syntax.pos[word] in (VERB, AUX, ADP) or syntax.keys[word] == "و":
            return syntax.keys[word] == "و" and syntax.pos[word - 1] in (VERB, AUX)
    return False


def _ezafe(syntax: Syntax, host: int, clitic: Mention) -> str:
    """It is written only after a vowel. A final ه is one if the clitic stands apart from it."""
    key = syntax.keys[host]
    if key in _END_IN_A_VOWEL or key == "برا":
        return "ی"
    if key == "به" or (syntax.pos[host] == ADP and not key.endswith("ه")):
        return ""
    apart = syntax.typed[host].endswith(HALF_SPACE) or not syntax.touches_previous(clitic.head)
    if key.endswith("ه") and (apart or clitic.key.startswith("ا")):
        return _EZAFE_HAMZA
    return "ی" if key.endswith("ا") else ""
