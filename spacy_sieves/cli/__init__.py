"""The `spacy-sieves` command.

A subcommand is a module here with `add_arguments(parser)` and `run(args) -> exit status`.
Only the chosen one is imported.
"""

from __future__ import annotations

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from ..errors import SievesError
from .console import PROGRAM, warn

COMMANDS = {
    "resolve": "find the clusters in texts",
    "explain": "show why a mention got its antecedent",
    "train": "train the learned sieves on an annotated corpus",
    "fine-tune": "train the encoder further on an annotated corpus",
    "adapt": "train the learned sieves on raw text",
    "project": "train the learned sieves on a text and its translation",
    "tune": "find the sieve order that suits an annotated corpus",
    "evaluate": "score the resolver on an annotated corpus",
    "pack": "start, check or list language packs",
}
_REFUSED, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = _parse(sys.argv[1:] if argv is None else argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: warn(f"warning: {message}")
            status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush once more at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (SievesError, OSError) as error:
        warn(f"error: {error}")
        return _REFUSED
    except KeyboardInterrupt:
        warn("interrupted")
        return _INTERRUPTED
    return status


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(PROGRAM, description="Coreference resolution for spaCy.")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in argv[:1]:
            module = import_module(f".{name.replace('-', '_')}", __name__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)
