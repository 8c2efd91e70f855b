"""From raw text, with the bundled pipeline."""

import unicodedata

import pytest

from spacy_sieves_lang.ar.spelling import normalise
from support import pipeline

TEXT = "ذهبت ليلى إلى المكتب وفتحت حقيبتها. وقال الأمير إنه سيزور إيران، وشكر الموظفين على جهودهم."
ISOLATED = {
    unicodedata.normalize("NFKC", form): form
    for form in map(chr, range(0xFE80, 0xFEF5))
    if "ISOLATED" in unicodedata.name(form)
}


def clusters(text):
    doc = pipeline("ar")(text)
    assert doc.text == text
    return [[normalise(mention.text) for mention in cluster] for cluster in doc._.coref_clusters]


def test_the_clean_text():
    assert [(cluster[0], cluster[-1]) for cluster in clusters(TEXT)][::2] == [
        ("ليلي", "ها"),
        ("الموظفين", "هم"),
    ]


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "".join(c + "\u064e" * c.isalpha() for c in text),
        lambda text: text.replace("ت", "تـــ").replace("ه", "هـ"),
        lambda text: text.translate(str.maketrans("أإ", "اا")),
        lambda text: text.replace("ى", "ي"),
        lambda text: text.replace("ي ", "ى ").replace("ك", "ک"),
        lambda text: text.translate(str.maketrans(ISOLATED)),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\u200f" + text.replace(" ", "\u200f ").replace(".", ".\u200e"),
    ],
    ids=["vowels", "tatweel", "hamza", "ya", "keyboard", "presentation", "NFD", "direction"],
)
def test_spelling_as_typed_gives_the_same_clusters(retype):
    assert clusters(retype(TEXT)) == clusters(TEXT)


def test_vowel_marks_stay_in_the_resolved_text():
    doc = pipeline("ar")("ذَهَبَتْ فَاطِمَةُ إِلَى مَدْرَسَتِهَا.")
    assert doc._.coref_resolved == "ذَهَبَتْ فَاطِمَةُ إِلَى مَدْرَسَةِ فَاطِمَة."
