"""Persian grammar for resolved text: the ezafe, the object marker and clitics."""

from __future__ import annotations

from spacy.symbols import ADP, AUX, VERB

from spacy_sieves import mentions as m
from spacy_sieves import roles, traits
from spacy_sieves.context import Context
from spacy_sieves.mentions import Mention
from spacy_sieves.rewrite import Edit, Rewriter
from spacy_sieves.syntax import Syntax

from . import words
from .spelling import HALF_SPACE

_EZAFE_HAMZA = "\u0654"


class PersianRewriter(Rewriter):
    def extent(self, context: Context, main: Mention) -> tuple[int, int] | None:
        """What was introduced with یک is definite from then on."""
        extent = super().extent(context, main)
        if extent and main.start < main.head and context.syntax.keys[main.start] in ("یک", "یه"):
            return main.start + 1, extent[1]
        return extent

    def citation(self, context: Context, main: Mention, name: str) -> str:
        """The same goes for the indefinite ending."""
        key = context.syntax.keys[main.head]
        noun = words.noun(key)
        if main.kind == m.NOMINAL and noun.indefinite and main.head == main.end - 1:
            return name[: len(noun.key) - len(key)].rstrip(f" {HALF_SPACE}")
        return name

    def edit(self, context: Context, mention: Mention, main: Mention, name: str) -> Edit | None:
        syntax, last = context.syntax, mention.core_end - 1
        if mention.kind == m.PRONOUN and mention.role == roles.SUBJECT:
            # The verb of آنها is plural, which a collective's is not, and that of من is not third.
            plural_verb = not mention.traits & traits.SINGULAR and not main.likely & traits.PLURAL
            if plural_verb or not mention.traits & traits.THIRD:
                return None
        start, end = syntax.offsets[mention.core_start], syntax.end_char(last)
        if mention.marks & m.CLITIC:
            edit = _clitic_edit(syntax, mention, name)
        else:
            edit = Edit(start, end, name)
        following = syntax.keys[last + 1] if syntax.touches_previous(last + 1) else ""
        if edit and following == "ست":
            return Edit(edit.start, syntax.end_char(last + 1), f"{edit.text} است")
        return edit._replace(text=f"{edit.text} ") if edit and following.isalpha() else edit


def _clitic_edit(syntax: Syntax, clitic: Mention, name: str) -> Edit | None:
    host, end = clitic.head - 1, syntax.end_char(clitic.head)
    if host < 0:
        return None
    spelt = syntax.typed[host].rstrip(HALF_SPACE)
    in_verb = syntax.role[host] == roles.COMPOUND
    if syntax.pos[host] in (VERB, AUX) or (in_verb and clitic.role == roles.OBJECT):
        # An object moves in front of the verb, unless that has other parts before the host.
        has_parts = any(
            child < host and syntax.role[child] in (roles.COMPOUND, roles.AUXILIARY)
            for child in syntax.children[host]
        )
        whole = not has_parts and syntax.pos[host] != AUX
        return Edit(syntax.offsets[host], end, f"{name} را {spelt}") if whole else None
    if in_verb:
        return None  # as in خوابش برد, where the clitic is no possessor
    start = syntax.offsets[host] + len(spelt)
    return Edit(start, end, f"{_ezafe(syntax, host, clitic)} {name}")


def _ezafe(syntax: Syntax, host: int, clitic: Mention) -> str:
    """It is written only after a vowel. A final ه is one if the clitic stands apart from it."""
    key = syntax.keys[host]
    if syntax.pos[host] == ADP:
        return ""
    apart = syntax.typed[host].endswith(HALF_SPACE) or not syntax.touches_previous(clitic.head)
    if key.endswith("ه") and (apart or clitic.key.startswith("ا")):
        return _EZAFE_HAMZA
    return "ی" if key.endswith("ا") else ""
