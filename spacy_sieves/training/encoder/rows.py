"""Chooses the pieces that a pack stores, and takes their rows from the base model."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from ...encoder.prose import SPACE
from ...encoder.rows import Rows
from ...encoder.subwords import SPECIAL_PIECES, Subwords
from ...text.spelling import script_of
from .base import BaseModel

_COMMON_SCORE = -16.0  # single letters and signs that are rarer belong to other scripts
_GUESTS = 2500  # the commonest plain Latin pieces, for foreign names and numbers


def choose_rows(
    base: BaseModel,
    normalise: Callable[[str], str],
    scripts: Collection[str],
    texts: Sequence[str],
    forms: Iterable[str],
    most: int,
) -> Rows:
    """Up to `most` pieces: those that the texts' `forms` use, then the scripts' commonest.

    Single letters always stay, so any word of those scripts can be spelt out.
    """
    pieces, scores, rows = base.vocabulary(normalise, texts)
    subwords, used = Subwords(pieces, scores), Counter[int]()
    for form, count in Counter(forms).items():
        used.update(dict.fromkeys(subwords.of(form), count))
    words = [piece.removeprefix(SPACE) for piece in pieces]
    by_score = sorted(range(len(SPECIAL_PIECES), len(pieces)), key=lambda row: -scores[row])
    written = {row: scripts_of(words[row]) for row in by_score}
    own = [row for row in by_score if written[row] and written[row] <= {*scripts}]
    guests = [row for row in by_score if words[row].isascii() or not written[row]]
    near = (row for row in by_score if written[row] <= {"LATIN"} and scores[row] > _COMMON_SCORE)
    letters = (row for row in (*own, *near) if len(words[row]) <= 1)
    needed = dict.fromkeys([*range(len(SPECIAL_PIECES)), *letters, *guests[:_GUESTS]])
    wanted = needed | dict.fromkeys([*(row for row, _ in used.most_common()), *own])
    kept = sorted([*wanted][: max(most, len(needed))])
    embeddings = base.embeddings()[[rows[row] for row in kept]]
    return Rows.of(base.name, [pieces[x] for x in kept], [scores[x] for x in kept], embeddings)


def scripts_of(word: str) -> set[str]:
    """Those of its letters and marks, such as LATIN."""
    letters = (x for x in word if unicodedata.category(x)[0] in "LM")
    return set(map(script_of, letters)) - {"COMBINING"}
