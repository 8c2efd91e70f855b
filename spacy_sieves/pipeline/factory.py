"""The entry points for `nlp.add_pipe`.

Every spaCy pipeline imports this module, so it imports the engine only when asked to.
"""

from collections.abc import Callable
from inspect import Signature, signature
from typing import Any

from spacy.language import Language

from ..errors import SievesError
from .settings import DEFAULTS, Settings

_CARRIED = "sieve_coref_encoders"  # in a pipeline's meta: the `encoder` folders that it saves


def _taking_settings(make: Callable[..., Any]) -> Callable[..., Any]:
    """spaCy checks a config against the factory's signature, so that must list each setting."""
    named = list(signature(make).parameters.values())[:-1]
    settings = signature(Settings).parameters.values()
    listed = [one.replace(kind=one.POSITIONAL_OR_KEYWORD, default=one.empty) for one in settings]
    make.__signature__ = Signature([*named, *listed])  # type: ignore[attr-defined]
    make.__annotations__ = {one.name: one.annotation for one in (*named, *listed)}
    return make


@Language.factory(
    "sieve_coref",
    default_config={"pack": None, **DEFAULTS},
    assigns=["doc._.coref_clusters"],
    default_score_weights={"coref_conll": 1.0},
)
@_taking_settings
def make_sieve_coref(nlp: Language, name: str, pack: Any, **given: Any) -> Any:
    from ..syntax.chunks import use_universal_chunks
    from .component import Awaited, SieveCoref
    from .pack import LanguagePack, load_pack
    from .requirements import declare, needed_by
    from .resolver import Resolver
    from .upstream import Upstream

    settings = Settings(**given)
    if not isinstance(pack, LanguagePack):
        pack = load_pack(str(pack or nlp.lang))
    upstream = Upstream(nlp, name)
    try:
        component = SieveCoref(Resolver(pack, settings, nlp.tokenizer, upstream=upstream), name)
    except SievesError as error:
        if settings.encoder not in nlp.meta.get(_CARRIED, ()):
            raise
        # A saved pipeline is being loaded, and `from_disk` will bring its copy of that encoder.
        idle = Resolver(pack, Settings(learned=False), nlp.tokenizer, upstream=upstream)
        component = SieveCoref(idle, name, Awaited(settings, str(error)))
    if isinstance(settings.encoder, str):
        nlp.meta[_CARRIED] = sorted({*nlp.meta.get(_CARRIED, ()), settings.encoder})
    declare(nlp, needed_by(component.resolver))
    if pack.pipeline and not upstream.has_parser():
        use_universal_chunks(nlp.vocab)
    return component


@Language.factory(
    "sieves_stanza",
    default_config={"options": {}},
    assigns=["token.pos", "token.morph", "token.lemma", "token.head", "token.dep", "doc.ents"],
    retokenizes=True,
)
def make_stanza_parser(nlp: Language, name: str, options: dict[str, Any]) -> Any:
    from ..adapters.stanza import StanzaParser
    from .requirements import declare

    parser = StanzaParser(str(nlp.lang), options)
    declare(nlp, ["stanza"])
    return parser
