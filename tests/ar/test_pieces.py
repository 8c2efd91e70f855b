import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sieves_lang.ar.pipeline import pieces
from spacy_sieves_lang.ar.spelling import normalise

ARABIC = st.text("اأإآبةتكلمنهوىي\u064e\u0651\u0654ـﻻﺏﹰ\u200f.،1٣a ") | st.text()


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("إلى", "الي"),
        ("كِتَابٌ", "كتـــاب"),
        ("مسؤول", "مسئول"),
        ("ﻣﺪﺭﺳﺔ", "\u200fمدرسة\u200e"),
        ("ا\u0654مير", "امير"),
        ("٢٠٢٤", "2024"),
    ],
)
def test_spellings_of_one_word(typed, other):
    assert normalise(typed) == normalise(other)


@settings(derandomize=True, deadline=None)
@given(ARABIC)
def test_normalising_twice_changes_nothing(word):
    assert normalise(normalise(word)) == normalise(word)


@pytest.mark.parametrize(
    "marked",
    [
        "و ب سيارت ها",
        "ل لمدرسة",
        "و س يزور هم",
        "علي ه",
        "وَ كِتَابُ هُمْ",
        "بيتــ ها",
        "ﻭ ﻛﺘﺎﺑ ﻬﺎ",
        "بيت هُ .\u200f",
        "وزير",
        "بيروت",
        "فقه",
        "https://example.com/بيته",
    ],
)
def test_pieces(marked):
    assert pieces(marked.replace(" ", "")) == marked.split()


@settings(derandomize=True, deadline=None)
@given(ARABIC.filter(bool))
def test_pieces_concatenate_to_the_token(token):
    assert "".join(pieces(token)) == token
    assert all(pieces(token))
