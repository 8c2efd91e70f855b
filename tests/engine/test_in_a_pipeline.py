"""The component among others, and on Docs that have been cut, joined, merged and restored."""

import gc
import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest
import spacy
from spacy.tokens import Doc

from spacy_sieves import SievesError, register_sieve
from spacy_sieves.output.expectations import unmark
from spacy_sieves.pipeline.pack import load_pack
from spacy_sieves.pipeline.resolver import Resolver
from support import linked, parsed, pipeline, resolve

SIBLINGS = "[1 Ann] met [2 [1 her] brother]. [2 He] left."
TWO_WOMEN = "[1 Ann] came in. [1 She] sat down. [2 Eve] came in. [2 She] ran off."


def texts(doc):
    return [[mention.text for mention in cluster] for cluster in doc._.coref_clusters]


def blank(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("sieve_coref", config=config)
    return nlp


def test_a_mention_that_a_merge_swallows_is_dropped():
    doc = spacy.pipeline.merge_noun_chunks(linked(SIBLINGS))
    assert texts(doc) == [["her brother", "He"]]
    assert doc._.coref_resolved == "Ann met Ann's brother. Ann's brother left."
    assert [token.text for token in doc if token._.pronoun_type] == ["He"]


def test_phrases_merged_before_the_component(web_sm):
    nlp = spacy.load(web_sm)
    nlp.add_pipe("merge_noun_chunks")
    component = nlp.add_pipe("sieve_coref")
    doc = nlp("Ann sold her old car. It was rusty.")
    assert texts(doc) == [["her old car", "It"]]
    assert (doc[2:3]._.coref_kind, doc[2]._.pronoun_type) == ("nominal", None)
    assert doc._.coref_resolved == "Ann sold Ann's old car. Ann's old car was rusty."
    assert component.explain(doc[4]).winner.antecedent == doc[2:3]


@pytest.mark.parametrize(
    "route", [lambda doc: doc, lambda d: Doc(d.vocab).from_bytes(d.to_bytes())]
)
def test_exported_spans_follow_a_merge(route):
    doc = linked("[1 Lena Marsh] met [2 Tom Hill], and [1 she] liked [2 him].", export_spans=True)
    doc = route(spacy.pipeline.merge_entities(doc))
    groups = [[span.text for span in group] for group in doc.spans.values()]
    assert groups == [["Lena Marsh", "she"], ["Tom Hill", "him"]]


@pytest.mark.parametrize("order", [*itertools.permutations(range(4))])
def test_sentences_in_any_order_keep_their_own_people(order):
    sentences = [s.as_doc(copy_user_data=True) for s in linked(TWO_WOMEN).sents]
    doc = Doc.from_docs([sentences[i] for i in order])
    right = [{"Ann came in.", "She sat down."}, {"Eve came in.", "She ran off."}]
    assert all({mention.sent.text for mention in c} in right for c in doc._.coref_clusters)
    allowed = {"Ann came in.", "Eve came in.", "Ann sat down.", "Eve ran off."} | set.union(*right)
    assert {sentence._.coref_resolved for sentence in doc.sents} <= allowed


def test_a_sentence_that_is_moved_stays_in_its_cluster():
    doc = linked("[1 Oona] parked. Marco waved at us. [1 She] left.")
    first, second, third = (s.as_doc(copy_user_data=True) for s in doc.sents)
    assert texts(Doc.from_docs([second, first, third])) == [["Oona", "She"]]
    assert third._.coref_resolved == "Oona left."


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "Emma said that she left."), ("ar", "باعت ليلى سيارتها.")]
)
@pytest.mark.parametrize("step", [1, -1])
def test_a_half_parsed_doc(lang, text, step):
    nlp, whole = pipeline(lang), pipeline(lang)(text)
    doc = nlp(Doc.from_docs([whole, nlp.make_doc(text)][::step]))
    assert [(t.text, t.dep_, t.head.text) for t in doc] == 2 * [
        (t.text, t.dep_, t.head.text) for t in whole
    ]
    assert doc._.coref_resolved == f"{whole._.coref_resolved} {whole._.coref_resolved}"


@pytest.mark.parametrize("is_resolved", [False, True])
def test_results_that_are_copied_in_later(is_resolved):
    source = linked(SIBLINGS)
    doc = resolve(source.text, sieves=[]) if is_resolved else parsed(source.text)
    assert texts(doc) == []
    doc.user_data.update(source.user_data)
    assert texts(doc) == texts(source)


def test_a_doc_from_json():
    doc = linked(SIBLINGS)

    def restored(*names):
        return Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json(underscore=[*names]))))

    plain = restored("has_coref", "coref_resolved", "pronoun_type")
    assert (plain._.has_coref, plain._.coref_resolved) == (True, doc._.coref_resolved)
    assert plain[2]._.pronoun_type == "concrete"
    assert pipeline("en", sieves=[])(plain)._.coref_resolved == doc.text
    assert texts(restored("sieve_coref_record")) == texts(doc)


@pytest.mark.parametrize("run", [lambda nlp, doc: nlp(doc), lambda nlp, doc: [*nlp.pipe([doc])]])
def test_a_refused_doc_is_left_as_it_was(run):
    doc = pipeline("en").make_doc("Ann said that she left.")
    doc.user_data["._.", "coref_clusters", None, None] = [[(0, 3)]]
    with pytest.raises(SievesError):
        run(pipeline("en"), doc)
    assert not doc.has_annotation("DEP")


@pytest.mark.parametrize("place", [{"first": True}, {"last": True}])
def test_an_entity_component_has_the_entities_to_itself(place):
    text = "Laura Hill joined Microsoft in Paris. She likes it."
    nlp = blank()
    assert len(nlp(text).ents) == 3
    nlp.add_pipe("entity_ruler", **place).add_patterns([{"label": "CITY", "pattern": "Paris"}])
    doc = nlp(text)
    assert nlp.get_pipe("sieve_coref").explain(doc[7]).winner.antecedent.text == "Laura Hill"
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("Paris", "CITY")]
    assert doc[7:8]._.coref_cluster.label == "person"


@pytest.mark.parametrize(
    ("lang", "text", "chunks"),
    [
        (
            "en",
            "Lena Marsh gave the very old van to Tom's brother in Paris, and he is a good driver.",
            ["Lena Marsh", "the very old van", "Tom's brother", "Paris", "he", "a good driver"],
        ),
        ("fa", "مریم کتاب جدید علی را به مدرسه برد.", ["مریم", "کتاب جدید علی", "مدرسه"]),
        ("ar", "باعت ليلى سيارتها في السوق الكبير.", ["ليلى", "سيارتها", "السوق الكبير"]),
        ("hi", "सीता ने पुरानी किताब मोहन को दी।", ["सीता", "पुरानी किताब", "मोहन"]),
    ],
)
def test_noun_chunks(lang, text, chunks):
    assert [chunk.text for chunk in parsed(text, lang).noun_chunks] == chunks


@pytest.mark.parametrize("lang", ["en", "fa", "ar", "hi"])
def test_a_memory_zone_frees_the_parsers_words(lang):
    nlp = blank(lang)
    text = " ".join(unmark(sample)[0] for sample in load_pack(lang).samples) + " zibbleflorn"
    vocab = load_pack(lang).pipeline.nlp.vocab
    with nlp.memory_zone():
        inside = [(t.text, t.dep_, t.pos_, str(t.morph), t.ent_type_) for t in nlp(text)]
    assert "zibbleflorn" not in vocab.strings
    assert inside == [(t.text, t.dep_, t.pos_, str(t.morph), t.ent_type_) for t in nlp(text)]


@dataclass
class Onlooker:
    name: str = "onlooker"
    saw_collector: bool | None = None

    def run(self, context):
        self.saw_collector = gc.isenabled()


def test_the_garbage_collector_keeps_running_for_other_threads():
    register_sieve(onlooker := Onlooker())
    book = Doc.from_docs([parsed("Ann met her brother. He left.")] * 1000)
    with ThreadPoolExecutor(1) as threads:
        threads.submit(pipeline("en", sieves=["onlooker"]), book).result()
    assert onlooker.saw_collector


@pytest.mark.parametrize("name", ["kiran", "Kiran"])
def test_names_in_lower_case(name):
    for gender, resolved in (("female", "Kiran"), ("male", "she")):
        doc = resolve("Kiran said that she left.", names={gender: [name]})
        assert doc._.coref_resolved == f"Kiran said that {resolved} left."


def test_explain_resolves_a_doc_once(monkeypatch):
    doc, runs, original = resolve("Ann met her brother. He left."), [], Resolver.resolve
    monkeypatch.setattr(Resolver, "resolve", lambda *args: runs.append(1) or original(*args))
    explain = pipeline("en").get_pipe("sieve_coref").explain
    links = [link for cluster in doc._.coref_clusters for link in cluster.links]
    assert len(links) == 2
    assert [explain(link.anaphor).winner for link in links] == links
    assert len(runs) == 1
