"""A parsed Doc as plain columns, with a row for each visible word."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import compress, pairwise
from typing import TypeVar

import numpy as np
from spacy.morphology import Morphology
from spacy.symbols import PROPN, PUNCT
from spacy.tokens import Doc

from .. import roles
from ..text import markup
from ..text.markup import AN_ADDRESS
from ..text.splitting import extents
from ..text.words import Speller
from .dependencies import Tree
from .entity_types import common_entity_type
from .tokens import Tokens
from .trees import flatten_coordinations, promote_content_words
from .turns import MailFields, read_turns

T = TypeVar("T")
Repair = Callable[["Syntax"], None]  # mends tags or attachments before mentions are found

_INSIDE = 1
_NO_FIELDS = MailFields()
_LITERAL_TYPE, _LITERAL_FEATURES = "PRODUCT", {"Number": "Sing"}
_labels: dict[int, str] = {}
_roles: dict[int, int] = {}
_entity_types: dict[int, str] = {}
_features: dict[int, Mapping[str, str]] = {}


class Syntax(Tree):
    """Words are numbered without white space, and a root is its own head.

    Trees have UD's shape whatever the Doc's labels, and none crosses a paragraph break.
    """

    def __init__(
        self,
        doc: Doc,
        speller: Speller,
        tokens: Tokens | None = None,
        mail_fields: MailFields | None = None,
    ) -> None:
        """`tokens` take the place of the Doc's own."""
        starts, ends, table = tokens or Tokens.of(doc)
        words = speller.words(doc, (starts, ends))
        self.source = markup.read(doc)[0]  # the Doc's text, into which the offsets count
        self.tokens = words.tokens
        self.offsets, self.ends, self.spaced = words.offsets, words.ends, words.spaced
        self.typed, self.forms, self.visible = words.typed, words.forms, words.visible
        for word, written in words.written.items():
            self.typed[word] = written
        self.keys, self.stems, self.stem_hashes = words.keys, words.stems, words.stem_hashes
        self.size = len(self.keys)
        self.block_starts = words.block_starts
        self.literals = frozenset(words.literals)  # inline code and addresses

        deps, pos, morphs, iob, types = table[self.tokens, 1:-1].T.tolist()
        self.pos: list[int] = pos
        self.label = _decode(doc, deps, _labels, str)
        self.role = _decode(doc, deps, _roles, roles.of_label)
        self.morph = _decode(doc, morphs, _features, Morphology.feats_to_dict)
        self.entity_type = _decode(doc, types, _entity_types, common_entity_type)

        self.paragraph = _numbered([0, *self.block_starts, self.size])
        self.turns = read_turns(self, words.labels, mail_fields or _NO_FIELDS)
        self.turn_labels = [name for t in self.turns for name in (t.speaker, t.recipient) if name]
        firsts = self.tokens.searchsorted((table[:, -1] == 1).nonzero()[0]).tolist()
        opens = {*self.block_starts, *firsts}
        # An opening quotation mark is no sentence of its own.
        opens -= {w + 1 for w in opens if self.touches_previous(w + 1) and pos[w] == PUNCT}
        opens |= {0, self.size}
        apart = self._part_labels(opens)
        self.sentence_starts = sorted(opens)
        self.sentence = _numbered(self.sentence_starts)
        tree = _numbered(sorted(apart)) if self.turns else self.sentence

        self.head = self._heads(doc, table, tree)
        promote_content_words(self.head, self.role, self.label, self.pos)
        flatten_coordinations(self.head, self.role)

        for word in words.literals:
            self._name_literal(word)
            iob[word : word + 2] = [0] * len(iob[word : word + 2])
        self.entities: dict[int, tuple[int, int]] = {}  # a named word's whole name
        self._read_entities(iob, tree)
        for start, end in self.turn_labels:
            is_firm = self.turns[0].is_mail and self.entity_type[start] == "ORG"
            self.mark_name(start, end, "ORG" if is_firm else "PERSON")
        if tokens:
            self.tokens = extents(doc)[0].searchsorted(self.offsets, "right") - 1

    def _part_labels(self, opens: set[int]) -> set[int]:
        """Make each label one sentence. Gives where trees start, since a name has its own."""
        for start, end in [label for turn in self.turns for label in turn.labels]:
            opens.difference_update(range(start, end))
            opens.update((start, end))
        apart = opens.copy()
        for start, end in self.turn_labels:
            opens.difference_update(range(start + 1, end))
            apart.difference_update(range(start + 1, end))
            apart.update((start, end))
        return apart

    def _heads_among_words(self, doc: Doc, table: np.ndarray) -> list[int]:
        """The parser's heads, or -1 where that is no word."""
        token_heads = table[:, 0].astype(np.int64) + np.arange(len(table))
        if len(table) > self.size:
            word_of = np.full(len(table), -1)
            word_of[self.tokens] = np.arange(self.size)
            above = token_heads[self.tokens]
            heads: list[int] = word_of[above].tolist()
            # A parser may hang a word on white space or an emoji; it then takes that token's place.
            for word in (word_of[above] < 0).nonzero()[0].tolist():
                heads[word] = int(word_of[token_heads[above[word]]])
                if self.role[word] == roles.COMPOUND:
                    self.role[word] = roles.of_label(doc.vocab.strings[int(table[above[word], 1])])
        else:
            heads = token_heads.tolist()
        return heads

    def _heads(self, doc: Doc, table: np.ndarray, sentence: list[int]) -> list[int]:
        parsed = self._heads_among_words(doc, table)
        roots = [w for w, x in enumerate(parsed) if x == w or sentence[x] != sentence[w] or x < 0]
        cut, role = parsed.copy(), self.role.copy()
        for root in roots:
            heading = parsed[root]
            # A parser may take a heading for the subject, and the real one for its apposition.
            if role[root] == roles.APPOSITION and role[heading] == roles.SUBJECT:
                verb = parsed[heading]
                if verb > root and sentence[verb] == sentence[root]:
                    cut[root], self.role[root] = verb, roles.SUBJECT
                    continue
            cut[root] = root
            if role[root] != roles.PUNCTUATION:
                self.role[root] = roles.ROOT
        return cut

    def _name_literal(self, word: int) -> None:
        """Code or an address names a thing, whatever the parser took it for."""
        self.forms[word], self.entity_type[word] = self.keys[word], _LITERAL_TYPE
        self.pos[word], self.morph[word] = PROPN, _LITERAL_FEATURES
        if self.role[word] == roles.FLAT:
            self.role[word] = roles.OTHER

    def _read_entities(self, iob: list[int], tree: list[int]) -> None:
        types, end = self.entity_type, 0
        for start in compress(range(self.size), types):
            if start >= end:
                end = start + 1
                while end < self.size and iob[end] == _INSIDE and tree[end] == tree[start]:
                    end += 1
                self.entities.update(dict.fromkeys(range(start, end), (start, end)))

    def mark_name(self, start: int, end: int, entity_type: str) -> None:
        """Make these words one name, whatever the parser took them for."""
        words, head = range(start, end), self.head
        top = next(w for w in reversed(words) if head[w] == w or head[w] not in words)
        if self.role[top] in (roles.ADJECTIVE, roles.NUMERAL):
            self.role[top] = roles.COMPOUND
        for word in words:
            self.pos[word], self.entity_type[word] = PROPN, entity_type
            self.entities[word] = (start, end)
            if word != top and head[word] in words:
                self.attach(word, top, roles.COMPOUND if word < top else roles.FLAT)

    def mend(self, repairs: Iterable[Repair]) -> None:
        """Run the repairs in order."""
        for repair in repairs:
            repair(self)
            self._forget_subtrees()  # it may have written to `role`

    def end_char(self, word: int) -> int:
        return self.ends[word]

    def touches_previous(self, word: int) -> bool:
        """No white space comes before the word."""
        return 0 < word < self.size and not self.spaced[word]

    def is_set_off(self, word: int) -> bool:
        """Whether the word opens a line that is quoted with `>`."""
        return bool(self.visible and self.visible.margin(self.offsets[word]).lstrip()[:1] == ">")

    def allows_edit(self, start: int, end: int, text: str) -> bool:
        """Whether `text` in place of these characters leaves code, links and markup as they are."""
        visible = self.visible
        return not visible or (visible.is_editable(start, end) and not AN_ADDRESS.search(text))

    def text(self, start: int, end: int) -> str:
        """The words as typed, without markup, and with single spaces for any white space."""
        typed, spaced = self.typed, self.spaced
        if end == start + 1:
            return typed[start]
        return "".join([" " * (w > start and spaced[w]) + typed[w] for w in range(start, end)])


def _numbered(bounds: list[int]) -> list[int]:
    """For each word, which of the stretches between these bounds it is in."""
    numbers: list[int] = []
    for number, (start, end) in enumerate(pairwise(bounds)):
        numbers += [number] * (end - start)
    return numbers


def _decode(doc: Doc, hashes: list[int], known: dict[int, T], read: Callable[[str], T]) -> list[T]:
    try:
        return [*map(known.__getitem__, hashes)]
    except KeyError:
        known.update({key: read(doc.vocab.strings[key]) for key in set(hashes).difference(known)})
        return [known[key] for key in hashes]
