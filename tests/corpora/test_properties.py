from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sieves.corpora import Document, Extent, Sentence, Word
from spacy_sieves.corpora.conll2012 import format_conll2012
from spacy_sieves.corpora.conllu import format_conllu
from spacy_sieves.corpora.formats import parse_corpus
from spacy_sieves.errors import SievesError
from spacy_sieves.scoring import Scorer

SEEDED = settings(derandomize=True, deadline=None, max_examples=100, database=None)
SOURCE = Path("made-up")
FORMS = st.text("aZé7_#|=()-.,'\u200c\u0647\u06cc\u0915\u094d😀", min_size=1, max_size=3)
GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
    "x\tAl met Bo as he ran.\the\t13\tAl\t0\tTRUE\tBo\t7\tFALSE\n"
)


@st.composite
def documents(draw):
    document = Document("made-up")
    for forms in draw(st.lists(st.lists(FORMS, min_size=1, max_size=5), min_size=1, max_size=3)):
        document.sentences.append(Sentence())
        for form in forms:
            start = len(document.text)
            document.sentences[-1].words.append(Word(form, start, start + len(form)))
            document.text += form + draw(st.sampled_from(["", " ", "\n"]))
    words, clusters = document.words, [[], [], []]
    place = st.integers(0, len(words) - 1)
    for one, other in draw(st.lists(st.tuples(place, place), max_size=8)):
        first, last = sorted((one, other))
        head = words[draw(st.integers(first, last))]
        new = Extent(words[first].start, words[last].end, head.start, head.end)
        cluster = draw(st.sampled_from(clusters))
        if not any(new[:2] == old[:2] or cross(new, old) or cross(old, new) for old in cluster):
            cluster.append(new)
    document.clusters = [cluster for cluster in clusters if cluster]
    return document


def cross(a, b):
    return a.start < b.start < a.end < b.end


def shape(document, offsets):
    """The words, and the clusters in numbers of words, which spacing does not change."""
    starts = {word.start: i for i, word in enumerate(document.words)}
    ends = {word.end: i for i, word in enumerate(document.words)}
    clusters = (
        sorted([(ends if i % 2 else starts)[m[i]] for i in range(offsets)] for m in cluster)
        for cluster in document.clusters
    )
    return [[w.form for w in s.words] for s in document.sentences], sorted(clusters)


@SEEDED
@given(documents())
def test_conllu_keeps_words_clusters_and_heads(document):
    (read,) = parse_corpus(format_conllu(document), SOURCE)
    assert shape(read, 4) == shape(document, 4)
    (again,) = parse_corpus(format_conllu(read), SOURCE)
    assert (again.text, again.clusters) == (read.text, read.clusters)


@SEEDED
@given(documents())
def test_conll_2012_keeps_words_and_clusters(document):
    (read,) = parse_corpus(format_conll2012(document), SOURCE)
    assert shape(read, 2) == shape(document, 2)
    assert parse_corpus(format_conll2012(read), SOURCE) == [read]


@settings(SEEDED, max_examples=300)
@given(documents(), st.sampled_from([format_conllu, format_conll2012, lambda _: GAP]), st.data())
def test_a_mangled_file_is_sound_or_gives_our_own_error(document, write, data):
    content = write(document)
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 4))
        noise = data.draw(st.text("\t\n #()[]/|-_.019²x", max_size=3))
        content = content[:at] + noise + content[at + cut :]
    with suppress(SievesError):
        for read in parse_corpus(content, SOURCE):
            assert all(0 <= m.start < m.end <= len(read.text) for c in read.clusters for m in c)
            Scorer().add(read, read.clusters)
            format_conllu(read)
