"""The user's own names, genders and aliases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from .. import traits
from ..detection import ENTITY_LABELS
from ..syntax import Syntax
from . import OTHER_NAME, Mention, is_name

_ONE_PERSON = traits.HUMAN | traits.SINGULAR
NAME_CLASSES = {  # an entity type, and what a name of the class can be
    "female": ("PERSON", _ONE_PERSON | traits.FEMININE),
    "male": ("PERSON", _ONE_PERSON | traits.MASCULINE),
    "person": ("PERSON", traits.HUMAN | traits.NUMBER | traits.GENDER),
    "organization": ("ORG", traits.GROUP | traits.GENDER),
    "place": ("LOC", traits.PLACE | traits.GENDER),
    "thing": ("PRODUCT", traits.THING | traits.GENDER),
}

Phrase = tuple[str, ...]


def _spells(written: Phrase, name: Phrase) -> bool:
    return name in (written, tuple(map(str.lower, written))) or written == tuple(
        map(str.upper, name)
    )


class UserNames:
    """`split` gives a name's normalised words. A name matches as written, or in capitals; one in
    lower case matches in any case.
    """

    def __init__(
        self,
        names: Mapping[str, Sequence[str]],
        aliases: Sequence[Sequence[str]],
        split: Callable[[str], Phrase],
    ) -> None:
        self.aliases = {
            tuple(word.casefold() for word in split(alias)): number
            for number, group in enumerate(aliases)
            for alias in group
        }
        listed = [(alias, "") for group in aliases for alias in group]
        listed += [(name, kind) for kind, members in names.items() for name in members]
        self._by_first_word: dict[str, dict[Phrase, str]] = defaultdict(dict)
        for words, kind in sorted(((split(n), k) for n, k in listed), key=lambda x: -len(x[0])):
            if words:
                self._by_first_word[words[0].casefold()][words] = kind

    def mark(self, syntax: Syntax) -> dict[int, str]:
        """Make each occurrence a name, and return the class of each of its words."""
        classes: dict[int, str] = {}
        for start, key in enumerate(syntax.keys if self._by_first_word else ()):
            for words, kind in self._by_first_word.get(key, {}).items():
                end = start + len(words)
                if start not in classes and _spells(tuple(syntax.forms[start:end]), words):
                    classes |= dict.fromkeys(range(start, end), kind)
                    self._mark(syntax, start, end, kind)
        return classes

    @staticmethod
    def _mark(syntax: Syntax, start: int, end: int, kind: str) -> None:
        entity_type = NAME_CLASSES[kind][0] if kind else syntax.entity_type[start]
        around = syntax.entities.get(start, (start, end))
        if around[0] <= start and end <= around[1] and around != (start, end):
            if entity_type != "PERSON" or around[0] != start:
                return  # a part of a longer name, and not its first name
            end = around[1]
        syntax.mark_name(start, end, entity_type)

    @staticmethod
    def describe(mentions: Iterable[Mention], classes: Mapping[int, str]) -> set[Mention]:
        """Returns the mentions that now have the traits of their class."""
        described = set()
        for mention in filter(is_name, mentions if classes else ()):
            own = (classes.get(word) for word in range(mention.name_start, mention.name_end))
            if kind := next(filter(None, own), None):
                entity_type, possible = NAME_CLASSES[kind]
                label = ENTITY_LABELS.get(entity_type, OTHER_NAME)
                if mention.label == label or mention.head in classes:
                    mention.label = label
                    mention.traits = traits.of(possible, mention.traits)
                    mention.likely = traits.of(mention.likely & mention.traits, mention.traits)
                    described.add(mention)
        return described
