"""Fits scikit-learn classifiers and copies what they learned into plain arrays."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import (
    ExtraTreesClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import all_estimators, get_tags
from sklearn.utils.validation import has_fit_parameter

from ..errors import SievesError
from ..learning.models import (
    PARTS,
    Model,
    Neighbours,
    Network,
    Trees,
    one_hot_matrix,
    ordinal_matrix,
)
from ..learning.tables import Encoded
from ..pipeline.settings import check_choices
from ..resolution.calibration import log_odds
from .mixture import Mixture
from .ranker import Ranker

PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "ranker": ("Ranker", {}),
    "em": ("Mixture", {}),
    "logistic_regression": ("LogisticRegression", {"C": 0.1, "solver": "liblinear"}),
    "mlp": ("MLPClassifier", {"hidden_layer_sizes": [96, 32], "max_iter": 5, "alpha": 0.03}),
    "random_forest": (
        "RandomForestClassifier",
        {"n_estimators": 50, "min_samples_leaf": 5, "max_depth": 24, "max_samples": 0.5},
    ),
    "boosted_trees": ("HistGradientBoostingClassifier", {"max_iter": 200, "max_depth": 8}),
    "knn": ("KNeighborsClassifier", {"n_neighbors": 15}),
}
_FORESTS = (RandomForestClassifier, ExtraTreesClassifier, DecisionTreeClassifier)
_NEIGHBOUR_PARAMETERS = ("n_neighbors", "weights", "metric", "p")


def make_estimator(name: str, parameters: Mapping[str, Any] | None = None, seed: int = 0) -> Any:
    """`name` is a preset, or the name of any scikit-learn classifier."""
    class_name, defaults = PRESETS.get(name, (name, {}))
    known = {"Ranker": Ranker, "Mixture": Mixture, **dict(all_estimators("classifier"))}
    if class_name not in known:
        check_choices("estimator", [name], [*PRESETS, "or a scikit-learn classifier's name"])
    try:
        estimator = known[class_name](**{**defaults, **(parameters or {})})
    except TypeError as error:
        raise SievesError(f"Cannot make the estimator {name}: {error}") from error
    if hasattr(estimator, "random_state"):
        estimator.random_state = seed
    return estimator


def fit_model(estimator: Any, data: Encoded, correct: np.ndarray, weights: np.ndarray) -> Model:
    if isinstance(estimator, Ranker | Mixture):
        return estimator.fit(data, correct, weights)
    rows = data.flat()
    if isinstance(estimator, KNeighborsClassifier):
        parameters = {name: getattr(estimator, name) for name in _NEIGHBOUR_PARAMETERS}
        parameters["n_neighbors"] = min(parameters["n_neighbors"], len(correct))
        arrays = {"codes": rows.codes, "reals": rows.reals, "labels": correct}
        return Neighbours(arrays, {"width": rows.width, "parameters": parameters})
    reads_order = isinstance(estimator, (*_FORESTS, HistGradientBoostingClassifier))
    sparse = not reads_order and get_tags(estimator).input_tags.sparse
    matrix = one_hot_matrix(rows) if sparse else ordinal_matrix(rows)
    weighted = {"sample_weight": weights} if has_fit_parameter(estimator, "sample_weight") else {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        estimator.fit(matrix, correct, **weighted)
        if reads_order:
            return _trees(estimator)
        if isinstance(estimator, MLPClassifier):
            return _network(data, estimator.coefs_, estimator.intercepts_, estimator.activation)
        if sparse and isinstance(getattr(estimator, "coef_", None), np.ndarray):
            slopes = estimator.coef_.reshape(-1, 1)
            return _network(data, [slopes], [np.ravel(estimator.intercept_)], "identity")
        # No array form is known for this one, so a network learns to give its scores.
        if hasattr(estimator, "predict_proba"):
            scores = log_odds(estimator.predict_proba(matrix)[:, 1])
        else:
            scores = estimator.decision_function(matrix)
        mimic = MLPRegressor(hidden_layer_sizes=(96, 32), max_iter=20, random_state=0)
        mimic.fit(one_hot_matrix(rows), scores)
    return _network(data, mimic.coefs_, mimic.intercepts_, mimic.activation)


def _network(
    data: Encoded, weights: Sequence[np.ndarray], biases: Sequence[np.ndarray], activation: str
) -> Network:
    parts = data[:3]
    sizes = [*(part.width for part in parts), *(part.reals.shape[1] for part in parts)]
    names = [*PARTS, *(f"{name}_reals" for name in PARTS)]
    arrays = dict(zip(names, np.split(weights[0], np.cumsum(sizes)[:-1]), strict=True))
    arrays |= {f"weight_{layer}": weight for layer, weight in enumerate(weights) if layer}
    arrays |= {f"bias_{layer}": bias for layer, bias in enumerate(biases)}
    settings = {"activation": activation, "layers": len(weights)}
    return Network({name: array.astype(np.float32) for name, array in arrays.items()}, settings)


def _trees(estimator: Any) -> Trees:
    boosted = isinstance(estimator, HistGradientBoostingClassifier)
    if boosted:
        tables = [predictor.nodes for (predictor,) in estimator._predictors]
        trees = [
            (
                t["is_leaf"] > 0,
                t["left"],
                t["right"],
                t["feature_idx"],
                t["num_threshold"],
                t["value"],
            )
            for t in tables
        ]
        depth = max(table["depth"].max() for table in tables)
    else:
        grown = [tree.tree_ for tree in getattr(estimator, "estimators_", [estimator])]
        trees = [
            (
                *(t.children_left < 0, t.children_left, t.children_right, t.feature, t.threshold),
                t.value[:, 0, 1] / len(grown),
            )
            for t in grown
        ]
        depth = max(tree.max_depth for tree in grown)
    sizes = [len(tree[0]) for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    leaf, left, right, feature, threshold, value = map(np.concatenate, zip(*trees, strict=True))
    children = np.column_stack([left, right]) + np.repeat(roots, sizes)[:, None]
    arrays = {
        "roots": roots.astype(np.int32),
        "children": np.where(leaf[:, None], np.arange(len(leaf))[:, None], children)
        .ravel()
        .astype(np.int32),
        "feature": np.where(leaf, 0, feature).astype(np.int32),
        "threshold": threshold,
        "value": value.astype(np.float32),
    }
    base = estimator._baseline_prediction.item() if boosted else 0
    return Trees(arrays, {"depth": int(depth), "boosted": boosted, "base": base})
