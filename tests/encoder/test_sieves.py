"""The sieves over a scripted encoder, which sees just what a passage's marks say."""

import json
import math

import numpy as np
import pytest
import spacy

from spacy_sieves import SievesError, edits
from spacy_sieves.cli import main
from spacy_sieves.corpora.passages import parse_passages
from spacy_sieves.encoder.model import GRAPHS, MANIFEST
from spacy_sieves.encoder.reading import Encoder, Reading, Sighting
from spacy_sieves.encoder.rows import Rows
from spacy_sieves.encoder.slots import Slot, Use
from spacy_sieves.pipeline.pack import load_pack
from spacy_sieves.training.encoder.lessons import lesson

SURE = 6.0


def scripted(passage, prose, code, odds):
    """`odds` gives, by a mention's words, its candidates' log-odds in the place of the marks'."""
    made, reading = lesson(passage, code, prose, load_pack(code).head_first, ()), Reading()
    words = []
    for number, answer in enumerate(made.answers):
        first, last = answer.anchor - answer.left, answer.anchor + answer.right
        anchor = int(prose.starts[answer.anchor]), int(prose.ends[answer.anchor])
        start, end = int(prose.starts[first]) + max(answer.prefix, 0), int(prose.ends[last])
        core = end - answer.suffix if answer.slot == Slot.CLITIC else start, end
        uses = np.eye(len(Use))[answer.use]
        reading.sightings.append(Sighting(answer.slot, core, anchor, 1, 1, uses, np.full(5, 0.2)))
        words.append(passage.text[slice(*core)])
        earlier = dict(enumerate(one.entity for one in made.answers[:number]))
        links = {n: SURE for n, entity in earlier.items() if entity == answer.entity != 0}
        if words[-1] in odds:
            links = {words.index(other): value for other, value in odds[words[-1]].items()}
        reading.links.append(links)
        parts = made.parts.get(answer.entity, ())
        reading.members[number] = {n: 0.9 for n, entity in earlier.items() if entity in parts}
        if answer.entity in made.clauses:
            first, last = made.clauses[answer.entity]
            reading.clauses[number] = (int(prose.starts[first]), int(prose.ends[last])), 0.9
    return reading


@pytest.fixture
def resolve(tmp_path, monkeypatch):
    manifest = {"format": 1, "name": "script", "base": "", "checksums": dict.fromkeys(GRAPHS, 0)}
    (tmp_path / MANIFEST).write_text(json.dumps(manifest))
    for graph in GRAPHS:
        (tmp_path / f"{graph}.onnx").touch()
    (tmp_path / "en").mkdir()
    Rows.of("", ["a", "b"], [0, 0], np.eye(2)).to_disk(tmp_path / "en/rows.npz")

    def resolve(markup, code="en", odds=None, **config):
        (passage,) = parse_passages(f"=== a b\n{markup}", "the test")
        monkeypatch.setattr(
            Encoder, "read", lambda _, text, prose: scripted(passage, prose, code, odds or {})
        )
        resolve.nlp = spacy.blank(code)
        resolve.nlp.add_pipe("sieve_coref", config={"encoder": str(tmp_path), **config})
        return resolve.nlp(passage.text)

    return resolve


def clusters(doc):
    return [[mention.text for mention in cluster] for cluster in doc._.coref_clusters]


def test_a_description_is_linked_to_a_name_with_which_it_shares_no_word(resolve):
    doc = resolve("{1 Porto} lies on a river. {1 The city} is old, and {1p it} is steep.")
    assert clusters(doc) == [["Porto", "The city", "it"]]
    assert {link.sieve for link in doc._.coref_clusters[0].links} == {"encoder"}
    assert doc._.coref_resolved == "Porto lies on a river. The city is old, and Porto is steep."


def test_pronouns_are_typed_and_an_event_gets_its_clause(resolve):
    doc = resolve("{1e The ferry left early}. {1v That} annoyed us. {0p It} was raining.")
    assert clusters(doc) == [["The ferry left early", "That"]]
    assert [token._.pronoun_type for token in doc if token.text in ("That", "It")] == [
        "event",
        "null",
    ]


def test_a_plural_gets_its_members(resolve):
    doc = resolve("{1 Ilse} phoned {2 Marco}. {3p They} met at noon.\n::: 3 = 1 + 2")
    assert [part.name for part in doc._.coref_clusters[2].parts] == ["Ilse", "Marco"]
    assert doc._.coref_resolved == "Ilse phoned Marco. Ilse and Marco met at noon."


def test_the_encoder_s_core_stands_against_the_parser_s(resolve):
    doc = resolve("I gave the {1 dog} food, and {1p it} slept.")
    assert clusters(doc) == [["dog", "it"]]


def test_a_preposition_is_no_part_of_a_mention(resolve):
    assert clusters(resolve("I wrote {1 to Marco}, and {1p he} came.")) == [["Marco", "he"]]


def test_a_phrase_keeps_what_is_set_off_from_its_core(resolve):
    doc = resolve("{1 The mayor} of Porto said that {1p she} would stay.")
    assert clusters(doc) == [["The mayor of Porto", "she"]]


@pytest.mark.parametrize(
    ("code", "markup", "expected"),
    [
        ("fa", "{1 گیتار} را فروختم. عکس{1p شون}و دارم.", ["گیتار", "شون"]),
        ("ar", "جاء {1 سامي} و{1d جلس}.", ["سامي", "جلس"]),
    ],
)
def test_attached_and_unwritten_pronouns_become_mentions(resolve, code, markup, expected):
    assert clusters(resolve(markup, code)) == [expected]


def test_a_user_s_names_bind_and_explain_says_so(resolve):
    markup, odds = "{1 Robin} met {2 Lee}, and {2p he} smiled.", {"he": {"Robin": 4, "Lee": 2}}
    assert clusters(resolve(markup, odds=odds)) == [["Robin", "he"]]
    doc = resolve(markup, odds=odds, names={"female": ["Robin"]})
    assert clusters(doc) == [["Lee", "he"]]
    assert doc._.coref_resolved == "Robin met Lee, and Lee smiled."
    candidates = resolve.nlp.get_pipe("sieve_coref").explain(doc[5]).candidates
    assert {one.span.text: one.refused_by for one in candidates} == {
        "Lee": None,
        "Robin": "agreement",
    }


@pytest.mark.parametrize(
    "markup",
    ["{1 Daniel} blamed {1p him}.", "{1 Mrs. Oakes} sat down. {1 Mrs. Brill} stood up."],
)
def test_cannot_links_bind(resolve, markup):
    assert clusters(resolve(markup)) == []


def test_phrases_with_contrasting_modifiers_stay_apart(resolve):
    assert clusters(resolve("Take {1 the north road}, and not {1 the south road}.")) == []


@pytest.mark.parametrize("term", ['("{2 Tenant}")', "(the “{2 Tenant}”)"])
def test_a_defined_term_stands_for_the_phrase_before_its_bracket(resolve, term):
    doc = resolve(f"The flat is let to {{1 Orwin Glass Ltd.}} {term}. {{3 Tenant}} pays for gas.")
    (cluster,) = doc._.coref_clusters
    assert (cluster.name, cluster[-1].text) == ("Orwin Glass Ltd.", "Tenant")


def test_each_of_two_parties_has_its_own_term(resolve):
    markup = (
        'It binds {1 Orwin Ltd.} ("{2 Seller}") and {3 Pell Inc.} ("{4 Buyer}"). {5 Buyer} pays.'
    )
    assert [cluster.name for cluster in resolve(markup)._.coref_clusters] == ["Pell Inc."]


def test_a_gloss_defines_no_term(resolve):
    doc = resolve('We ate {1 Brot} ("{2 bread}"). {2 The bread} was old.')
    assert clusters(doc) == [["bread", "The bread"]]


def test_a_reply_without_a_tag_is_not_by_the_last_speaker(resolve):
    markup = '{1 Edda} said, "{1i I} am cold."\n\n"{1i I} am not."'
    assert clusters(resolve(markup)) == [["Edda", "I"]]


def test_a_hindi_phrase_is_named_by_the_name_within_it(resolve):
    doc = resolve("वहाँ {1 मीना नाम की एक लड़की} रहती थी। {1p वह} रोज़ गाती थी।", "hi")
    assert doc._.coref_clusters[0].name == "मीना"


def test_a_hindi_object_that_announces_a_clause_is_an_event(resolve):
    doc = resolve("सीता ने {0p यह} बताया कि गाड़ी देर से आएगी।", "hi")
    assert clusters(doc) == [["यह", "गाड़ी देर से आएगी"]]


def test_a_doubtful_link_does_not_block_a_sure_one_after_it(resolve):
    doc = resolve("{1 Lee} rang. {2p He} was out. {1p She} left.", odds={"He": {"Lee": 0.2}})
    assert clusters(doc) == [["Lee", "She"]]


def test_an_edit_s_score_is_that_of_all_ways_to_the_name(resolve):
    odds = {"She": {"Ilse": math.log(3)}, "her": {"She": math.log(6), "Ilse": math.log(3)}}
    markup = "{1 Ilse} came. {1p She} lost {1p her} key."
    scores = [edit.score for edit in edits(resolve(markup, odds=odds))]
    assert scores == pytest.approx([0.75, 0.6 * 0.75 + 0.3], abs=0.01)
    doc = resolve(markup, odds=odds, replace_threshold=0.8)
    assert (clusters(doc), edits(doc)) == ([["Ilse", "She", "her"]], [])


def test_a_disabled_learned_sieve_s_mentions_are_left(resolve):
    markup = "{1 Porto} is near. {1 The city} is old, and {1p it} is steep."
    assert clusters(resolve(markup, disable=["learned_pronoun"])) == [["Porto", "The city"]]


@pytest.mark.parametrize("config", [{"learned": False}, {"sieves": ["exact_match"]}])
def test_settings_that_leave_out_its_sieve_leave_out_the_encoder(resolve, config):
    assert clusters(resolve("{1 Porto} is near. {1 The crowd} sang.", **config)) == []


def test_a_missing_folder_is_named(resolve, tmp_path):
    with pytest.raises(SievesError, match="nowhere does not exist"):
        resolve("{1 Porto}", encoder=str(tmp_path / "nowhere"))


@pytest.mark.parametrize("linking", ["bell_tree", "ilp"])
def test_a_global_decoder_lets_two_links_outweigh_a_surer_one(resolve, linking):
    markup = "{1 Lee} rang. {2p He} was out. {1p She} left, and {1p her} dog barked."
    odds = {"He": {"Lee": 1.2}, "She": {"Lee": 1.0}, "her": {"Lee": 1.0}}
    assert clusters(resolve(markup, odds=odds)) == [["Lee", "He"]]
    doc = resolve(markup, odds=odds, linking=linking)
    assert clusters(doc) == [["Lee", "She", "her"]]
    (candidate,) = resolve.nlp.get_pipe("sieve_coref").explain(doc[3]).candidates
    assert candidate.refused_by == linking


@pytest.mark.parametrize("linking", ["bell_tree", "ilp"])
def test_a_global_decoder_keeps_cannot_links_and_chains_across_groups(resolve, linking):
    doc = resolve("{1 Daniel} blamed {1p him}." + " {1p He} sighed." * 20, linking=linking)
    assert sum(map(len, clusters(doc))) == 21
    assert not any({"Daniel", "him"} <= set(cluster) for cluster in clusters(doc))


@pytest.mark.parametrize("method", ["self_training", "co_training", "em"])
@pytest.mark.parametrize("fast", [False, True])
def test_raw_text_teaches_with_the_encoder(resolve, tmp_path, method, fast):
    markup = "{1 David} met {2 Paul}. {2p He} left."
    text = resolve(markup, odds={"He": {"David": -1, "Paul": 3}}).text
    resolve.nlp.to_disk(tmp_path / "start")
    (tmp_path / "raw.jsonl").write_text((json.dumps({"text": text}) + "\n") * 16)
    paths = [str(tmp_path / name) for name in ("raw.jsonl", "out", "start")]
    options = ["--method", method, "--pipeline", paths.pop(), *["--fast"] * fast]
    assert main(["adapt", *paths, *options]) == 0
    nlp = spacy.load(tmp_path / "out")
    (cluster,) = nlp(text)._.coref_clusters
    assert [mention.text for mention in cluster] == ["Paul", "He"]
    assert [link.sieve for link in cluster.links] == ["learned_pronoun" if fast else "encoder"]
    assert nlp.get_pipe("sieve_coref").resolver.own_weights.encoder == (None if fast else "script")


def test_a_conjunct_s_shared_subject_is_not_dropped_where_subjects_are_written(resolve):
    assert clusters(resolve("{1 Paul} sat down and {1d opened} the door.")) == []
    assert clusters(resolve("{1 Paul} sat down. {1d Opened} the door.")) == [["Paul", "Opened"]]
