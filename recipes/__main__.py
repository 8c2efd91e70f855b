"""Makes the corpora, the packs' files and the manual's figures. See recipes/README.md."""

from __future__ import annotations

import argparse
import shutil
import tempfile
from collections.abc import Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from spacy_sieves.errors import SievesError

from .convert import CORPORA
from .convert.files import Place
from .job import LANG, Job

CODES = "en", "fa", "ar", "hi"
# The functions that take a Job. A pack's recipes come after those whose files they need.
RECIPES = {
    "en/lexicon": "en.lexicon:make",
    "en/pipeline": "en.pipeline:PARSER.make",
    "en/stand_in": "en.pipeline:make_stand_in",
    "en/weights": "en.weights:make",
    "fa/segmentation": "fa.segmentation:make",
    "fa/pipeline": "fa.pipeline:PARSER.make",
    "fa/lexicon": "fa.lexicon:make",
    "fa/weights": "fa.weights:make",
    "ar/lexicon": "ar.lexicon:make",
    "ar/clitics": "ar.clitics:make",
    "ar/forms": "ar.forms:make",
    "ar/pipeline": "ar.pipeline:PARSER.make",
    "ar/usage": "ar.usage:make",
    "ar/news": "ar.weights:make_news",
    "ar/classical": "ar.weights:make_classical",
    "hi/pipeline": "hi.pipeline:PARSER.make",
    "hi/lexicon": "hi.lexicon:make",
    "hi/weights": "hi.weights:make",
    **{f"{x}/calibration": f"calibration:make_{x}" for x in CODES},
    "encoder/model": "encoder.train:make",
    **{f"{x}/ranker": f"rankers:make_{x}" for x in CODES},
}
FIGURES = {
    **{f"{x}/parser": f"{x}.pipeline:PARSER.print_scores" for x in CODES},
    **{f"fa/{x}": f"fa.figures:{x}" for x in ("comparison", "folds", "heuristics", "types")},
    **{f"ar/{x}": f"ar.figures:{x}" for x in ("splitter", "agreement", "paper")},
    **{f"hi/{x}": f"hi.figures:{x}" for x in ("dev", "folds")},
}
COMMANDS: dict[str, Collection[str]] = {"data": CORPORA, "make": RECIPES, "figures": FIGURES}


def convert(name: str, data: Path, clones: Path) -> None:
    """A corpus's folder appears whole or not at all, and one that exists is left alone."""
    folder = data / name
    if folder.exists():
        print(f"{folder} exists. Remove it to make it again.")
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=data) as scratch:
        (output := Path(scratch) / "corpus").mkdir()
        CORPORA[name](Place(clones, data, output))
        shutil.move(output, folder)


def _arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m recipes", description=__doc__)
    add = parser.add_argument
    add("command", choices=COMMANDS)
    add("names", nargs="+", metavar="NAME", help="such as fa/weights, or fa for all of a pack's")
    add("--data", type=Path, default=Path("data"), help="the corpora (default: data)")
    add("--clones", type=Path, default=Path("clones"), help="their sources (default: clones)")
    add("--work", type=Path, default=Path("work"), help="what is not shipped (default: work)")
    add("--packs", type=Path, help="write here, and not into lang/")
    add("--cache", action="store_true", help="keep parses in the work folder")
    add("--steps", type=int, help="train a parser or the encoder for this many steps, as a trial")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _arguments()
    args = parser.parse_args(arguments)
    known = COMMANDS[args.command]
    if unknown := set(args.names) - {*known, *(name.partition("/")[0] for name in known)}:
        parser.error(f"unknown name {min(unknown)}. Choose from: {', '.join(known)}")
    if args.steps is not None and (args.steps < 1 or not args.packs):
        parser.error("--steps needs a number from 1, and --packs to spare the shipped files")
    job = Job(args.data, args.work, args.packs or LANG, args.cache, args.steps)
    names = [name for name in known if {name, name.partition("/")[0]} & {*args.names}]
    for name in names:
        print(f"== {name}", flush=True)
        if args.command == "data":
            convert(name, args.data, args.clones)
        elif args.command == "figures":
            job.run(FIGURES[name])
        elif len(names) == 1:
            job.run(RECIPES[name])
        else:
            # A pack reads its files once, so only a new process sees what the last recipe wrote.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                process.submit(job.run, RECIPES[name]).result()


if __name__ == "__main__":
    try:
        main()
    except SievesError as error:
        raise SystemExit(str(error)) from None
