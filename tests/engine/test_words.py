import spacy

from spacy_sieves.text.spelling import plain
from spacy_sieves.text.words import Speller


def test_kept_words_are_used_once_and_only_for_the_same_tokens():
    speller, doc = Speller(plain), spacy.blank("en")("Oona Pike sails")
    kept = speller.words(doc, keep=True)
    assert speller.words(doc) is kept
    assert speller.words(doc, keep=True) is not kept
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert speller.words(doc).forms == ["Oona Pike", "sails"]
