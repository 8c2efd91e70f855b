"""The scores that `nlp.evaluate` reports."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import TYPE_CHECKING

from ..corpora.convert import clusters_from_doc, document_from_doc
from ..corpora.document import Extent
from .scorer import Scorer

if TYPE_CHECKING:
    from spacy.training import Example

_REPORTED = {
    "coref_conll": "conll_head",
    "coref_conll_exact": "conll_exact",
    "coref_muc": "muc_head",
    "coref_b3": "b3_head",
    "coref_ceafe": "ceafe_head",
    "coref_lea": "lea_head",
}


def score_examples(examples: Iterable[Example]) -> dict[str, float | None]:
    """From 0 to 1, like spaCy's own scores; None if no reference has a cluster."""
    scorer, annotated = Scorer(pronouns=False), False
    for example in examples:
        gold, predicted = document_from_doc(example.reference), clusters_from_doc(example.predicted)
        if (text := example.predicted.text) != gold.text:
            move = _respacing(text, gold.text)
            predicted = [list(map(move, cluster)) for cluster in predicted]
        scorer.add(gold, predicted)
        annotated |= bool(gold.clusters)
    scores = scorer.scores()
    return {key: scores[name] / 100 if annotated else None for key, name in _REPORTED.items()}


def _respacing(source: str, target: str) -> Callable[[Extent], Extent]:
    """The two sides of an Example may differ in their white space."""
    letters_before = list(accumulate((not c.isspace() for c in source), initial=0))
    places = [at for at, character in enumerate(target) if not character.isspace()]

    def moved(start: int, end: int) -> tuple[int, int]:
        letters = places[letters_before[start] : letters_before[end]] or [-1]
        return letters[0], letters[-1] + 1

    return lambda extent: Extent(*moved(*extent[:2]), *moved(*extent[2:4]), kind=extent.kind)
