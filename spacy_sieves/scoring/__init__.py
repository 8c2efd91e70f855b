"""Scores of predicted clusters against a corpus, whatever the tokenisation."""

from .alignment import Gold, align
from .counts import Counts
from .examples import score_examples
from .pronouns import Conventions
from .scorer import Scorer

__all__ = ["Conventions", "Counts", "Gold", "Scorer", "align", "score_examples"]
