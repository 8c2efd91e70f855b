"""English grammar for resolved text: possessives, capitals and the pronouns that must stay."""

from __future__ import annotations

from collections.abc import Sequence

from spacy.symbols import AUX, NUM, PUNCT

from spacy_sieves import mentions, roles, traits
from spacy_sieves.mentions import Mention
from spacy_sieves.resolution.context import Context
from spacy_sieves.rewrite import CAPITAL, UPPER_CASE, Change, Rewriter, Slot
from spacy_sieves.syntax import Syntax
from spacy_sieves.wordlists import words

from . import rewrite_names, rewrite_verbs
from .words import ALL_TITLES, LISTS

_POSSESSIVE, _PLURAL = "possessive", "plural"
_FORMULAS = {("thank", "you"), ("bless", "you"), ("mind", "you"), ("excuse", "me")}
_FILLERS = {("you", "know"), ("you", "see"), ("i", "mean")}
_EITHER_GENDER = {frozenset(pair.split()) for pair in ("he she", "him her", "his her", "his hers")}
_COUNTING = words("all both each two three guys")
_QUANTIFIERS = LISTS["quantifiers"]


class EnglishRewriter(Rewriter):
    titles = ALL_TITLES
    conjunctions = ", ", " and "

    def extent(self, context: Context, main: Mention) -> tuple[int, int] | None:
        return rewrite_names.extent(context.syntax, main)

    def citation(self, context: Context, main: Mention, name: str) -> str:
        return rewrite_names.citation(context.syntax, main, name)

    def slot(self, context: Context, mention: Mention, main: Mention) -> Slot | None:
        syntax, first, last = context.syntax, mention.core_start, mention.core_end - 1
        plural = bool(main.likely & traits.PLURAL)
        form, after = _capitals(syntax, mention), ""
        verbs: list[Change] | None = []
        if mention.kind == mentions.PRONOUN:
            stays = _must_stay(syntax, mention) or _is_counted_twice(syntax, mention, main)
            verbs = None if stays else _verbs(syntax, mention, plural)
            if mention.marks & mentions.POSSESSIVE:
                many = plural or not mention.traits & traits.SINGULAR
                form += [
                    _POSSESSIVE,
                    *[_PLURAL] * (many and not main.marks & mentions.COORDINATION),
                ]
            elif rewrite_verbs.contraction(syntax, last + 1):
                verb = rewrite_verbs.spelt_out(syntax, last + 1)
                verb = verb if plural or not verb else rewrite_verbs.singular(verb)
                after = f" {verb}" if verb else f"'{syntax.keys[last + 1][-1]}"
                after, last = after.upper() if UPPER_CASE in form else after, last + 1
        if verbs is None:
            return None
        return Slot(syntax.offsets[first], syntax.end_char(last), "", after, form, verbs)

    def inflect(self, context: Context, main: Mention, name: str, slot: Slot) -> str | None:
        owns = _POSSESSIVE in slot.form
        return rewrite_names.as_owner(context.syntax, main, name) if owns else name

    def spell(self, slot: Slot, names: Sequence[str]) -> str:
        if _POSSESSIVE in slot.form and not names[-1].endswith(("'s", "’s")):
            ending = "'" if _PLURAL in slot.form and names[-1][-1] in "sS" else "'s"
            names = [*names[:-1], names[-1] + ending]
        return super().spell(slot, names)


def _capitals(syntax: Syntax, mention: Mention) -> list[str]:
    typed, is_pronoun = syntax.typed[mention.core_start], mention.kind == mentions.PRONOUN
    if typed.isupper() and len(typed) > 1 and is_pronoun:
        return [UPPER_CASE]
    opens = typed[0].isupper() and rewrite_names.opens_sentence(syntax, mention.core_start)
    return [CAPITAL] if opens or (typed.istitle() and is_pronoun and typed != "I") else []


def _must_stay(syntax: Syntax, pronoun: Mention) -> bool:
    keys, word = syntax.keys, pronoun.head
    if pronoun.marks & mentions.DEMONSTRATIVE or keys[word] == "'s":
        return True
    far, before, _, after, beyond = (
        keys[w] if 0 <= w < syntax.size else "" for w in range(word - 2, word + 3)
    )
    if (before, keys[word]) in _FORMULAS or ((keys[word], after) in _FILLERS and beyond in ",."):
        return True
    if any(
        mark == "or" and {keys[word], other} in _EITHER_GENDER
        for mark, other in ((before, far), (after, beyond))
    ):
        return True
    is_counted = after in _COUNTING and (pronoun.end > word + 1 or syntax.head[word + 1] == word)
    if is_counted and (pronoun.role != roles.SUBJECT or after not in ("all", "both", "each")):
        return True
    return _is_in_tag(syntax, word)


def _is_counted_twice(syntax: Syntax, pronoun: Mention, main: Mention) -> bool:
    """Not "each of Ann and Bo", "both of the two boats" or "the two of the twins"."""
    keys, amount = syntax.keys, pronoun.head - 2
    if amount < 0 or keys[amount + 1] != "of" or keys[pronoun.head] not in ("them", "us", "you"):
        return False
    is_numeral = syntax.pos[amount] == NUM or keys[amount] in _COUNTING
    if not is_numeral and keys[amount] not in _QUANTIFIERS:
        return False
    is_all = keys[amount - 1 : amount] == ["the"] and (is_numeral or keys[amount] == "pair")
    before_head = range(main.core_start, main.head + 1)
    has_count = any(syntax.pos[word] == NUM or keys[word] in _QUANTIFIERS for word in before_head)
    return is_all or has_count or bool(main.marks & mentions.COORDINATION)


def _is_in_tag(syntax: Syntax, word: int) -> bool:
    """ "…, isn't it?" """
    verb = word - 1 - (word > 0 and syntax.keys[word - 1] in ("n't", "nt"))
    after = word + 1 + (syntax.keys[word + 1 : word + 2] == ["not"])
    ends = after == syntax.size or syntax.pos[after] == PUNCT
    asks = verb > 0 and (syntax.pos[verb] == AUX or verb < word - 1)
    return ends and asks and syntax.keys[verb - 1] == ","


def _verbs(syntax: Syntax, pronoun: Mention, plural: bool) -> list[Change] | None:
    """The changes that the verbs need to agree with the name, or None if they cannot."""
    key, is_third = syntax.keys[pronoun.head], bool(pronoun.traits & traits.THIRD)
    has_singular_verb = is_third and bool(pronoun.traits & traits.SINGULAR)
    is_contracted = rewrite_verbs.contraction(syntax, pronoun.head + 1)
    if plural != has_singular_verb and key != "i":
        return []
    if pronoun.role != roles.SUBJECT:
        # A parser may miss a subject, which its form or its contraction shows.
        is_subject = is_contracted or key in ("i", "we", "they")
        return None if is_subject and pronoun.role != roles.CONJUNCT else []
    if has_singular_verb or plural:
        return None
    if pronoun.end > pronoun.head + 1 or _has_plural_predicate(syntax, pronoun):
        return None
    changes = rewrite_verbs.agreeing(syntax, pronoun)
    # A firm's "they" may as well mean its staff, so no verb is changed for it.
    return None if is_third and (changes or is_contracted in ("re", "ve")) else changes


def _has_plural_predicate(syntax: Syntax, subject: Mention) -> bool:
    clause = subject.governor
    is_copular = syntax.child(clause, roles.COPULA) is not None
    return is_copular and syntax.morph[clause].get("Number") == "Plur"
