"""The subjects that verbs hold: endings, and those that are not written."""

from __future__ import annotations

from spacy.symbols import NOUN, VERB

from spacy_sieves import mentions, roles, traits
from spacy_sieves.mentions import Mention
from spacy_sieves.syntax import Syntax

from . import words
from .agreement import agrees, of_word
from .words import ENDING, LISTS


def subject_in(syntax: Syntax, verb: int) -> Mention | None:
    """A plural or dual verb always holds its subject; a singular one does if none is written."""
    features = syntax.morph[verb]
    if "Person" not in features:
        return None
    helps = syntax.role[verb] in (roles.AUXILIARY, roles.COPULA)
    clause = syntax.head[verb] if helps else verb
    shown = traits.from_morphology(features)
    is_ending = shown & traits.THIRD and not shown & traits.SINGULAR
    if not is_ending and not _lacks_subject(syntax, verb, clause, shown):
        return None
    mention = Mention(syntax, mentions.DROPPED, verb, verb, verb + 1, traits.of(shown))
    if is_ending:
        mention.marks = ENDING
        if shown & traits.PLURAL and shown & traits.MASCULINE:
            mention.traits = mention.likely = words.PRONOUNS["هم"]
    elif shown & traits.THIRD:
        # Its link is a guess, which must not narrow what the entity can be.
        mention.traits = traits.of(traits.THIRD)
    mention.role, mention.governor = roles.SUBJECT, clause
    return mention


def _lacks_subject(syntax: Syntax, verb: int, clause: int, shown: int) -> bool:
    if (
        syntax.role[clause] == roles.OPEN_COMPLEMENT
        or syntax.keys[verb] in LISTS["impersonal_verbs"]
    ):
        return False
    if clause != verb and syntax.pos[clause] == VERB:
        return False
    return not any(
        syntax.role[child] == roles.CLAUSAL_SUBJECT
        or (syntax.role[child] == roles.SUBJECT and not _cannot_be_subject(syntax, child, shown))
        for child in syntax.children[clause]
    )


def _cannot_be_subject(syntax: Syntax, noun: int, verb: int) -> bool:
    """Parsers take the object in كتبت الدرس for a subject, though its gender rules that out."""
    is_doubtful = syntax.pos[noun] == NOUN and bool(verb & traits.FEMININE)
    return is_doubtful and not agrees(traits.of(verb), of_word(syntax, noun)[0])
