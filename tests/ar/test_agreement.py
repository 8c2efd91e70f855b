import pytest

from spacy_sieves import mentions as m
from spacy_sieves import traits as t
from spacy_sieves_lang.ar.agreement import agrees, of_name, of_noun
from spacy_sieves_lang.ar.spelling import normalise
from spacy_sieves_lang.ar.words import PRONOUNS

SUFFIXES = ["ه", "ها", "هما", "هم", "هن"]


def taken(bits):
    return [suffix for suffix in SUFFIXES if agrees(PRONOUNS[suffix], bits)]


@pytest.mark.parametrize(
    ("noun", "tagged", "likely"),
    [
        ("كتاب", t.SINGULAR, "ه"),
        ("مدرسة", t.SINGULAR, "ها"),
        ("شمس", t.SINGULAR | t.MASCULINE, "ها"),
        ("وزيران", t.DUAL, "هما"),
        ("شركات", t.PLURAL, "ها هن"),
        ("معلمات", t.PLURAL | t.HUMAN, "هن"),
        ("موظفون", t.PLURAL, "هم"),
        ("قوم", t.SINGULAR, "هم"),
        ("فريق", t.SINGULAR, "ه هم"),
        # Broken plurals that the tagger took for singulars
        ("عمال", t.SINGULAR, "هم"),
        ("هزائم", t.SINGULAR, "ها هن"),
    ],
)
def test_the_pronouns_that_a_noun_takes(noun, tagged, likely):
    possible, probable = of_noun(normalise(noun), tagged)
    assert set(likely.split()) <= set(taken(probable)) <= set(taken(possible))
    assert set(taken(probable)) - set(likely.split()) <= ({"ه"} if noun == "قوم" else set())


@pytest.mark.parametrize(
    ("name", "label", "suffix"),
    [
        ("مصر", m.PLACE, "ها"),
        ("بيروت", m.PLACE, "ها"),
        ("لبنان", m.PLACE, "ه"),
        ("مريم", m.PERSON, "ها"),
        ("حمزة", m.PERSON, "ه"),
    ],
)
def test_the_pronoun_that_a_name_takes(name, label, suffix):
    assert taken(of_name(normalise(name), label)[1]) == [suffix]


def test_the_filter_removes_a_wrong_gender_number_or_person():
    possible, _ = of_noun("كتاب", t.SINGULAR | t.MASCULINE)
    assert taken(possible) == ["ه"]
    assert not agrees(PRONOUNS["نا"], possible)
