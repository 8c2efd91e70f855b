"""docs/writing-a-pack.md, followed word for word in a new environment."""

import os
import re
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/writing-a-pack.md").read_text("utf-8")
EXAMPLE = ROOT / "examples/spacy-sieves-es"
STEP = re.compile(r"(?:Save this as\s`([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.S)
MODEL = "es_core_news_md"


class Shell:
    def __init__(self, folder):
        self.folder, self.output = folder, ""
        self.variables = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        self.variables["PATH"] = f"{folder / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"

    def __call__(self, *command):
        done = subprocess.run(
            command, cwd=self.folder, env=self.variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        self.output += done.stdout
        return done.stdout


@pytest.fixture(scope="module")
def followed(need, wheels, tmp_path_factory):
    need("uv", MODEL)
    shell, uv = Shell(tmp_path_factory.mktemp("guide")), (sys.executable, "-m", "uv")
    shell(*uv, "venv", "--seed", "--python", sys.executable, "venv")
    shell(*uv, "pip", "install", "--python", "venv", *wheels.glob("spacy_sieves-*.whl"))
    # This stands in for `spacy download`, whose server the tests do not reach.
    (site,) = shell.folder.glob("venv/lib/*/site-packages")
    for path in distribution(MODEL).locate_file("").glob(f"{MODEL}*"):
        (site / path.name).symlink_to(path)
    for file, language, code in STEP.findall(GUIDE):
        if file:
            (shell.folder / EXAMPLE.name / file).write_text(code, "utf-8")
        elif language == "python":
            shell("python", "-c", code)
        else:
            shell("sh", "-ec", code.replace(f"python -m spacy download {MODEL}\n", ""))
    return shell


def sources(folder):
    places = (folder, folder / "spacy_sieves_es", folder / "tests")
    files = (path for place in places for path in place.iterdir() if path.is_file())
    return {path.relative_to(folder): path.read_text("utf-8") for path in files}


def test_the_example_is_what_the_guide_builds(followed):
    assert sources(followed.folder / EXAMPLE.name) == sources(EXAMPLE)


def test_the_trained_pack_reads_for_meaning(followed):
    program = f"""
import spacy
nlp = spacy.load({MODEL!r})
nlp.add_pipe("sieve_coref")
doc = nlp("Lucía Romero visitó Sevilla. La ciudad estaba llena, pero ella encontró un hotel.")
print([cluster.mentions for cluster in doc._.coref_clusters])
"""
    clusters = "[[Lucía Romero, ella], [Sevilla, La ciudad]]"
    assert followed("python", "-c", program).strip() == clusters


def test_no_check_is_skipped_and_nothing_needs_torch(followed):
    assert "ok       samples_are_resolved" in followed.output
    assert "skipped" not in followed.output
    assert "torch" not in followed("pip", "list")
