import pickle

import pytest
import spacy
from spacy.tokens import Doc

from spacy_sieves import SievesError, char_clusters
from support import pipeline


@pytest.fixture(scope="module")
def nlp(need):
    need("hazm>=0.12")
    return pipeline("fa", analyser="hazm", learned=False)


def features(nlp, word, tag, tagged=""):
    doc = Doc(nlp.vocab, [word], pos=[tag], morphs=[tagged], heads=[0], deps=["ROOT"])
    return nlp.get_pipe("sieve_coref").resolver.analyse(doc).syntax.morph[0]


@pytest.mark.parametrize(
    ("verb", "tagged", "person", "number"),
    [
        ("رفتند", "", "3", "Plur"),
        ("نمی‌خوریم", "Number=Sing|Person=3", "1", "Plur"),
        ("نميخوريم", "", "1", "Plur"),
        # "We go" or "I grow".
        ("می‌رویم", "", "1", None),
        ("رفته‌ام", "", "1", "Sing"),
        # "He arrived" or "you arrive": the tagger decides.
        ("رسید", "Number=Sing|Person=3", "3", "Sing"),
        ("رسید", "Person=2", "2", "Plur"),
        ("رسید", "", None, None),
    ],
)
def test_verbs_get_their_subject(nlp, verb, tagged, person, number):
    found = features(nlp, verb, "VERB", tagged)
    assert (found.get("Person"), found.get("Number")) == (person, number)


@pytest.mark.parametrize(
    ("noun", "number"), [("کتاب‌ها", "Plur"), ("کتابهای", "Plur"), ("اژدها", "Sing")]
)
def test_nouns_get_their_number(nlp, noun, number):
    assert features(nlp, noun, "NOUN", "Number=Sing")["Number"] == number


def untagged_verbs(nlp):
    return Doc(
        nlp.vocab,
        words=["دانشجوها", "آمدند", ".", "نشستند", "."],
        pos=["NOUN", "VERB", "PUNCT", "VERB", "PUNCT"],
        heads=[1, 1, 1, 3, 3],
        deps=["nsubj", "ROOT", "punct", "ROOT", "punct"],
    )


def test_it_finds_a_dropped_subject_only_when_asked(nlp):
    doc = nlp(untagged_verbs(nlp))
    assert [[span.text for span in c] for c in doc._.coref_clusters] == [["دانشجوها", "نشستند"]]
    assert not doc.has_annotation("MORPH")
    plain = pipeline("fa", learned=False)
    assert plain(untagged_verbs(plain))._.coref_clusters == []


def test_raw_text_and_saving(nlp, tmp_path):
    text = "مريم  به تهران رفت. او خسته بود."
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        doc = copy(text)
        assert (doc.text, char_clusters(doc)) == (text, [[(0, 4), (20, 22)]])
        assert [line[:6] for line in copy.meta["requirements"]] == ["hazm>="]


def test_it_takes_no_data(nlp):
    with pytest.raises(SievesError, match="takes no analyser_data"):
        pipeline("fa", analyser="hazm", analyser_data="verbs.dat")


def test_the_manuals_example(nlp, run_example):
    run_example("hazm")
