"""`spacy package` for real: build the wheel, install it in an empty environment, and run it."""

import json
import subprocess
import sys
import tarfile
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest
import spacy
from packaging.requirements import Requirement

from spacy_sieves import char_clusters
from spacy_sieves.cli import main
from spacy_sieves.corpora import write_conllu
from spacy_sieves.corpora.convert import document_from_doc
from spacy_sieves.output.expectations import unmark
from spacy_sieves.pipeline.pack import load_pack
from support import default_pipeline, pipeline

ROOT = Path(__file__).parents[2]
# Only the pipeline is loaded: the user imports nothing of ours.
RESOLVE = """
import json, sys, spacy
doc = spacy.load(sys.argv[1])(sys.argv[2])
print(json.dumps([[(span.start_char, span.end_char) for span in c] for c in doc._.coref_clusters]))
"""


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def uv(*arguments, cwd):
    run(sys.executable, "-m", "uv", *arguments, cwd=cwd)


@pytest.fixture(scope="module")
def unpublished(wheels, need, tmp_path_factory):
    """Constraints that say where our wheels are, and install none unless it is required."""
    need("uv", "build")
    lines = (f"{path.name.split('-')[0]} @ {path.as_uri()}\n" for path in wheels.glob("*.whl"))
    constraints = tmp_path_factory.mktemp("wheels") / "constraints.txt"
    constraints.write_text("".join(lines))
    return constraints


@pytest.fixture
def ship(unpublished, tmp_path):
    """Package a saved pipeline. Gives its requirements and its clusters for a text."""

    def ship(saved, text):
        arguments = saved, tmp_path, "--name", "shipped", "--build", "wheel"
        run(sys.executable, "-m", "spacy", "package", *arguments, cwd=tmp_path)
        (wheel,) = tmp_path.glob("*/dist/*.whl")
        with zipfile.ZipFile(wheel) as archive:
            (name,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
            required = message_from_bytes(archive.read(name)).get_all("Requires-Dist")
        python = tmp_path / "clean/bin/python"
        uv("venv", "--python", sys.executable, "clean", cwd=tmp_path)
        uv("pip", "install", "--python", python, "-c", unpublished, wheel, cwd=tmp_path)
        found = run(python, "-I", "-c", RESOLVE, wheel.name.split("-")[0], text, cwd=tmp_path)
        names = {Requirement(line).name for line in required} - {"spacy"}
        return names, [list(map(tuple, cluster)) for cluster in json.loads(found)]

    return ship


def test_our_wheel_holds_every_file(wheels):
    (wheel,) = wheels.glob("spacy_sieves-*.whl")
    tracked = run("git", "ls-files", "spacy_sieves", "lang", cwd=ROOT).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        held = {name.replace("spacy_sieves_lang/", "lang/") for name in archive.namelist()}
    assert tracked and set(tracked) - held == set()


def test_our_wheel_is_at_most_180_megabytes(wheels):
    (wheel,) = wheels.glob("spacy_sieves-*.whl")
    assert wheel.stat().st_size <= 180e6


@pytest.mark.parametrize("code", ["en", "fa", "ar", "hi"])
def test_the_installed_encoder_reads_each_language(code):
    text, _ = unmark(load_pack(code).samples[0])
    links = [
        link for cluster in default_pipeline(code)(text)._.coref_clusters for link in cluster.links
    ]
    assert "encoder" in {link.sieve for link in links}


def test_a_default_pipeline(ship, tmp_path):
    nlp, text = default_pipeline("ar"), "وصل أحمد إلى المدينة وزار أصدقاءه."
    nlp.to_disk(tmp_path / "saved")
    assert nlp(text)._.has_coref
    assert ship(tmp_path / "saved", text) == ({"spacy-sieves"}, char_clusters(nlp(text)))


def test_a_trained_pipeline(ship, tmp_path):
    """It learns that a pronoun means the object, which the pack's own weights do not believe."""
    teacher = pipeline("en", learned=False, traversal="nearest_first")
    names = ["David", "Paul", "Robert", "Peter", "Thomas", "Daniel", "Michael", "George"]
    texts = [f"{a} met {b}. He left." for a in names for b in names if a != b]
    stories = [document_from_doc(teacher(text), f"story{i}") for i, text in enumerate(texts)]
    write_conllu(stories, tmp_path / "stories.conllu")
    assert main(["train", str(tmp_path / "stories.conllu"), str(tmp_path / "saved")]) == 0
    text = "James met William. He left."
    learned = char_clusters(spacy.load(tmp_path / "saved")(text))
    assert learned == char_clusters(teacher(text)) != char_clusters(pipeline("en")(text))
    assert ship(tmp_path / "saved", text) == ({"spacy-sieves"}, learned)


def test_a_pipeline_with_an_outside_pack(spanish, ship, tmp_path):
    nlp, text = spacy.load("es_core_news_md"), "Marta llamó a Diego. Él no contestó."
    nlp.add_pipe("sieve_coref")
    nlp.to_disk(tmp_path / "saved")
    expected = {"spacy-sieves", "spacy-sieves-es"}, [[(14, 19), (21, 23)]]
    assert ship(tmp_path / "saved", text) == expected
    assert char_clusters(nlp(text)) == expected[1]


def test_the_source_distribution_runs_its_tests(wheels, tmp_path):
    (sdist,) = wheels.glob("spacy_sieves-*.tar.gz")
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path, filter="data")
    (root,) = tmp_path.iterdir()
    needed = run("git", "ls-files", "tests", "docs", "examples", cwd=ROOT).splitlines()
    assert [name for name in needed if not (root / name).exists()] == []
    some = "tests/test_docs.py::test_links_lead_somewhere", "tests/fa/test_events.py"
    run(sys.executable, "-m", "pytest", *some, cwd=root)
    metadata = message_from_bytes((root / "PKG-INFO").read_bytes())
    assert metadata["License-Expression"].startswith("MIT AND ")
