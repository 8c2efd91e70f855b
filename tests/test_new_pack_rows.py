"""`pack new` and `pack rows` choose a language's rows, here from a base model of a few pieces."""

import runpy
import subprocess
import sys
import zlib

import numpy as np
import pytest
import spacy
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models

from spacy_sieves.cli import main
from spacy_sieves.encoder.prose import SPACE
from spacy_sieves.encoder.rows import Rows
from spacy_sieves.encoder.subwords import SPECIAL_PIECES
from spacy_sieves.training.encoder import language_rows

WORDS = {
    "LATIN": ["_het", "_huis", "_ház"],
    "CYRILLIC": ["_дом", "_она", "_кот"],
    "THAI": ["บ้าน", "แมว"],
    "CJK": ["房子", "老师"],
}
WORDS = {name: [word.replace("_", SPACE) for word in own] for name, own in WORDS.items()}
PIECES = [*SPECIAL_PIECES, SPACE, ".", *(word for own in WORDS.values() for word in own)]
EMBEDDINGS = np.random.default_rng(0).standard_normal((len(PIECES), 16), np.float32)
CHECKSUM = zlib.crc32(EMBEDDINGS[: language_rows._FIRST_ROWS].tobytes())


@pytest.fixture
def base(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(language_rows, "_THEIR_CHECKSUM", CHECKSUM)
    monkeypatch.setattr("spacy_sieves.training.encoder.rows._GUESTS", 0)
    (folder := tmp_path / "base").mkdir()
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in PIECES], 3))
    (folder / "tokenizer.json").write_text(tokenizer.to_str(), "utf-8")
    save_file({"embeddings.word_embeddings.weight": EMBEDDINGS}, folder / "model.safetensors")
    return folder


def new(code, *options):
    assert main(["pack", "new", code, "pack", "--base", "base", *options]) == 0
    return runpy.run_path(f"pack/spacy_sieves_{code}/__init__.py")["pack"]


def words(pack):
    return Rows.from_disk(pack.encoder_data / "rows.npz").pieces[len(SPECIAL_PIECES) + 2 :]


@pytest.mark.parametrize(
    ("code", "script"), [("nl", "LATIN"), ("ru", "CYRILLIC"), ("th", "THAI"), ("zh", "CJK")]
)
def test_a_language_that_spacy_knows_gets_the_rows_of_its_script(base, code, script):
    pack = new(code)
    assert words(pack) == WORDS[script]
    rows = Rows.from_disk(pack.encoder_data / "rows.npz")
    own = EMBEDDINGS[PIECES.index(rows.pieces[-1])]
    np.testing.assert_allclose(rows[np.array([-1])][0], own, atol=0.06)
    assert "xlm-roberta-base" in pack.sources.read_text("utf-8")


def test_a_short_text_tells_the_script_and_loses_no_piece(base, tmp_path):
    (tmp_path / "text.txt").write_text("кот", "utf-8")
    assert words(new("qq", "--texts", "text.txt")) == WORDS["CYRILLIC"]


def test_a_limit_keeps_what_the_texts_use(base, tmp_path):
    (tmp_path / "text.txt").write_text("кот кот", "utf-8")
    assert words(new("qq", "--texts", "text.txt", "--pieces", "8")) == [f"{SPACE}кот"]


def test_a_limit_keeps_the_commonest_words_of_the_pipeline(base):
    nlp = spacy.blank("xx")
    for word in ("она", "дом"):
        nlp.vocab.set_vector(word, np.ones(2, np.float32))
    nlp.to_disk("parser")
    assert words(new("qq", "--pipeline", "parser", "--pieces", "8")) == [f"{SPACE}она"]


def test_an_installed_pack_s_rows_are_chosen_anew(base, tmp_path, monkeypatch):
    pack = new("ru")
    monkeypatch.setattr("spacy_sieves.pipeline.pack.load_pack", lambda code: pack)
    (tmp_path / "text.txt").write_text("дом", "utf-8")
    assert main("pack rows ru --base base --texts text.txt --pieces 8".split()) == 0
    assert words(pack) == [f"{SPACE}дом"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("qq pack --base base", "--texts"),
        ("nl pack --base nowhere", "nowhere is not a folder"),
        ("nl pack --base .", "tokenizer.json"),
        ("nl pack --base base --pipeline nothing", "cannot load the pipeline nothing"),
        ("nl pack --base base --texts nothing.txt", "no such file"),
    ],
)
def test_bad_input_is_named_and_leaves_no_folder(base, tmp_path, capsys, arguments, message):
    assert main(["pack", "new", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "pack").exists()


def test_another_model_s_rows_are_refused(base, capsys):
    save_file({"embeddings.word_embeddings.weight": -EMBEDDINGS}, base / "model.safetensors")
    assert main("pack new nl --base base".split()) == 2
    assert "base is not FacebookAI/xlm-roberta-base" in capsys.readouterr().err


def test_it_needs_no_torch(base):
    program = f"""import sys; sys.modules["torch"] = sys.modules["onnx"] = None
from spacy_sieves.cli import main
from spacy_sieves.training.encoder import language_rows
language_rows._THEIR_CHECKSUM = {CHECKSUM}
sys.exit(main("pack new ru --base base".split()))"""
    subprocess.run([sys.executable, "-c", program], check=True)
