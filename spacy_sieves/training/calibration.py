"""Fits the curves that turn links' and edits' scores into the share of them that are right."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from ..mentions import DROPPED, EVENT, KIND_NAMES, Mention
from ..output.chains import chains
from ..output.edits import Policy, Rewriting
from ..pipeline.resolver import Resolver
from ..resolution.calibration import Calibration, Curves, log_odds
from ..resolution.context import Context
from .corpus import Corpus, Events
from .lessons import UNKNOWN, gold_entities

Claim = tuple[str, float, Mention, Mention]  # its curve, its score, and the two said to corefer
Outcome = tuple[str, float, bool, float]  # its curve, its score, whether it is right, its weight

_EVERY_EDIT = Policy("all", 0.0, "replace", False)
_FEWEST = 5  # cases for a curve
_PRIOR = 1.0  # draws a learned score's curve towards no change


def calibrate(resolver: Resolver, corpora: Sequence[Corpus]) -> Calibration:
    """From corpora that nothing was trained on. Those that mark only some links are passed over."""
    texts = []
    for corpus in corpora:
        for doc, gold in zip(corpus.docs, corpus.golds, strict=True):
            if not corpus.conventions.sparse and not gold.document.question:
                context = resolver.analyse(doc)
                context.setup = replace(context.setup, calibration=Calibration())
                entities = gold_entities(resolver.resolve(context), gold, corpus)
                events = corpus.events(gold) if corpus.events else None
                texts.append(_Text(context, entities.tolist(), events, corpus.weight))
    links = _curves(x for text in texts for x in text.judge(_links(text.context)))
    for text in texts:
        Calibration(links).adjust(text.context.entities.joins)
    edits = _curves(x for text in texts for x in text.judge(_edits(text.context, resolver)))
    return Calibration(links, edits)


class _Text(NamedTuple):
    context: Context
    entities: list[int]  # the right one for each mention
    events: Events | None
    weight: float

    def judge(self, claims: Iterable[Claim]) -> Iterator[Outcome]:
        for curve, score, *pair in claims:
            if (is_right := self._verdict(*pair)) is not None:
                yield curve, score, is_right, self.weight

    def _verdict(self, anaphor: Mention, antecedent: Mention) -> bool | None:
        offsets = self.context.syntax.offsets
        if EVENT in (anaphor.kind, antecedent.kind):
            start, end = (self.events or {}).get(offsets[anaphor.head], (0, 0))
            return None if self.events is None else start <= offsets[antecedent.head] < end
        own, other = self.entities[anaphor.index], self.entities[antecedent.index]
        # A verb is left unmarked where its own sentence holds its subject.
        is_held = anaphor.kind == DROPPED and anaphor.sentence == antecedent.sentence
        return None if UNKNOWN in (own, other) or (is_held and own < 0) else own == other >= 0


def _links(context: Context) -> Iterator[Claim]:
    joins = (join for join in context.entities.joins if not join.construct)
    return ((join.sieve, join.score, join.anaphor, join.antecedent) for join in joins)


def _edits(context: Context, resolver: Resolver) -> Iterator[Claim]:
    found = chains(context.entities)
    rewriting = Rewriting(context, resolver.pack.rewriter, found, _EVERY_EDIT)
    for chain in found:
        for mention, wording in () if chain.parts else rewriting.wordings(chain):
            if wording.text is not None:
                yield (
                    KIND_NAMES[mention.kind],
                    wording.score,
                    mention,
                    rewriting.mains[chain].source,
                )


def _curves(outcomes: Iterable[Outcome]) -> Curves:
    by_curve = defaultdict(list)
    for curve, score, right, weight in outcomes:
        by_curve[curve].append((log_odds(score), right, weight))
    return {name: _curve(*np.array(own).T) for name, own in by_curve.items() if len(own) >= _FEWEST}


def _curve(odds: np.ndarray, right: np.ndarray, weights: np.ndarray) -> list[float]:
    if np.ptp(odds) == 0:  # a rule, which is given its precision
        return [0.0, round(log_odds((weights @ right + 1) / (weights.sum() + 2)), 3)]
    inputs, unchanged = np.column_stack([odds, np.ones(len(odds))]), np.array([1.0, 0.0])

    def loss(curve: np.ndarray) -> tuple[float, np.ndarray]:
        scores, drift = inputs @ curve, curve - unchanged
        value = -weights @ log_expit(np.where(right, scores, -scores)) + _PRIOR * drift @ drift
        return value, weights * (expit(scores) - right) @ inputs + 2 * _PRIOR * drift

    fitted = minimize(loss, unchanged, jac=True, bounds=[(0, None), (None, None)])
    return fitted.x.round(3).tolist()
