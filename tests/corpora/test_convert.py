from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_sieves.corpora.convert import clusters_from_doc, doc_from_document, document_from_doc


def parsed():
    doc = Doc(
        Vocab(),
        words=["The", "\n", "cook", "left", ".", "\n\n", "She", "sang"],
        spaces=[False, False, True, False, False, False, True, False],
        heads=[1, 2, 3, 3, 3, 4, 7, 7],
        deps=["det", "dep", "nsubj", "ROOT", "punct", "dep", "nsubj", "ROOT"],
    )
    doc.spans["coref_clusters_1"] = [doc[0:3], doc[6:7]]
    return doc


def test_white_space_is_left_out_of_words_and_trees():
    document = document_from_doc(parsed())
    assert document.text == "The\ncook left.\n\nShe sang"
    trees = [[(w.form, w.head, w.deprel) for w in s.words] for s in document.sentences]
    assert trees == [
        [("The", 2, "det"), ("cook", 3, "nsubj"), ("left", 0, "root"), (".", 3, "punct")],
        [("She", 2, "nsubj"), ("sang", 0, "root")],
    ]
    assert "newpar" in document.sentences[1].meta
    assert [m[:4] for m in document.clusters[0]] == [(0, 8, 4, 8), (16, 19, 16, 19)]


def test_a_reference_doc_has_the_same_text_clusters_and_heads():
    document = document_from_doc(parsed())
    doc = doc_from_document(Vocab(), document)
    assert (doc.text, clusters_from_doc(doc)) == (document.text, document.clusters)
