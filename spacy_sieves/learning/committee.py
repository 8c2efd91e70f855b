"""A weighted vote of trained models and rules, which makes one kind of decision."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .models import Model
from .tables import PRIOR, Encoded, Examples, Layout


def encode(layouts: Sequence[Layout], examples: Examples) -> Encoded:
    anaphors, antecedents, pairs = (layouts[i].encode(t) for i, t in enumerate(examples[:3]))
    rows = examples.anaphor_rows, examples.antecedent_rows
    return Encoded(anaphors, antecedents, pairs, *rows, examples.votes.get(PRIOR))


@dataclass
class Committee:
    """The weights are fitted on held-out data, so with one model they are its calibration."""

    layouts: Sequence[Layout]
    models: Sequence[Model]
    model_weights: Sequence[float]
    rule_weights: dict[str, float]
    bias: float
    threshold: float = 0.5
    options: dict[str, Any] = field(default_factory=dict)  # how it was trained, to run it alike

    def scores(self, examples: Examples) -> np.ndarray:
        """Each pair's log-odds against "none"."""
        encoded = encode(self.layouts, examples)
        total = np.full(len(examples.anaphor_rows), self.bias)
        for model, weight in zip(self.models, self.model_weights, strict=True):
            total += weight * model(encoded)
        if examples.votes:
            weights = [self.rule_weights.get(rule, 0) for rule in examples.votes]
            total += np.dot(weights, np.array([*examples.votes.values()]))
        return total
