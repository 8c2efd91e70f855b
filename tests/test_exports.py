import pytest
from spacy.tokens import Doc

from spacy_sieves import char_clusters, export_spans
from support import pipeline

TEXT = "Nadia parked her van.\n\nIt was muddy."
CLUSTERS = [["Nadia", "her"], ["her van", "It"]]


def resolve(text, **config):
    return pipeline("en", learned=False, **config)(text)


def groups(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def test_offsets_have_fastcorefs_shape():
    assert char_clusters(resolve(TEXT)) == [[(0, 5), (13, 16)], [(13, 20), (23, 25)]]


def test_offsets_count_characters_inside_a_written_word():
    text = "😀 وصل أحمد مع أولاده."
    (cluster,) = char_clusters(pipeline("ar", learned=False)(text))
    assert [text[start:end] for start, end in cluster][-1] == "ه"


def test_spans_are_exported_only_on_request():
    doc = resolve(TEXT)
    assert groups(doc) == {}
    export_spans(doc)
    expected = {"coref_clusters_1": CLUSTERS[0], "coref_clusters_2": CLUSTERS[1]}
    assert groups(doc) == groups(resolve(TEXT, export_spans=True)) == expected
    assert [span.label_ for span in doc.spans["coref_clusters_1"]] == ["name", "pronoun"]


def test_stale_groups_go_and_others_stay():
    doc = resolve(TEXT)
    doc.spans["coref_clusters_3"], doc.spans["sc"] = [doc[1:2], doc[2:3]], [doc[:1]]
    export_spans(doc)
    assert sorted(doc.spans) == ["coref_clusters_1", "coref_clusters_2", "sc"]


def test_exported_spans_alone_give_the_same_clusters():
    doc = resolve(TEXT, export_spans=True)
    bare = Doc(doc.vocab).from_bytes(doc.to_bytes(exclude=["user_data"]))
    export_spans(bare)
    assert char_clusters(bare) == char_clusters(doc)
    assert groups(bare) == groups(doc)


@pytest.mark.parametrize("text", ["", "Rain fell."])
def test_a_text_without_clusters_exports_nothing(text):
    doc = resolve(text, export_spans=True)
    assert (char_clusters(doc), groups(doc)) == ([], {})
