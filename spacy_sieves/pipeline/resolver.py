"""Runs a pack's sieves on a Doc."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from spacy.tokens import Doc

from .. import standard
from ..encoder.placing import place
from ..errors import SievesError
from ..learning.encoder_sieves import type_pronouns, with_disabled
from ..learning.weights import Weights
from ..mentions import Mention, Mentions
from ..mentions.discourse import Discourse
from ..mentions.names import UserNames
from ..mentions.turns import GivenTurn, with_labels
from ..resolution.calibration import Calibration
from ..resolution.context import Context, Setup
from ..resolution.registry import registered_sieves
from ..resolution.sieves import AnySieve, Sieve
from ..resolution.speakers import join_labels
from ..resolution.traversal import TRAVERSALS
from ..syntax import Syntax
from ..syntax.tokens import Tokens, has_glued_markup, parsed_past_markup
from ..text import markup
from ..text.parsing import parse_stretches, unparsed_stretches
from ..text.prose_tokens import split_prose
from ..text.words import Speller
from .encoding import Encoding, check_encoder, choose_encoder
from .pack import LanguagePack
from .settings import Settings, check_choices
from .upstream import Upstream

_shipped_weights = cache(Weights.from_disk)


class Resolver:
    """`weights` take the place of the pack's own."""

    def __init__(
        self,
        pack: LanguagePack,
        settings: Settings,
        tokenise: Callable[[str], Doc],
        weights: Weights | None = None,
        upstream: Upstream | None = None,
    ) -> None:
        check_choices("genre", filter(None, [settings.genre]), pack.weights)
        check_choices("analyser", filter(None, [settings.analyser]), pack.analysers)
        if weights and weights.pack != pack.code:
            raise SievesError(f"These weights are for the {weights.pack} pack, not {pack.code}.")
        self.pack, self.settings, self.tokenise, self.own_weights = (
            pack,
            settings,
            tokenise,
            weights,
        )
        self.upstream = upstream
        self.genre = settings.genre or next(iter(pack.weights), None)
        self.speller = Speller(pack.normalise, pack.stem)
        self.names = UserNames(settings.names, settings.aliases, self._words_of_name)
        self.encoding = choose_encoder(pack, settings, weights)
        self.learned = settings.learned and bool(weights or pack.weights or self.encoding)
        self.sieves = self._choose_sieves()
        load_analyser = pack.analysers.get(settings.analyser or "")
        self.analyser = load_analyser(settings.analyser_data) if load_analyser else None

    def __reduce__(self) -> tuple[Any, ...]:
        """Sieves hold closures, so another process builds its own."""
        return Resolver, (self.pack, self.settings, self.tokenise, self.own_weights, self.upstream)

    def using(self, weights: Weights | None = None, **changes: Any) -> Resolver:
        """A resolver like this one, with other weights or settings."""
        settings = replace(self.settings, **changes)
        weights = weights or self.own_weights
        return Resolver(self.pack, settings, self.tokenise, weights, self.upstream)

    @cached_property
    def setup(self) -> Setup:
        pack, weights = self.pack, self.own_weights if self.learned else None
        if self.encoding and not weights:
            path = self.encoding.weights_of(self.genre)
            weights = _shipped_weights(path) if path.exists() else None
            check_encoder(self.encoding, weights)
        elif self.learned and self.genre and not weights:
            weights = _shipped_weights(pack.weights[self.genre])
        curves = weights.calibration if weights else Calibration()
        return Setup(
            agrees=pack.agrees,
            traversal=TRAVERSALS[self.settings.traversal or pack.traversal],
            mention_features=pack.mention_features,
            pair_features=pack.pair_features,
            stop_words=pack.stop_words,
            aliases=self.names.aliases,
            genre=self.genre,
            weights=weights,
            threshold=self.settings.threshold,
            linking=self.settings.linking,
            calibration=curves.over(pack.calibration) if self.learned else pack.calibration,
        )

    def split_tokens(self, doc: Doc) -> Doc:
        """Cut an unparsed Doc in place into the tokens that the bundled parser reads."""
        pipeline = self.pack.pipeline
        split_prose(doc, self.tokenise, pipeline.split_tokens if pipeline else None)
        return doc

    def parse(self, doc: Doc) -> Doc:
        """Parse the Doc in place, or those stretches of it that have no parse."""
        is_parsed = doc.has_annotation("DEP")
        stretches = unparsed_stretches(doc) if is_parsed else []
        if is_parsed and not doc.has_annotation("POS"):
            raise SievesError(
                "The Doc has a parse but no token.pos_. Enable the tagger and attribute_ruler, "
                "or the morphologizer."
            )
        if stretches or not is_parsed:
            if self.pack.pipeline is None:
                raise SievesError(
                    f"The {self.pack.code} pack has no parser of its own. "
                    "Put sieve_coref after a tagger and a parser."
                )
            if stretches:
                parse_stretches(doc, stretches, self.parse_together)
            else:
                self.parse_together([doc])
        return doc

    def parse_together(self, docs: Iterable[Doc]) -> None:
        if self.pack.pipeline:
            unparsed = {id(doc): doc for doc in docs if not doc.has_annotation("DEP")}
            self._parse_raw([*unparsed.values()], self.encoding)

    def _parse_raw(self, docs: list[Doc], encoding: Encoding | None = None) -> list[Doc]:
        assert self.pack.pipeline
        for doc in map(self.split_tokens, docs):
            if encoding:
                encoding.mend_tokens(doc, self.speller, self.pack.detector)
        self.pack.pipeline.parse(docs, self.speller)
        return docs

    def forget(self, doc: Doc) -> None:
        """Free the encoder's reading of the Doc, which training keeps to use again."""
        if self.encoding:
            self.encoding.encoder.readings.pop(doc, None)

    def analyse(self, doc: Doc, speakers: Iterable[tuple[int, int, str]] = ()) -> Context:
        """The mentions and who speaks them, before any sieve. Speakers are by character."""
        encoding, detector = self.encoding, self.pack.detector
        self.parse(doc)
        reading = encoding.read(doc, self.speller, detector) if encoding else None
        syntax = Syntax(doc, self.speller, self._past_markup(doc), self.pack.mail_fields)
        markup.forget(doc)
        if self.analyser:
            self.analyser(syntax)
        classes = self.names.mark(syntax)
        syntax.mend(self.pack.repairs)
        found, placed = detector(syntax), list[Mention | None]()
        if reading:
            found, placed = place(syntax, detector, found, reading)
        mentions = Mentions(syntax, with_labels(syntax, found))
        vouched = self.names.describe(mentions, classes)
        given = [*speakers]
        keys = {name: self._keys_of_name(name) for name in {name for _, _, name in given}}
        turns = [GivenTurn(start, end, name, keys[name]) for start, end, name in given]
        discourse = Discourse(
            mentions, self.pack.reporting_verbs, turns, detector.pronouns, rules_guess=not reading
        )
        context = Context(mentions, discourse, self.setup)
        # A label's words are no mention but the speaker's name.
        context.placed = [one if one and one.index >= 0 else None for one in placed]
        context.reading, context.vouched = reading, vouched
        return context

    def _past_markup(self, doc: Doc) -> Tokens | None:
        """Another parser has read the markup too, so such sentences are parsed again without it."""
        visible = markup.read(doc)[1]
        if visible and self.upstream and self.upstream.has_parser():
            return parsed_past_markup(doc, visible, self.upstream.parse)
        if visible and self.pack.pipeline and has_glued_markup(doc, visible):
            return parsed_past_markup(doc, visible, self._parse_texts)
        return None

    def _parse_texts(self, texts: list[str]) -> list[Doc]:
        return self._parse_raw([*map(self.tokenise, texts)])

    def prepare(self, context: Context) -> None:
        """Type the pronouns, set the cannot-links and join each speaker's labels."""
        self.pack.pronoun_types.run(context)
        if context.reading:
            type_pronouns(context)
            self.pack.pronoun_types.insist(context)
        for separate in self.pack.cannot_links:
            separate(context)
        join_labels(context)

    def resolve(self, context: Context) -> Context:
        if context.mentions:
            self.prepare(context)
            for sieve in self.sieves:
                sieve.run(context)
            context.setup.calibration.adjust(context.entities.joins)
        return context

    def _keys_of_name(self, name: str) -> tuple[str, ...]:
        return tuple(word.casefold() for word in self._words_of_name(name))

    def _words_of_name(self, name: str) -> tuple[str, ...]:
        doc = self.tokenise(re.sub(r"\$+", "$", name))  # saving a config doubles this sign
        return tuple(self.speller.words(self.split_tokens(doc)).forms)

    def _choose_sieves(self) -> list[AnySieve]:
        pack, settings = self.pack, self.settings
        default = pack.learned_order if self.learned else pack.sieves
        default = pack.encoder_sieves if self.encoding else default
        known: dict[str, AnySieve] = {
            sieve.name: sieve for sieve in vars(standard).values() if isinstance(sieve, Sieve)
        }
        known |= {sieve.name: sieve for sieve in (*pack.sieves, *default)}
        if self.encoding:
            known = with_disabled(settings.disable, pack.learned_order, known)
        order = [sieve.name for sieve in default] if settings.sieves is None else settings.sieves
        order = [*[standard.ALIAS.name] * bool(settings.aliases), *settings.add, *order]
        if not known.keys() >= {*order, *settings.disable}:
            known = registered_sieves.get_all() | known
        check_choices("sieve", [*order, *settings.disable], known)
        return [known[name] for name in dict.fromkeys(order) if name not in settings.disable]
