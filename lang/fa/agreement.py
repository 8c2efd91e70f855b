"""What cannot corefer in Persian. Pronouns have no gender, and number is loose."""

from collections import defaultdict

from spacy.symbols import NOUN, PROPN

from spacy_sieves import mentions, roles, traits
from spacy_sieves.mentions import Mention, is_phrase
from spacy_sieves.resolution.context import Context
from spacy_sieves.resolution.people import People

from .pronouns import is_third_person
from .rules import is_person
from .words import LISTS, spelled

_MOST_AROUND = 12  # mentions that may start between a chain's first word and its last
_SOLE_OFFICES = spelled("وزیر نخست‌وزیر رئیس‌جمهور سفیر استاندار فرماندار شهردار پادشاه")


def within_chain(context: Context) -> None:
    """A pronoun differs from every ezafe chain that it is a part of."""
    for pronoun in context.select(mentions.is_pronoun):
        before = context.mentions[max(pronoun.index - _MOST_AROUND, 0) : pronoun.index]
        around = [one for one in before if one.end > pronoun.head and is_phrase(one)]
        if around and pronoun.kind == mentions.PRONOUN:
            context.entities.separate("within_chain", (pronoun,), around)


def oblique_binding(context: Context) -> None:
    """After a preposition too, the subject would be خود. But after "as", a title is the subject."""
    keys, subjects = context.syntax.keys, context.mentions.subjects
    for one in context.mentions:
        if one.role == roles.OBLIQUE and one.governor in subjects:
            is_partner = is_person(one) and keys[one.start - 1] in ("با", "به", "از")
            if is_partner or is_third_person(one):
                context.entities.separate("binding", (one,), (subjects[one.governor],))


def namesakes(context: Context) -> None:
    """The oil minister is not the interior minister, nor Ali's father Reza's."""
    keys, pos, role = context.syntax.keys, context.syntax.pos, context.syntax.role
    sharing: dict[str, dict[str, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for one in context.select(is_phrase):
        owner = one.head + 1
        if one.end == owner + 1 and role[owner] == roles.POSSESSOR and one.label != mentions.PERSON:
            is_office = keys[one.head] in _SOLE_OFFICES and pos[owner] == NOUN
            if is_office or pos[owner] == PROPN:
                sharing[one.key][keys[owner]].append(one)
    for groups in sharing.values():
        context.entities.separate_all("namesakes", list(groups.values()))


_PEOPLE = People(is_first_name=lambda key: key in LISTS["first_names"])
CANNOT_LINKS = (within_chain, oblique_binding, _PEOPLE, namesakes)


def agrees(anaphor: int, antecedent: int) -> bool:
    """Whether the traits fit. A collective takes آنها, and things, however many, take آن."""
    shared = anaphor & antecedent
    despite_number = traits.GROUP if anaphor & traits.PLURAL else traits.THING | traits.PLACE
    in_number = shared & (traits.NUMBER | despite_number)
    return bool(in_number and shared & traits.PERSON and shared & traits.ANIMACY)
