"""The entry point for `nlp.add_pipe("sieve_coref")`.

Every spaCy pipeline imports this module, so it imports the engine only when asked to.
"""

from typing import Any

from spacy.language import Language


@Language.factory(
    "sieve_coref",
    default_config={
        "pack": None,
        "learned": True,
        "genre": None,
        "threshold": None,
        "sieves": None,
        "add": [],
        "disable": [],
        "traversal": None,
        "names": {},
        "aliases": [],
        "keep_constructs": False,
        "replace": "third_person",
        "export_spans": False,
    },
    assigns=["doc._.coref_clusters"],
    default_score_weights={"coref_conll": 1.0},
)
def make_sieve_coref(
    nlp: Language,
    name: str,
    pack: Any,
    learned: bool,
    genre: str | None,
    threshold: float | None,
    sieves: list[str] | None,
    add: list[str],
    disable: list[str],
    traversal: str | None,
    names: dict[str, list[str]],
    aliases: list[list[str]],
    keep_constructs: bool,
    replace: str,
    export_spans: bool,
) -> Any:
    from .component import SieveCoref
    from .pack import LanguagePack, load_pack
    from .resolver import Resolver
    from .settings import Settings

    settings = Settings(
        learned=learned,
        genre=genre,
        threshold=threshold,
        sieves=sieves,
        add=add,
        disable=disable,
        traversal=traversal,
        names=names,
        aliases=aliases,
        keep_constructs=keep_constructs,
        replace=replace,
        export_spans=export_spans,
    )
    if not isinstance(pack, LanguagePack):
        pack = load_pack(pack or nlp.lang)
    return SieveCoref(Resolver(pack, settings, nlp.tokenizer), name)
