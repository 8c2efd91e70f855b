"""Time every language through every interface, as ratios to en_core_web_sm in the same run.

    python benchmarks/speed.py data [--lang en fa ar hi] [--only component] [--no-encoder]

The texts are treebank sets that no parser was trained on, repeated to the length needed.
Times are CPU times on one thread, the best of a few runs.
"""

from __future__ import annotations

import argparse
import contextlib
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin
from threadpoolctl import threadpool_limits

from spacy_sieves.cli import main as command_line
from spacy_sieves.corpora import read_corpus, write_conllu
from spacy_sieves.corpora.convert import document_from_doc
from spacy_sieves.view import render

TREEBANKS = {"en": "ud_ewt/test", "fa": "ud_seraji/dev", "ar": "ud_padt/dev", "hi": "ud_pud/test"}
ARTICLE, ARTICLES, TWEETS, BOOK = 800, 12, 200, 200_000
SUBWORDS_A_TOKEN = 1.1  # a low estimate for English
PEAK_MEMORY = """
import json, sys, spacy
nlp = spacy.blank(sys.argv[1]); nlp.max_length = 10**7
nlp.add_pipe("sieve_coref", config=json.loads(sys.argv[3]))
nlp(open(sys.argv[2], encoding="utf-8").read())._.coref_resolved
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""

Row = tuple[str, float]


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = cpu_time()
        work()
        times.append(cpu_time() - start)
    return min(times)


class Texts:
    def __init__(self, data: Path, lang: str) -> None:
        self.sentences = [
            (document.text[s.words[0].start : s.words[-1].end], len(s.words))
            for document in read_corpus(data / lang / f"{TREEBANKS[lang]}.conllu")
            for s in document.sentences
        ]
        self._next = cycle(self.sentences)
        self.tweets = [text for text, size in self.sentences if 10 <= size <= 40][:TWEETS]
        self.articles = [self.of_length(ARTICLE) for _ in range(ARTICLES)]

    def of_length(self, words: int) -> str:
        pieces = []
        while words > 0:
            text, size = next(self._next)
            pieces += text, " " if len(pieces) % 10 < 8 else "\n\n"
            words -= size
        return "".join(pieces)


class Bench:
    """Each method yields named ratios for one language."""

    def __init__(
        self, lang: str, texts: Texts, english: Texts, folder: Path, encoder: bool
    ) -> None:
        self.config: dict[str, object] = {"encoder": encoder, "threads": 1}
        self.options = "--lang", lang, "--config", json.dumps(self.config)
        self.lang, self.texts, self.english, self.folder = lang, texts, english, folder
        self.web = spacy.load("en_core_web_sm")
        self.nlp = self.pipeline()
        self.coref = self.nlp.get_pipe("sieve_coref")
        self.docs = list(self.nlp.pipe(texts.articles))

    def pipeline(self, **config: object) -> spacy.Language:
        nlp = spacy.blank(self.lang)
        nlp.add_pipe("sieve_coref", config=self.config | config)
        nlp.max_length = 10**7
        return nlp

    def baseline(self, texts: Sequence[str], piped: bool = False) -> float:
        """en_core_web_sm's seconds a token."""
        run = self.web.pipe if piped else lambda texts: map(self.web, texts)
        tokens = sum(len(self.web.make_doc(text)) for text in texts)
        return seconds(lambda: list(run(texts))) / tokens

    def component(self) -> Iterator[Row]:
        rules = self.pipeline(learned=False).get_pipe("sieve_coref")
        for size in ("articles", "tweets"):
            parser = self.web if self.lang == "en" else self.nlp
            docs = list(parser.pipe(getattr(self.texts, size)))
            unit = self.baseline(getattr(self.english, size)) * sum(map(len, docs))
            for name, coref in (("component", self.coref), ("component, rules only", rules)):
                yield f"{name}, {size}", seconds(lambda c=coref, d=docs: [*map(c, d)], 5) / unit

    def raw_text(self) -> Iterator[Row]:
        for size in ("articles", "tweets"):
            texts, english = getattr(self.texts, size), getattr(self.english, size)
            tokens = sum(map(len, self.nlp.pipe(texts)))
            called = seconds(lambda t=texts: [*map(self.nlp, t)]) / tokens
            yield f"nlp(text), {size}", called / self.baseline(english)
            piped = seconds(lambda t=texts: [*self.nlp.pipe(t)]) / tokens
            yield f"nlp.pipe, {size}", piped / self.baseline(english, piped=True)

    def fastcoref(self) -> Iterator[Row]:
        """Its encoder's architecture alone, distilroberta's, with untrained weights."""
        import torch

        torch.set_num_threads(1)
        layer = torch.nn.TransformerEncoderLayer(768, 12, 3072, activation="gelu", batch_first=True)
        model, window = torch.nn.TransformerEncoder(layer, 6).eval(), torch.randn(2, 512, 768)
        with torch.no_grad():
            taken = seconds(lambda: model(window)) / (2 * 512 / SUBWORDS_A_TOKEN)
        yield "fastcoref's encoder, untrained", taken / self.baseline(self.english.articles)

    def results(self) -> Iterator[Row]:
        unit = self.baseline(self.english.articles) * sum(map(len, self.docs))
        for name, read in READERS.items():
            fresh = [doc.copy() for doc in self.docs]
            yield name, seconds(lambda r=read, d=fresh: [*map(r, d)], 1) / unit
        corpus = self.folder / f"{self.lang}.conllu"
        write_conllu([document_from_doc(doc, f"d{i}") for i, doc in enumerate(self.docs)], corpus)
        for command in (["evaluate", corpus], ["train", corpus, self.folder / self.lang]):
            arguments = [*map(str, command), *self.options]
            with contextlib.redirect_stdout(io.StringIO()):
                taken = seconds(lambda a=arguments: command_line(a), 1)
            yield f"spacy-sieves {command[0]}", taken / unit

    def start_up(self) -> Iterator[Row]:
        def process(*arguments: str, text: str = "") -> float:
            command = [sys.executable, *arguments]
            return seconds(
                lambda: subprocess.run(
                    command, input=text.encode(), capture_output=True, check=True
                )
            )

        web = f"import spacy; spacy.load('en_core_web_sm')({self.english.tweets[0]!r})"
        ours = process("-m", "spacy_sieves", "resolve", *self.options, text=self.texts.tweets[0])
        yield "command line, one sentence", ours / process("-c", web)

    def growth(self) -> Iterator[Row]:
        """The time for ten times the length, where 10 is linear."""
        short, long = (self.nlp(self.texts.of_length(size)) for size in (BOOK // 10, BOOK))
        for name, work in (
            ("raw text", lambda doc: self.nlp(doc.text)),
            ("component", self.coref),
            ("token._.in_coref", lambda doc: READERS["token._.in_coref"](doc)),
        ):
            slow = seconds(lambda w=work: w(long), 1 if name == "raw text" else 2)
            yield f"book x10: {name}", slow / seconds(lambda w=work: w(short), 2)
        mentions = [m for doc in self.docs for cluster in doc._.coref_clusters for m in cluster]
        name = next(m.text for m in mentions if m._.coref_kind == "name")
        pronouns = [m.text for m in mentions if m._.coref_kind == "pronoun"]
        words = [token.text for token in short if token.is_alpha]
        for kind, pieces in (
            ("one name", [f"{name},"]),
            ("all pronouns", pronouns),
            ("no sentence marks", words),
        ):
            pair = [" ".join(pieces[i % len(pieces)] for i in range(n)) for n in (2000, 20_000)]
            fast, slow = (seconds(lambda t=text: self.nlp(t)._.coref_resolved, 2) for text in pair)
            yield f"x10: {kind}", slow / fast
        book = self.folder / "book.txt"
        book.write_text(long.text, "utf-8")
        arguments = self.lang, str(book), json.dumps(self.config)
        peak = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *arguments])
        yield "book: peak memory, GB", int(peak) / 1e6


def save_and_load(doc: Doc) -> object:
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return [loaded._.coref_clusters for loaded in DocBin().from_bytes(data).get_docs(doc.vocab)]


READERS: dict[str, Callable[[Doc], object]] = {
    "coref_clusters": lambda doc: [(c.main, c.mentions, c.links) for c in doc._.coref_clusters],
    "token._.in_coref": lambda doc: [token._.in_coref for token in doc],
    "span._.coref_cluster": lambda doc: [doc[i : i + 1]._.coref_cluster for i in range(len(doc))],
    "coref_resolved": lambda doc: doc._.coref_resolved,
    "HTML": render,
    "save and load": save_and_load,
}
PARTS = ("component", "raw_text", "fastcoref", "results", "start_up", "growth")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with a folder for each language")
    parser.add_argument("--lang", nargs="+", choices=TREEBANKS, default=list(TREEBANKS))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--no-encoder", action="store_true", help="time the fast path")
    args = parser.parse_args()
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    english = Texts(args.data, "en")
    rows: dict[str, list[float]] = {}
    with threadpool_limits(1), tempfile.TemporaryDirectory() as folder:
        for lang in args.lang:
            bench = Bench(lang, Texts(args.data, lang), english, Path(folder), not args.no_encoder)
            for part in args.only:
                for name, ratio in getattr(bench, part)():
                    rows.setdefault(name, []).append(ratio)
    print("| | " + " | ".join(args.lang) + " |\n| --- |" + " ---: |" * len(args.lang))
    for name, ratios in rows.items():
        print(f"| {name} | " + " | ".join(f"{ratio:.2f}" for ratio in ratios) + " |")


if __name__ == "__main__":
    main()
