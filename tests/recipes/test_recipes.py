"""Each recipe runs on a tiny sample, and writes what its pack can read."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
import spacy

from recipes.__main__ import CORPORA, FIGURES, LANG, RECIPES, main
from recipes.job import Job
from recipes.sieves import plain_resolver, with_parser
from spacy_sieves.corpora.conllu import parse_conllu
from spacy_sieves.corpora.passages import read_passages
from spacy_sieves.learning.weights import Weights
from spacy_sieves.pipeline.pack import load_pack
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.pipeline.settings import Settings
from spacy_sieves.resolution.calibration import Calibration
from spacy_sieves.training.pipeline import parser_scores

README = (LANG.parent / "recipes" / "README.md").read_text("utf-8")
# The README's rows, as in: | `a.tsv`, `b.npz` | ... | `make fa/weights` |
FILES = {
    name: re.findall(r"`([\w.]+)/?`", files)
    for files, name in re.findall(r"^\|([^|]*)\|.*`make (\w+/\w+)` \|$", README, re.MULTILINE)
}


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture
def run(data, work, tmp_path, monkeypatch, request):
    def run(command, *names):
        if names[0].startswith("en"):
            models = request.getfixturevalue("with_vectors")
            monkeypatch.setattr("recipes.en.pipeline.TEACHER", models)
            monkeypatch.setattr("recipes.en.vectors.VECTORS", models)
        folders = f"--data={data}", f"--work={work}", f"--packs={tmp_path}"
        main([command, *names, *folders, "--steps=1", "--cache"])

    return run


def check(file, code):
    resolver = plain_resolver(load_pack(code))
    doc = spacy.blank(code)(read_sample(code))
    if file.name == "encoder":
        (ranker,) = file.iterdir()
        trained = Resolver(resolver.pack, Settings(), resolver.tokenise, Weights.from_disk(ranker))
        assert ranker.name == trained.encoding.weights_of(trained.genre).name
        joins = trained.resolve(trained.analyse(doc)).entities.joins
        assert trained.setup.committee("encoder") and "encoder" in {x.sieve for x in joins}
    elif file.suffix == ".json":
        assert Calibration.from_disk(file).links.keys() & {one.name for one in resolver.pack.sieves}
    elif file.is_dir():
        assert with_parser(resolver, file).parse(doc).has_annotation("DEP")
    elif file.stem in ("weights", "news", "classical"):
        trained = resolver.using(Weights.from_disk(file))
        assert trained.setup.weights.committees
        assert trained.resolve(trained.analyse(doc)).entities.joins
    elif file.suffix == ".npz":
        assert sorted(np.load(file)) == sorted(np.load(LANG / code / "data" / file.name))
    else:
        shipped = (LANG / code / "data" / file.name).read_text("utf-8").splitlines()
        columns = {line.count("\t") for line in file.read_text("utf-8").splitlines()}
        assert columns <= {line.count("\t") for line in shipped}


def read_sample(code):
    return read_passages(LANG.parent / "recipes" / "everyday" / code / "dev.txt")[0].text


@pytest.mark.parametrize("name", [x for x in RECIPES if x not in ("en/stand_in", "encoder/model")])
def test_a_recipe_writes_the_files_that_the_readme_names(run, tmp_path, work, name):
    code = name.partition("/")[0]
    if name == "en/weights":
        run("make", "en/stand_in")
    run("make", name)
    written = sorted((tmp_path / code / "data").iterdir())
    assert [file.name for file in written] == sorted(FILES[name])
    assert any(file.stat().st_size for file in written)
    for file in written:
        check(file, code)


def test_the_encoder_s_recipe_writes_one_that_reads_every_language(run, tmp_path, monkeypatch):
    for needed in ("torch", "onnx", "safetensors"):
        pytest.importorskip(needed)
    from tiny_base import write_base

    write_base(tmp_path, map(read_sample, ["en", "hi"]))
    monkeypatch.setattr("recipes.encoder.train.BASE_MODEL", str(tmp_path))
    run("make", "encoder/model")
    for code in ("en", "fa", "ar", "hi"):
        pack = replace(load_pack(code), encoder_data=tmp_path / code / "data" / "encoder")
        settings = Settings(encoder=str(tmp_path / "encoder"))
        resolver = Resolver(pack, settings, spacy.blank(code).tokenizer)
        assert resolver.analyse(resolver.tokenise(read_sample(code))).reading.sightings


@pytest.mark.parametrize("name", FIGURES)
def test_figures_are_printed(run, capsys, name):
    run("figures", name)
    assert re.search(r"[1-9]\d*\.\d", capsys.readouterr().out)


def test_recipes_run_one_after_another(run, tmp_path):
    run("make", "hi/lexicon", "ar/lexicon")
    assert {file.stem for file in tmp_path.glob("*/data/*")} >= {"people", "nouns"}


def test_weights_learn_from_the_everyday_training_passages(data, work):
    for code in ("fa", "ar", "hi"):
        job, resolver = Job(data, work, work, cache=True), plain_resolver(load_pack(code))
        taught, dev = import_module(f"recipes.{code}.weights").corpora(job, resolver)
        for corpora, split in ((taught, "train"), (dev, "dev")):
            assert corpora[-1].documents == job.read(f"everyday/{code}/{split}.txt")


def test_the_readme_names_every_corpus_and_shipped_file():
    assert [name for name in CORPORA if f"`{name}`" not in README] == []
    assert FILES.keys() == RECIPES.keys()
    made = {(name[:2], file) for name, files in FILES.items() for file in files}
    shipped = {(file.parts[-3], file.name) for file in LANG.glob("*/data/*")}
    assert [file for _, file in shipped - made if f"`{file}" not in README] == []


def test_a_missing_corpus_is_named_with_its_command(tmp_path):
    with pytest.raises(SystemExit, match=r"recipes data ar/lexicon$"):
        main(["make", "ar/lexicon", f"--data={tmp_path}", f"--packs={tmp_path}"])


@pytest.mark.parametrize("wrong", [["en/parsers"], ["en/pipeline", "--steps=5"]])
def test_a_slip_is_refused_before_any_work(wrong, capsys):
    with pytest.raises(SystemExit):
        main(["make", *wrong])
    assert "error" in capsys.readouterr().err


def test_a_parse_is_scored_by_characters_and_without_subtypes():
    rows = ["1 Her _ PRON _ _ 2 nmod:poss _ _", "2 dog _ NOUN _ _ 3 nsubj _ _"]
    rows += ["3 ran _ VERB _ _ 0 root _ _", "4 off _ ADP _ _ 3 compound _ _"]
    golds = parse_conllu("\n".join(rows), Path("gold"))
    doc = spacy.tokens.Doc(
        spacy.blank("en").vocab,
        words=["Her", "dog", "ran", "off"],
        pos=["PRON", "NOUN", "VERB", "ADV"],
        heads=[1, 2, 2, 1],
        deps=["nmod", "obj", "ROOT", "compound"],
    )
    expected = {"words": 100, "sentences": 100, "tags": 75, "UAS": 75, "LAS": 50}
    assert parser_scores(golds, [doc]) == pytest.approx(expected)
