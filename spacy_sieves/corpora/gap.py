"""GAP's table: a passage a row, with one pronoun and two names."""

from __future__ import annotations

import re
from pathlib import Path

from .document import Document, Extent, Question, Sentence, Word
from .files import DEFAULT_ENCODING, LineError, numbered_lines, read_text

_MARKED = ("Pronoun", "A", "B")
_COLUMNS = ("ID", "Text", *_MARKED, *(f"{x}-offset" for x in _MARKED), "A-coref", "B-coref")
_OFFSET = re.compile(r"(\d{1,8})(?:\.0*)?")  # pandas may write 26 as 26.0
_TOKEN = re.compile(r"\w+|\S")


def read_gap(path: Path | str, encoding: str = DEFAULT_ENCODING) -> list[Document]:
    return parse_gap(read_text(Path(path), encoding), Path(path))


def parse_gap(content: str, source: Path) -> list[Document]:
    rows = [(n, _cells(line)) for n, line in numbered_lines(content) if line.strip()]
    if not rows:
        return []
    (first, header), *passages = rows
    header = [name.strip().casefold() for name in header]
    try:
        if absent := [name for name in _COLUMNS if name.casefold() not in header]:
            raise LineError(first, f"expected GAP's tab-separated header; it lacks {absent[0]}")
        places = {name: header.index(name.casefold()) for name in _COLUMNS}
        return [_document(line, cells, places) for line, cells in passages]
    except LineError as error:
        raise error.within(source) from None


def _cells(line: str) -> list[str]:
    """GAP quotes nothing, but a spreadsheet that saves it does."""
    quoted = re.compile(r'"((?:[^"]|"")*)"').fullmatch
    return [m[1].replace('""', '"') if (m := quoted(cell)) else cell for cell in line.split("\t")]


def _document(line: int, cells: list[str], places: dict[str, int]) -> Document:
    if len(cells) <= max(places.values()):
        raise LineError(line, f"expected {max(places.values()) + 1} columns, found {len(cells)}")
    row = {name: cells[place].strip() for name, place in places.items()}
    text = cells[places["Text"]]
    pronoun = _extent(line, row, text, "Pronoun", "pronoun")
    names: dict[str, list[Extent]] = {"TRUE": [], "FALSE": []}
    for side in "AB":
        answer = row[f"{side}-coref"]
        if answer.upper() not in names:
            raise LineError(line, f"{side}-coref is {answer!r}, not TRUE or FALSE")
        names[answer.upper()].append(_extent(line, row, text, side, "name"))
    question = Question(pronoun, tuple(names["TRUE"]), tuple(names["FALSE"]))
    clusters = sorted([sorted([pronoun, *question.right]), *([name] for name in question.wrong)])
    words = [Word(token[0], *token.span()) for token in _TOKEN.finditer(text)]
    return Document(row["ID"], text, [Sentence(words)], clusters, question=question)


def _extent(line: int, row: dict[str, str], text: str, column: str, kind: str) -> Extent:
    words, offset = row[column], row[f"{column}-offset"]
    if not (number := _OFFSET.fullmatch(offset)):
        raise LineError(line, f"{column}-offset is {offset!r}, not a whole number")
    start, end = int(number[1]), int(number[1]) + len(words)
    if not words or text[start:end].split() != words.split():
        raise LineError(line, f"{words!r} is not at {column}-offset {offset!r} of the text")
    return Extent(start, end, start, end, kind=kind)
