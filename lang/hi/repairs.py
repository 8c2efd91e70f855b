"""Mends the mistakes that parsers make most in a script without capitals."""

from collections import Counter

from spacy.symbols import ADJ, NOUN, PROPN, VERB, X

from spacy_sieves import roles, traits
from spacy_sieves.syntax import Syntax

from . import lexicon
from .lexicon import MOTION_VERBS, first_name, noun_class

PERSON_TYPES = ("PER", "PERSON")
_NOUNS = (NOUN, PROPN)
_BEINGS = (traits.HUMAN, traits.ANIMAL)
_ATTACHED = (roles.COMPOUND, roles.NOUN_MODIFIER)
_AFTER_A_PLACE = MOTION_VERBS | lexicon.words("में पर से तक")
_CORRELATES = lexicon.words("वह वो वे वही उसे उसको उसने उन्हें उनको उन्होंने")


def mark_first_names(syntax: Syntax) -> None:
    """A listed first name is a person's. One that is also a noun needs ने, or the parser's word."""
    keys, pos = syntax.keys, syntax.pos
    for word, entry in enumerate(map(first_name, keys)):
        if entry and pos[word] in (*_NOUNS, ADJ, X):
            alone = syntax.entities.get(word, (word, word + 1)) == (word, word + 1)
            acts = keys[word + 1 : word + 2] == ["ने"] and word not in syntax.head[word - 1 : word]
            named = pos[word] == PROPN and syntax.role[word] != roles.COMPOUND
            if alone and (not entry.also_a_noun or acts or named):
                syntax.mark_name(word, word + 1, "PER")


def demote_honorifics(syntax: Syntax) -> None:
    """डॉक्टर साहब is about the doctor."""
    for word in [
        w for w, key in enumerate(syntax.keys) if key in lexicon.TRAILING_HONORIFICS and w
    ]:
        if (
            syntax.head[word - 1] == word != syntax.head[word]
            and syntax.role[word - 1] in _ATTACHED
        ):
            syntax.promote(word - 1, roles.FLAT)


def part_subjects(syntax: Syntax) -> None:
    """A subject has no postposition to end it, so राधा जयपुर गई may be read as one name."""
    keys, head, role, pos = syntax.keys, syntax.head, syntax.role, syntax.pos
    for word in [w for w in range(syntax.size - 2) if pos[w] in _NOUNS and _may_act(syntax, w)]:
        noun = word + 1
        is_second = word > 1 and keys[word - 1] in lexicon.AND and pos[word - 2] in _NOUNS
        first = word - 2 if is_second else word
        if keys[noun + 1] in MOTION_VERBS and head[noun + 1] == noun:
            pos[noun + 1] = VERB
            syntax.promote(noun + 1, roles.OBLIQUE, keeps=_ATTACHED)
        verb = next((above for above in syntax.ancestors(noun) if pos[above] not in _NOUNS), 0)
        swallowed = noun in (head[first], head[word]) or role[noun] == roles.CONJUNCT
        subject = syntax.child(verb, roles.SUBJECT)
        free = subject in (None, first) or (subject == noun and keys[verb] in MOTION_VERBS)
        if verb > noun and swallowed and free:
            if role[noun] in (roles.SUBJECT, roles.CONJUNCT):
                syntax.attach(noun, verb, roles.OBLIQUE)
            syntax.attach(first, verb, roles.SUBJECT)
            syntax.hand_over(noun, word, range(word))
            if is_second:
                syntax.attach(word, first, roles.CONJUNCT)
            if first_name(keys[word]):
                syntax.mark_name(word, noun, "PER")
            if noun_class(syntax.stems[noun]) == traits.THING:
                syntax.mark_name(noun, noun + 1, "LOC")
            else:
                pos[noun], syntax.entity_type[noun] = NOUN, ""


def _may_act(syntax: Syntax, word: int) -> bool:
    """It is someone before a place, or a name before its predicate: राम और श्याम दोस्त हैं."""
    noun, after = word + 1, syntax.keys[word + 2]
    if syntax.pos[noun] not in _NOUNS:
        return False
    listed, kind = first_name(syntax.keys[word]), noun_class(syntax.stems[noun])
    if after in lexicon.COPULAS:
        return listed is not None and kind in _BEINGS
    is_place = kind == traits.PLACE or syntax.keys[noun] in lexicon.LISTS["place_names"]
    # सीमा क्षेत्र में is a real compound, so a name that is also a noun needs a verb of going.
    moves = after in MOTION_VERBS or syntax.keys[syntax.head[noun]] in MOTION_VERBS
    named = listed is not None and (moves or not listed.also_a_noun)
    return (
        is_place
        and after in _AFTER_A_PLACE
        and (named or noun_class(syntax.stems[word]) in _BEINGS)
    )


def spread_names(syntax: Syntax) -> None:
    """A word that the text mostly uses as a person's name is one throughout."""
    stems, kinds, pos = syntax.stems, syntax.entity_type, syntax.pos
    named = Counter(stem for stem, kind in zip(stems, kinds, strict=True) if kind in PERSON_TYPES)
    same = (word for word, stem in enumerate(stems) if stem in named)
    others = [word for word in same if kinds[word] not in PERSON_TYPES and pos[word] in _NOUNS]
    named.subtract(stems[word] for word in others)
    for word in others:
        if named[stems[word]] > 0 and noun_class(stems[word]) != traits.HUMAN:
            pos[word], kinds[word] = PROPN, "PER"


def part_correlatives(syntax: Syntax) -> None:
    """In जिसने … उसे …, the second clause is no conjunct that could share the first one's subject."""
    keys, role, head = syntax.keys, syntax.role, syntax.head
    relatives = (word for word, key in enumerate(keys) if key in lexicon.RELATIVES)
    clauses = {head[head[w]] if role[w] == roles.DETERMINER else head[w] for w in relatives}
    for word, key in enumerate(keys if clauses else ()):
        answers = key in _CORRELATES and head[head[word]] in clauses
        if answers and role[head[word]] == roles.CONJUNCT and keys[word - 1] not in lexicon.AND:
            role[head[word]] = roles.PARATAXIS


def mark_complements(syntax: Syntax) -> None:
    """The UD treebank, and so Stanza, calls the clause after कहा कि an object."""
    for word in [word for word, key in enumerate(syntax.keys) if key == "कि"]:
        clause = syntax.head[word]
        if syntax.role[clause] == roles.OBJECT and syntax.head[clause] < word < clause:
            syntax.role[clause] = roles.COMPLEMENT


REPAIRS = (
    mark_complements,
    mark_first_names,
    demote_honorifics,
    part_subjects,
    spread_names,
    part_correlatives,
)
