"""Names, labels, parts, and the settings that shape the resolved text."""

import pickle
from dataclasses import dataclass, replace

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_sieves import Edit, SievesError, edits, register_sieve
from spacy_sieves.output.edits import apply_edits
from spacy_sieves.pipeline.pack import load_pack
from spacy_sieves.resolution.entities import Split
from spacy_sieves.rewrite import Rewriter
from support import linked, parsed, pipeline, resolve, uncalibrate

OONA = "[1 Oona] sold [2 [1 her] boat]. [2 It] was old, and [1 she] was glad."


def renamed(doc, names):
    return apply_edits(doc.text, edits(doc, names=names))


def reloaded(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(spacy.blank(doc.lang_).vocab))


@pytest.mark.parametrize(
    ("markup", "main", "name"),
    [
        ("[1 Pike's] boat sank. [1 Oona Pike] swam. [1 She] lived.", "Oona Pike", "Oona Pike"),
        ("[1 Mrs. Pike] waved. [1 Oona Pike] is kind.", "Oona Pike", "Oona Pike"),
        ("[1 Pike's] boat sank, and [1 she] swam.", "Pike's", "Pike"),
        ("[1 The van] broke down. We sold [1 the old red van].", *["the old red van"] * 2),
        ("[1 A dog] barked. [1 It] was hungry.", "A dog", "the dog"),
        ("[1 She] came and [1 she] left.", "She", "She"),
    ],
)
def test_main_and_name(markup, main, name):
    (cluster,) = linked(markup)._.coref_clusters
    assert (cluster.main.text, cluster.name) == (main, name)


def test_of_equal_names_the_main_is_one_with_sure_links():
    markup = "[1 Oona] left. Later [1 Oona] said that [1 she] was ill."
    assert linked(markup)._.coref_clusters[0].main.start == 0
    doc = linked(markup, scores=[0.4, 0.9])
    assert doc._.coref_clusters[0].main.start == 4
    assert [edit.score for edit in edits(doc)] == [0.9]


def test_labels():
    doc = linked(
        "[1 Laura Hill] joined [2 Microsoft] in [3 Paris] and bought [4 a lamp]. "
        "[1 She] likes [2 the company], [3 the city] and [4 the lamp]."
    )
    labels = [cluster.label for cluster in doc._.coref_clusters]
    assert labels == ["person", "organization", "place", "thing"]
    doc = resolve("The river flooded the town. That was a shock.", learned=False)
    (event,) = doc._.coref_clusters
    assert event.label == "event"


def test_an_edit_is_a_triple_with_a_score_and_a_cluster():
    doc = linked(OONA, scores=[0.9, 0.5, 0.8])
    her, it, she = edits(doc)
    assert her == (10, 13, "Oona's") == Edit(10, 13, "Oona's")
    assert [edit.cluster.name for edit in (her, it, she)] == ["Oona", "Oona's boat", "Oona"]
    assert [edit.score for edit in (her, it, she)] == pytest.approx([0.9, 0.5, 0.72])
    assert pickle.loads(pickle.dumps(Edit(1, 2, "a"))) == (1, 2, "a")


@pytest.mark.parametrize(
    ("config", "resolved"),
    [
        ({}, "Oona sold Oona's boat. Oona's boat was old, and Oona was glad."),
        ({"replace_threshold": 0.6}, "Oona sold Oona's boat. It was old, and Oona was glad."),
        ({"replace_threshold": 1.0}, "Oona sold her boat. It was old, and she was glad."),
        (
            {"style": "annotate"},
            "Oona sold her [Oona] boat. It [Oona's boat] was old, and she [Oona] was glad.",
        ),
        (
            {"once_per_sentence": True},
            "Oona sold her boat. Oona's boat was old, and Oona was glad.",
        ),
    ],
)
def test_settings(config, resolved):
    assert linked(OONA, scores=[0.9, 0.5, 0.8], **config)._.coref_resolved == resolved


def test_once_per_sentence_counts_its_own_edits():
    doc = linked("[1 Oona] left. [1 She] sold [1 her] boat.", once_per_sentence=True)
    assert doc._.coref_resolved == "Oona left. Oona sold her boat."


@pytest.mark.parametrize(
    "config", [{"style": "bold"}, {"replace_threshold": 1.5}, {"replace_threshold": "0.5"}]
)
def test_bad_settings(config):
    with pytest.raises(SievesError, match=next(iter(config))):
        pipeline("en", **config)


def test_singletons():
    markup = "[1 Oona] sold [1 her] boat to Marco."
    assert len(linked(markup)._.coref_clusters) == 1
    for doc in (found := linked(markup, singletons=True), reloaded(found)):
        assert [(c.name, len(c)) for c in doc._.coref_clusters] == [
            *(("Oona", 2), ("Oona's boat", 1), ("Marco", 1))
        ]


def test_a_span_has_its_own_resolved_text():
    doc = linked(OONA)
    assert [sentence._.coref_resolved for sentence in doc.sents] == [
        "Oona sold Oona's boat.",
        "Oona's boat was old, and Oona was glad.",
    ]
    assert (doc[:2]._.coref_resolved, doc[2:2]._.coref_resolved) == ("Oona sold", "")


@pytest.mark.parametrize("route", [Doc.copy, reloaded])
def test_names_from_the_caller(route):
    doc = route(linked(OONA))
    assert renamed(doc, {0: "the seller"}) == (
        "Oona sold the seller's boat. The seller's boat was old, and the seller was glad."
    )
    assert (
        renamed(doc, {0: None, 1: "Hope"}) == "Oona sold her boat. Hope was old, and she was glad."
    )
    assert renamed(doc, {}) == doc._.coref_resolved


def test_the_caller_may_name_what_the_text_does_not():
    doc = linked("[1 She] sold [1 her] boat.")
    assert (doc._.coref_resolved, renamed(doc, {0: "Oona"})) == (doc.text, "Oona sold Oona's boat.")


def test_with_replace_all_the_main_mention_is_renamed_too():
    assert renamed(linked(OONA, replace="all"), {0: "P1"}) == (
        "P1 sold P1's boat. P1's boat was old, and P1 was glad."
    )


@pytest.mark.parametrize("names", [{7: "Ann"}, {"Oona": "Ann"}, {0: ""}, {0: 3}])
def test_bad_names(names):
    with pytest.raises(SievesError):
        edits(linked(OONA), names=names)


@pytest.mark.parametrize(
    ("lang", "markup", "name", "resolved"),
    [
        ("ar", "وصل [1 سامي] وقلت ل[1 ه] شكرا.", "المدير", "وصل سامي وقلت للمدير شكرا."),
        ("fa", "[1 رضا] آمد. خانه‌[1 اش] دور است.", "مدیر", "رضا آمد. خانهٔ مدیر دور است."),
        ("hi", "[1 सीता] आई। [1 उसने] खाना खाया।", "गीता", "सीता आई। गीता ने खाना खाया।"),
    ],
)
def test_the_callers_names_get_each_packs_grammar(lang, markup, name, resolved):
    assert renamed(reloaded(linked(markup, lang)), {0: name}) == resolved


@dataclass
class Together:
    """Takes the first plural pronoun for all of the names."""

    name: str = "together"

    def run(self, context):
        uncalibrate(context)
        names = [one for one in context.mentions if one.kind == 0]
        first, *others = [one for one in context.mentions if one.kind == 2]
        context.entities.splits.append(Split(first, names, self.name, 0.8))
        for other in others:
            context.entities.join(other, first, self.name, 0.5)


register_sieve(Together())


def together(text, lang="en", **config):
    return pipeline(lang, sieves=["together"], **config)(parsed(text, lang))


@pytest.mark.parametrize(
    ("lang", "before", "after", "resolved"),
    [
        ("en", "Ilse phoned Marco. ", "They met.", "Ilse and Marco met."),
        ("en", "Anna told Marco about Tom. ", "Their plan won.", "Anna, Marco and Tom's plan won."),
        ("fa", "مریم به رضا زنگ زد. ", "آنها رفتند.", "مریم و رضا رفتند."),
        ("ar", "اتصل سامي بخالد. ", "شكر المدير جهودهما.", "شكر المدير جهود سامي وخالد."),
        ("hi", "सीता ने मोहन को बुलाया। ", "वे मिले।", "सीता और मोहन मिले।"),
    ],
)
def test_a_plural_is_resolved_to_its_parts(lang, before, after, resolved):
    assert together(before + after, lang)._.coref_resolved == before + resolved


@pytest.mark.parametrize("route", [Doc.copy, reloaded])
def test_parts(route):
    doc = route(together("Ilse phoned Marco. They met, and they ate."))
    ilse, marco, both = doc._.coref_clusters
    assert (both.parts, ilse.parts) == ([ilse, marco], [])
    assert (both.name, both.label) == ("Ilse and Marco", "person")
    assert [edit.score for edit in edits(doc)] == [0.8, 0.4]
    assert renamed(doc, {marco.i: "Bo"}).endswith("Ilse and Bo met, and Ilse and Bo ate.")
    assert renamed(doc, {both.i: "the two"}).endswith("The two met, and the two ate.")


class Shouting(Rewriter):
    def edit(self, context, mention, main, name):
        start, end, text = super().edit(context, mention, main, name)
        return Edit(start, end, f"{text}!")


def test_a_rewriter_may_make_whole_edits():
    nlp = spacy.blank("en")
    component = nlp.add_pipe("sieve_coref")
    component.resolver.pack = replace(load_pack("en"), rewriter=Shouting())
    doc = nlp(parsed("Oona said that she left."))
    assert doc._.coref_resolved == "Oona said that Oona! left."
    assert renamed(doc, {0: "Bo"}) == "Oona said that Bo! left."
