"""The candidates and readers that packs are built from, on parses that are written out here."""

from dataclasses import replace

import pytest
import spacy
from spacy.tokens import Doc

from spacy_sieves import LanguagePack, SievesError, candidates, mentions, traits
from spacy_sieves.constraints import likely_agreement
from spacy_sieves.detection import Pronoun, read_pronouns
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.pipeline.settings import Settings
from spacy_sieves.resolution.reports import ReportedSpeech
from spacy_sieves.wordlists import WordLists

NLP = spacy.blank("xx")
PACK = LanguagePack(code="xx", sieves=(), reporting_verbs={"said"})
FEATURES = {"it": "Person=3|Number=Sing", "its": "Person=3", "I": "Person=1", "dogs": "Number=Plur"}
ANN_SAID = "Ann/PROPN/nsubj/1 said/VERB/ROOT/1 so/ADV/advmod/1"
BOB_SAID = ANN_SAID.replace("Ann", "Bob")
I_LEFT = "I/PRON/nsubj/1 left/VERB/ROOT/1"
RAINED = "rained/VERB/ROOT/0"


def proposed(rule, *sentences):
    """What the rule gives the last mention. Words are form/tag/label/head in the sentence."""
    rows = []
    for sentence in sentences:
        words = [word.split("/") for word in sentence.split()]
        rows += [(*word[:3], int(word[3]) + len(rows)) for word in words]
    forms, pos, deps, heads = map(list, zip(*rows, strict=True))
    morphs = [FEATURES.get(form, "") for form in forms]
    doc = Doc(NLP.vocab, forms, pos=pos, deps=deps, heads=heads, morphs=morphs)
    context = Resolver(PACK, replace(Settings(), learned=False), NLP.make_doc).analyse(doc)
    return [context.syntax.text(x.start, x.end) for x in rule(context, context.mentions[-1])]


@pytest.mark.parametrize(("between", "speakers"), [(0, ["Bob"]), (2, ["Bob"]), (3, [])])
def test_speech_runs_on_for_three_sentences(between, speakers):
    text = ANN_SAID, BOB_SAID, *[RAINED] * between, I_LEFT
    assert proposed(ReportedSpeech().speaker, *text) == speakers
    assert proposed(ReportedSpeech().earlier_speakers, *text) == ["Bob", "Ann"]


def test_only_a_speaker_has_a_previous_one():
    rule = ReportedSpeech().previous_speaker
    assert proposed(rule, ANN_SAID, *[RAINED] * 5, BOB_SAID) == ["Ann"]
    assert proposed(rule, ANN_SAID, I_LEFT) == proposed(rule, ANN_SAID) == []


def test_a_speaker_is_not_in_their_own_speech():
    assert proposed(ReportedSpeech().speaker, ANN_SAID) == []
    assert proposed(ReportedSpeech().earlier_speakers, ANN_SAID) == []


def test_the_sole_candidate():
    rule, it = candidates.sole(1, likely_agreement), "it/PRON/nsubj/1 fell/VERB/ROOT/1"
    text = "{}/NOUN/nsubj/1 hit/VERB/ROOT/1 wall/NOUN/obj/1"
    assert proposed(rule, text.format("dogs"), it) == ["wall"]
    assert proposed(rule, text.format("van"), it) == []
    assert proposed(rule, text.format("dogs"), RAINED, it) == []


def test_a_conjunct_as_owner():
    text = "mining/NOUN/ROOT/0 ore/NOUN/nmod/0 ,/PUNCT/punct/4 and/CCONJ/cc/4 selling/VERB/conj/0"
    text += " it/PRON/obj/4"
    assert proposed(candidates.first_conjunct_dependents, text) == ["ore"]
    assert proposed(candidates.phrase_before_word({"and"}, 4, {","}), text) == []
    text = text.replace("VERB", "ADJ")
    assert proposed(candidates.phrase_before_word({"and"}, 2, {","}), text) == ["mining ore", "ore"]
    assert proposed(candidates.phrase_before_word({"and"}, 1, {","}), text) == []


@pytest.mark.parametrize(("mark", "titles"), [(",", ["chair"]), (":", [])])
def test_a_title_beside_a_name(mark, titles):
    text = f"met/VERB/ROOT/0 chair/NOUN/obj/0 {mark}/PUNCT/punct/0 Ann/PROPN/obj/0"
    assert proposed(candidates.just_before(mentions.is_phrase), text) == titles
    assert proposed(candidates.just_before(mentions.is_name), text) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_lists_and_pronoun_tables_are_read_however_they_were_saved(tmp_path, encoding, newline):
    table = "# forms\n\nHe Him\tthird singular\tclitic near\thuman\the \nit\n"
    (tmp_path / "pronouns.tsv").write_text(table, encoding, newline=newline)
    (tmp_path / "titles.txt").write_text("# Short ones\nDr  Mr\n\nMs", encoding, newline=newline)
    near = mentions.FIRST_FREE_MARK
    he = Pronoun(traits.THIRD | traits.SINGULAR, mentions.CLITIC | near, traits.HUMAN, "he")
    read = read_pronouns(tmp_path / "pronouns.tsv", str.lower, near=near)
    assert read == {"he": he, "him": he, "it": Pronoun(0)}
    assert WordLists(tmp_path, str.lower)["titles"] == {"dr", "mr", "ms"}


def test_a_trait_in_the_column_of_marks_is_named(tmp_path):
    (tmp_path / "pronouns.tsv").write_text("he\tthird\thuman\n")
    with pytest.raises(SievesError, match="'human'"):
        read_pronouns(tmp_path / "pronouns.tsv", str.lower)
