"""Markup, emoji, invisible marks and wrapping change nothing that a reader would not see."""

import random
import re
import textwrap

import pytest
import spacy
from spacy.tokens import Span

from spacy_sieves import edits
from spacy_sieves.text.markup import visible_text
from support import pipeline

PASSAGES = {
    "en": [
        "Nadia Karimi runs a bakery in Leeds. She opened it last spring, and her brother Omar "
        'keeps the books. "I never sleep," he told Nadia. The ovens are old, but they work. '
        "It's a hard life, and Mr. Hale, their landlord, knows that she can't pay him more.",
    ],
    "fa": [
        "مریم احمدی در تهران یک نانوایی دارد. او آن را پارسال باز کرد و برادرش رضا حساب‌ها را "
        "نگه می‌دارد. رضا به مریم گفت: «من خسته هستم.» تنورها قدیمی هستند، اما آن‌ها کار می‌کنند. "
        "آیا صاحب مغازه می‌داند که او پول ندارد؟ مریم از او مهلت خواست.",
    ],
    "ar": [
        "تملك سلمى الخطيب مخبزا في عمان. افتتحته في الربيع الماضي، ويساعدها أخوها خالد في "
        "الحسابات. قال خالد: «أنا متعب.» الأفران قديمة، لكنها تعمل. هل يعرف صاحب المبنى أنها لا "
        "تملك المال؟ طلبت منه سلمى مهلة، فوافق على طلبها.",
    ],
    "hi": [
        "सीता शर्मा दिल्ली में एक दुकान चलाती है। उसने इसे पिछले साल खोला, और उसका भाई मोहन हिसाब "
        'रखता है। मोहन ने कहा, "मैं थक गया हूँ।" मशीनें पुरानी हैं, लेकिन वे चलती हैं। क्या मालिक '
        "जानता है कि उसके पास पैसे नहीं हैं? सीता ने उससे समय माँगा।",
    ],
}
UNSEEN = [
    "😀",
    "👩🏽‍🔬",
    "❤️",
    "🇮🇳",
    "1️⃣",
    "\u200b",
    "\ufeff",
    "\u2060",
    "\u200f",
    "\x1b[1;31m",
    "\x1b[0m",
]
WRAPPERS = ["**{}**", "_{}_", "~~{}~~", "<b>{}</b>", '[{}](https://x.org/it "he")', "{}[12]"]
EDGE = re.compile(r"^|$|(?<=[\s.,?،؟।])|(?=[\s.,?،؟।])")


def outcome(doc):
    """The clusters and the edits, as a reader sees them."""

    def seen(start, end):
        visible = visible_text(doc.text)
        text = visible.text if visible else doc.text
        start, end = visible.places([start, end]) if visible else (start, end)
        return len("".join(text[:start].split())), "".join(text[start:end].split())

    clusters = [[seen(m.start_char, m.end_char) for m in c] for c in doc._.coref_clusters]
    return clusters, [(seen(edit.start, edit.end), edit.text) for edit in edits(doc)]


def with_unseen_marks(text, chance):
    return EDGE.sub(lambda _: chance.choice(UNSEEN) if chance.random() < 0.15 else "", text)


def with_inline_markup(text, chance):
    def marked(word):
        return chance.choice(WRAPPERS).format(word[0]) if chance.random() < 0.3 else word[0]

    return re.sub(r"(?<!\S)[^\s.,:?،؟।'\"«»]{3,}(?=[\s,،])", marked, text)


def wrapped(text, chance):
    width = chance.choice([chance.randrange(12, 40), chance.randrange(40, 260)])
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return chance.choice(["\n", "\r\n"]).join(lines)


@pytest.mark.parametrize("change", [with_unseen_marks, with_inline_markup, wrapped])
@pytest.mark.parametrize("lang", PASSAGES)
def test_what_a_reader_passes_over_changes_nothing(lang, change):
    nlp, chance = pipeline(lang), random.Random(0)
    for text in PASSAGES[lang]:
        expected = outcome(nlp(text))
        assert all(expected)
        for changed in [change(text, chance) for _ in range(15)]:
            doc = nlp(changed)
            assert doc.text == changed
            assert outcome(doc) == expected, changed


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("# One #\nTwo\n===\nthree", ["One", "Two", "three"]),
        ("- one\n  more\n- two\n\n1. three\n• four", ["one more", "two", "three", "four"]),
        ("| a | b |\n|---|---|\n| c \\| d | e |", ["a", "b", "c | d", "e"]),
        ("> one *two\n> three* four", ["one two three four"]),
        ("one\n\n```\nit\n```\n~~~\nit\n~~~\n\n    it = 1\n\ntwo", ["one", "two"]),
        (
            "one::\n\n  it\n\n.. code:: c\n  :linenos:\n\n  it\n\n>>> it\nit",
            ["one::", ".. code:: c :linenos:"],
        ),
        ("`One two`_ and `three <https://x.org>`__.", ["One two and three."]),
        ("---\ntitle: it\n---\none", ["one"]),
        ("[one][a] ![it](b.png) two\n\n[a]: https://x.org", ["one two"]),
        ("<p>one<br>two</p><!-- it --><script>it</script><td>A&amp;B</td>", ["one two", "A&B"]),
        ("<div>\n\n    <p>one</p>\n\n</div>", ["one"]),
        (
            "One.[1][2] Two[^a] three.<sup>4</sup> Four.[citation needed] Five¹",
            ["One. Two three. Four. Five"],
        ),
        ("one `it` <code>it</code> https://x.org/it, it@x.org.", ["one Zyx Zyx Zyx, Zyx."]),
    ],
)
def test_blocks_of_prose(text, blocks):
    found = [" ".join(block.split()) for block in visible_text(text).text.split("\n\n")]
    assert [*filter(None, found)] == blocks


@pytest.mark.parametrize(
    "text",
    [
        "Press <Enter> if 2 * 3 < 7 & snake_case_name holds [sic], over 5 km².",
        "    An indented paragraph\ngoes on.\n\n\tSo does this one.\n\n    And this.",
        "``Yes,'' she said. ``No.'' It`s late and I don`t mind.",
        "He wrote `yes' and then `no'.",
        "[00:01:12] Anna: Hello.",
    ],
)
def test_plain_text_has_no_markup(text):
    assert visible_text(text) is None


@pytest.fixture(params=["bundled", "web_sm", "parsed_elsewhere"], scope="module")
def english(request):
    if request.param == "bundled":
        return pipeline("en")
    nlp = spacy.load(request.getfixturevalue("web_sm"))
    if request.param == "parsed_elsewhere":
        return lambda text: pipeline("en")(nlp(text))
    nlp.add_pipe("sieve_coref", config={"encoder": False, "replace_threshold": 0})
    return nlp


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("The client opens a socket.\n\n```\nfor it in items:\n```", {}),
        ("The client opens a socket. Call `close(it)` or see https://x.org/it/works.", {}),
        ("*Nadia* parked her van.", {"her": "Nadia's"}),
        ("**Nadia Karimi**[1] sings. She lives in Leeds.", {"She": "Nadia Karimi"}),
        ("[Nadia](https://x.org) Karimi sings. _She_ is tired.", {"She": "Nadia Karimi"}),
        ("## The cache\n\nIt is fast.", {"It": "The cache"}),
        ("# Kubernetes\n\nIt restarts the job.", {"It": "Kubernetes"}),
        ("`load_all()` is slow. It needs a cache.", {"It": "`load_all()`"}),
        ("<p>AT&amp;T is growing.</p><p>It is hiring.</p>", {"It": "AT&amp;T"}),
        ("The server is down. **It**'s old.", {}),
        ("Nadia sold [her van].\n\n[her van]: https://x.org", {}),
        ("https://x.org is down. It is old.", {}),
    ],
)
def test_edits_leave_markup_as_it_is(english, text, changes):
    doc = english(text)
    assert {text[edit.start : edit.end]: edit.text for edit in edits(doc)} == changes


def test_each_section_is_about_its_own_heading():
    text = "# Kubernetes\n\nIt restarts jobs.\n\n# Nginx\n\nIt serves pages."
    assert [edit.text for edit in edits(pipeline("en")(text))] == ["Kubernetes", "Nginx"]


def test_a_pipelines_own_parse_stays_and_its_other_components_run_once(web_sm):
    nlp, text, seen = spacy.load(web_sm), "**Nadia**[1] parked her van.😀She left.", []
    before = [(token.text, token.dep_) for token in nlp(text)]
    spacy.Language.component("note", func=lambda doc: seen.append(doc) or doc)
    nlp.add_pipe("note")
    coref = nlp.add_pipe("sieve_coref")
    doc = nlp(text)
    assert [(token.text, token.dep_) for token in doc] == before
    assert seen == [doc]
    assert doc._.coref_resolved == "**Nadia**[1] parked Nadia's van.😀Nadia left."
    her = next(token for token in doc if token.text == "her")
    assert "Nadia" in coref.explain(her).winner.antecedent.text


def test_given_tokens_entities_and_spans_outlast_markup():
    nlp = pipeline("en")
    doc = nlp.make_doc("New York hired **Nadia**[1] and `a b`. She left.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    doc.ents, doc.spans["last"] = [Span(doc, 0, 1, "TEAM")], [doc[-3:]]
    nlp(doc)
    assert {"New York", "Nadia", "`a b`"} <= {token.text for token in doc}
    assert (doc.ents[0].text, doc.ents[0].label_) == ("New York", "TEAM")
    assert doc.spans["last"][0].text == "She left."


@pytest.mark.parametrize("lang", PASSAGES)
def test_any_jumble_of_markup_keeps_its_text(lang):
    marks = [*"*_`[]()<>#|\\&!~-\t\n\r \0", "\n\n", "```", "    ", "<b>", "</b>", "<pre>", "</pre>"]
    pieces = [*marks, *marks, *UNSEEN, "](a)", "&lt;", "|-|", "<a@b.c>", *PASSAGES[lang][0].split()]
    nlp, chance = pipeline(lang), random.Random(0)
    texts = ["".join(chance.choices(pieces, k=chance.randrange(30))) for _ in range(150)]
    for text, doc in zip(texts, nlp.pipe(texts), strict=True):
        assert doc.text == text
        assert all(edit.end <= len(text) for edit in edits(doc))
