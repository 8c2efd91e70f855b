"""Our labels on others' texts are kept as offsets. This joins them to the texts, or parts them.

pack CLONES FILE...            stores marked excerpts, named SOURCE-DOCUMENT@START-END
pack-everyday CLONES FOLDER    stores the everyday corpus
"""

from __future__ import annotations

import argparse
import json
import re
import shutil
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from spacy_sieves.corpora.passages import Mark, Passage, marked_up, read_passages

from .sources import SOURCES, texts_of

LABELS = Path(__file__).with_name("labels")
EVERYDAY = Path(__file__).parents[1] / "everyday"
_PARAGRAPH = re.compile(r"(?<=\d)\.\d\d?[a-z]?$")  # its number, after the name of a document
_LETTER = re.compile(r"(?P<gap>[\s\u0640]*)(?P<letter>[^\s\u0640])")  # a tatweel only spaces


def _parsed_name(name: str) -> tuple[str, str, slice]:
    """The source, the document and the characters."""
    document, _, place = name.rpartition("@")
    source = next(source for source in SOURCES if document.startswith(f"{source}-"))
    return source, document.removeprefix(f"{source}-"), slice(*map(int, place.split("-")))


def _texts(clones: Path, names: Iterable[str]) -> dict[str, str]:
    places = {name: _parsed_name(name) for name in names}
    documents = {}
    for source in {source for source, _, _ in places.values()}:
        wanted = {document for own, document, _ in places.values() if own == source}
        documents[source] = dict(texts_of(clones, source, wanted.__contains__))
    return {
        name: documents[source][document][at] for name, (source, document, at) in places.items()
    }


def _rows(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def _line(passage: Passage, **more: Any) -> str:
    row = {"name": passage.name, "genre": passage.genre, "crc32": zlib.crc32(passage.text.encode())}
    row |= {"marks": [mark[:4] for mark in passage.marks], "parts": passage.parts}
    return json.dumps(row | more, separators=(",", ":"))


def unpacked(clones: Path, file: Path) -> Iterator[Passage]:
    """A row's `excerpt`, or else its name, says where its text is; `edits` then respace it."""
    rows = _rows(file)
    texts = _texts(clones, (row.get("excerpt", row["name"]) for row in rows))
    for row in rows:
        text = texts[row.get("excerpt", row["name"])]
        for start, end, spaces in reversed(row.get("edits", [])):
            text = text[:start] + spaces + text[end:]
        if zlib.crc32(text.encode()) != row["crc32"]:
            raise SystemExit(
                f"The source's text of {row['name']} is not the one that was labelled."
            )
        parts = {int(whole): members for whole, members in row["parts"].items()}
        yield Passage(row["name"], row["genre"], text, [Mark(*x) for x in row["marks"]], parts)


def _moved(passage: Passage, text: str) -> list[Mark]:
    """The marks on the source's own text, which a labeller may have retyped a little wrongly."""
    if passage.text == text:
        return passage.marks
    place = {}
    for old, new, size in SequenceMatcher(None, passage.text, text, False).get_matching_blocks():
        place |= {old + step: new + step for step in range(size)}
    kept = (mark for mark in passage.marks if mark.start in place and mark.end - 1 in place)
    return [x._replace(start=place[x.start], end=place[x.end - 1] + 1) for x in kept]


def pack(clones: Path, files: Iterable[Path]) -> None:
    passages = [passage for file in files for passage in read_passages(file)]
    texts, rows = _texts(clones, (passage.name for passage in passages)), defaultdict(dict)
    for file in LABELS.glob("*.jsonl"):
        rows[file.stem] = {json.loads(x)["name"]: x for x in file.read_text("utf-8").splitlines()}
    for passage in passages:
        text = texts[passage.name]
        moved = replace(passage, text=text, marks=_moved(passage, text))
        rows[_parsed_name(passage.name)[0]][passage.name] = _line(moved)
    for source, own in rows.items():
        lines = (own[name] + "\n" for name in sorted(own))
        (LABELS / f"{source}.jsonl").write_text("".join(lines), "utf-8")


def write_passages(file: Path, passages: Iterable[Passage]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("\n".join(map(marked_up, passages)), "utf-8")


def unpack(clones: Path, folder: Path) -> None:
    for file in LABELS.iterdir():
        passages = unpacked(clones, file) if file.suffix == ".jsonl" else read_passages(file)
        write_passages(folder / f"{file.stem}.txt", passages)


def unpack_everyday(clones: Path, folder: Path) -> None:
    """Each split is its model-written passages, with the others put back in their places."""
    shutil.copytree(EVERYDAY, folder, ignore=shutil.ignore_patterns("*.jsonl"), dirs_exist_ok=True)
    for file in EVERYDAY.glob("*/*.jsonl"):
        passages = read_passages(file.with_suffix(".txt"))
        for row, passage in zip(_rows(file), unpacked(clones, file), strict=True):
            passages.insert(row["place"], passage)
        write_passages(folder / file.parent.name / f"{file.stem}.txt", passages)


def _located(passage: Passage, document: str) -> tuple[int, int, list[tuple[int, int, str]]]:
    """Where the passage is in its document, and the edits that make it of that excerpt."""
    if (start := document.find(passage.text)) >= 0:
        return start, start + len(passage.text), []
    theirs, ours = (list(_LETTER.finditer(text)) for text in (document, passage.text))
    first = "".join(x["letter"] for x in theirs).index("".join(x["letter"] for x in ours))
    theirs = theirs[first : first + len(ours)]
    start = theirs[0].start("letter")
    edits = [
        (old.start() - start, old.start("letter") - start, new["gap"])
        for old, new in zip(theirs[1:], ours[1:], strict=True)
        if old["gap"] != new["gap"]
    ]
    return start, theirs[-1].end(), edits


def pack_everyday(clones: Path, folder: Path) -> None:
    for file in folder.glob("*/*.txt"):
        passages, stored = read_passages(file), EVERYDAY / file.relative_to(folder)
        write_passages(stored, (passage for passage in passages if "-written-" in passage.name))
        documents = {
            place: _PARAGRAPH.sub("", passage.name)
            for place, passage in enumerate(passages)
            if "-written-" not in passage.name
        }
        texts, lines = _texts(clones, (f"{x}@0-{sys.maxsize}" for x in documents.values())), []
        for place, document in documents.items():
            start, end, edits = _located(passages[place], texts[f"{document}@0-{sys.maxsize}"])
            excerpt = f"{document}@{start}-{end}"
            lines.append(_line(passages[place], place=place, excerpt=excerpt, edits=edits) + "\n")
        stored.with_suffix(".jsonl").write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("action", choices=["pack", "pack-everyday"])
    parser.add_argument("clones", type=Path, help="a folder of OWNER/REPOSITORY clones")
    parser.add_argument("paths", type=Path, nargs="+")
    args = parser.parse_args()
    if args.action == "pack":
        pack(args.clones, args.paths)
    else:
        pack_everyday(args.clones, *args.paths)


if __name__ == "__main__":
    main()
