"""Which mention names an entity best, and what kind of thing the entity is."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from spacy.symbols import NUM, PROPN, X

from .. import roles, traits
from ..detection import ANIMACY_OF_LABEL, CLOSERS
from ..mentions import (
    DROPPED,
    EVENT,
    MODIFIER,
    NAME,
    NOMINAL,
    POSSESSED,
    PREDICATE,
    PRONOUN,
    PRONOUN_KINDS,
    REFLEXIVE,
    Mention,
    is_name,
    is_participant,
    is_phrase,
)
from ..resolution.confidence import support
from ..resolution.context import Context
from ..rewrite import Rewriter
from ..syntax import Syntax
from .chains import Chain

_LONGEST_NAME = 14  # words; a longer phrase reads worse than the pronoun
_MOST_INFORMATIVE = 3  # content words; more are no better
_MOST_COMPARED = 4  # mentions; each costs a pass over the entity's links
_AS_SURE = 0.85  # of the surest one's support
_MARKS = frozenset({*CLOSERS, *CLOSERS.values()})
_KIND_ORDER = {NAME: 0, NOMINAL: 1, EVENT: 2, PRONOUN: 3, DROPPED: 4}
LABELS = {
    traits.HUMAN: "person",
    traits.GROUP: "organization",
    traits.PLACE: "place",
    traits.ANIMAL: "thing",
    traits.THING: "thing",
}


class Main(NamedTuple):
    mention: Mention  # the one that is reported
    source: Mention  # that, or an appositive within it, whose words make the name
    extent: tuple[int, int] | None  # those words; None if they cannot replace a pronoun
    personal: bool = False  # "my brother" is someone else in another's mouth


def choose_main(context: Context, rewriter: Rewriter, chain: Chain) -> Main:
    """The fullest name, else the most informative nominal, among those with sure links."""
    phrases = [(one, one) for one in chain.mentions if is_phrase(one)]
    if names := [*filter(is_name, chain.left_out)]:
        by_head = {one.head: one for one in chain.mentions}
        around = ((by_head.get(name.governor), name) for name in names)
        phrases += [(one, name) for one, name in around if one and one.contains(name)]
    options = [_option(context, rewriter, one, x) for one, x in phrases if x.kind == NAME]
    if not any(option.extent for option in options):
        options += [_option(context, rewriter, one, x) for one, x in phrases if x.kind != NAME]
    if not options:
        first = min(chain.mentions, key=lambda mention: _KIND_ORDER[mention.kind])
        return Main(first, first, None)
    if len(options) == 1:
        return options[0]
    stems, wordings = context.syntax.stems, []
    recurs: dict[tuple[str, ...], bool] = {}
    for option in options:
        wordings.append(words := tuple(stems[slice(*option.extent)]) if option.extent else ())
        recurs[words] = words in recurs
    merits = [
        _merit(context, rewriter, x, recurs[w]) for x, w in zip(options, wordings, strict=True)
    ]
    ranked = sorted(range(len(options)), key=merits.__getitem__, reverse=True)
    compared = [at for at in ranked[:_MOST_COMPARED] if merits[at] == merits[ranked[0]]]
    pronouns = [one for one in chain.mentions if one.kind == PRONOUN]
    if pronouns:
        # A doubtfully linked name may be someone else's, unless later ones only shorten it.
        start, own = options[ranked[0]].source.start, set(wordings[ranked[0]])
        best_of_wording = {
            wordings[at]: at
            for at in reversed(ranked)
            if wordings[at] and (options[at].source.start < start or not own >= {*wordings[at]})
        }
        plainer = set(best_of_wording.values()).difference(compared)
        compared += [at for at in ranked if at in plainer][:_MOST_COMPARED]
    if len(compared) == 1 or len(chain.mentions) == 2:
        return options[compared[0]]
    return _surest(context, pronouns or chain.mentions, [options[at] for at in compared])


def _option(context: Context, rewriter: Rewriter, mention: Mention, source: Mention) -> Main:
    is_nameless = source.kind == NAME and source.start in context.discourse.nameless_labels
    extent = None if is_nameless else rewriter.extent(context, source)
    if extent is None or not 0 < extent[1] - extent[0] <= _LONGEST_NAME:
        return Main(mention, source, None)
    if extent[1] - extent[0] == 1:
        is_word = any(map(str.isalnum, context.syntax.typed[extent[0]]))
        return Main(mention, source, extent if is_word else None)
    forms, personal = context.syntax.forms, False
    if not _MARKS.isdisjoint(forms[extent[0] : extent[1]]):
        extent = _with_marks_paired(forms, *extent)
    for inner in map(context.mentions.at.get, range(*extent or (0,))):
        if inner and inner.marks & REFLEXIVE:
            # It would take the new clause's subject for its owner.
            return Main(mention, source, None)
        if inner and inner.kind in PRONOUN_KINDS:
            personal |= is_participant(inner)
    return Main(mention, source, extent, personal)


def _with_marks_paired(forms: list[str], start: int, end: int) -> tuple[int, int] | None:
    """With the quotation mark or bracket at its edge that it needs, or None if there is none."""
    for opener, closer in CLOSERS.items():
        opened, closed = forms[start:end].count(opener), forms[start:end].count(closer)
        if opened % 2 if opener == closer else opened != closed:
            if opened >= closed and forms[end : end + 1] == [closer]:
                end += 1
            elif opened <= closed and start and forms[start - 1] == opener:
                start -= 1
            else:
                return None
    return start, end


def _merit(context: Context, rewriter: Rewriter, option: Main, recurs: bool) -> tuple[int, ...]:
    """A parser may run a phrase into its neighbour, but seldom twice into the same words."""
    source, syntax = option.source, context.syntax
    if option.extent is None:
        return 0, source.kind == NAME
    if source.kind == NAME:
        words, proper, is_sure = 0, set(), True
        for word in range(max(option.extent[0], source.name_start), option.extent[1]):
            if (key := syntax.keys[word])[0].isalnum():
                words += 1
                is_sure = is_sure and (recurs or _is_proper(syntax, word))
                if key not in rewriter.titles and key not in context.setup.stop_words:
                    proper.add(key)
        is_whole = not source.marks & MODIFIER
        return 2, not option.personal, is_sure, len(proper), words > 1, is_whole
    describes = source.role == roles.VOCATIVE or source.marks & PREDICATE
    content = len(context.content_words(source)) + bool(source.marks & POSSESSED)
    return (
        1,
        not describes,
        not option.personal,
        content > 1,
        recurs,
        min(content, _MOST_INFORMATIVE),
    )


def _is_proper(syntax: Syntax, word: int) -> bool:
    """In a script with capitals they tell; in another, the tagger does."""
    letter = syntax.forms[word][0]
    if letter.lower() != letter.upper():
        return letter.isupper() or word in syntax.entities or syntax.pos[word] == PROPN
    return syntax.pos[word] in (PROPN, X, NUM)


def _surest(context: Context, others: list[Mention], options: list[Main]) -> Main:
    """The first option that the entity's other mentions reach about as surely as any."""
    sums: list[float] = []
    for main in options:
        sums.append(support(context, others, main.source))
        if sums[0] >= _AS_SURE * len(others):
            return options[0]
    enough = _AS_SURE * max(sums)
    return next(main for main, own in zip(options, sums, strict=True) if own >= enough)


def label(context: Context, chain: Chain) -> str:
    """ "person", "organization", "place", "thing" or "event"."""
    members, types = [*chain.mentions, *chain.left_out], context.syntax.entity_type
    if EVENT in [one.kind for one in members]:
        return "event"
    if chain.parts:
        members = [one for part in chain.parts for one in part.mentions]
    pooled = context.entities.likely_of(members[0]) & traits.ANIMACY
    if pooled in LABELS and not chain.parts:
        may_be_event = pooled == traits.THING and "EVENT" in [types[one.head] for one in members]
        if not may_be_event:
            return LABELS[pooled]
    votes: dict[str, int] = defaultdict(int)
    for one in members:
        likely = one.likely & traits.ANIMACY
        if types[one.head] == "EVENT":
            votes["event"] += 2
        elif one.label in ANIMACY_OF_LABEL and likely & ANIMACY_OF_LABEL[one.label]:
            votes[LABELS[ANIMACY_OF_LABEL[one.label]]] += 2
        elif likely in LABELS:
            votes[LABELS[likely]] += 1
    return max(votes, key=votes.__getitem__, default="thing")
