"""Spanish mentions: the gender of names, and dropped subjects."""

from spacy_sieves import mentions, roles, traits
from spacy_sieves.detection import Detector
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import words


class SpanishDetector(Detector):
    drops_subjects = True

    def describe(self, syntax: Syntax, mention: Mention) -> None:
        super().describe(syntax, mention)
        if mention.kind == mentions.NAME:
            guess = traits.SINGULAR
            if mention.label == mentions.PERSON:
                guess |= gender_of(syntax.keys[mention.name_start])
            mention.likely = traits.of(guess & mention.traits, mention.likely)

    def may_drop_subject(self, syntax: Syntax, clause: int) -> bool:
        shares_subject = syntax.role[clause] in (roles.CONJUNCT, roles.RELATIVE_CLAUSE)
        return not shares_subject and syntax.keys[clause] not in words.IMPERSONAL_VERBS


def gender_of(first_name: str) -> int:
    if first_name in words.WOMEN:
        return traits.FEMININE
    if first_name in words.MEN or first_name.endswith("o"):
        return traits.MASCULINE
    return traits.FEMININE if first_name.endswith("a") else traits.GENDER
