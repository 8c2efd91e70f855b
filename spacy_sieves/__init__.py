"""Coreference resolution for spaCy: `nlp.add_pipe("sieve_coref")`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .clusters import Cluster as Cluster
    from .clusters import Link as Link
    from .clusters import edits as edits
    from .clusters import original_offset as original_offset
    from .clusters import resolved_offset as resolved_offset
    from .errors import SievesError as SievesError
    from .exports import char_clusters as char_clusters
    from .exports import export_spans as export_spans
    from .extensions import register_extensions as register_extensions
    from .pack import LanguagePack as LanguagePack
    from .registry import register_sieve as register_sieve
    from .rewrite import Edit as Edit
    from .sieves import Sieve as Sieve

# Every spaCy pipeline imports this package, so its names are loaded on first use.
_MODULES = {
    "Cluster": "clusters",
    "Edit": "rewrite",
    "LanguagePack": "pack",
    "Link": "clusters",
    "Sieve": "sieves",
    "SievesError": "errors",
    "char_clusters": "exports",
    "edits": "clusters",
    "export_spans": "exports",
    "original_offset": "clusters",
    "register_extensions": "extensions",
    "register_sieve": "registry",
    "resolved_offset": "clusters",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
