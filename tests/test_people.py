"""Names that keep people apart, even where a sieve would join any two."""

import pytest
import spacy

from spacy_sieves import Sieve, register_sieve
from spacy_sieves.candidates import same_key
from spacy_sieves.constraints import is_within
from spacy_sieves.mentions import is_name

register_sieve(Sieve("any_name", is_name, same_key(lambda context, mention: "all", is_name)))


def joined(one, other, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sieve_coref", config={"sieves": ["any_name"], **config})
    return bool(nlp(f"{one} said that it was late. Then {other} said goodbye.")._.coref_clusters)


@pytest.mark.parametrize(
    "names",
    [
        ("Mrs. Oakes", "Mrs. Brill"),
        ("Dr. Okafor", "Helen Brill"),
        ("Peter Lund", "Henry Lund"),
        ("Miss Lund", "Mrs. Lund"),
        ("Peter Lund Jr.", "Peter Lund Sr."),
    ],
)
def test_these_are_two_people(names):
    assert not joined(*names)


@pytest.mark.parametrize(
    "names",
    [
        ("Helen Brill", "Dr. Brill"),
        ("Samuel Lund", "Sam Lund"),
        ("John Peter Lund", "Peter Lund"),
        ("Helen Brill", "Helen"),
        ("Robert Lund", "Bob"),
    ],
)
def test_these_may_be_one(names):
    assert joined(*names)


def test_the_user_s_aliases_come_first():
    assert joined("Helen Brill", "Mrs. Oakes", aliases=[["Helen Brill", "Mrs. Oakes"]])


@pytest.mark.parametrize(
    ("short", "within"),
    [
        ("lund", True),
        ("mary lund", True),
        ("maryann", True),
        ("mar", False),
        ("peter lund", False),
    ],
)
def test_one_name_within_another(short, within):
    assert is_within(short.split(), ["mary", "ann", "lund"]) == within
