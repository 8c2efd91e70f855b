"""`spacy-sieves pack`: start, check and list language packs."""

from __future__ import annotations

import argparse
import json
import re
import shlex
import traceback
from importlib.metadata import entry_points, version
from pathlib import Path
from string import Template
from textwrap import fill, indent
from typing import TYPE_CHECKING
from unittest import SkipTest

from ..batch.loading import blank_for, load_named
from ..errors import SievesError
from .console import PROGRAM, warn
from .options import add_encoding_option, positive
from .texts import TEXTS_HELP, add_text_options, raw_texts

if TYPE_CHECKING:
    from ..encoder.rows import Rows
    from ..text.words import Speller

_TEMPLATE = Path(__file__).with_name("data") / "pack"
# Where each template goes.
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "pack.py": "$module/__init__.py",
    "SOURCES.md": "$module/SOURCES.md",
    "test.py": "tests/test_conformance.py",
}
_DATA = "data"
_ROWS_CREDIT = "`data/rows.npz` holds embeddings of xlm-roberta-base (Conneau et al. 2020), MIT."
_NO_CREDIT = "The pack holds no data from other works."
_FAILED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    new = actions.add_parser("new", help="write an installable pack for a language")
    new.add_argument("code", type=_code, help="the language's code, as spaCy has it")
    new.add_argument("folder", nargs="?", type=Path, help=f"(default: {PROGRAM}-CODE)")
    new.add_argument("--no-encoder", action="store_true", help="store no rows, and go by rules")
    new.set_defaults(action=_new)
    rows = actions.add_parser("rows", help="choose the encoder's rows for an installed pack anew")
    rows.add_argument("code")
    rows.set_defaults(action=_renew_rows)
    check = actions.add_parser("check", help="run the conformance suite on an installed pack")
    check.add_argument("code")
    check.set_defaults(action=_check)
    for action in (new, rows, check):
        action.add_argument("--pipeline", metavar="NAME", help="a spaCy pipeline for the language")
    for action in (new, rows):
        add = action.add_argument
        add("--texts", nargs="+", default=[], metavar="PATH", help=TEXTS_HELP)
        add("--pieces", type=positive, metavar="N", help="how many subwords to store rows for")
        add("--base", type=Path, metavar="FOLDER", help="the base model (default: from the hub)")
        add_text_options(action)
        add_encoding_option(action)
    listing = actions.add_parser("list", help="show the packs' sieves, data sources and terms")
    listing.add_argument("codes", nargs="*", metavar="CODE", help="(default: all installed)")
    listing.set_defaults(action=_list)


def run(args: argparse.Namespace) -> int:
    status: int = args.action(args)
    return status


def _code(value: str) -> str:
    if not re.fullmatch("[a-z][a-z0-9]+(_[a-z0-9]+)*", value):
        raise argparse.ArgumentTypeError(f"{value!r} is not a code in lower case, such as es")
    return value


def _new(args: argparse.Namespace) -> int:
    from ..pipeline.pack import installed_packs
    from ..text.spelling import plain
    from ..text.words import Speller

    code, name = args.code, f"{PROGRAM}-{args.code.replace('_', '-')}"
    folder = args.folder or Path(name)
    if folder.is_file() or (folder.exists() and any(folder.iterdir())):
        raise SievesError(f"{folder} is not empty")
    if code in installed_packs():
        warn(f"warning: a pack for {code} is installed already, and only one can have that code")
    rows = None if args.no_encoder else _rows(args, Speller(plain))
    values = {
        "encoder_data": f'HERE / "{_DATA}"' if rows else "None",
        "sources": _ROWS_CREDIT if rows else _NO_CREDIT,
        "code": code,
        "name": name,
        "module": name.replace("-", "_"),
        "version": version(PROGRAM),
        "trial": ", ".join(json.dumps(value) for value in (code, args.pipeline) if value),
    }
    for template, target in _FILES.items():
        path = folder / Template(target).substitute(values)
        path.parent.mkdir(parents=True, exist_ok=True)
        content = (_TEMPLATE / f"{template}.in").read_text("utf-8")
        path.write_text(Template(content).substitute(values), "utf-8")
    if rows:
        _store(rows, folder / values["module"] / _DATA)
    check = [
        PROGRAM,
        "pack",
        "check",
        code,
        *(["--pipeline", args.pipeline] if args.pipeline else []),
    ]
    install = ["pip", "install", "-e", str(folder.absolute())]
    print(f"Wrote {folder}. Next:\n\n    {shlex.join(install)}\n    {shlex.join(check)}")
    return 0


def _renew_rows(args: argparse.Namespace) -> int:
    from ..pipeline.pack import load_pack
    from ..text.words import Speller

    pack = load_pack(args.code)
    if pack.encoder_data is None:
        raise SievesError(f"the {args.code} pack names no folder for them as its encoder_data")
    _store(_rows(args, Speller(pack.normalise)), pack.encoder_data)
    return 0


def _rows(args: argparse.Namespace, speller: Speller) -> Rows:
    from ..training.encoder.base import BaseModel
    from ..training.encoder.language_rows import language_rows

    if args.base and not args.base.is_dir():
        raise SievesError(f"--base {args.base} is not a folder")
    nlp = load_named(args.pipeline, {}) if args.pipeline else blank_for(args.code)
    texts = [document.text for document in raw_texts(args.texts, args)] if args.texts else []
    base = BaseModel(str(args.base)) if args.base else BaseModel()
    return language_rows(base, args.code, nlp, speller, texts, args.pieces)


def _store(rows: Rows, folder: Path) -> None:
    from ..pipeline.encoding import ROWS

    folder.mkdir(exist_ok=True)
    rows.to_disk(partial := folder / f"partial-{ROWS}")
    path = partial.replace(folder / ROWS)
    print(f"Stored {len(rows.pieces):,} subwords in {path}: {path.stat().st_size / 1e6:.0f} MB.")


def _check(args: argparse.Namespace) -> int:
    from ..conformance import CHECKS, Trial

    trial, status = Trial(args.code, args.pipeline), 0
    trial.samples  # noqa: B018  a missing parser is one error, not a failure of each check
    for check in CHECKS:
        verdict, reason = "ok", ""
        try:
            check(trial)
        except SkipTest as skip:
            verdict, reason = "skipped", str(skip)
        except (AssertionError, SievesError) as error:
            verdict, reason, status = "FAILED", str(error) or traceback.format_exc(), _FAILED
        except Exception:
            verdict, reason, status = "FAILED", traceback.format_exc(), _FAILED
        print(f"{verdict:8} {check.__name__}\n{indent(reason, ' ' * 9)}".rstrip(), flush=True)
    return status


def _list(args: argparse.Namespace) -> int:
    from ..pipeline.pack import installed_packs

    print("\n\n".join(map(_description, args.codes or installed_packs())))
    return 0


def _description(code: str) -> str:
    from ..pipeline.pack import ENTRY_POINT_GROUP, load_pack

    pack = load_pack(code)
    points = entry_points(group=ENTRY_POINT_GROUP, name=code)
    facts = {
        "from": [f"{point.dist.name} {point.dist.version}" for point in points if point.dist],
        "parser": ["bundled" if pack.pipeline else "none of its own"],
        "rule sieves": [sieve.name for sieve in pack.sieves],
        "with weights": [sieve.name for sieve in pack.learned_order if pack.weights],
        "genres": list(pack.weights),
        "analysers": list(pack.analysers),
    }
    lines = [
        fill(", ".join(values), 100, initial_indent=f"  {name:14}", subsequent_indent=" " * 16)
        for name, values in facts.items()
        if values
    ]
    stated = pack.sources and pack.sources.is_file() and pack.sources.read_text("utf-8").strip()
    return "\n".join([code, *lines, "", indent(stated or "It states no sources.", "  ")])
