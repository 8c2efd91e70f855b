"""Persian mentions: ezafe chains, names, pronouns, clitics and dropped subjects."""

from __future__ import annotations

from collections.abc import Mapping

from spacy.symbols import ADJ, ADP, AUX, DET, NOUN, NUM, PRON, PROPN, PUNCT, VERB, X

from spacy_sieves import mentions as m
from spacy_sieves import roles, traits
from spacy_sieves.detection import ANIMACY_OF_LABEL, ENTITY_LABELS, Detector, tidy
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import names, repairs, words

TITLED = m.FIRST_FREE_MARK  # headed by an office or an occupation
OWNED = TITLED << 1  # ends with a pronoun, so equal words need not mean the same

_CHAINED = frozenset(
    {roles.POSSESSOR, roles.ADJECTIVE, roles.FLAT, roles.NUMERAL, roles.DETERMINER, roles.COMPOUND}
)
_NOMINAL_TAGS = frozenset({NOUN, PROPN, ADJ, NUM, X})
_PREDICATIVE = (roles.OPEN_COMPLEMENT, roles.COMPOUND)
_INANIMATE = traits.GROUP | traits.PLACE | traits.THING
_LONGEST_CHAIN = 16
_LONGEST_OPENING = 4


class PersianDetector(Detector):
    pronouns = words.PRONOUNS
    drops_subjects = True

    def __call__(self, syntax: Syntax) -> list[Mention]:
        repairs.mend_predicates(syntax)
        names.mark_people(syntax)
        repairs.free_subjects(syntax)
        return super().__call__(syntax)

    def pronoun(self, syntax: Syntax, word: int) -> Mention | None:
        key, following = syntax.keys[word], word + 1
        entry = self.pronouns[key]
        if (
            key in words.ALSO_OTHER_WORDS
            and syntax.pos[word] != PRON
            and not _is_thou(syntax, word)
        ):
            return None
        if key in words.PLACE_PRONOUNS and syntax.keys[following : following + 1] == ["که"]:
            return None  # از آنجا که, "since"
        if entry.marks & m.DEMONSTRATIVE and _is_determiner(syntax, word):
            return None
        if entry.marks & m.REFLEXIVE and syntax.child(word, roles.POSSESSOR) == following:
            return None  # emphatic: خود وزیر
        possible = traits.of(entry.traits)
        mention = Mention(syntax, m.PRONOUN, word, word, following, possible, entry.marks)
        mention.likely = traits.of(entry.likely, possible)
        if not entry.traits:
            mention.likely = traits.of(verb_traits(syntax, syntax.clause(word)))
            if not mention.likely & traits.THIRD:
                mention.traits = mention.likely
        host = mention.governor
        if entry.marks & m.CLITIC and syntax.pos[host] == ADJ and syntax.role[host] in _PREDICATIVE:
            mention.role, mention.governor = roles.OBLIQUE, syntax.head[host]  # منتظرش ماند
        if mention.role == roles.POSSESSOR:
            mention.marks |= m.POSSESSIVE
            if (
                entry.marks & m.CLITIC
                and words.noun(syntax.keys[word - 1]).group == words.ATTRIBUTE
            ):
                mention.likely = traits.of(traits.NONHUMAN & possible, mention.likely)
        return mention

    def heads_phrase(self, syntax: Syntax, word: int) -> bool:
        role, key = syntax.role[word], syntax.keys[word]
        if role in (roles.FLAT, roles.CASE, roles.MARKER):
            return syntax.entity_type[word] not in ("", names.PERSON) and syntax.pos[word] == PROPN
        if (
            word
            and syntax.keys[word - 1] in words.DEMONSTRATIVES
            and _is_determiner(syntax, word - 1)
        ):
            return True
        if syntax.pos[word] == PROPN:
            return not (syntax.head[word] == word - 1 and _classifies(syntax, word - 1))
        if role == roles.COMPOUND and _precedes(syntax, word, syntax.head[word]):
            return False
        return role == roles.SUBJECT or role == roles.OBJECT or key not in words.listed("idioms")

    def extent(self, syntax: Syntax, head: int) -> tuple[int, int, int, int]:
        """An ezafe chain ends at a preposition, a clause or an aside."""
        if syntax.entity_type[head] == names.PERSON:
            end = syntax.entities[head][1]
            return head, end, head, end
        start, end = head, _chain_end(syntax, head)
        if names.is_title(syntax, head):
            end = _title_end(syntax, head, end)
        role, heads = syntax.role, syntax.head
        while (
            start > max(head - _LONGEST_OPENING, 0)
            and role[start - 1] in _CHAINED
            and start <= heads[start - 1] <= head
        ):
            start -= 1
        if end - start > 1:
            start, end = tidy(syntax, head, start, end)
        return start, end, start, end

    def phrase(self, syntax: Syntax, head: int) -> Mention | None:
        start, end, _, _ = self.extent(syntax, head)
        mention = Mention(syntax, m.NOMINAL, head, start, end)
        noun = words.noun(syntax.keys[head])
        mention.key = noun.key
        self._name(syntax, mention, noun)
        number = traits.from_morphology(syntax.morph[head]) & traits.NUMBER
        if noun.group in (words.TITLE, words.HONORIFIC) and noun.singular != noun.key:
            number = traits.PLURAL
        possible, likely = traits.THIRD, number or traits.SINGULAR
        if mention.label == m.PERSON:
            possible |= traits.HUMAN | traits.SINGULAR | words.GENDERS.get(noun.key, 0)
            likely = 0
        elif mention.kind == m.NAME:
            likely |= ANIMACY_OF_LABEL.get(mention.label, 0)
            sure = mention.label != m.UNLABELLED and end - start > 1
            possible |= _INANIMATE if sure else traits.ANIMACY
        else:
            likely |= noun.animacy
            possible |= _possible_animacy(mention, noun)
            if (
                mention.role == roles.SUBJECT
                and end - start == 1
                and noun.key in words.listed("first_names")
            ):
                likely |= traits.HUMAN  # امید is "hope" and a name
            if noun.group in (words.TITLE, words.HONORIFIC) and not (
                number == traits.PLURAL or noun.indefinite
            ):
                mention.marks |= TITLED
            # A counted noun is singular in form.
            counts = [syntax.keys[w] for w in range(start, head) if syntax.role[w] == roles.NUMERAL]
            if counts or noun.group == words.QUANTITY:
                if (counts[-1] if counts else noun.key) not in words.ONE:
                    likely = traits.of(traits.PLURAL, likely)
            elif number == traits.PLURAL:
                possible |= number
        mention.traits = traits.of(possible)
        mention.likely = traits.of(likely & mention.traits, mention.traits)
        mention.marks |= _determination(syntax, mention, noun)
        if head in syntax.predicates:
            mention.marks |= m.PREDICATE
        if mention.role == roles.APPOSITION:
            mention.marks |= m.APPOSITIVE
        return mention

    def _name(self, syntax: Syntax, mention: Mention, noun: words.Noun) -> None:
        """A person is known by the last word of the name, a place or a team by its proper words."""
        head, pos, stems = mention.head, syntax.pos, syntax.stems
        entity_type = syntax.entity_type[head]
        label = ENTITY_LABELS.get(entity_type, m.OTHER_NAME) if entity_type else m.UNLABELLED
        if label == m.PERSON:
            mention.name_start, mention.name_end = syntax.entities[head]
            mention.key = stems[mention.name_end - 1]
        elif noun.group == words.TITLE:
            return
        elif pos[head] == PROPN or (noun.key.isascii() and noun.key.isalpha()):
            mention.key, mention.name_end = stems[head], mention.end
            if not label and stems[head] in words.listed("place_names"):
                label = m.PLACE
        elif head + 1 < mention.end and _classifies(syntax, head):
            mention.key, mention.name_end = stems[head + 1], mention.end
            label = m.PLACE if noun.group == words.REGION else m.ORGANISATION
        elif entity_type and syntax.entities[head][0] == head:
            mention.name_end = mention.end
        else:
            return
        mention.kind, mention.label = m.NAME, label

    def coordination(
        self, syntax: Syntax, first: Mention, at: Mapping[int, Mention]
    ) -> Mention | None:
        if first.marks & TITLED and _verb_is_singular(syntax, first.governor):
            return None  # one person's two offices
        if first.role == roles.POSSESSOR and first.kind == m.NOMINAL:
            return None
        whole = super().coordination(syntax, first, at)
        if whole:
            members = [first, *filter(None, map(at.get, syntax.children[first.head]))]
            joined = (
                one for one in members if one.role == roles.CONJUNCT and one.kind == m.PRONOUN
            )
            if any(one.traits & traits.PERSON == traits.FIRST for one in joined):
                whole.traits = whole.likely = traits.of(traits.FIRST | traits.PLURAL)
        return whole

    def dropped(self, syntax: Syntax, clause: int) -> Mention | None:
        mention = super().dropped(syntax, clause)
        if mention is None:
            return None
        mention.traits = mention.likely = traits.of(verb_traits(syntax, clause))
        if not mention.traits & traits.THIRD:
            return mention
        shared = syntax.role[clause] in (roles.CONJUNCT, roles.RELATIVE_CLAUSE)
        if shared or (mention.traits & traits.SINGULAR and _is_impersonal(syntax, clause)):
            return None
        if mention.traits & traits.PLURAL:
            mention.traits |= traits.SINGULAR  # the plural of respect
        return mention


def verb_traits(syntax: Syntax, clause: int) -> int:
    """The person and number of a clause's verb. An auxiliary shows them, not its participle."""
    verbs = [clause] if syntax.pos[clause] in (VERB, AUX) else []
    verbs += [
        c for c in syntax.children[clause] if syntax.role[c] in (roles.AUXILIARY, roles.COPULA)
    ]
    finite = [verb for verb in verbs if "Person" in syntax.morph[verb]]
    return traits.from_morphology(syntax.morph[finite[-1]]) if finite else 0


def _is_thou(syntax: Syntax, word: int) -> bool:
    """تو is also "in", but the next verb tells."""
    ahead = range(word, min(word + _LONGEST_CHAIN, syntax.size))
    verb = next((one for one in ahead if syntax.pos[one] in (VERB, AUX)), word)
    stated = traits.from_morphology(syntax.morph[verb])
    return syntax.keys[word] == "تو" and stated == traits.SECOND | traits.SINGULAR


def _is_determiner(syntax: Syntax, word: int) -> bool:
    """Taggers take any آن before a noun for one, also in به آن اشاره کرد."""
    noun = word + 1
    if syntax.pos[word] != DET or noun == syntax.size or syntax.pos[noun] not in _NOMINAL_TAGS:
        return False
    if syntax.role[word] == roles.SUBJECT:
        return False
    if syntax.keys[word] != "آن" or not word or syntax.pos[word - 1] not in (ADP, NOUN, ADJ):
        return True
    in_verb = syntax.role[noun] == roles.COMPOUND or syntax.pos[noun + 1 : noun + 2] == [VERB]
    entry = words.noun(syntax.keys[noun])
    verbal = in_verb and entry.group <= words.INANIMATE
    return not (verbal or entry.indefinite or syntax.pos[noun] in (PROPN, ADJ))


def _classifies(syntax: Syntax, word: int) -> bool:
    """In استان فارس and شرکت سایپا the noun only says what the name is of."""
    name, noun = word + 1, words.noun(syntax.keys[word])
    if syntax.pos[name] != PROPN or syntax.entity_type[name] == names.PERSON:
        return False
    is_place = syntax.keys[name] in words.listed("place_names")
    return noun.group == words.REGION or (noun.key in words.KINDS_OF_BODY and not is_place)


def _precedes(syntax: Syntax, word: int, verb: int) -> bool:
    """Nothing but a clitic stands between the two."""
    return verb == word + 1 or (verb == word + 2 and syntax.touches_previous(word + 1))


def _possible_animacy(mention: Mention, noun: words.Noun) -> int:
    """The derived lists are too noisy to rule much out."""
    if noun.group == words.ANIMAL:
        return traits.ANIMAL
    if noun.animacy & traits.HUMAN or mention.role == roles.SUBJECT:
        return words.NO_ANIMAL
    return _INANIMATE


def _chain_end(syntax: Syntax, head: int) -> int:
    """Takes in each following word that hangs, by a chain's roles, on one already taken."""
    role, heads, pos = syntax.role, syntax.head, syntax.pos
    limit = min(syntax.size, head + _LONGEST_CHAIN)
    end = reached = head + 1
    while reached < limit:
        word = above = reached
        # A conjunction, a numeral or a quotation mark hangs on a word that is yet to come.
        while word <= above < heads[above] < limit and role[above] != roles.CASE:
            above = heads[above]
        governor = heads[above]
        inner = role[above] == roles.CONJUNCT and governor != head and pos[above] in _NOMINAL_TAGS
        if not head <= governor < word or not (role[above] in _CHAINED or inner):
            listing = pos[word] == PUNCT and word + 1 < limit and role[word + 1] == roles.CONJUNCT
            if not listing:
                break
        elif syntax.keys[word] in ("(", ":") or _begins_phrase(syntax, word):
            break
        else:
            end = above + 1
        reached = max(end, word + 1)
    return end


def _title_end(syntax: Syntax, head: int, parsed_end: int) -> int:
    """Titles are long and full of conjunctions, and their tags are surer than their trees."""
    pos, keys = syntax.pos, syntax.keys
    limit = min(syntax.sentence_starts[syntax.sentence[head] + 1], head + _LONGEST_CHAIN)
    end = head + 1
    for word in range(end, limit - 1):
        if keys[word] in ("و", "،"):
            continue
        in_verb = syntax.role[word] == roles.COMPOUND and pos[syntax.head[word]] == VERB
        if pos[word] not in _NOMINAL_TAGS or in_verb or pos[word + 1] == VERB:
            break
        if syntax.entity_type[word] == names.PERSON:
            return max(end, parsed_end)
        another = word > end and names.is_title(syntax, word)
        aside = keys[end] == "،" and "و" not in keys[word + 1 : word + 3]
        timed = words.noun(keys[word]).group == words.TIME and word >= parsed_end
        if another or aside or timed or _begins_phrase(syntax, word):
            break
        end = word + 1
    if end < limit and keys[end] in words.OBJECT_MARKERS and syntax.role[head] != roles.OBJECT:
        # The object has begun somewhere in the chain, and a title mostly ends with a name.
        named = (word + 1 for word in range(head + 1, end - 1) if pos[word] == PROPN)
        return next(named, parsed_end)
    return end if end > head + 1 else parsed_end


def _begins_phrase(syntax: Syntax, word: int) -> bool:
    """The ezafe is not written, so parsers run chains together. Few go on past a pronoun or name."""
    before, tag = syntax.pos[word - 1], syntax.pos[word]
    if before == PRON:
        return tag in (NOUN, PROPN, DET)
    if before != PROPN or tag not in (NOUN, DET, NUM):
        return False
    noun = words.noun(syntax.keys[word])
    indefinite = noun.indefinite or (
        noun.key[-1] == "ی" and words.noun(noun.key[:-1]).group > words.ANIMATE
    )
    return tag != NOUN or indefinite or noun.group in (words.TITLE, words.TIME)


def _determination(syntax: Syntax, mention: Mention, noun: words.Noun) -> int:
    first, last = syntax.keys[mention.start], syntax.keys[mention.end - 1]
    marks = m.POSSESSED * (syntax.child(mention.head, roles.POSSESSOR) is not None)
    if (
        mention.end > mention.head + 1
        and last in words.PRONOUNS
        and syntax.pos[mention.end - 1] == PRON
    ):
        marks |= OWNED
    if first in words.DEMONSTRATIVES or (
        mention.end > mention.head + 1 and last in words.BACK_POINTING
    ):
        return marks | m.DEMONSTRATIVE
    if mention.kind == m.NAME:
        return marks
    if first in words.QUANTIFIERS:
        return marks | m.QUANTIFIED | m.INDEFINITE
    described = syntax.pos[mention.end - 1] == ADJ and words.definite_adjective(last) != last
    if first in words.INDEFINITE_ARTICLES or noun.indefinite or described:
        return marks | m.INDEFINITE
    return marks | m.BARE * (mention.end - mention.start == 1)


def _verb_is_singular(syntax: Syntax, verb: int) -> bool:
    return not verb_traits(syntax, verb) & traits.PLURAL


def _is_impersonal(syntax: Syntax, clause: int) -> bool:
    """ "One must go", "it is clear that…", "it was said that…"."""
    role, keys = syntax.role, syntax.keys
    children = syntax.children[clause]
    if any(keys[child] in words.IMPERSONAL_VERBS for child in children):
        return True
    stative = keys[clause].endswith(("شد", "شده", "شود", "رسد", "رود")) or any(
        role[child] == roles.COPULA or syntax.label[child] == "aux:pass" for child in children
    )
    return stative and syntax.child(clause, roles.COMPLEMENT) is not None
