"""Texts that people wrote, read from clones of the public repositories that hold them.

Our labels on these texts are stored as offsets, so a reader here must never change its output.
"""

from __future__ import annotations

import csv
import io
import json
import re
import subprocess
import tempfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

Texts = Iterator[tuple[str, str]]  # a document's name within its source, and its text

_VOWELS_AND_COLOURS = re.compile("[\u064b-\u0652\u0640]|\x1b\\[[0-9;]*m")
_USFM_MARKS = re.compile(r"\\(f|x|bdit) .*?\\\1\*|\\\+?\w+\*?")
# Languages without a pack, on which the smaller encoder keeps in practice. Those whose corpora
# measure new packs are left out.
OTHER_LANGUAGES = {
    **{"es": "spa", "pt": "por", "it": "ita", "de": "deu", "pl": "pol", "cs": "ces", "ro": "ron"},
    **{"ru": "rus", "uk": "ukr", "el": "ell", "tr": "tur", "he": "heb", "ur": "urd", "bn": "ben"},
    **{"id": "ind", "ko": "kor", "ta": "tam", "lt": "lit"},
}
_NTREX_FILES = {"en": "src.eng", "fa": "ref.fas", "ar": "ref.arb", "hi": "ref.hin"}
_NTREX_FILES |= {code: f"ref.{long}" for code, long in OTHER_LANGUAGES.items()}
_SHORTEST_PARAGRAPH = 100  # characters; shorter lines of a wiki dump are headings and captions


class Clone(NamedTuple):
    path: Path
    commit: str = "HEAD"

    def _git(self, *arguments: str) -> bytes:
        return subprocess.check_output(["git", "-C", self.path, *arguments])

    def read_bytes(self, file: str) -> bytes:
        return self._git("show", f"{self.commit}:{file}")

    def read(self, file: str) -> str:
        return self.read_bytes(file).decode("utf-8")

    def files(self, folder: str) -> list[str]:
        names = self._git("ls-tree", "-rz", "--name-only", self.commit, folder)
        return names.decode("utf-8").split("\0")[:-1]


def fetched(clones: Path, repository: str, commit: str) -> Clone:
    """One commit of a repository on GitHub, which is downloaded unless `clones` has it."""
    path = clones / repository
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            new = Clone(Path(scratch))
            new._git("init", "--quiet", "--bare", "clone")
            new = Clone(new.path / "clone")
            new._git("fetch", "--depth=1", f"https://github.com/{repository}", commit)
            new._git("update-ref", "HEAD", "FETCH_HEAD^{commit}")
            new.path.rename(path)
    return Clone(path, commit)


def _paragraphs(lines: list[str]) -> str:
    return "\n\n".join(" ".join(line.split()) for line in lines if line.strip())


def squad(files: list[str], clone: Clone, wanted: Callable[[str], bool]) -> Texts:
    for file in files:
        for article in json.loads(clone.read(file))["data"]:
            if wanted(name := str(zlib.crc32(article["title"].encode()))):
                contexts = [p["context"].lstrip("\ufeff") for p in article["paragraphs"]]
                yield name, _paragraphs([*dict.fromkeys(contexts)])


def ntrex(file: str, clone: Clone, wanted: Callable[[str], bool]) -> Texts:
    lines = clone.read(f"NTREX-128/newstest2019-{file}.txt").split("\n")
    rows = zip(clone.read("DOCUMENT_IDS.tsv").split(), lines, strict=False)
    for name, own in groupby(rows, key=lambda row: row[0]):
        if wanted(name):
            title, *sentences = (line for _, line in own)
            yield name, _paragraphs([title, " ".join(sentences)])


def pratham(folder: str, clone: Clone, wanted: Callable[[str], bool]) -> Texts:
    for file in clone.files(folder):
        if wanted(name := f"pb-source.{Path(file).name[:4]}"):
            story, _, credits = clone.read(file).partition("* License:")
            if credits.startswith(" [CC-BY]"):
                pages = story.split("##")[1:]
                yield name, _paragraphs(pages)


def storybooks(folder: str, clone: Clone, wanted: Callable[[str], bool]) -> Texts:
    for file in clone.files(folder):
        if wanted(name := f"global-asp.{Path(file).name[:4]}"):
            yield name, _paragraphs(clone.read(file).partition("* License:")[0].split("##")[1:])


def hindawi(clone: Clone, wanted: Callable[[str], bool]) -> Texts:
    for file in clone.files("txt"):
        if wanted(name := Path(file).name.partition(".")[0]):
            yield name, _paragraphs(_VOWELS_AND_COLOURS.sub("", clone.read(file)).split("\n"))


def arabic_wikipedia(clone: Clone, wanted: Callable[[str], bool]) -> Texts:
    for file in clone.files("ar-arz/20170120/ar"):
        if wanted(name := Path(file).stem.removeprefix("doc_")):
            lines = clone.read(file).split("\n")
            prose = [x for x in lines if len(x) >= _SHORTEST_PARAGRAPH and not x.startswith("<")]
            yield name, _paragraphs(prose)


def fairytales(clone: Clone, wanted: Callable[[str], bool]) -> Texts:
    for file in clone.files("data-by-train-split/section-stories/train"):
        if wanted(name := Path(file).stem.removesuffix("-story")):
            rows = csv.DictReader(io.StringIO(clone.read(file), newline=""))
            yield name, _paragraphs([row["text"] for row in rows])


def scripture(clone: Clone, wanted: Callable[[str], bool]) -> Texts:
    for file in clone.files("usfm"):
        if wanted(name := Path(file).stem):
            verses = re.findall(r"^\\v \S+ (.*)", clone.read(file), re.MULTILINE)
            yield name, _paragraphs([_USFM_MARKS.sub("", " ".join(verses))])


class Source(NamedTuple):
    repository: str  # on GitHub
    read: Callable[[Clone, Callable[[str], bool]], Texts]


SOURCES = {
    "fa-pquad": Source(
        "AUT-NLP/PQuAD", partial(squad, ["Dataset/Validation.json", "Dataset/Test.json"])
    ),
    "ar-arcd": Source("husseinmozannar/SOQAL", partial(squad, ["data/arcd.json"])),
    **{
        f"{code}-xquad": Source("google-deepmind/xquad", partial(squad, [f"xquad.{code}.json"]))
        for code in ("en", "ar", "hi")
    },
    **{
        f"{code}-ntrex": Source("MicrosoftTranslator/NTREX", partial(ntrex, file))
        for code, file in _NTREX_FILES.items()
    },
    "hi-pratham": Source("global-asp/pb-source", partial(pratham, "hi")),
    "fa-asp": Source("global-asp/global-asp", partial(storybooks, "fa")),
    "hi-bible": Source("FreeBiblesIndia/Hindi_Bible", scripture),
    "ar-hindawi": Source("EIS1600/hindawi_for_stylo", hindawi),
    "ar-wikipedia": Source("motazsaad/comparableWikiCoprus", arabic_wikipedia),
    "en-fairytale": Source("uci-soe/FairytaleQAData", fairytales),
}
# The commits whose texts were labelled.
COMMITS = {
    "AUT-NLP/PQuAD": "b1724102bdb2f00a61c8ca9f81250ceff9db1872",
    "EIS1600/hindawi_for_stylo": "f22ca0fb1e9cd76b12277af8f74f74f8b404da52",
    "FreeBiblesIndia/Hindi_Bible": "0bc468f34cbfb77fefeb2685616e91fbd7d55101",
    "MicrosoftTranslator/NTREX": "8561f6a622db9edad1217683e5c83daefd8bb2bf",
    "global-asp/global-asp": "b0193c31edc62935cb8cc69549a1f416cbbab42f",
    "global-asp/pb-source": "9ea530dfb0011dd1cbaf42e6ffe74aa3ef5733ed",
    "google-deepmind/xquad": "7d30520c717524000f0d9d2f9c10a069acd9d285",
    "husseinmozannar/SOQAL": "1229d34aa2b7a0b9a2e4858c9268e68f45d7e3c4",
    "motazsaad/comparableWikiCoprus": "6e4a6e274b555a3c7e9a0f35c3828691a630f4d9",
    "uci-soe/FairytaleQAData": "a24ddc17364666b7c13a425b9970c87368b03417",
}


def pinned(clones: Path, source: str) -> Clone:
    repository = SOURCES[source].repository
    return fetched(clones, repository, COMMITS[repository])


def texts_of(clones: Path, source: str, wanted: Callable[[str], bool]) -> Texts:
    return SOURCES[source].read(pinned(clones, source), wanted)
