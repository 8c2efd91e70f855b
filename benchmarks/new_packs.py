"""Scores what `spacy-sieves pack new` writes, unedited, on languages that nothing was trained on.

    python -m recipes data nl fr hu
    python benchmarks/new_packs.py data work

It needs nl_core_news_md and fr_core_news_md. spaCy has no Hungarian pipeline, so unless --hu names
one, a small parser without entities is trained in the work folder. Of each corpus it scores the
documents' openings, up to 25,000 words in all.
"""

from __future__ import annotations

import argparse
import runpy
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import accumulate, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.tokens import Doc

from spacy_sieves import cli
from spacy_sieves.cli.options import json_object
from spacy_sieves.corpora import Document, read_corpus
from spacy_sieves.corpora.convert import clusters_from_doc, replacements_from_doc
from spacy_sieves.pipeline.component import SieveCoref
from spacy_sieves.pipeline.pack import LanguagePack
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.pipeline.settings import Settings
from spacy_sieves.scoring import Scorer
from spacy_sieves.text.spelling import plain
from spacy_sieves.training.pipeline import train_pipeline

CORPORA = {"nl": "nl/openboek", "fr": "fr/democrat", "hu": "hu/korkor"}
FIGURES = ("conll_head", "pronoun_named", "replaced_right", "replaced_done")
WORDS, OPENING = 25_000, 2_750
PARSER_STEPS = 400


def sample(corpus: Path) -> list[Document]:
    documents = [*map(opening, read_corpus(corpus / "dev.conllu"))]
    sizes = accumulate(len(document.words) for document in documents)
    return documents[: sum(size <= WORDS for size in sizes)]


def opening(document: Document) -> Document:
    sizes = accumulate(len(sentence.words) for sentence in document.sentences)
    sentences = document.sentences[: len([*takewhile(OPENING.__ge__, sizes)])]
    end = sentences[-1].words[-1].end
    clusters = ([extent for extent in own if extent.end <= end] for own in document.clusters)
    text = document.text[:end]
    return replace(document, text=text, sentences=sentences, clusters=[*filter(None, clusters)])


def hungarian_parser(data: Path, work: Path) -> str:
    if not (folder := work / "hu_parser").exists():
        train, dev = (read_corpus(data / f"hu/ud_szeged/{x}.conllu") for x in ("train", "dev"))
        settings = {
            "training.eval_frequency": PARSER_STEPS,
            "nlp.pipeline": ["tok2vec", "morphologizer", "parser"],
        }
        train_pipeline("hu", plain, train, dev, folder, PARSER_STEPS, settings)
    return str(folder)


def new_pack(code: str, pipeline: str, folder: str) -> LanguagePack:
    if cli.main(["pack", "new", code, folder, "--pipeline", pipeline]):
        raise SystemExit(1)
    return runpy.run_path(f"{folder}/spacy_sieves_{code}/__init__.py")["pack"]


def scores(resolver: Resolver, golds: Iterable[Document], docs: Iterable[Doc]) -> dict[str, float]:
    scorer, component = Scorer(), SieveCoref(resolver)
    for gold, doc in zip(golds, map(component, docs), strict=True):
        scorer.add(gold, clusters_from_doc(doc), replacements_from_doc(doc))
    return scorer.scores()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--config", type=json_object, default={}, help="the component's settings")
    for code in CORPORA:
        default = None if code == "hu" else f"{code}_core_news_md"
        parser.add_argument(f"--{code}", default=default, metavar="PIPELINE")
    args = parser.parse_args()

    print("| Corpus | Sieves |", *(f"`{figure}` |" for figure in FIGURES))
    print("| --- | --- |" + " ---: |" * len(FIGURES))
    for code, corpus in CORPORA.items():
        with TemporaryDirectory() as folder:
            with redirect_stdout(sys.stderr):
                pipeline = getattr(args, code) or hungarian_parser(args.data, args.work)
                pack = new_pack(code, pipeline, folder)
            nlp, golds = spacy.load(pipeline), sample(args.data / corpus)
            docs = [nlp(gold.text) for gold in golds]
            for name, config in (("Rules", {"learned": False}), ("Default", args.config)):
                found = scores(Resolver(pack, Settings(**config), nlp.tokenizer), golds, docs)
                cells = (f"{found[x]:.1f} |" if x in found else "|" for x in FIGURES)
                print(f"| `{corpus}` | {name} |", *cells, flush=True)


if __name__ == "__main__":
    main()
