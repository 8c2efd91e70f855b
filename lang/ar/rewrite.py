"""Arabic grammar for resolved text: a host regains its free form when its suffix becomes a name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from spacy.symbols import ADJ, AUX, NOUN, PROPN, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.mentions import Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.rewrite import Rewriter, Slot, earlier_in_sentence, follows_amount
from spacy_sieves.syntax import Syntax

from . import constructions as where
from . import rewrite_names, words
from .rewrite_names import ACCUSATIVE, CASES, GENITIVE, LAST_LETTER, NOMINATIVE
from .spelling import ARTICLE, TATWEEL, normalise
from .stems import ends_in_tied_ta, has_suffix
from .words import LISTS, classes, is_noun

_ENDS_IN_ALIF_MAQSURA = re.compile("علي|الي|لدي|سوا|احدا|[اينت]را")
_FIRST_PERSON_VERB = re.compile("^س?(ا[^ل]|ن).|..(ت|نا)$")
_SECOND_PERSON_VERB = re.compile("^س?ت..|..(ت|تم|تما|تن)$")
_SHORTENED_BEFORE_YA = ("عل", "ال", "لد", "ف", "اب", "اخ")  # عليّ is على + ي
_JOINS_ITS_NOUN = ("ب", "ل", "ك")
_JOINED, _AFTER_LAM, _DUAL = "joined", "after_lam", "dual"
_LONGEST_SUBJECT, _FARTHEST_VERB = 8, 20  # words
# Their suffix repeats a noun, and a noun in its place would mean something else.
_EMPHASISING = ("كل", "جميع", "كلا", "كلي", "كلتا", "كلتي", "عدم")
_AMOUNTS = LISTS["quantifiers"] | {"احد", "احدا", "واحد", "واحدة", "كلا", "كلي", "كلتا", "كلتي"}
_EMPHASISING_AFTER_BA = ("عين", "دور", "اسر", "اكمل")
_NEVER_ANNEXED = ("وحد", "مفرد", "بركات", "سبحان")
_RELATIVES = frozenset(key for key in words.RELATIVES if key.startswith(ARTICLE))
_BLESSINGS = ("السلام", "الصلاة", "وسلم", "سلم")


class ArabicRewriter(Rewriter):
    titles = LISTS["titles"] | {ARTICLE + title for title in LISTS["titles"]}
    conjunctions = " و", " و"

    def extent(self, context: Context, main: Mention) -> tuple[int, int] | None:
        return rewrite_names.extent(context, main)

    def citation(self, context: Context, main: Mention, name: str) -> str:
        return rewrite_names.citation(context.syntax, main, name)

    def slot(self, context: Context, mention: Mention, main: Mention) -> Slot | None:
        syntax, word = context.syntax, mention.head
        if mention.kind != mentions.PRONOUN:
            return _phrase_slot(syntax, mention)
        case = _case(syntax, mention)
        if mention.marks & mentions.DEMONSTRATIVE or _is_required(context, mention):
            return None
        if main.marks & mentions.COORDINATION and follows_amount(context, mention, _AMOUNTS, "من"):
            return None  # not أحد سامي وخالد
        is_subject = case == NOMINATIVE or syntax.keys[word - 1] in words.SISTERS_OF_INNA
        if mentions.is_participant(mention) and (is_subject or _has_own_verb(syntax, mention)):
            return None  # its verb shows the person
        form = (case, *[_DUAL] * syntax.keys[word].endswith("هما"))
        if syntax.keys[word].startswith("ايا") or not mention.marks & mentions.CLITIC:
            return Slot(syntax.offsets[word], syntax.end_char(word), form=form)
        host = word - 1
        if syntax.keys[host] in words.PRONOUNS and syntax.keys[host] != "ك":
            return None  # the second of two objects
        end, before = _end_of_subject(context, mention), _before_noun(syntax, host)
        if end is None or before is None:
            return None
        subject = f"{syntax.text(word + 1, end)} " if end > word + 1 else ""
        form += _joining(syntax, host)
        return Slot(syntax.offsets[host], syntax.end_char(end - 1), before + subject, "", form)

    def inflect(self, context: Context, main: Mention, name: str, slot: Slot) -> str | None:
        return rewrite_names.in_case(context.syntax, main, name, _case_of(slot), _DUAL in slot.form)

    def spell(self, slot: Slot, names: Sequence[str]) -> str:
        first, *others = (rewrite_names.kin_in_case(name, _case_of(slot)) for name in names)
        if _AFTER_LAM in slot.form and first.startswith(ARTICLE):
            first = first[2:] if normalise(first[2:]).startswith("ل") else first[1:]
        elif _JOINED in slot.form and not "\u0621" <= first[0] <= "\u06d3":
            first = TATWEEL + first
        return super().spell(slot, [first, *others])


def _case_of(slot: Slot) -> str:
    return next((case for case in CASES if case in slot.form), NOMINATIVE)


def _joining(syntax: Syntax, host: int) -> tuple[str, ...]:
    key = syntax.keys[host]
    return (_JOINED,) * (key in _JOINS_ITS_NOUN) + (_AFTER_LAM,) * (key == "ل")


def _phrase_slot(syntax: Syntax, phrase: Mention) -> Slot:
    start = phrase.core_start
    cases = {roles.OBJECT: ACCUSATIVE, roles.SUBJECT: NOMINATIVE, roles.ROOT: NOMINATIVE}
    follows_inna = start > 0 and syntax.keys[start - 1] in words.SISTERS_OF_INNA
    case = ACCUSATIVE if follows_inna else cases.get(phrase.role, GENITIVE)
    joining = _joining(syntax, start - 1) if syntax.touches_previous(start) else ()
    return Slot(syntax.offsets[start], syntax.end_char(phrase.core_end - 1), form=(case, *joining))


def _is_required(context: Context, pronoun: Mention) -> bool:
    """A resumptive, copular or announcing pronoun cannot give way to the noun beside it."""
    entity, keys, word = context.entities.of, context.syntax.keys, pronoun.head
    earlier = earlier_in_sentence(context, pronoun)
    if pronoun.marks & mentions.CLITIC:
        hosts = _EMPHASISING_AFTER_BA if keys[word - 2] == "ب" else _EMPHASISING
        if _is_formula(keys, word) or (earlier and keys[word - 1] in hosts):
            return True
        repeated = [*where.relativised(context, pronoun), *where.speaker_in_turn(context, pronoun)]
        # Whatever the tree says, the first pronoun after "the X that" or "as for X" resumes it.
        for noun in [one for one in earlier if one.kind != mentions.DROPPED][:1]:
            describes = noun.marks & mentions.INDEFINITE and noun.core_end == word - 1  # رجل اسمه
            if describes or keys[noun.core_end] in _RELATIVES or keys[noun.start - 1] == "اما":
                repeated.append(noun)
    else:
        if not _RELATIVES.isdisjoint(keys[word + 1 : word + 2]):
            return True  # وهي التي أنقذتها
        following = context.mentions[pronoun.index + 1 : pronoun.index + 2]
        beside = (x for x in (*following, *earlier[:1]) if pronoun.end == x.start or x.end == word)
        repeated = [*where.topic(context, pronoun), *beside]
    return any(entity[noun.index] == entity[pronoun.index] for noun in repeated)


def _has_own_verb(syntax: Syntax, participant: Mention) -> bool:
    """Whether a later verb may be in its person, as in يمكنني أن أسافر and دعني أساعدك.

    Taggers miss such verbs, and confuse "you" with "she", so the spelling decides.
    """
    keys, first = syntax.keys, participant.head + 1
    end = min(syntax.sentence_starts[participant.sentence + 1], first + _FARTHEST_VERB)
    shape = _FIRST_PERSON_VERB if participant.traits & traits.FIRST else _SECOND_PERSON_VERB
    verbs = (w for w in range(first, end) if syntax.pos[w] in (VERB, AUX) or keys[w - 1] == "ان")
    return first < end and any(shape.search(keys[word]) for word in (first, *verbs))


def _is_formula(keys: Sequence[str], suffix: int) -> bool:
    """وحده, and blessings such as عليه السلام and رضي الله عنه."""
    host, after = keys[suffix - 1], "".join(keys[suffix + 1 : suffix + 2])
    follows_god = suffix > 2 and keys[suffix - 2] == "الله" and keys[suffix - 3] in ("رضي", "صلي")
    return host in _NEVER_ANNEXED or follows_god or (host == "علي" and after in _BLESSINGS)


def _is_verb(syntax: Syntax, host: int) -> bool:
    """Taggers take the noun of أشعته الضارة for a past verb."""
    after = host + 2
    has_adjective = after < syntax.size and syntax.pos[after] == ADJ
    return syntax.pos[host] == VERB and not (has_adjective and _is_noun_in_ta(syntax.keys[host]))


def _is_noun_in_ta(key: str) -> bool:
    tied, nouns = key[:-1] + "ة", classes("nouns")
    is_listed = tied in nouns or (is_noun(tied) and not key.endswith("وت"))  # not بيوته
    return key.endswith("ت") and key not in nouns and is_listed


def _end_of_subject(context: Context, suffix: Mention) -> int | None:
    """A noun object goes after the subject that follows the verb. None if that cannot be done."""
    syntax, after = context.syntax, suffix.head + 1
    subject = context.mentions.subjects.get(suffix.head - 1)
    if not _is_verb(syntax, suffix.head - 1) or not subject or subject.start < after:
        return after
    movable = subject.start == after and subject.end - after <= _LONGEST_SUBJECT
    plain = movable and not any(has_suffix(syntax, word) for word in range(after, subject.end))
    return subject.end if plain else None


def _before_noun(syntax: Syntax, host: int) -> str | None:
    key, typed = syntax.keys[host], syntax.typed[host].rstrip(TATWEEL)
    if key in _JOINS_ITS_NOUN:
        return typed.replace("\u064e", "\u0650") if key == "ل" else typed  # لَهُ, but لِزيد
    if syntax.keys[host + 1] == "ي" and key in _SHORTENED_BEFORE_YA:
        return None
    free = _free_form(syntax, host, typed)
    return "" if key == "ايا" else free and f"{free} "


def _free_form(syntax: Syntax, host: int, typed: str) -> str | None:
    key, tag = syntax.keys[host], syntax.pos[host]
    is_tied = not _is_verb(syntax, host) and not key.endswith("ات") and _is_noun_in_ta(key)
    if key.endswith("يت") and tag == NOUN and not is_noun(key) and not is_noun(key[:-1] + "ة"):
        return None  # as likely a verb that the tagger missed
    is_feminine = tag == NOUN and syntax.morph[host].get("Gender") == "Fem"
    is_tied |= is_feminine and key.endswith("وت") and key[:-1] + "ة" in classes("nouns")  # قوته
    if (is_tied and tag in (NOUN, ADJ, PROPN, VERB)) or ends_in_tied_ta(syntax, host):
        return LAST_LETTER.sub("ة", typed)
    if _ENDS_IN_ALIF_MAQSURA.fullmatch(key) or (key.endswith("ا") and _was_maqsura(syntax, host)):
        return LAST_LETTER.sub("ى", typed).rstrip("\u0652")
    if key.endswith("اء"):  # أعضاؤها, أعضائها
        return LAST_LETTER.sub("ء", typed)
    last = "".join(LAST_LETTER.findall(typed))
    if last in ("آ", "ؤ"):  # the seat of the hamza in يقرؤه depends on a vowel that is not written
        return LAST_LETTER.sub("أى", typed) if key == "را" else None
    is_nominal = tag in (NOUN, ADJ, PROPN)
    is_singular = syntax.morph[host].get("Number") == "Sing"
    if key.endswith("و") and len(key) > 3 and not is_nominal and not is_singular:
        return LAST_LETTER.sub("", typed) if key.endswith("تمو") else typed + "ا"
    return typed


def _was_maqsura(syntax: Syntax, host: int) -> bool:
    """As in أعطاه and مستواه; the ا of دعاه, كتبناه and عصاه stays."""
    key, features = syntax.keys[host], syntax.morph[host]
    if features.get("Number") == "Dual" or key.endswith("يا"):
        return False
    if syntax.pos[host] == VERB:
        return len(key) > 3 and features.get("Number") != "Plur"
    return key not in classes("nouns") and is_noun(key[:-1] + "ي")


def _case(syntax: Syntax, pronoun: Mention) -> str:
    """The long vowel of the case that the pronoun's place calls for."""
    host = pronoun.head - 1
    if not pronoun.marks & mentions.CLITIC:
        return ACCUSATIVE if syntax.keys[pronoun.head].startswith("ايا") else NOMINATIVE
    takes_object = _is_verb(syntax, host) or syntax.keys[host] in {*words.SISTERS_OF_INNA, "ايا"}
    return ACCUSATIVE if takes_object else GENITIVE
