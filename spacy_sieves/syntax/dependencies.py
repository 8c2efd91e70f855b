"""Dependency trees as columns: how to read them, and how to move their subtrees."""

from __future__ import annotations

from bisect import insort
from collections.abc import Collection
from functools import cached_property
from itertools import compress

from spacy.symbols import AUX, VERB

from .. import roles

_PREDICATING = frozenset({roles.SUBJECT, roles.CLAUSAL_SUBJECT, roles.COPULA})


class Tree:
    """All of a text's trees. A root is its own head.

    Change `head` only by `attach`, `hand_over` and `promote`, which keep the rest true to it.
    """

    size: int
    head: list[int]
    role: list[int]
    pos: list[int]

    @cached_property
    def children(self) -> list[list[int]]:
        """Each word's dependents, in text order."""
        children: list[list[int]] = [[] for _ in self.head]
        for word, head in enumerate(self.head):
            if head != word:
                children[head].append(word)
        return children

    @cached_property
    def left(self) -> list[int]:
        """The first word of each word's subtree."""
        left = list(range(self.size))
        for word, head in enumerate(self.head):
            if left[word] < left[head]:
                left[head] = left[word]
        return left

    @cached_property
    def right(self) -> list[int]:
        """The word after each word's subtree."""
        right = list(range(1, self.size + 1))
        for word, head in zip(range(self.size - 1, -1, -1), reversed(self.head), strict=True):
            if right[word] > right[head]:
                right[head] = right[word]
        return right

    @cached_property
    def predicates(self) -> set[int]:
        """The words that have a subject or a copula of their own."""
        return set(compress(self.head, map(_PREDICATING.__contains__, self.role)))

    def heads_clause(self, word: int) -> bool:
        return word in self.predicates or (
            self.pos[word] in (VERB, AUX)
            and self.role[word] not in (roles.AUXILIARY, roles.COPULA, roles.ADJECTIVE, roles.CASE)
        )

    def child(self, word: int, role: int) -> int | None:
        """The word's first dependent in that role."""
        for child in self.children[word]:
            if self.role[child] == role:
                return child
        return None

    def tops(self, words: range) -> list[int]:
        """Those of the words that hang on no other of them."""
        return [word for word in words if self.head[word] not in words or self.head[word] == word]

    def ancestors(self, word: int, most: int = 12) -> list[int]:
        found: list[int] = []
        while self.head[word] != word and len(found) < most:
            word = self.head[word]
            found.append(word)
        return found

    def clause(self, word: int) -> int:
        """The head of the smallest clause around the word, or its highest ancestor."""
        if self.heads_clause(word):
            return word
        above = self.ancestors(word) or [word]
        return next(filter(self.heads_clause, above), above[-1])

    def attach(self, word: int, head: int, role: int | None = None) -> None:
        """Hang the word, with all that is under it, on `head`, and give it `role`, if any.

        A head that was under the word first takes the word's place, so no cycle can arise.
        A word that is hung on itself becomes a root.
        """
        above = self.head[word]
        if head not in (word, above) and word in self.ancestors(head, self.size):
            self.attach(head, head if above == word else above, self.role[word])
        self.head[word] = head
        if role is not None:
            self.role[word] = role
        if "children" in self.__dict__:
            if above != word:
                self.children[above].remove(word)
            if head != word:
                insort(self.children[head], word)
        self._forget_subtrees()

    def hand_over(self, old: int, new: int, among: Collection[int]) -> None:
        """Hang on `new` those dependents of `old` that are among these words."""
        for word in [child for child in self.children[old] if child != new and child in among]:
            self.attach(word, new)

    def promote(self, word: int, role: int, keeps: Collection[int] = ()) -> None:
        """Put the word in the place of its head, which then hangs on it in this role.

        The word takes over the head's other dependents, but for those in the roles `keeps`.
        """
        old = self.head[word]
        self.attach(old, word, role)
        self.hand_over(old, word, {x for x in self.children[old] if self.role[x] not in keeps})

    def _forget_subtrees(self) -> None:
        for derived in ("left", "right", "predicates"):
            self.__dict__.pop(derived, None)
