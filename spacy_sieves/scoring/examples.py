"""The scores that `nlp.evaluate` reports."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..corpora.convert import document_from_doc
from .scorer import Scorer
from .transfer import transfer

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
        gold, predicted = document_from_doc(example.reference), document_from_doc(example.predicted)
        scorer.add(gold, transfer(predicted, gold))
        annotated |= bool(gold.clusters)
    scores = scorer.scores()
    return {key: scores[name] / 100 if annotated else None for key, name in _REPORTED.items()}
