"""Global decoding, centering, POS-SELECT and learning from raw text, for a pack with no weights."""

import json
import math
import random
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
import spacy

from spacy_sieves import SievesError, standard
from spacy_sieves.cli import main
from spacy_sieves.corpora import write_conllu
from spacy_sieves.corpora.convert import document_from_doc
from spacy_sieves.learning.linking import SEARCHES
from spacy_sieves.learning.partitions import Group, ilp
from spacy_sieves.learning.tables import Encoded, Examples, Part, Table
from spacy_sieves.pipeline import pack as packs
from spacy_sieves.resolution.calibration import Calibration
from spacy_sieves.resolution.traversal import centering
from spacy_sieves.training.adaptation import labelled
from spacy_sieves.training.lessons import Lesson
from spacy_sieves.training.mixture import Mixture
from spacy_sieves.training.selection import pos_select
from support import pipeline

NAMES = ["David", "Paul", "Robert", "Peter", "Thomas", "Daniel", "Michael"]
UNSEEN = "James thanked William. He smiled."


def stories(count):
    choose = random.Random(0)
    for _ in range(count):
        first, second = choose.sample(NAMES, 2)
        yield f"{first} {choose.choice(['met', 'called', 'saw'])} {second}. He left."


def random_group(seed):
    choose, options = random.Random(seed), [{}, {}]
    for node in range(2, 6):
        shares = [choose.random() ** 2 for _ in range(3)]
        others = choose.sample(range(node), 2)
        options.append({x: share / sum(shares) for x, share in zip(others, shares, strict=False)})
    clashes = {pair for pair in combinations(range(6), 2) if choose.random() < 0.2}
    return Group(options, lambda *pair: pair in clashes, 0.3)


def is_allowed(group, parts):
    together = [pair for pair in combinations(range(6), 2) if parts[pair[0]] == parts[pair[1]]]
    return not any(group.clash(*pair) for pair in together) and all(
        any(parts[other] == parts[node] for other in group.options[node]) for _, node in together
    )


@pytest.mark.parametrize("search", SEARCHES)
def test_a_partition_has_no_clash_and_rests_on_links(search):
    found = [(group, SEARCHES[search](group)) for group in map(random_group, range(30))]
    assert all(is_allowed(*one) for one in found)
    assert sum(len(set(parts)) < 5 for _, parts in found) > 15


def test_the_ilp_finds_what_trying_every_partition_finds():
    def worth(group, parts):
        held = [
            chance
            for node, options in enumerate(group.options)
            for other, chance in options.items()
            if parts[other] == parts[node]
        ]
        return sum(held) - group.threshold * (len(parts) - len(set(parts)))

    for group in map(random_group, range(20)):
        every = product(*(range(node + 1) for node in range(6)))
        best = max(worth(group, parts) for parts in every if is_allowed(group, parts))
        assert worth(group, ilp(group)) == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_leaves_nothing_to_decide_alone(search):
    assert list(SEARCHES[search](Group([{}, {}], lambda *_: False, 1.0))) == [0, 1]


def test_an_unknown_linking_is_refused():
    with pytest.raises(SievesError, match="bell_tree"):
        pipeline("en", linking="beam")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In Porto, Ann met Sue. She smiled.", ["ann", "sue", "porto"]),
        ("Ann came. Sue met Ann. She smiled.", ["ann", "sue", "ann"]),
        ("Ann came. Sue said that she smiled.", ["sue", "ann"]),
    ],
)
def test_centering_tries_the_centre_and_then_the_roles(text, expected):
    nlp = pipeline("en", learned=False, traversal="centering", sieves=["exact_match"])
    resolver = nlp.get_pipe("sieve_coref").resolver
    context = resolver.resolve(resolver.analyse(nlp.make_doc(text)))
    assert [one.key for one in centering(context, context.mentions[-1])] == expected


def test_pos_select_keeps_the_easy_antecedent_and_drops_anaphors_without_one():
    # Each anaphor has a plain right candidate, a right one that looks wrong, and two wrong ones.
    plain, correct = np.tile([1, 0, 0, 0], 40), np.tile([True, True, False, False], 40)
    plain[-4], correct[:4] = 0, False  # the last has no plain one, and the first no antecedent
    rows, nothing = np.repeat(np.arange(40), 4), Table.of(40, {})
    examples = Examples(nothing, nothing, Table.of(160, {"plain": plain}), rows, rows, {})
    (kept,) = pos_select([Lesson(examples, correct, np.ones(160))], seed=0)
    assert kept.correct.tolist() == [False] * 4 + [True, False, False] * 38
    assert kept.examples.pairs.codes[kept.correct].all()


def test_em_finds_the_agreement_that_its_start_ignores():
    """The start takes a subject, or else the nearer of two. The right one mostly agrees."""
    size, draw = 2000, np.random.default_rng(0).random
    near, rows = np.tile([True, False], size), np.repeat(np.arange(size), 2)
    right = near == np.repeat(draw(size) < 0.5, 2)
    subject = draw(2 * size) < np.where(right, 0.7, 0.3)
    start = near == np.repeat(subject[::2] >= subject[1::2], 2)
    agrees = draw((2 * size, 3)) < np.where(right, 0.9, 0.2)[:, None]

    def part(codes, width):
        return Part(codes, np.empty((len(codes), 0), np.float32), width)

    pairs = part(np.column_stack([subject, agrees]) + 2 * np.arange(4), 8)
    sides = part(np.zeros((size, 1), int), 1), part(np.zeros((size, 0), int), 0)
    data = Encoded(*sides, pairs, rows, rows)

    def accuracy(iterations):
        odds = Mixture(iterations, anchor=0).fit(data, start, np.ones(2 * size))(data)
        return np.mean(odds[right] > odds[~right])

    assert np.mean(start[right]) < 0.75 and accuracy(0) + 0.05 < accuracy(20) > 0.9


@pytest.fixture
def new_pack(monkeypatch):
    """English as `pack new --no-encoder` would leave it, but for its parser and its detector."""
    bare = replace(packs.load_pack("en"), sieves=standard.UNIVERSAL, learned_sieves=(), weights={})
    bare = replace(bare, encoder_data=None, replace_threshold=0, calibration=Calibration())
    monkeypatch.setattr(packs, "load_pack", lambda code: bare)


@pytest.mark.parametrize(
    "options", [[], ["--positives", "pos_select", "--linking", "ilp"], ["--linking", "bell_tree"]]
)
def test_a_new_pack_can_be_trained(tmp_path, options, request):
    nlp = pipeline("en", learned=False, traversal="nearest_first")
    documents = [document_from_doc(nlp(text), str(n)) for n, text in enumerate(stories(32))]
    write_conllu(documents, tmp_path / "stories.conllu")
    request.getfixturevalue("new_pack")
    assert main(["train", str(tmp_path / "stories.conllu"), str(tmp_path / "out"), *options]) == 0
    doc = spacy.load(tmp_path / "out")(UNSEEN)
    assert doc._.coref_resolved == "James thanked William. William smiled."


@pytest.fixture
def raw(tmp_path):
    path = tmp_path / "texts.jsonl"
    path.write_text("\n".join(json.dumps({"text": text}) for text in ["", *stories(32)]))
    return path


@pytest.mark.parametrize("method", ["self_training", "em"])
def test_a_new_pack_learns_from_raw_text(new_pack, raw, tmp_path, method):
    assert main(["adapt", str(raw), str(tmp_path / "out"), "--method", method]) == 0
    (cluster,) = spacy.load(tmp_path / "out")(UNSEEN)._.coref_clusters
    assert [one.text for one in cluster] == ["James", "He"]
    assert [link.sieve for link in cluster.links] == ["learned_pronoun"]


def test_unsure_links_and_missed_pronouns_teach_nothing():
    nlp = pipeline("en")
    resolver, doc = nlp.get_pipe("sieve_coref").resolver, nlp.make_doc("Ann left. She saw him.")
    assert labelled(resolver, [doc], 0.01).doubted == {"0": {18}}
    assert labelled(resolver, [doc], math.inf).doubted == {"0": {10, 18}}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("Rain fell.", [], "too few sure links"),
        ("Rain fell.", ["--method", "co_training", "--config", '{"encoder": false}'], "two views"),
        ("Rain fell.", ["--confidence", "60"], "from 0 to 1"),
        ("Rain \xff fell.", [], "--encoding"),
    ],
)
def test_adapt_says_why_it_cannot_learn(tmp_path, capsys, text, options, message):
    (tmp_path / "text.txt").write_bytes(text.encode("latin-1"))
    assert main(["adapt", str(tmp_path / "text.txt"), str(tmp_path / "out"), *options]) == 2
    assert message in capsys.readouterr().err


def test_adapt_says_when_it_stops_reading(raw, tmp_path, capsys):
    assert main(["adapt", str(raw), str(tmp_path / "out"), "--limit", "300", "--method", "em"]) == 0
    assert "see --limit" in capsys.readouterr().err
