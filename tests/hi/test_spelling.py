import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sieves_lang.hi.spelling import normalise
from spacy_sieves_lang.hi.tokens import mend_tokens

BLANK = spacy.blank("hi")
DEVANAGARI = st.text('कनमयसउरप्ािीेंँ़ॅ।|.,?"  \n\u200d\u0929\u095b१', max_size=30)


@pytest.mark.parametrize(
    "spellings",
    [
        ("बा\u095bार", "बाज\u093cार", "बाजार"),
        ("वहाँ", "वहां"),
        ("हिन्दी", "हिंदी"),
        ("सम्बन्ध", "संबंध"),
        ("उन्\u200dहोंने", "उन्\u200cहोंने", "उन्होंने", "उन्हों ने"),
        ("२०२४", "2024"),
        ("इसलिये", "इसलिए"),
        ("गयीं", "गईं"),
        ("जायेगा", "जाएगा"),
        ("|", "॥", "।"),
    ],
)
def test_spellings_of_one_word(spellings):
    assert {normalise(word) for word in spellings} == {normalise(spellings[-1])}


@pytest.mark.parametrize("word", ["ये", "उन्हें", "अन्य", "अम्मा", "तुम्हारा", "Zoë"])
def test_other_words_stay(word):
    assert normalise(unicodedata.normalize("NFD", word)) == word


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("राम आया।सीता गई|", "राम/आया/।/सीता/गई/|"),
        ("वह गया.वह आया॥", "वह/गया/./वह/आया/॥"),
        ('कहा,"मैं', 'कहा/,/"/मैं'),
        ("ए.पी.जे. कलाम", "ए.पी.जे/./कलाम"),
        ("उस ने उस\nको उस घर में", "उस ने/उस\nको/उस/घर/में"),
        ("उसपर", "उस/पर"),
    ],
)
def test_tokens(text, tokens):
    doc = BLANK(text)
    mend_tokens(doc)
    assert [token.text for token in doc] == tokens.split("/")


def test_mending_keeps_entities_and_sentence_starts():
    doc = BLANK("गया।वह उस ने सीता देखी")
    doc.ents = [doc.char_span(13, 17, "PER")]
    doc[3].is_sent_start = True
    mend_tokens(doc)
    assert [entity.text for entity in doc.ents] == ["सीता"]
    assert [token.text for token in doc if token.is_sent_start] == ["गया", "सीता"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(DEVANAGARI)
def test_any_text_is_unchanged_and_normalised_once(text):
    doc = BLANK(text)
    mend_tokens(doc)
    assert doc.text == text
    assert all(normalise(normalise(token.text)) == normalise(token.text) for token in doc)
