"""Trees as parsers really get them wrong."""

from spacy.tokens import Doc

from support import pipeline


def clusters(*rows):
    nlp = pipeline("en", learned=False)
    words, pos, heads, deps = zip(*(row.split() for row in rows), strict=True)
    morphs = ["Tense=Past" if tag == "VERB" else "" for tag in pos]
    columns = {"pos": [*pos], "morphs": morphs, "heads": [*map(int, heads)], "deps": [*deps]}
    return repr(nlp(Doc(nlp.vocab, [*words], **columns))._.coref_clusters)


def test_a_main_verb_taken_for_a_participle():
    rows = ("The DET 1 det", "man NOUN 1 ROOT", "sold VERB 1 acl", "his PRON 4 nmod:poss")
    assert clusters(*rows, "boat NOUN 2 obj", ". PUNCT 1 punct") == "[The man: [The man, his]]"


def test_an_acronym_taken_for_a_pronoun():
    rows = ("The DET 2 dep", "US PRON 2 nsubj", "paid VERB 2 ROOT", "its PRON 4 nmod:poss")
    assert clusters(*rows, "debt NOUN 2 obj") == "[The US: [The US, its]]"
