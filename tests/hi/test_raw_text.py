import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sieves_lang.hi.lexicon import DATA, PRONOUNS
from spacy_sieves_lang.hi.spelling import normalise
from support import pipeline

TEXT = (
    "मुख्यमंत्री रमेश वर्मा १५ मई को ग़ाज़ियाबाद पहुँचे। उन्होंने वहाँ एक सभा की। "
    "सीता ने वर्मा को फूल दिए। उसने अपनी किताब भी दिखाई।"
)


def clusters(text):
    doc = pipeline("hi")(text)
    assert doc.text == text
    return [[normalise(one.text) for one in cluster] for cluster in doc._.coref_clusters]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\u093c", ""),
        ("ज\u093c", "\u095b"),
        ("ँ", "ं"),
        ("उसने", "उस ने"),
        ("उन्होंने", "उन्\u200dहोंने"),
        ("१५", "15"),
        ("।", " ।"),
        ("। ", "।"),
        ("।", "|"),
        ("।", "."),
    ],
)
def test_spelling_as_typed_gives_the_same_clusters(old, new):
    text = unicodedata.normalize("NFD", TEXT)
    assert old in text
    assert ["मुख्यमंत्री", "रमेशवर्मा", "उन्होंने", "वर्मा"] in clusters(text)
    assert clusters(text.replace(old, new)) == clusters(text)


def test_latin_names():
    assert clusters("Priya ने खाना बनाया। वह थक गई थी।") == [["Priya", "वह"]]


@pytest.mark.parametrize("mark", ["।", "|", "."])
def test_sentences(mark):
    doc = pipeline("hi")(f"डॉ. वर्मा घर आए{mark} बच्चे सो रहे थे{mark} रात हो गई थी{mark}")
    assert [sentence[0].text for sentence in doc.sents] == ["डॉ", "बच्चे", "रात"]


def test_the_pipeline_is_small():
    assert sum(path.stat().st_size for path in (DATA / "pipeline").rglob("*")) <= 12_000_000


WORDS = [*PRONOUNS, *'राम सीता Ram मंत्री लड़कों श्री ने का कहा कि है थी गया । , ( ) " - .'.split()]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(sorted(WORDS[-22:] * 8 + WORDS)), max_size=25), st.booleans())
def test_any_order_of_words_resolves(words, learned):
    doc = pipeline("hi", learned=learned, replace="all")(" ".join(words))
    spans = [(one.start, one.end) for cluster in doc._.coref_clusters for one in cluster]
    assert len(spans) == len(set(spans))
    assert bool(doc._.coref_resolved) == bool(words)
