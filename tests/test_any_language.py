"""What a pack that knows no word makes of a parse: traits, labels, units and resolved text."""

import re

import pytest
import spacy
from spacy.tokens import Doc

from spacy_sieves import LanguagePack, Sieve, standard
from spacy_sieves.encoder.prose import SPACE, Prose
from spacy_sieves.mentions import is_phrase, is_pronoun
from spacy_sieves.pipeline.component import SieveCoref
from spacy_sieves.pipeline.resolver import Resolver
from spacy_sieves.pipeline.settings import Settings
from spacy_sieves.rewrite import SubjectRewriter
from spacy_sieves.syntax.entity_types import common_entity_type
from spacy_sieves.text.spelling import plain
from spacy_sieves.text.words import Speller

NLP = spacy.blank("xx")
FEATURES = {
    **{name: f"Gender={name}" for name in ("Masc", "Fem")},
    **{name: f"Number={name}" for name in ("Sing", "Plur")},
    **{name: f"Case={name}" for name in ("Nom", "Acc", "Dat")},
    **{name: f"Definite={name}" for name in ("Def", "Ind")},
    **{"Prs": "Person=3|PronType=Prs", "Dem": "PronType=Dem", "Poss": "Poss=Yes|PronType=Prs"},
    **{"Fin": "VerbForm=Fin", "Inan": "Animacy=Inan"},
}


def parsed(*sentences):
    """Words are `form/POS/relation/head/features`, where a `+` joins the form to the next word."""
    rows, first = [], 0
    for sentence in sentences:
        for word in sentence.split():
            form, tag, relation, head, *features = word.split("/")
            label = "B-PER" if "PER" in features else "O"
            morph = "|".join(FEATURES[name] for name in features if name != "PER")
            row = form.rstrip("+"), form[-1] != "+", tag, relation, first + int(head), morph, label
            rows.append(row)
        first = len(rows)
    names = "words", "spaces", "pos", "deps", "heads", "morphs", "ents"
    return Doc(NLP.vocab, **dict(zip(names, map(list, zip(*rows, strict=True)), strict=True)))


def resolve(doc, sieves, **settings):
    pack = LanguagePack(code="qq", sieves=sieves, rewriter=SubjectRewriter())
    return SieveCoref(Resolver(pack, Settings(**settings), NLP.tokenizer))(doc)


def first_phrase(context, anaphor):
    return [*filter(is_phrase, context.mentions)][:1]


def rewritten(*sentences, **settings):
    """The last sentence, when every mention after the first sentence means the first phrase."""

    def later(mention):
        return mention.sentence > 0 and (is_pronoun(mention) or is_phrase(mention))

    doc = resolve(parsed(*sentences), [Sieve("all", later, first_phrase)], **settings)
    return re.split(r"[.。]", doc._.coref_resolved)[-1].strip()


MARIE = "Marie/PROPN/nsubj/1/Fem/Sing/PER rit+/VERB/ROOT/1 ./PUNCT/punct/1"
ELLE = "elle/PRON/nsubj/{}/Prs/Fem/Sing"
THEN_SHE = f"Puis/ADV/advmod/2 {ELLE.format(2)} part/VERB/ROOT/2/Fin/Sing"


def subject(phrase, size):
    return f"{phrase} rit+/VERB/ROOT/{size} ./PUNCT/punct/{size}"


@pytest.mark.parametrize(
    ("first", "name"),
    [
        (MARIE, "Marie"),
        (subject("La/DET/det/1/Def reine/NOUN/nsubj/2/Fem/Sing", 2), "la reine"),
        ("Voici/VERB/ROOT/0 Marie+/PROPN/obj/0/PER ./PUNCT/punct/0", "Marie"),
        (subject("Девочка/NOUN/nsubj/1/Fem/Sing/Nom", 1), "девочка"),
        # Said again, these would mean another, or be in the wrong form.
        (subject("Une/DET/det/1/Ind reine/NOUN/nsubj/2/Fem/Sing", 2), "elle"),
        (subject("Sa/DET/det/1/Poss reine/NOUN/nsubj/2/Fem/Sing/Def", 2), "elle"),
        ("Voici/VERB/ROOT/0 Марию+/PROPN/obj/0/Acc/PER ./PUNCT/punct/0", "elle"),
        ("Voici/VERB/ROOT/0 la/DET/det/2/Def reine+/NOUN/obj/0/Fem ./PUNCT/punct/0", "elle"),
        # The verb or a participle agrees with the pronoun, and would not with these.
        (subject("Les/DET/det/1/Def reines/NOUN/nsubj/2/Fem/Plur", 2), "elle"),
        (subject("Le/DET/det/1/Def mannequin/NOUN/nsubj/2/Masc/Sing", 2), "elle"),
    ],
)
def test_a_subject_gives_way_only_to_words_in_a_subject_s_form(first, name):
    assert rewritten(first, THEN_SHE) == f"Puis {name} part"


def test_an_owner_may_have_an_ending_of_its_own():
    first = "Maries/PROPN/nmod:poss/1/PER boek+/NOUN/ROOT/1 ./PUNCT/punct/1"
    sieve = Sieve("owner", is_pronoun, lambda context, _: context.mentions[1:2])
    doc = resolve(parsed(first, THEN_SHE), [sieve])
    assert doc._.coref_clusters[0].main.text == "Maries"
    assert doc._.coref_resolved == doc.text


@pytest.mark.parametrize(
    "second",
    [
        "Voici/VERB/ROOT/0 elle/PRON/obj/0/Prs",
        "Sa/DET/nsubj/1/Poss part/VERB/ROOT/1",
        "Ça/PRON/nsubj/1/Dem part/VERB/ROOT/1",
        "Henni/PRON/nsubj/1/Prs/Dat leiðist/VERB/ROOT/1",
        f"Qu'+/SCONJ/mark/2 {ELLE.format(2)} parte/VERB/ROOT/2",
        "Dit+/VERB/ROOT/0 -elle/PRON/nsubj/0/Prs",
        f"Dit+/VERB/ROOT/0 -+/PUNCT/punct/0 {ELLE.format(0)}",
        f"{ELLE.format(2)} seule/ADJ/amod/0 part/VERB/ROOT/2",
        f"Qui/PRON/nsubj/2 {ELLE.format(2)} part/VERB/ROOT/2",
        "Ze/PRON/nsubj/1/Prs gaan/VERB/ROOT/1/Fin/Plur",
    ],
)
def test_a_pronoun_stays_where_a_name_might_need_other_grammar(second):
    assert rewritten(MARIE, second) == parsed(second).text.strip()


def test_of_an_entity_s_names_one_in_the_nominative_is_used():
    first = "Látom/VERB/ROOT/0 Kis/PROPN/obj/0/Acc Annát+/PROPN/flat/1/Acc ./PUNCT/punct/0"
    second = subject("Anna/PROPN/nsubj/1/Nom", 1)
    assert rewritten(first, second, "Ő/PRON/nsubj/1/Prs fut/VERB/ROOT/1") == "Anna fut"


@pytest.mark.parametrize(
    ("style", "text"), [("replace", "王芳走了"), ("annotate", "她 [王芳]走了")]
)
def test_a_script_without_spaces_has_no_clitics(style, text):
    first = "王芳+/PROPN/nsubj/1 笑+/VERB/ROOT/1 。+/PUNCT/punct/1"
    second = "她+/PRON/nsubj/1/Prs 走+/VERB/ROOT/1 了/PART/aux/1"
    assert rewritten(first, second, style=style) == text


def test_without_spaces_the_encoder_reads_a_token_at_a_time():
    words = "王芳 笑 了 。 她 买 iPhone ， ke ep".split()
    doc = Doc(NLP.vocab, words=words, spaces=[False] * len(words))
    prose = Prose.of(Speller(plain).words(doc), plain)
    assert prose.forms == f"{SPACE}王芳 笑 了 。 她 买 iPhone , keep".split()
    assert prose.sentences.tolist() == [0] * 4 + [1] * 5


@pytest.mark.parametrize(("features", "linked"), [("Masc/Sing", True), ("Masc/Sing/Inan", False)])
def test_a_noun_s_gender_binds_only_if_it_is_no_person(features, linked):
    doc = parsed(subject(f"Professeur/NOUN/nsubj/1/{features}", 1), THEN_SHE)
    assert resolve(doc, standard.UNIVERSAL)._.has_coref == linked


def test_a_noun_of_the_pronoun_s_gender_is_preferred():
    first = "Roi/NOUN/nsubj/1/Masc voit/VERB/ROOT/1 reine+/NOUN/obj/1/Fem ./PUNCT/punct/1"
    doc = resolve(parsed(first, THEN_SHE), standard.UNIVERSAL)
    assert repr(doc._.coref_clusters) == "[reine: [reine, elle]]"


@pytest.mark.parametrize(
    ("family", "labels"),
    [
        ("PER", "PER pers persName PS NEP"),
        ("ORG", "GPE_ORG orgName ORGANIZATION Company"),
        ("LOC", "GPE_LOC placeName geogName LOCATION LC"),
        ("PERSON_ID", "PERSON_ID"),
        ("WORK_OF_ART", "WORK_OF_ART"),
        ("NAME", "name"),
    ],
)
def test_entity_labels_fall_into_families(family, labels):
    assert {*map(common_entity_type, labels.split())} == {family}
