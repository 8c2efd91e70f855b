import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Span

from spacy_sieves_lang.fa.spelling import normalise
from spacy_sieves_lang.fa.tokens import split_tokens

NLP = spacy.blank("fa")
TYPED = st.text(st.sampled_from("آنهاشمیيكبرد ‌\nـَ‏.«1۲a") | st.characters(codec="utf-8"))


def words(text):
    doc = NLP(text)
    split_tokens(doc)
    assert doc.text == text
    return [form for token in doc if (form := normalise(token.text))]


@pytest.mark.parametrize(
    ("typed", "form"),
    [
        ("علي", "علی"),
        ("كتاب", "کتاب"),
        ("کِتــاب", "کتاب"),
        ("\u200fکتاب\u200e", "کتاب"),
        ("ﻛﺘﺎﺏ", "کتاب"),
        ("۱۴٠2", "1402"),
        ("خانهٔ", "خانه"),
        ("خانۀ", "خانه"),
        ("خانه‌ی", "خانه"),
        ("رئیس", "رییس"),
        ("ـ", "-"),
        ("\u200c", ""),
    ],
)
def test_spellings(typed, form):
    assert normalise(typed) == form


@pytest.mark.parametrize("gap", ["\u200c", " ", "", "\u200c ", " \u200c ", "\n", "\u00a0"])
def test_the_gap_in_a_word_does_not_matter(gap):
    text = "آن_ها با دانش_آموزان به باغ_های_شان می_روند".replace("_", gap)
    assert words(text) == ["آنها", "با", "دانشآموزان", "به", "باغهای", "شان", "میروند"]


def test_words_are_not_joined_across_paragraphs():
    assert words("آن\n\nها") == ["آن", "ها"]


def test_a_half_space_between_two_words_is_a_space():
    assert words("به‌عنوان معلم") == words("به عنوان معلم")


@pytest.mark.parametrize(
    "pieces", ["کتاب ش", "پدر م", "دست شان", "برای ش", "او ست", "آن را", "باها ش"]
)
def test_clitics_become_tokens(pieces):
    assert words(pieces.replace(" ", "")) == pieces.split()


@pytest.mark.parametrize("word", ["دانش", "ارتش", "سازمان", "استان", "کوروش", "رفتم", "خودش"])
def test_words_that_only_end_like_a_clitic_stay_whole(word):
    assert words(word) == [word]


def test_punctuation_needs_no_space():
    assert words("گفت:«رفت.او آمد،نه؟»") == words("گفت : « رفت . او آمد ، نه ؟ »")


def test_numbers_and_addresses_stay_whole():
    assert words("۱۲٫۵ https://example.com/a") == ["12.5", "https://example.com/a"]


def test_given_annotation_stays():
    doc = NLP("آن ها کتابش را بردند. سارا می خندد.")
    sara = next(token.i for token in doc if token.text == "سارا")
    doc[sara].is_sent_start = True
    doc.ents = doc.spans["people"] = [Span(doc, sara, sara + 1, "PER")]
    split_tokens(doc)
    assert [token.text for token in doc if token.is_sent_start] == ["آن ها", "سارا"]
    for spans in (doc.ents, doc.spans["people"]):
        assert [(span.text, span.label_) for span in spans] == [("سارا", "PER")]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TYPED)
def test_any_text_is_kept_and_spelled_once_for_all(text):
    for form in words(text):
        assert normalise(form) == form
