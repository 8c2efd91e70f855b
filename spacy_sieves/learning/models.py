"""Trained classifiers as plain arrays. Each gives the log-odds of every pair."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from scipy.sparse import csr_array, hstack

from ..resolution.calibration import log_odds
from .tables import Encoded, Part, group_starts, sum_rows

PARTS = ("anaphors", "antecedents", "pairs")
_ACTIVATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "relu": lambda x: np.maximum(x, 0, out=x),
    "tanh": np.tanh,
    "logistic": lambda x: 0.5 + 0.5 * np.tanh(x / 2),
    "identity": np.asarray,
}
_TREE_ROWS = 1000


def ordinal_matrix(rows: Part) -> np.ndarray:
    """What trees read."""
    return np.hstack([rows.codes, rows.reals], dtype=np.float32)


def one_hot_matrix(rows: Part) -> csr_array:
    """What all other classifiers read."""
    return hstack([rows.one_hot(), csr_array(rows.reals)], format="csr", dtype=np.float32)


@dataclass
class Model:
    stored_as: ClassVar[str]  # its name in a file of weights
    arrays: Mapping[str, np.ndarray]
    settings: Mapping[str, Any]

    def __call__(self, encoded: Encoded) -> np.ndarray:
        raise NotImplementedError


class Network(Model):
    """A perceptron with any number of layers; with one it is a linear model.

    The first layer is applied to each mention once, not to each pair. If there is a `none`
    vector, it stands in for the candidate and the pair to score "no antecedent".
    """

    stored_as = "Network"

    @cached_property
    def _arrays(self) -> dict[str, np.ndarray]:
        return {name: array.astype(np.float32) for name, array in self.arrays.items()}

    def __call__(self, encoded: Encoded) -> np.ndarray:
        anaphors = self._embed("anaphors", encoded.anaphors) + self._arrays["bias_0"]
        hidden = anaphors.take(encoded.anaphor_rows, axis=0)
        if encoded.antecedents.width:
            antecedents = self._embed("antecedents", encoded.antecedents)
            hidden += antecedents.take(encoded.antecedent_rows, axis=0)
        hidden += self._embed("pairs", encoded.pairs)
        scores = self._finish(hidden)
        if "none" in self._arrays:
            scores -= self._finish(anaphors + self._arrays["none"])[encoded.anaphor_rows]
        return scores

    def _embed(self, name: str, part: Part) -> np.ndarray:
        embedded = sum_rows(self._arrays[name], part.codes)
        if part.reals.size:
            embedded += part.reals @ self._arrays[f"{name}_reals"]
        return embedded

    def _finish(self, hidden: np.ndarray) -> np.ndarray:
        activate = _ACTIVATIONS[self.settings["activation"]]
        for layer in range(1, self.settings["layers"]):
            hidden = activate(hidden) @ self._arrays[f"weight_{layer}"]
            hidden += self._arrays[f"bias_{layer}"]
        return hidden[:, 0]


class Trees(Model):
    """A forest or boosted trees, with all nodes in one list. A leaf leads to itself."""

    stored_as = "Trees"

    def __call__(self, encoded: Encoded) -> np.ndarray:
        matrix = ordinal_matrix(encoded.flat())
        blocks = np.split(matrix, range(_TREE_ROWS, len(matrix), _TREE_ROWS))
        total = np.concatenate([self._sum_leaves(block) for block in blocks])
        return total + self.settings["base"] if self.settings["boosted"] else log_odds(total)

    def _sum_leaves(self, matrix: np.ndarray) -> np.ndarray:
        arrays, rows = self.arrays, np.arange(len(matrix))[:, None]
        nodes = np.tile(arrays["roots"], (len(matrix), 1))
        for _ in range(self.settings["depth"]):
            goes_right = matrix[rows, arrays["feature"][nodes]] > arrays["threshold"][nodes]
            nodes = arrays["children"][2 * nodes + goes_right]
        return arrays["value"][nodes].sum(axis=1)


class Neighbours(Model):
    """k-NN is its training rows, so it is fitted again from them on first use."""

    stored_as = "Neighbours"

    @cached_property
    def _classifier(self) -> Any:
        from sklearn.neighbors import KNeighborsClassifier

        rows = Part(self.arrays["codes"], self.arrays["reals"], self.settings["width"])
        classifier = KNeighborsClassifier(**self.settings["parameters"])
        return classifier.fit(one_hot_matrix(rows), self.arrays["labels"])

    def __call__(self, encoded: Encoded) -> np.ndarray:
        return log_odds(self._classifier.predict_proba(one_hot_matrix(encoded.flat()))[:, 1])


class Ratios(Model):
    """For each kind of anaphor, how much likelier each feature's value is in a true pair."""

    stored_as = "Ratios"

    @staticmethod
    def read(encoded: Encoded) -> tuple[np.ndarray, Part]:
        """Each pair's kind of anaphor, which is the first feature, and all but the anaphor's."""
        pairs, own = encoded.flat(), encoded.anaphors.codes.shape[1]
        return pairs.codes[:, 0], pairs._replace(codes=pairs.codes[:, own:])

    def odds(self, encoded: Encoded) -> np.ndarray:
        (kinds, pairs), rows = self.read(encoded), encoded.anaphor_rows
        evidence = self.arrays["ratios"][kinds[:, None], pairs.codes].sum(axis=1, dtype=float)
        chosen = evidence - np.log(np.bincount(rows, np.exp(evidence))[rows])
        if encoded.prior is not None:  # the encoder knows best whether there is an antecedent
            return chosen + np.logaddexp.reduceat(encoded.prior, group_starts(rows))[rows]
        return chosen + self.arrays["linked"][kinds]

    def __call__(self, encoded: Encoded) -> np.ndarray:
        """The encoder's opinion is among the features, and the committee will add it again."""
        return self.odds(encoded) - (0 if encoded.prior is None else encoded.prior)


MODELS: dict[str, type[Model]] = {
    kind.stored_as: kind for kind in (Network, Trees, Neighbours, Ratios)
}
