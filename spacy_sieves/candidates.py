"""Where a sieve looks for antecedents: by key, by construction or in a window."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator

from spacy.symbols import AUX, DET, PUNCT, VERB

from . import roles, traits
from .mentions import DROPPED, NAME, Mention, can_be_antecedent, is_participant, is_phrase
from .resolution.context import Candidates, Constraint, Context
from .resolution.traversal import recent

Key = Callable[[Context, Mention], Hashable]  # None matches nothing

MOST_BY_KEY = 12  # keeps the work linear when one name fills a book
_LONGEST_GAP = 3  # punctuation marks between a name and its title
_LONGEST_LEAD_IN = 5  # words between a bracket and the term that it defines
_QUOTATION_MARKS = ('"', "'", "»")


def same_key(key: Key, among: Callable[[Mention], bool] = is_phrase) -> Candidates:
    """Earlier mentions with the anaphor's key, nearest first."""

    def index(context: Context) -> dict[int, list[Mention]]:
        latest: dict[Hashable, list[Mention]] = {}
        earlier = {}
        for mention in filter(among, context.mentions):
            if (value := key(context, mention)) is not None:
                if others := latest.get(value):
                    earlier[mention.index] = others
                    latest[value] = [mention, *others[: MOST_BY_KEY - 1]]
                else:
                    latest[value] = [mention]
        return earlier

    return lambda context, anaphor: context.cached(index).get(anaphor.index, ())


def filed_under(
    keys: Callable[[Context, Mention], Iterable[Hashable]],
    wanted: Key,
    among: Callable[[Mention], bool] = is_phrase,
) -> Candidates:
    """Earlier mentions that have, among their `keys`, the one that the anaphor wants."""

    def index(context: Context) -> dict[int, list[Mention]]:
        filed: dict[Hashable, list[Mention]] = defaultdict(list)
        earlier = {}
        for mention in filter(among, context.mentions):
            if others := filed.get(wanted(context, mention)):
                earlier[mention.index] = others[: -MOST_BY_KEY - 1 : -1]
            for value in keys(context, mention):
                filed[value].append(mention)
        return earlier

    return lambda context, anaphor: context.cached(index).get(anaphor.index, ())


def window(sentences: int) -> Candidates:
    """The anaphor's sentence and so many before it, in the order of the traversal in use."""

    def candidates(context: Context, anaphor: Mention) -> Iterator[Mention]:
        for candidate in context.setup.traversal(context, anaphor):
            if anaphor.sentence - candidate.sentence <= sentences:
                yield candidate

    return candidates


def sole(sentences: int, *fits: Constraint) -> Candidates:
    """The nearest mention of the only entity that fits; nothing if several do.

    It looks in the anaphor's sentence and so many before it, past those that cannot be linked.
    """

    def candidates(context: Context, anaphor: Mention) -> Iterable[Mention]:
        fitting: dict[int, Mention] = {}
        for candidate in recent(context, anaphor, sentences):
            if context.refusal(fits, anaphor, candidate) is None:
                fitting.setdefault(context.entities.of[candidate.index], candidate)
                if len(fitting) > 1:
                    return ()
        return fitting.values()

    return candidates


def head(context: Context, mention: Mention) -> str:
    """A key: the stem of the head, or the word by which a name is known."""
    return mention.key


def text(context: Context, mention: Mention) -> Hashable:
    """A key: the stems of all the words."""
    return tuple(context.syntax.stems[mention.start : mention.end])


def core_text(context: Context, mention: Mention) -> Hashable:
    """A key: the stems of the phrase without its clauses and asides."""
    return tuple(context.syntax.stems[mention.core_start : mention.core_end])


def name_words(context: Context, mention: Mention) -> list[str]:
    """The stems of a name's own words, without its titles."""
    return context.syntax.stems[mention.name_start : mention.name_end]


def whole_name(context: Context, mention: Mention) -> Hashable:
    """A key: the stems of a name's own words."""
    return tuple(name_words(context, mention))


def initials(context: Context, mention: Mention) -> list[Hashable]:
    """Keys: the capitals that a name's words begin with, if there are several."""
    name = context.syntax.forms[mention.name_start : mention.name_end]
    if len(name) < 2:
        return []
    letters = "".join(word[0] for word in name if word[0].isupper())
    return [letters] if len(letters) > 1 else []


def capitals(context: Context, mention: Mention) -> str | None:
    """A key: the letters of a head that is written in capitals."""
    form = context.syntax.forms[mention.head]
    return form.replace(".", "") if form.isupper() else None


def alias(context: Context, mention: Mention) -> int | None:
    """Which of the user's groups of aliases the mention is in."""
    keys, aliases = context.syntax.keys, context.setup.aliases
    core = aliases.get(tuple(keys[mention.core_start : mention.core_end]))
    return aliases.get(tuple(keys[mention.name_start : mention.name_end]), core)


def modified_phrase(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """The phrase that the anaphor depends on, as an appositive does."""
    outer = context.mentions.at.get(anaphor.governor)
    return (outer,) if outer and outer.head != anaphor.head else ()


def own_subject(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """The subject of which the anaphor is the predicate."""
    subject = context.mentions.subjects.get(anaphor.head)
    return (subject,) if subject else ()


def clause_subject(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """The subject of the anaphor's clause, also if a clause above supplies it."""
    subject = context.mentions.subject_of(anaphor.head)
    return (subject,) if subject else ()


def relativised_phrase(context: Context, anaphor: Mention) -> Iterable[Mention]:
    """The phrase that the relative clause around the anaphor modifies."""
    syntax = context.syntax
    for word in (anaphor.head, *syntax.ancestors(anaphor.head, 5)):
        if syntax.role[word] in (roles.RELATIVE_CLAUSE, roles.NOUN_CLAUSE):
            outer = context.mentions.at.get(syntax.head[word])
            return (outer,) if outer else ()
    return ()


def phrases_ending_at(context: Context, end: int) -> list[Mention]:
    """The phrases whose last word is the one before `end`, the longest first."""
    return context.cached(_phrases_by_end).get(end, [])


def _phrases_by_end(context: Context) -> dict[int, list[Mention]]:
    ending: dict[int, list[Mention]] = {}
    for phrase in filter(is_phrase, context.mentions):
        ending.setdefault(phrase.end, []).append(phrase)
    return ending


def phrase_before_word(keys: Collection[str], reach: int, past: Collection[str] = ()) -> Candidates:
    """The phrases that end just before one of these words, by word order and not by the tree.

    With conjunctions, that is the first conjunct of "the quake and its effects". The word is at
    most `reach` words before the anaphor, with no verb between. One of `past` may stand before it.
    """

    def candidates(context: Context, anaphor: Mention) -> Iterable[Mention]:
        syntax = context.syntax
        limit = max(syntax.sentence_starts[anaphor.sentence], anaphor.head - reach - 1)
        for word in range(anaphor.head - 1, limit, -1):
            if syntax.keys[word] in keys:
                return phrases_ending_at(context, word - (syntax.keys[word - 1] in past))
            if syntax.pos[word] in (VERB, AUX):
                break
        return ()

    return candidates


def first_conjunct_dependents(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """What the first conjunct governs: the ore in "the mining of ore and its export"."""
    syntax = context.syntax
    for host in syntax.ancestors(anaphor.head, 2):
        if syntax.role[host] == roles.CONJUNCT:
            for child in syntax.children[syntax.head[host]]:
                if child < host and syntax.role[child] in (roles.NOUN_MODIFIER, roles.OBJECT):
                    yield from headed_by(context, child)


def headed_by(context: Context, word: int) -> list[Mention]:
    """The written antecedents that a word heads: a coordination, and then its first member."""
    return context.cached(_antecedents_by_head).get(word, [])


def _antecedents_by_head(context: Context) -> dict[int, list[Mention]]:
    found: dict[int, list[Mention]] = {}
    for mention in context.mentions:
        if mention.kind != DROPPED and can_be_antecedent(mention):
            found.setdefault(mention.head, []).append(mention)
    return found


def just_before(among: Callable[[Mention], bool]) -> Candidates:
    """Those of these phrases that end where the anaphor starts, as a title does beside its name.

    A few punctuation marks may stand between, but no colon.
    """

    def candidates(context: Context, anaphor: Mention) -> Iterable[Mention]:
        syntax = context.syntax
        limit = max(anaphor.start - _LONGEST_GAP - 1, syntax.sentence_starts[anaphor.sentence])
        for end in range(anaphor.start, limit, -1):
            found = [*filter(among, phrases_ending_at(context, end))]
            if found or syntax.pos[end - 1] != PUNCT or syntax.forms[end - 1] == ":":
                return found
        return ()

    return candidates


def defined_phrase(context: Context, term: Mention) -> Iterable[Mention]:
    """The phrase before the bracket in: Harlow Ltd. (the "Supplier")."""
    syntax = context.syntax
    last = term.core_end + (syntax.forms[term.core_end - 1] not in _QUOTATION_MARKS)
    closing = syntax.forms[last - 1 : last + 1]
    is_term = closing[1:] == [")"] and closing[0] in _QUOTATION_MARKS
    if is_term and not syntax.forms[term.head].islower():
        for word in range(term.start - 1, max(term.start - _LONGEST_LEAD_IN - 2, 0), -1):
            if syntax.forms[word] == "(":
                before = context.mentions[max(term.index - MOST_BY_KEY, 0) : term.index]
                ending = [one for one in before if one.core_end == word and is_phrase(one)]
                # Only a plural, such as "the Parties", stands for a whole coordination.
                return ending[-1:] if term.likely & traits.SINGULAR else ending
    return ()


def defining_mention(context: Context, phrase: Mention) -> Iterable[Mention]:
    """The term in brackets that the phrase repeats, capitals and all."""
    terms = context.cached(_defined_terms)
    term = terms.get(_term(context, phrase)) if terms else None
    return (term,) if term and term.index < phrase.index else ()


def _defined_terms(context: Context) -> dict[Hashable, Mention]:
    phrases = filter(is_phrase, reversed(context.mentions))
    return {_term(context, one): one for one in phrases if any(defined_phrase(context, one))}


def _term(context: Context, phrase: Mention) -> Hashable:
    syntax, words = context.syntax, range(phrase.core_start, phrase.core_end)
    return tuple(syntax.forms[word] for word in words if syntax.pos[word] not in (DET, PUNCT))


def name_just_after(context: Context, title: Mention) -> Iterator[Mention]:
    """The name that starts where the anaphor ends, for a pack that marks its titles."""
    following = context.mentions[title.index + 1 : title.index + 4]
    return (one for one in following if one.start == title.end and one.kind == NAME)


def participant(context: Context, mention: Mention) -> Hashable:
    """Equal for first- and second-person pronouns that mean the same people."""
    utterance = context.discourse.utterances[mention.utterance]
    if mention.traits & traits.FIRST:
        return bool(mention.traits & traits.SINGULAR), utterance.voice
    if utterance.listener is not None:
        return True, utterance.listener
    return None, utterance.voice


_same_participant = same_key(participant, is_participant)


def named_participant(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """Whom an "I" or a "you" stands for, where a label, a tag or a vocative tells."""
    named = None
    if not anaphor.traits & traits.FIRST:
        named = context.discourse.addressee(anaphor)
    elif anaphor.traits & traits.SINGULAR:
        named = context.discourse.utterances[anaphor.utterance].speaker
    if named:
        yield named


def speaker_or_addressee(context: Context, anaphor: Mention) -> Iterator[Mention]:
    """Whom an "I" or a "you" stands for, and then earlier pronouns that mean the same."""
    yield from named_participant(context, anaphor)
    yield from _same_participant(context, anaphor)
