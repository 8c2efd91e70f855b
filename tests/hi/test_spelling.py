import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sieves import traits
from spacy_sieves_lang.hi.lexicon import first_name, noun_gender
from spacy_sieves_lang.hi.spelling import normalise, stem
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
        ("अपने आप को", "अपने/आप/को"),
        ("उसपर", "उस/पर"),
    ],
)
def test_tokens(text, tokens):
    doc = BLANK(text)
    mend_tokens(doc)
    assert [token.text for token in doc] == tokens.split("/")


@pytest.mark.parametrize(
    ("spellings", "gender"),
    [
        ("पूजा pooja puja", traits.FEMININE),
        ("कमला kamala kamla", traits.FEMININE),
        ("अमित amit", traits.MASCULINE),
        ("प्रदीप pradeep pradip", traits.MASCULINE),
        ("किरण kiran", 0),
    ],
)
def test_first_names_in_both_scripts(spellings, gender):
    assert {first_name(name).gender for name in spellings.split()} == {gender}


def test_a_noun_for_women_does_not_lend_its_gender_to_the_plain_one():
    genders = [noun_gender(stem(word)) for word in ("छात्रा", "छात्राओं", "छात्र", "छात्रों")]
    assert genders == [traits.FEMININE, traits.FEMININE, 0, 0]


@pytest.mark.parametrize(
    "text", "3.2 1,27,511 11:20 15/8/1947 20-25 5% 10-वर्षीय ए-1 5,राम 2004.".split()
)
def test_both_digit_sets_give_the_same_tokens(text):
    def tokens(typed):
        mend_tokens(doc := BLANK(typed))
        return [normalise(token.text) for token in doc]

    assert tokens(text.translate(str.maketrans("0123456789", "०१२३४५६७८९"))) == tokens(text)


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
