"""A tiny base model goes through fine-tuning, export and the component."""

import copy
import json
import pickle
import random
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import spacy

from spacy_sieves import SievesError
from spacy_sieves.corpora import read_corpus, write_conllu
from spacy_sieves.corpora.passages import parse_passages, read_passages
from spacy_sieves.encoder.model import Model
from spacy_sieves.encoder.prose import SPACE, Prose
from spacy_sieves.encoder.rows import Rows
from spacy_sieves.encoder.subwords import SPECIAL_PIECES
from support import pipeline

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from tiny_base import write_base  # noqa: E402

from spacy_sieves.cli import main  # noqa: E402
from spacy_sieves.training.encoder.export import export, restore  # noqa: E402
from spacy_sieves.training.encoder.fitting import Fitting, Schedule, trained  # noqa: E402
from spacy_sieves.training.encoder.lessons import lesson  # noqa: E402
from spacy_sieves.training.encoder.network import pretrained  # noqa: E402
from spacy_sieves.training.encoder.pruning import pruned, running_cost  # noqa: E402
from spacy_sieves.training.encoder.rows import choose_rows  # noqa: E402
from spacy_sieves.training.encoder.syllabus import Cutter, Syllabus  # noqa: E402

TOWNS, FIRMS = ["Porto", "Lyon", "Graz"], ["Velmor", "Quorix"]
MARKUP = "".join(
    f"=== en-{town}-{firm}-{number} news\n{opening} {ending}\n"
    for town in TOWNS
    for firm in FIRMS
    for number, (opening, ending) in enumerate(
        (opening.format(f"{{1 {town}}}", f"{{2 {firm}}}"), ending)
        for opening in ("{} thanked {}.", "{1} thanked {0}.")
        for ending in (
            "{1 The city} grew. {2 The firm} paid.",
            "{2 The firm} grew. {1 The city} paid.",
        )
    )
)
PASSAGES = parse_passages(MARKUP, "the test")
TEXT = "Quorix thanked Lyon. The city grew. The firm paid."
LINKS = [("The firm", "Quorix"), ("The city", "Lyon")]
SCHEDULE = Schedule(steps=120, pieces=100, rate=2e-3, head_rate=2e-3, warmup=10, threads=1)


class Run:
    def __init__(self, folder):
        self.folder, self.base = folder, write_base(folder, [x.text for x in PASSAGES])
        nlp = pipeline("en", learned=False)
        speller = nlp.get_pipe("sieve_coref").resolver.speller
        read = (Prose.of(speller.words(nlp.make_doc(x.text)), str) for x in PASSAGES)
        self.lessons = [
            (lesson(x, "en", prose, False, ()), 1.0)
            for x, prose in zip(PASSAGES, read, strict=True)
        ]
        self.vocabulary = self.base.vocabulary(str, [])
        self.cutters = {"en": Cutter(self.vocabulary)}

    def fit(self, schedule, state):
        fitting = Fitting(*pretrained(self.base, width=64), schedule)
        fitting.run(self.lessons, self.cutters, state)
        return fitting

    def export(self, fitting, name, quantised):
        folder, (pieces, scores, rows) = self.folder / name, self.vocabulary
        sample = [w for one, _ in self.lessons[:4] for w in self.cutters["en"](one)]
        export(fitting.average, fitting.embeddings, sample * quantised, "tiny", folder)
        (folder / "en").mkdir()
        Rows.of("tiny", pieces, scores, fitting.embeddings[rows].numpy()).to_disk(
            folder / "en/rows.npz"
        )
        return folder


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return Run(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def fitting(run):
    return run.fit(SCHEDULE, run.folder / "state.pt")


@pytest.fixture(scope="module")
def folder(run, fitting):
    return run.export(fitting, "quantised", True)


def load(folder, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sieve_coref", config={"encoder": str(folder), **config})
    return nlp


def links(doc):
    return [
        (x.anaphor.text, x.antecedent.text, x.score) for c in doc._.coref_clusters for x in c.links
    ]


def test_it_learns_what_no_shared_word_tells(folder):
    assert [link[:2] for link in links(load(folder)(TEXT))] == LINKS


def test_the_exported_body_gives_torch_s_states(run, fitting):
    encoder = (
        load(run.export(fitting, "exact", False)).get_pipe("sieve_coref").resolver.encoding.encoder
    )
    (window,) = run.cutters["en"](run.lessons[0][0])
    with torch.no_grad():
        expected, _ = fitting.average.read(fitting.embeddings, [window])
    (states,) = encoder.model.run("body", rows=fitting.embeddings[window.pieces].numpy())
    np.testing.assert_allclose(states[window.first], expected, atol=2e-3)


def test_an_exported_encoder_can_be_trained_further(run, fitting, folder):
    restored = restore(Model.from_disk(folder)).state_dict()
    for name, weights in trained(run.folder / "state.pt").state_dict().items():
        assert (restored[name] - weights).norm() <= 0.02 * weights.norm() + 1e-3, name


def test_pruning_takes_out_what_is_least_missed(run, fitting):
    network = copy.deepcopy(fitting.network)
    first = network.body.layers[0]
    with torch.no_grad():
        first.attended.weight[:, :16] = first.narrow.weight[:, ::2] = 0
    probe, syllabus = (
        Fitting(network, fitting.embeddings, SCHEDULE),
        Syllabus(run.lessons, run.cutters, {}),
    )
    smaller = pruned(
        network, lambda: probe.learn(syllabus.batches(1, 50)[0]), 2, running_cost(network) - 4.5
    )
    assert smaller.body.shape.layers == [(1, 64), (2, 128)]
    windows = run.cutters["en"](run.lessons[0][0])
    states = (one.read(fitting.embeddings, windows)[0].detach() for one in (smaller, network))
    np.testing.assert_allclose(*states, atol=1e-4)


def test_a_teacher_needs_no_labels(run, fitting, tmp_path):
    raw = [(replace(one, answers=[], complete=False), rate) for one, rate in run.lessons]
    student = Fitting(*pretrained(run.base, width=64), SCHEDULE, teacher=fitting.average)
    student.run(raw, run.cutters, tmp_path / "state.pt")
    assert [link[:2] for link in links(load(run.export(student, "student", True))(TEXT))] == LINKS


def test_rows_are_those_that_the_texts_use_and_every_letter(run, monkeypatch):
    monkeypatch.setattr("spacy_sieves.training.encoder.rows._GUESTS", 0)
    rows = choose_rows(run.base, str, ["LATIN"], [], [SPACE + "Lyon"], 8)
    assert rows.pieces == [*SPECIAL_PIECES, SPACE, ".", SPACE + "Lyon"]
    own = run.base.embeddings()[run.vocabulary.rows[run.vocabulary.pieces.index(SPACE + "Lyon")]]
    np.testing.assert_allclose(rows[np.array([7])][0], own, atol=0.06)


def test_a_run_goes_on_from_its_checkpoint(run, fitting, tmp_path):
    state = shutil.copy(run.folder / "state.pt", tmp_path / "state.pt")
    resumed = run.fit(SCHEDULE, state)
    assert all(map(torch.equal, resumed.network.parameters(), fitting.network.parameters()))
    assert run.fit(Schedule(steps=SCHEDULE.steps + 2, pieces=50), state).step == SCHEDULE.steps + 2


def test_a_text_reads_the_same_in_any_company_and_process(folder):
    seeded = random.Random(0)
    texts = [" ".join(x.text for x in seeded.choices(PASSAGES, k=n)) for n in (1, 0, 60, 3)]
    nlp = load(folder, threads=2)
    alone = [links(nlp(text)) for text in texts]
    assert len(alone[2]) > 20
    assert [links(doc) for doc in nlp.pipe(texts)] == alone
    assert [links(doc) for doc in nlp.pipe(texts, n_process=2, batch_size=1)] == alone
    assert links(pickle.loads(pickle.dumps(nlp))(texts[3])) == alone[3]


@pytest.mark.parametrize("file", ["body.onnx", "encoder.json", "en/rows.npz"])
def test_a_damaged_file_is_named(folder, tmp_path, file):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / file).write_bytes((copy / file).read_bytes()[:-40])
    with pytest.raises(SievesError, match=f"damaged.*{file}|{file}.*damaged"):
        load(copy)(TEXT)


def test_weights_trained_over_an_encoder_need_that_one(run, fitting, folder, tmp_path):
    (tmp_path / "corpus.txt").write_text(MARKUP, "utf-8")
    config = json.dumps({"encoder": str(folder)})
    arguments = [
        "train",
        tmp_path / "corpus.txt",
        tmp_path / "out",
        "--lang",
        "en",
        "--config",
        config,
    ]
    assert main([*map(str, arguments)]) == 0
    nlp = spacy.load(tmp_path / "out")
    assert [link[:2] for link in links(nlp(TEXT))] == LINKS
    name = json.loads((folder / "encoder.json").read_bytes())["name"]
    for other in (False, str(run.export(fitting, "other", False))):
        with pytest.raises(SievesError, match=f"need the encoder {name}"):
            spacy.load(tmp_path / "out", config={"components.sieve_coref.encoder": other})


@pytest.mark.parametrize(("used", "absent"), [(True, "torch"), (False, "onnxruntime")])
def test_resolving_imports_no_more_than_it_needs(folder, used, absent):
    config = {"encoder": used and str(folder)}
    program = f"""import sys; sys.modules[{absent!r}] = None
import spacy
nlp = spacy.blank("en")
nlp.add_pipe("sieve_coref", config={config})
assert nlp({TEXT + " Quorix won."!r})._.coref_clusters"""
    subprocess.run([sys.executable, "-c", program], check=True)


def command(name, *arguments, encoder):
    config = json.dumps({"encoder": str(encoder), "threads": 1})
    return main([name, *map(str, arguments), "--config", config])


def test_a_saved_pipeline_carries_its_encoder(folder, tmp_path):
    own = shutil.copytree(folder, tmp_path / "own")
    nlp = load(own, sieves=["encoder"])
    expected = links(nlp(TEXT))
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(own)
    for place in ("moved", "again"):
        nlp = spacy.load((tmp_path / "saved").rename(tmp_path / place))
        assert links(nlp(TEXT)) == links(pickle.loads(pickle.dumps(nlp))(TEXT)) == expected
        nlp.to_disk(tmp_path / place)
        nlp.to_disk(tmp_path / "saved")
    with pytest.raises(SievesError, match="own does not exist"):
        type(nlp).from_config(nlp.config, meta=nlp.meta)(TEXT)
    (tmp_path / "saved/sieve_coref/encoder/encoder.json").unlink()
    with pytest.raises(SievesError, match=r"encoder\.json is missing"):
        spacy.load(tmp_path / "saved")


@pytest.mark.parametrize("corpus", ["corpus.txt", "corpus.conllu"])
def test_fine_tuning_teaches_a_domain_its_own_meanings(folder, tmp_path, capsys, corpus):
    swapped = MARKUP.replace("{1 The city}", "{2 The city}").replace("{2 The firm}", "{1 The firm}")
    (tmp_path / "corpus.txt").write_text(swapped, "utf-8")
    write_conllu(read_corpus(tmp_path / "corpus.txt"), tmp_path / "corpus.conllu")
    options = "--passes", 100, "--rate", 1e-3
    assert command("fine-tune", tmp_path / corpus, tmp_path / "new", *options, encoder=folder) == 0
    assert "before" in capsys.readouterr().out
    found = [link[:2] for link in links(load(tmp_path / "new")(TEXT))]
    assert found == [("The city", "Quorix"), ("The firm", "Lyon")]
    assert [link[:2] for link in links(load(folder)(TEXT))] == LINKS


def parallel(tmp_path, *texts):
    for name, text in zip(("original", "translation"), texts, strict=True):
        (tmp_path / name).write_text(text, "utf-8", newline="")
    return tmp_path / "original", tmp_path / "translation", tmp_path / "out"


def test_clusters_are_projected_through_another_word_order(folder, tmp_path):
    ending = "\nThe city grew.\nThe firm paid.\n\n"
    original, translation = "Quorix thanked Lyon." + ending, "Lyon thanked Quorix." + ending
    files = parallel(tmp_path, original * 2, "\ufeff" + (translation * 2).replace("\n", "\r\n"))
    assert command("project", *files, encoder=folder) == 0
    expected = "{1 Lyon} thanked {2 Quorix}.\n{1 The city} grew.\n{2 The firm} paid."
    (passage,) = parse_passages(f"=== a\n{expected}", "the test")
    assert [x.marks for x in read_passages(tmp_path / "out/projected.txt")] == [passage.marks] * 2
    assert [link[:2] for link in links(spacy.load(tmp_path / "out")(TEXT))] == LINKS


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (("a\nb", "a"), "translation has nothing for line 2"),
        (("a\n\nb", "a\nb\nc"), "original has nothing for line 2"),
        (("\n", ""), "has no text"),
    ],
)
def test_a_parallel_text_must_be_in_step(folder, tmp_path, capsys, texts, message):
    assert command("project", *parallel(tmp_path, *texts), encoder=folder) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
