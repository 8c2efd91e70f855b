"""Training on a small generated corpus, in which pronouns mean the object and not the subject."""

import json
import random
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_sieves import Sieve, SievesError, register_sieve
from spacy_sieves.cli import main
from spacy_sieves.corpora import read_corpus, write_conllu
from spacy_sieves.corpora.convert import document_from_doc
from spacy_sieves.learning import weights as weights_file
from spacy_sieves.learning.committee import encode
from spacy_sieves.learning.models import one_hot_matrix, ordinal_matrix
from spacy_sieves.learning.pronoun_types import PronounTypes
from spacy_sieves.learning.sieve import LEARNED_PRONOUN
from spacy_sieves.learning.tables import Table
from spacy_sieves.learning.weights import Weights
from spacy_sieves.mentions import NULL, is_name, is_pronoun
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.resolution.calibration import log_odds
from spacy_sieves.training import lessons
from spacy_sieves.training.corpus import Corpus, parse
from spacy_sieves.training.estimators import fit_model, make_estimator
from spacy_sieves.training.evaluation import evaluate
from spacy_sieves.training.ordering import tune
from spacy_sieves.training.trainer import Options, train
from spacy_sieves.training.voting import layouts_of
from support import pipeline

NAMES = ["David", "Paul", "Robert", "Peter", "Thomas", "Daniel", "Michael"]
UNSEEN = "James thanked William. He smiled."


@pytest.fixture(scope="module")
def corpus_file(tmp_path_factory):
    choose, documents = random.Random(0), []
    for number in range(64):
        first, second = choose.sample(NAMES, 2)
        verb, then = choose.choice(["met", "called", "saw"]), choose.choice(["left", "laughed"])
        doc = pipeline("en", learned=False, traversal="nearest_first")(
            f"{first} {verb} {second}. He {then}."
        )
        documents.append(document_from_doc(doc, f"story{number}"))
    path = tmp_path_factory.mktemp("corpus") / "stories.conllu"
    write_conllu(documents, path)
    return path


@pytest.fixture(scope="module")
def resolver():
    return pipeline("en").get_pipe("sieve_coref").resolver


@pytest.fixture(scope="module")
def corpus(corpus_file, resolver):
    documents = read_corpus(corpus_file)
    return Corpus(documents, parse(documents, spacy.blank("en"), resolver))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"estimator": "logistic_regression", "linking": "closest_first"},
        {"estimator": "random_forest", "features": "mention_pair"},
        {"estimator": "boosted_trees", "linking": "merge_all"},
        {"estimator": "mlp", "parameters": {"max_iter": 60}},
        {"estimator": "knn"},
        {"estimator": "AdaBoostClassifier", "parameters": {"n_estimators": 3}},
    ],
)
def test_every_estimator_learns_saves_and_loads(resolver, corpus, options):
    weights = train(resolver, [corpus], [corpus], Options(tune_thresholds=False, **options))
    loaded = resolver.using(Weights.from_bytes(weights.to_bytes(), "memory"))
    assert evaluate(resolver, corpus)["pronoun_link"] < 50
    assert evaluate(loaded, corpus)["pronoun_link"] > 95


@pytest.fixture(scope="module")
def lesson(resolver, corpus):
    sieve, texts = LEARNED_PRONOUN, zip(corpus.docs, corpus.golds, strict=True)
    found = [
        lessons.link_lessons(sieve, sieve.reach, resolver.analyse(d), g, corpus) for d, g in texts
    ]
    return lessons.combine([one for text in found for one in text])


@pytest.mark.parametrize(
    "name", ["logistic_regression", "mlp", "random_forest", "boosted_trees", "knn"]
)
def test_plain_arrays_score_as_scikit_learn_does(lesson, name):
    data = encode(layouts_of(lesson, bool), lesson.examples)
    noisy = np.random.default_rng(0).random(len(lesson.correct)) < 0.2 + 0.6 * lesson.correct
    estimator = make_estimator(name)
    model = fit_model(estimator, data, noisy, lesson.weights)
    matrix = (ordinal_matrix if name in ("random_forest", "boosted_trees") else one_hot_matrix)(
        data.flat()
    )
    if name == "knn":
        estimator.fit(matrix, noisy)
    expected = log_odds(estimator.predict_proba(matrix)[:, 1])
    assert np.clip(model(data), expected.min(), expected.max()) == pytest.approx(expected, abs=1e-3)


def test_a_sieve_may_look_only_ahead(resolver):
    context = resolver.analyse(spacy.blank("en")("When she came, Olivia sang."))
    ahead = LEARNED_PRONOUN.reach._replace(nearest=0)
    ((_, candidates, _),) = LEARNED_PRONOUN.batches(context, ahead)
    assert [context.mentions[index].key for index in candidates] == ["olivia"]


def test_negatives_between_stop_at_the_antecedent(lesson):
    flipped = lesson._replace(correct=~lesson.correct)
    assert lessons.between_only(lesson).correct.all()
    assert len(lessons.between_only(flipped).correct) == len(lesson.correct)


def test_training_is_seeded(resolver, corpus):
    def trained(seed):
        committee = train(resolver, [corpus], [], Options(seed=seed)).committees["learned_pronoun"]
        return committee.models[0].arrays["pairs"].tobytes()

    assert trained(1) == trained(1) != trained(2)


def test_weights_keep_working_when_features_are_added(resolver, corpus):
    def more(context):
        return {"added": [1] * len(context.mentions), **resolver.pack.mention_features(context)}

    later = Resolver(
        replace(resolver.pack, mention_features=more), resolver.settings, resolver.tokenise
    )
    assert evaluate(later, corpus) == evaluate(resolver, corpus)


def test_training_leaves_the_global_generator_alone(resolver, corpus):
    before = np.random.get_state()[1:3]
    train(resolver, [corpus], [])
    np.testing.assert_equal(np.random.get_state()[1:3], before)


def test_the_ranker_learns_only_what_the_prior_leaves(lesson):
    data = encode(layouts_of(lesson, bool), lesson.examples)

    def margin(prior):
        scores = make_estimator("ranker").fit(data._replace(prior=prior), *lesson[1:])(data)
        return scores[lesson.correct].mean() - scores[~lesson.correct].mean()

    assert abs(margin(np.where(lesson.correct, 30.0, -30.0))) < 1 < margin(None)


def test_a_feature_with_fractions_is_refused_by_name():
    assert Table.of(2, {"count": [1.0, 2.0], "flag": [True, False]}).codes.tolist() == [
        [1, 1],
        [2, 0],
    ]
    for bad in (0.5, np.nan):
        with pytest.raises(SievesError, match="'share' has fractions"):
            Table.of(2, {"count": [1, 2], "share": [1, bad]})


def test_weights_know_rules_by_their_given_names(resolver):
    rules = resolver.pack.pronoun_types.rules
    nameless = PronounTypes({name: partial(rule) for name, rule in rules.items()})
    context = resolver.analyse(spacy.blank("en")("It is raining."))
    nameless.run(context)
    assert context.mentions[0].type == NULL


def test_weights_of_format_one():
    """Trained on this module's corpus. Never write the file again: it stands for users' weights."""
    nlp = spacy.blank("en")
    stored = Weights.from_disk(Path(__file__).with_name("data") / "weights_format_1.npz")
    nlp.add_pipe("sieve_coref").use_weights(stored)
    assert nlp(UNSEEN)._.coref_resolved == "James thanked William. William smiled."


@pytest.fixture(scope="module")
def trained(corpus_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pipeline")
    assert main(["train", str(corpus_file), str(folder)]) == 0
    return folder


def test_the_train_command_gives_a_loadable_pipeline(trained):
    assert spacy.load(trained)(UNSEEN)._.coref_resolved == "James thanked William. William smiled."


def test_train_overwrites_nothing(trained, corpus_file, capsys):
    assert main(["train", str(corpus_file), str(trained)]) == 2
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize("damage", ["cut", "flipped", "emptied", "lost", "newer", "pickled"])
def test_bad_weights_are_refused_by_name(trained, tmp_path, monkeypatch, damage):
    spacy.load(trained).to_disk(tmp_path)
    path = tmp_path / "sieve_coref" / "weights.npz"
    data = path.read_bytes()
    if damage == "newer":
        monkeypatch.setattr(weights_file, "FORMAT", 0)
    elif damage == "lost":
        path.unlink()
    elif damage == "pickled":
        np.savez(path, header=np.array([{}], dtype=object))
    else:
        flipped = data[:500] + bytes([data[500] ^ 1]) + data[501:]
        path.write_bytes({"cut": data[:-99], "flipped": flipped, "emptied": b""}[damage])
    with pytest.raises(SievesError, match=r"weights\.npz"):
        spacy.load(tmp_path)


def test_tune_drops_a_sieve_that_hurts(corpus):
    config = {"learned": False, "sieves": ["exact_match", "relaxed_head", "first_name", "pronoun"]}

    def any_name(context, anaphor):
        return context.select(is_name)[:1]

    register_sieve(Sieve("first_name", is_pronoun, any_name))
    tuned = tune(
        pipeline("en", traversal="nearest_first", **config).get_pipe("sieve_coref").resolver,
        [corpus],
    )
    assert tuned.precision == {"first_name": 0}
    assert tuned.sieves == ["exact_match", "relaxed_head", "pronoun"]
    assert tuned.after > tuned.before


def test_the_tune_command_prints_settings(corpus_file, capsys):
    config = '{"learned": false, "traversal": "nearest_first"}'
    assert main(["tune", str(corpus_file), "--config", config]) == 0
    assert "pronoun" in json.loads(capsys.readouterr().out)["sieves"]


def test_the_explain_command(tmp_path, capsys):
    (tmp_path / "story.txt").write_text("Emma met David. She thanked him.")
    assert main(["explain", str(tmp_path / "story.txt"), "him"]) == 0
    assert 'linked to "David"' in capsys.readouterr().out
    assert main(["explain", str(tmp_path / "story.txt"), "--at", "999"]) == 2
