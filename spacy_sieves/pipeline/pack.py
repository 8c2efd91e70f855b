"""What a language supplies, and how its pack is found."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np

from .. import traits
from ..detection import Detector
from ..errors import SievesError
from ..learning.encoder_sieves import with_encoder
from ..learning.pronoun_types import PronounTypes
from ..learning.sieve import with_learning
from ..learning.tables import Features
from ..resolution import cannot_links
from ..resolution.calibration import Calibration
from ..resolution.context import Context
from ..resolution.sieves import AnySieve
from ..rewrite import Rewriter
from ..syntax import Repair
from ..syntax.analysers import Analyser
from ..syntax.turns import MailFields
from ..text.parsing import BundledPipeline
from ..text.spelling import plain

ENTRY_POINT_GROUP = "spacy_sieves_packs"


def no_features(context: Context, *pairs: np.ndarray) -> Features:
    return {}


@dataclass(frozen=True, kw_only=True)
class LanguagePack:
    code: str
    sieves: Sequence[AnySieve]  # the order when there are no weights, or `learned` is off
    learned_sieves: Sequence[AnySieve] = ()  # the whole order with weights; see `learned_order`
    weights: Mapping[str, Path] = field(default_factory=dict)  # by genre; the first is the default
    # A folder with the encoder's `rows.npz` for the language, and any `GENRE.npz` of weights.
    encoder_data: Path | None = None
    plain_genres: Collection[str] = ()  # whose own weights do better than the encoder
    encoder_sieves: Sequence[AnySieve] = with_encoder()  # the whole order with the encoder
    pipeline: BundledPipeline | None = None
    normalise: Callable[[str], str] = plain
    stem: Callable[[str], str] = str
    repairs: Sequence[Repair] = ()  # of the parse, in order; the Doc stays as it is
    detector: Detector = field(default_factory=Detector)
    agrees: Callable[[int, int], bool] = traits.agree  # of an anaphor's and an antecedent's traits
    cannot_links: Sequence[Callable[[Context], None]] = cannot_links.STANDARD
    calibration: Calibration = field(default_factory=Calibration)  # of the rules alone
    traversal: str = "salience"
    head_first: bool = False  # a noun stands before its adjectives and its owner
    place_words: Collection[str] = frozenset()  # keys of adverbs that it resolves like pronouns
    pronoun_types: PronounTypes = field(default_factory=PronounTypes)
    rewriter: Rewriter = field(default_factory=Rewriter)
    replace_threshold: float = 0.0  # the default of that setting
    reporting_verbs: Collection[str] = frozenset()
    mail_fields: MailFields = field(default_factory=MailFields)
    stop_words: Collection[str] = frozenset()
    foreign_word: str = ""  # a pattern for common words of other languages in its script
    mention_features: Callable[[Context], Features] = no_features
    pair_features: Callable[[Context, np.ndarray, np.ndarray], Features] = no_features
    # By the `analyser` setting; each is called with `analyser_data`.
    analysers: Mapping[str, Callable[[str | None], Analyser]] = field(default_factory=dict)
    sources: Path | None = None  # a SOURCES.md: what its data comes from, and on what terms
    samples: Sequence[str] = ()  # texts in inline markup, which `pack check` resolves

    @property
    def learned_order(self) -> Sequence[AnySieve]:
        """`learned_sieves`, or else the rule sieves with the standard learned ones among them."""
        return self.learned_sieves or with_learning(self.sieves)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """An installed pack is pickled as its code."""
        if self.code in installed_packs() and load_pack(self.code) is self:
            return load_pack, (self.code,)
        return super().__reduce_ex__(protocol)


def installed_packs() -> list[str]:
    return sorted(entry_points(group=ENTRY_POINT_GROUP).names)


def load_pack(code: str) -> LanguagePack:
    for entry_point in entry_points(group=ENTRY_POINT_GROUP, name=code):
        return entry_point.load()
    raise SievesError(
        f"No language pack for {code!r}. Installed packs: {', '.join(installed_packs())}."
    )
