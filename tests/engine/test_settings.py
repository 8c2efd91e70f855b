import pytest
import spacy

from spacy_sieves import Sieve, SievesError, register_sieve
from spacy_sieves.candidates import same_key
from spacy_sieves.mentions import is_name
from support import check, pipeline, resolve


def test_an_unknown_language_lists_the_packs():
    with pytest.raises(SievesError, match=r"'sv'.*Installed packs:.*en"):
        spacy.blank("sv").add_pipe("sieve_coref")


@pytest.mark.parametrize(
    "config",
    [
        {"sieves": ["nonsense"]},
        {"add": ["nonsense"]},
        {"disable": ["nonsense"]},
        {"traversal": "nonsense"},
        {"replace": "nonsense"},
        {"genre": "nonsense"},
        {"names": {"nonsense": ["Kim"]}},
    ],
)
def test_an_unknown_choice_lists_the_known_ones(config):
    with pytest.raises(SievesError, match=r"'nonsense'\. Choose from: \w"):
        pipeline("en", **config)


def test_a_threshold_is_a_probability():
    with pytest.raises(SievesError, match="threshold"):
        pipeline("en", threshold=50)


def test_a_higher_threshold_keeps_only_surer_links():
    text = "Daniel met Martin and Paul at the office. He left it early, and they thanked him."

    def scores(threshold):
        clusters = resolve(text, threshold=threshold)._.coref_clusters
        return [link.score for cluster in clusters for link in cluster.links]

    assert len(scores(0.95)) < len(scores(0.1))
    assert all(score >= 0.95 for score in scores(0.95))


def test_sieves_can_be_reordered_and_disabled():
    markup = "[1 The van] stalled. We sold [1 the van]."
    check(markup, by="exact_match", learned=False)
    check(markup, by="relaxed_match", learned=False, disable=["exact_match"])
    check(markup, by="strict_head_c", sieves=["strict_head_c", "exact_match"])


def test_a_registered_sieve_can_be_added():
    register_sieve(Sieve("same_initial", is_name, same_key(lambda _, name: name.key[0], is_name)))
    check("[1 Robert] came in. [1 Rob] sat down.", by="same_initial", add=["same_initial"])


@pytest.mark.parametrize("learned", [True, False])
@pytest.mark.parametrize(("her", "him"), [("Zorv", "Quell"), ("Quell", "Zorv")])
def test_the_users_names_decide_gender(her, him, learned):
    she, he = (1, 2) if her == "Zorv" else (2, 1)
    markup = f"[1 Zorv] met [2 Quell]. [{she} She] thanked [{he} him]."
    check(markup, learned=learned, names={"female": [her], "male": [him]})


def test_the_users_aliases():
    markup = "[1 IBM] sold a factory. Workers blamed [1 Big Blue]."
    check(markup, by="alias", aliases=[["IBM", "Big Blue"]])


def test_settings_are_saved_with_the_pipeline(tmp_path):
    config = {"names": {"female": ["St. Zorv"]}, "aliases": [["A = B", "C"]], "threshold": 0.7}
    pipeline("en", **config).to_disk(tmp_path)
    settings = spacy.load(tmp_path).get_pipe("sieve_coref").resolver.settings
    assert {name: getattr(settings, name) for name in config} == config


def test_a_name_with_a_dollar_sign_survives_saving(tmp_path):
    pipeline("en", aliases=[["Zo$rv", "Quell"]]).to_disk(tmp_path)
    doc = spacy.load(tmp_path)("Zo$rv sang. Fans cheered Quell.")
    assert repr(doc._.coref_clusters) == "[Zo$rv: [Zo$rv, Quell]]"
