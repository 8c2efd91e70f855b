"""What holds for any text, in every language."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_sieves import edits, original_offset, resolved_offset
from support import pipeline

pytestmark = pytest.mark.filterwarnings("ignore:.*script")
languages = pytest.mark.parametrize("lang", ["en", "fa", "ar", "hi"])
quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)

STORIES = {
    "en": 'Renée Marsh parked her van near the café. "I have brought the flour," she told Peter. '
    "He thanked her, because the bakers had used all of their stock. They were waiting for it.",
    "fa": "مریم دیروز به کتابخانه رفت. او کتابش را به علی داد و گفت: «من فردا به شیراز می‌روم.» "
    "دانشجویان وارد کلاس شدند. آنها منتظر استاد ماندند.",
    "ar": "وصلت ليلى إلى المكتب وفتحت حقيبتها. قال المدير إنه سيزور تونس. "
    "استقبل الوزير الموظفين وشكرهم على جهودهم، وقال: «أنا سعيد».",
    "hi": "सीता बाज़ार गई। उसने फल खरीदे। मोहन ने अपनी किताब मेज़ पर रखी। "
    'राहुल ने कहा, "मैं कल आऊंगा।" किसान दिल्ली पहुंचे। वे सरकार से बात करना चाहते हैं।',
}
NOISE = [
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    '"',
    "'",
    "«",
    "(",
    ")",
    ":",
    ",",
    "😀",
    "\u200c",
    "https://a.b/c",
]


def texts(lang):
    """Any Unicode, and the language's words in any order among noise."""
    sentences = STORIES[lang].replace("। ", "।|").replace(". ", ".|").split("|")
    pieces = st.sampled_from([*STORIES[lang].split(), *sentences * 3, *NOISE])
    return st.text(max_size=40) | st.lists(pieces | st.text(max_size=3), max_size=30).map(" ".join)


def summary(doc):
    return [
        ([(m.start, m.end, m._.coref_kind) for m in c], c.main.start, repr(c.links))
        for c in doc._.coref_clusters
    ], doc._.coref_resolved


@languages
@pytest.mark.parametrize(
    "config", [{}, {"learned": False, "keep_constructs": True, "replace": "all"}]
)
@quick
@given(data=st.data())
def test_results_are_well_formed(lang, config, data):
    text = data.draw(texts(lang))
    doc = pipeline(lang, **config)(text)
    assert doc.text == text

    extents = [(m.start, m.end) for cluster in doc._.coref_clusters for m in cluster]
    assert len(set(extents)) == len(extents)
    assert all(0 <= start < end <= len(doc) for start, end in extents)
    for cluster in doc._.coref_clusters:
        assert len(cluster) > 1 and cluster.main in cluster.mentions
        for link in cluster.links:
            assert link.antecedent in cluster.mentions and 0 <= link.score <= 1

    changes, rebuilt = edits(doc), text
    for start, end, new in reversed(changes):
        rebuilt = rebuilt[:start] + new + rebuilt[end:]
    assert rebuilt == doc._.coref_resolved
    for at in range(len(text)):
        if not any(start <= at < end for start, end, _ in changes):
            assert rebuilt[resolved_offset(changes, at)] == text[at]
            assert original_offset(changes, resolved_offset(changes, at)) == at

    assert summary(Doc(doc.vocab).from_bytes(doc.to_bytes())) == summary(doc)


@languages
@pytest.mark.parametrize("learned", [True, False])
@quick
@given(data=st.data())
def test_no_cannot_link_is_broken(lang, learned, data):
    nlp = pipeline(lang, learned=learned)
    resolver = nlp.get_pipe("sieve_coref").resolver
    doc = nlp(data.draw(texts(lang)))
    untouched = resolver.analyse(doc)
    if untouched.mentions:
        resolver.prepare(untouched)
    entity_of = resolver.resolve(resolver.analyse(doc)).entities.of
    for one in untouched.mentions:
        for other in untouched.mentions[: one.index]:
            if untouched.entities.obstacle(one, other):
                assert entity_of[one.index] != entity_of[other.index]


def wrapped(text):
    words = text.split(" ")
    lines = [""]
    for word in words:
        lines += [word] if len(lines[-1]) + len(word) > 44 else [f"{lines.pop()} {word}".strip()]
    return "\n".join(lines)


def curly(text):
    return text.replace(' "', " “").replace('"', "”")


@languages
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text,
        wrapped,
        lambda text: wrapped(text).replace("\n", "\r\n"),
        curly,
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", "  "),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: re.sub(r"([.।])", r" 😀\1", text) + " 👍🏽",
    ],
    ids=["bom", "wrapped", "crlf", "curly", "no_break", "double_spaced", "nfd", "emoji"],
)
def test_text_as_people_have_it(lang, retype):
    def clusters(text):
        return [
            [
                unicodedata.normalize("NFC", " ".join(m.text.split())).strip("\ufeff")
                for m in cluster
            ]
            for cluster in pipeline(lang)(text)._.coref_clusters
        ]

    clean = clusters(STORIES[lang])
    assert len(clean) > 1
    assert clusters(retype(STORIES[lang])) == clean


@pytest.mark.parametrize("recase", [str.upper, str.lower])
def test_one_case_throughout(recase):
    text = STORIES["en"] + " They didn't know that she'd come."

    def extents(text):
        return [[(m.start, m.end) for m in c] for c in pipeline("en")(text)._.coref_clusters]

    assert extents(recase(text)) == extents(text)
