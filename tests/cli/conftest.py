import io
import json
import sys
from typing import NamedTuple

import pytest

from spacy_sieves.cli import main

NAMES = ("Nadia", "Maria", "Sarah", "Emily", "Laura")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def write_records(tmp_path):
    def write(count):
        records = (
            {"id": i, "text": f"{NAMES[i % len(NAMES)]} parked her van near gate x{i}."}
            for i in range(count)
        )
        path = tmp_path / "in.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return write
