import pytest

from spacy_sieves.corpora import read_conllu, read_corpus, write_conllu
from spacy_sieves.errors import SievesError

SAMPLE = """\
# newdoc id = harbour
# global.Entity = eid-etype-head-other
# sent_id = harbour-1
# text = Ferries
1 Ferries ferry NOUN _ Number=Plur 0 root _ Entity=(e3-object-1)

# newpar id = p2
# sent_id = harbour-2
# speaker = Ines
# text = A pilot came who wasn't late.
1 A a DET _ _ 2 det _ Entity=(e1[1/2]-person-2-infstat:new,link:sgl
2 pilot pilot NOUN _ _ 3 nsubj _ Entity=e1[1/2])
3 came come VERB _ _ 0 root _ _
4 who who PRON _ _ 7 nsubj _ Entity=(e1[2/2]-person-2-infstat:new,link:sgl
5-6 wasn't _ _ _ _ _ _ _ _
5 was be AUX _ _ 7 cop _ _
6 n't not PART _ _ 7 advmod _ _
7 late late ADJ _ _ 2 acl _ Entity=e1[2/2])|SpaceAfter=No
8 . . PUNCT _ _ 3 punct _ _

# sent_id = harbour-3
# text = Waved her cap.
0.1 _ _ PRON _ _ _ _ 1:nsubj Entity=(e1-person-1)
1 Waved wave VERB _ _ 0 root 0:root _
2 her she PRON _ _ 3 nmod:poss _ Entity=(e2-object-2(e1-person-1)
3 cap cap NOUN _ _ 1 obj _ Entity=e2)|SpaceAfter=No
4 . . PUNCT _ _ 1 punct _ _

"""


def tabbed(text):
    return "\n".join(x if x[:1] == "#" else x.replace(" ", "\t") for x in text.split("\n"))


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "sample.conllu"
        path.write_bytes(text.encode(encoding))
        return read_conllu(path, encoding)

    return read


def spelled(document, part=slice(0, 2)):
    return [[document.text[slice(*m[part])] for m in cluster] for cluster in document.clusters]


def test_text_is_as_a_person_would_type_it(read):
    (document,) = read(tabbed(SAMPLE))
    assert document.name == "harbour"
    assert document.text == "Ferries\n\nA pilot came who wasn't late. Waved her cap."
    assert [document.text[w.start : w.end] for w in document.words[5:7]] == ["was", "n't"]
    assert document.sentences[1].meta["speaker"] == "Ines"


def test_mentions_have_gaps_heads_and_fields(read):
    (document,) = read(tabbed(SAMPLE))
    assert spelled(document) == [["Ferries"], ["A pilot came who wasn't late", "her"], ["her cap"]]
    assert spelled(document, slice(2, 4)) == [["Ferries"], ["pilot", "her"], ["cap"]]
    pilot = document.clusters[1][0]
    assert [document.text[a:b] for a, b in pilot.parts] == ["A pilot", "who wasn't late"]
    assert pilot.label == "person"
    assert pilot.attributes == {"eid": "e1", "infstat": "new", "link": "sgl"}
    assert [zero.attributes["eid"] for zero in document.zeros] == ["e1"]


def test_writing_gives_back_the_file(read, tmp_path):
    write_conllu(read(tabbed(SAMPLE)), tmp_path / "out.conllu")
    assert (tmp_path / "out.conllu").read_text("utf-8") == tabbed(SAMPLE)


def test_the_header_orders_the_fields_and_the_tree_gives_missing_heads(read):
    rows = "1 the _ DET _ _ 2 det _ Entity=(place-7-new\n2 quay _ NOUN _ _ 0 root _ Entity=7)\n\n"
    header = "# global.Entity = etype-GRP-infstat\n"
    documents = read(tabbed(f"# newdoc id = a\n{header}{rows}# newdoc id = b\n{rows}"))
    for document in documents:
        ((quay,),) = document.clusters
        assert (quay[:5], quay.attributes["infstat"]) == ((0, 8, 4, 8, "place"), "new")
    assert len(documents) == 2


def test_a_corpus_that_spaces_its_punctuation_is_unpadded(read):
    words = "Tea ( hot ) , please .".split()
    (document,) = read("".join(f"{i}\t{w}" + "\t_" * 8 + "\n" for i, w in enumerate(words, 1)))
    assert document.text == "Tea (hot), please."


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.replace("\n\n", "\n\n\n"),
        lambda text: text.replace("\t", "  "),
        str.rstrip,
    ],
)
def test_a_file_as_editors_save_it_reads_the_same(read, save):
    assert read(save(tabbed(SAMPLE))) == read(tabbed(SAMPLE))


def test_another_encoding_is_read_when_named_and_refused_when_not(read, tmp_path):
    assert read(tabbed(SAMPLE), "utf-16") == read(tabbed(SAMPLE))
    path = tmp_path / "latin.conllu"
    path.write_bytes(tabbed(SAMPLE).replace("Ines", "Inés").encode("cp1252"))
    with pytest.raises(SievesError, match=r"latin\.conllu, line 9: .* --encoding"):
        read_corpus(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3 came come", "3 came", "line 13: expected 10 tab-separated columns, found 9"),
        ("3 came", "4 came", "line 13: expected word 3"),
        ("_ 3 punct", "_ 30 punct", "line 19: HEAD is 30"),
        ("_ 3 punct", "_ x punct", "line 19: HEAD is 'x'"),
        ("5-6 wasn't", "5-9 wasn't", "line 19: the sentence ends before its word 9"),
        ("Entity=e2)|", "", "line 25: a mention of e2 begins here but never ends"),
        ("(e2-object-2", "", "line 26: a mention of e2 ends here but never began"),
        ("(e2-object-2", "(e2-object-5", "line 25: the head of e2 is '5'"),
        ("(e3-object-1)", "e3", "line 5: cannot read Entity=e3"),
        ("[2/2]", "[2/3]", r"line 14: e1\[2/3\] does not follow part 1"),
        ("/2]", "/3]", "line 11: e1 has only 2 of its 3 parts"),
        ("eid-etype", "etype", "line 1: global.Entity = etype-head-other has no eid"),
    ],
)
def test_a_fault_is_reported_with_file_and_line(read, old, new, message):
    with pytest.raises(SievesError, match=rf"sample\.conllu, {message}"):
        read(tabbed(SAMPLE.replace(old, new)))


def test_a_folder_is_read_in_order_without_its_other_files(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "b.conllu").write_text(tabbed(SAMPLE.replace("harbour", "dock")))
    (tmp_path / "a.conllu").write_text(tabbed(SAMPLE))
    (tmp_path / "._a.conllu").write_bytes(b"\0\5")
    (tmp_path / "LICENSE.txt").write_text("Terms")
    assert [document.name for document in read_corpus(tmp_path)] == ["harbour", "dock"]


def test_a_missing_or_empty_corpus_is_refused(tmp_path):
    with pytest.raises(SievesError, match=r"has no \.conllu"):
        read_corpus(tmp_path)
    with pytest.raises(SievesError, match=r"absent\.conllu"):
        read_corpus(tmp_path / "absent.conllu")


@pytest.mark.parametrize("corpus", ["en/ontogum", "ar/padt_pronouns"])
def test_real_corpora_survive_a_round_trip(shared, tmp_path, corpus):
    documents = read_conllu(shared / "data" / corpus / "dev.conllu")
    write_conllu(documents, tmp_path / "out.conllu")
    again = read_conllu(tmp_path / "out.conllu")
    assert [(d.text, d.clusters) for d in again] == [(d.text, d.clusters) for d in documents]
