"""The English default: rules and learned sieves together."""

import pytest

from support import check, pipeline, resolve

both_schemes = pytest.mark.parametrize("scheme", ["en", "en_core_web_sm"])


@both_schemes
@pytest.mark.parametrize(
    ("sieve", "markup"),
    [
        ("learned_phrase", "[1 Robert Okafor] won the race. Fans cheered [1 Okafor]."),
        ("learned_phrase", "We bought [1 an old van]. [1 The van] broke down."),
        ("learned_pronoun", "[1 My sister] has [2 a dog]. [1 She] loves [2 it]."),
        ("learned_pronoun", "[1 Alice] gave [2 Bob] a book. [2 He] thanked [1 her]."),
        ("sole_subject", "[1 The clerk] left. [1 He] was ill. [2 The driver] came. [2 He] sat."),
    ],
)
def test_sieve(scheme, sieve, markup):
    check(markup, scheme, by=sieve)


@both_schemes
@pytest.mark.parametrize(
    "markup",
    [
        "Take [0 the small spoon]. Leave [0 the large spoon].",
        "[0 Sarah] waved. [0 He] was late.",
        "[0 Martin] hurt [0 him].",
    ],
)
def test_what_no_score_overrules(scheme, markup):
    check(markup, scheme, threshold=0.01)


@both_schemes
@pytest.mark.parametrize("occupation", ["nurse", "engineer"])
@pytest.mark.parametrize("pronoun", ["he", "she"])
def test_an_occupation_has_no_gender(scheme, occupation, pronoun):
    check(f"[1 The {occupation}] said that [1 {pronoun}] was tired.", scheme)


@both_schemes
def test_pronoun_types(scheme):
    doc = resolve("It is likely that the van stalled, because it is old.", scheme)
    assert [t._.pronoun_type for t in doc if t._.pronoun_type] == ["null", "concrete"]


def test_a_name_is_found_again_at_any_distance():
    text = "Robert Okafor won the race. " + "Rain fell. " * 1000 + "Fans cheered Robert Okafor."
    doc = pipeline("en")(text)
    assert [mention.text for mention in doc[:2]._.coref_cluster] == ["Robert Okafor"] * 2
