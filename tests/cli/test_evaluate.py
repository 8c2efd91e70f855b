import json
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.training import Example

from spacy_sieves.corpora import read_corpus
from spacy_sieves.corpora.convert import doc_from_document

RIGHT = "Nadia/(1) parked her/(1) van . Omar/(2) fed his/(2) dog ."
HALF_RIGHT = "Nadia/(1) parked her/(1) van . Omar fed his/(3) dog/(3) ."
EVERY_EDIT = "--config", '{"replace_threshold": 0}'


def corpus(name, words):
    rows = [
        f"{i}\t{w.partition('/')[0]}\t{w.partition('/')[2] or '-'}"
        for i, w in enumerate(words.split())
    ]
    Path(name).write_text("\n".join(["#begin document (d)", *rows, "#end document"]))
    return name


def test_every_figure_and_the_table_by_sieve(cli):
    scores = json.loads(cli("evaluate", corpus("gold.conll", RIGHT), "--json", *EVERY_EDIT).out)
    rows = scores.pop("sieves")
    assert len(scores) == 14 and set(scores.values()) == {100}
    assert sum(row["links"] for row in rows) == 2
    assert {row["precision"] for row in rows} == {None, 100}
    assert rows[-1]["scores"]["conll_head"] == 100


def test_a_person_gets_tables(cli):
    lines = [
        line.split() for line in cli("evaluate", corpus("gold.conll", HALF_RIGHT)).out.split("\n")
    ]
    assert ["MUC", "50.0", "50.0", "50.0"] in lines
    assert ["pronoun_named", "100.0", "50.0", "66.7"] in lines
    assert ["sieve", "links", "precision", "conll_head", "pronoun_named"] in lines


def test_the_pronouns_to_judge_can_be_named(cli):
    run = cli("evaluate", corpus("gold.conll", HALF_RIGHT), "--pronouns", "Her, she", "--json")
    assert json.loads(run.out)["pronoun_named"] == 100


def test_another_systems_predictions(cli):
    gold, half = corpus("gold.conll", RIGHT), corpus("half.conll", HALF_RIGHT)
    assert json.loads(cli("evaluate", gold, "--predictions", half, "--json").out)["muc_exact"] == 50
    run = cli("evaluate", gold, "--predictions", corpus("other.conll", "Something else"))
    assert run.status == 2 and "is not of the text of" in run.err


def test_gap_is_scored_by_gender(cli):
    header = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".split()
    row = ["x", "Nadia parked her van near Omar.", *"her 13 Nadia 0 TRUE Omar 26 FALSE".split()]
    Path("gap.tsv").write_text("\t".join(header) + "\n" + "\t".join(row))
    scores = json.loads(cli("evaluate", "gap.tsv", "--json").out)
    assert (scores["gap"], scores["gap_fem"]) == (100, 100)


def test_a_corpus_without_coreference_is_refused(cli):
    run = cli("evaluate", corpus("plain.conll", "No brackets here"))
    assert run.status == 2 and "no coreference annotation" in run.err


def test_nlp_evaluate_reports_the_same_score(cli):
    scores = json.loads(cli("evaluate", corpus("gold.conll", HALF_RIGHT), "--json").out)
    nlp = spacy.blank("en")
    nlp.add_pipe("sieve_coref")
    (document,) = read_corpus("gold.conll")
    example = Example(nlp.make_doc(document.text), doc_from_document(nlp.vocab, document))
    assert 100 * nlp.evaluate([example])["coref_conll"] == pytest.approx(scores["conll_head"])


PASSAGES = """=== en-a story
{1 Nadia} parked {1p her} van.
=== en-b mail
{1 Omar} fed {2p his} dog.
"""


def test_passages_are_scored_by_genre(cli):
    Path("dev.txt").write_text(PASSAGES)
    scores = json.loads(cli("evaluate", "dev.txt", "--by-genre", "--json").out)
    right = {genre: own["replaced_right"] for genre, own in scores["genres"].items()}
    assert (scores["replaced_right"], right) == (50, {"mail": 0, "story": 100})
    lines = [line.split() for line in cli("evaluate", "dev.txt", "--by-genre").out.split("\n")]
    assert ["story", "100.0", "100.0", "0.0", "100.0", "100.0"] in lines
    assert "genres" in cli("evaluate", corpus("gold.conll", RIGHT), "--by-genre").err


def test_passages_name_their_language(cli):
    Path("dev.txt").write_text("=== fa-a\n{1 مریم} به تهران رفت. {1p او} خسته بود.", "utf-8")
    assert json.loads(cli("evaluate", "dev.txt", "--json").out)["pronoun_named"] == 100
    run = cli("evaluate", "dev.txt", "--lang", "ar")
    assert run.status == 2 and "would mix ar with fa" in run.err


def test_passages_can_be_trained_on(cli):
    names = ("Nadia", "Maria", "Sarah", "Emily", "Laura", "Alice", "Helen", "Clara")
    story = "=== en-x\n{1 %s} met {2 %s} at {3 the gate}. {2p She} smiled. {0p It} was late.\n"
    Path("train.txt").write_text("".join(story % (a, b) for a in names for b in names if a != b))
    assert cli("train", "train.txt", "taught", "--estimator", "logistic_regression").status == 0
    doc = spacy.load("taught")("Anna met Julia at the gate. She smiled. It was late.")
    assert doc._.coref_resolved == "Anna met Julia at the gate. Julia smiled. It was late."


@pytest.mark.parametrize("lang", ["en", "fa", "ar", "hi"])
def test_an_independent_scorer_gives_the_same_figures(cli, shared, lang):
    passages = (shared / "data/everyday" / lang / "dev.txt").read_text("utf-8").split("\n=== ")
    Path("dev.txt").write_text("\n=== ".join(passages[::5]), "utf-8")
    command = [sys.executable, shared / "tools/yardstick", "everyday", "dev.txt"]
    theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    ours = json.loads(cli("evaluate", "dev.txt", "--json").out)
    assert {name: ours[name] for name in theirs} == pytest.approx(theirs, abs=0.051)


def test_spacy_evaluate_saves_the_score_per_component(cli):
    from spacy.cli.evaluate import evaluate
    from spacy.tokens import DocBin

    nlp = spacy.blank("en")
    nlp.add_pipe("sieve_coref")
    nlp.to_disk("saved")
    documents = read_corpus(corpus("gold.conll", HALF_RIGHT))
    DocBin(docs=[doc_from_document(nlp.vocab, d) for d in documents]).to_disk("dev.spacy")
    evaluate("saved", Path("dev.spacy"), Path("scores.json"), per_component=True)
    assert json.loads(Path("scores.json").read_text())["sieve_coref"]["coref_muc"] == 0.5
