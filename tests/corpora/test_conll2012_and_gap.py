import pytest

from spacy_sieves.corpora import read_corpus, write_conll2012
from spacy_sieves.errors import SievesError

CONLL = """\
#begin document (radio/7); part 002
radio/7  2  0  Omar   NNP   *  -     -  -  Host  *  (4)
radio/7  2  1  -LRB-  -LRB- *  -     -  -  Host  *  -
radio/7  2  2  his    PRP$  *  -     -  -  Host  *  (9|(4)
radio/7  2  3  aunt   NN    *  aunt  -  -  Host  *  9)
radio/7  2  4  -RRB-  -RRB- *  -     -  -  Host  *  -
radio/7  2  5  /.     .     *  -     -  -  Host  *  -

#end document
"""
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
    'one\t"Go," Ada told Mei Lin as she left.\tshe\t26\tAda\t6\tTRUE\tMei Lin\t15\tFALSE\n'
)


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "sample").write_bytes(text.encode())
        return read_corpus(tmp_path / "sample")

    return read


def spelled(document):
    return [[document.text[m.start : m.end] for m in cluster] for cluster in document.clusters]


def test_conll_2012(read, tmp_path):
    (document,) = read(CONLL)
    assert (document.name, document.text) == ("radio/7; part 002", "Omar (his aunt).")
    assert spelled(document) == [["Omar", "his"], ["his aunt"]]
    assert document.sentences[0].meta == {"speaker": "Host"}
    write_conll2012([document], tmp_path / "out.conll")
    assert read_corpus(tmp_path / "out.conll") == [document]


def test_files_as_three_projects_write_them(shared, tmp_path):
    documents = read_corpus(shared / "data" / "conll2012_samples")
    assert len(documents) == 23
    assert all(document.clusters and "_" not in document.text[:20] for document in documents)
    write_conll2012(documents, tmp_path / "out.conll")
    assert read_corpus(tmp_path / "out.conll") == documents


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_gap(read, save):
    (document,) = read(save(GAP))
    assert spelled(document) == [["Ada", "she"], ["Mei Lin"]]
    pronoun, (right,), (wrong,) = document.question
    assert (pronoun.start, right.start, wrong.start) == (26, 6, 15)


def test_gap_with_decimal_offsets_and_no_break_spaces(read):
    (document,) = read(GAP.replace("\t26", "\t26.0").replace("Mei Lin", "Mei\u00a0Lin", 1))
    assert spelled(document) == [["Ada", "she"], ["Mei\u00a0Lin"]]


def test_gap_as_a_spreadsheet_quotes_it(read):
    assert read(GAP.replace('"Go,"', '"""Go,""').replace("left.", 'left."')) == read(GAP)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONLL.replace("#end document", ""), "line 1: this document has no '#end document'"),
        (CONLL.replace("9)\n", "-\n"), "line 4: a mention of 9 begins here but never ends"),
        (CONLL.replace("(9|", ""), "line 5: a mention of 9 ends here but never began"),
        (CONLL.replace("*  (4)", "*  four"), "line 2: the last column is 'four'"),
        (CONLL + "stray words\n", "line 10: expected '#begin document'"),
        (GAP.replace("\t26", "\t25"), "line 2: 'she' is not at Pronoun-offset '25'"),
        (GAP.replace("\t26", "\tn/a"), "line 2: Pronoun-offset is 'n/a', not a whole number"),
        (GAP.replace("TRUE", "yes"), "line 2: A-coref is 'yes'"),
        (GAP.replace("\tFALSE", ""), "line 2: expected 10 columns, found 9"),
        (GAP.replace("\t", ","), "line 1: expected GAP's tab-separated header"),
    ],
)
def test_a_fault_is_reported_with_file_and_line(read, text, message):
    with pytest.raises(SievesError, match=f"sample, {message}"):
        read(text)
