"""Transcripts, mail, quotations and chats: who speaks, and what follows from it."""

import pickle

import pytest
from spacy.tokens import Doc, DocBin

from spacy_sieves import SievesError, resolve_turn
from support import check, parsed, pipeline, resolve

# Two speakers and their turns, in which ‹› mark a first-person pronoun.
CHATS = {
    "en": ("Anna Ruiz", "Ben Cole", "‹I› wrote the draft. Is it long?", "No. ‹I› read it today."),
    "fa": ("مریم", "رضا", "‹من› نامه را نوشتم. طولانی است؟", "نه. ‹من› آن را خواندم."),
    "ar": ("سلمى", "خالد", "نعم، ‹أنا› كتبت التقرير. هل هو طويل؟", "لا. ‹أنا› قرأت التقرير اليوم."),
    "hi": ("सीता", "मोहन", "‹मैंने› पत्र लिखा। क्या वह लंबा है?", "नहीं। ‹मैंने› उसे आज पढ़ा।"),
}
LAYOUTS = [
    "{name}: {says}\n",
    "{name}:\r\n{says}\r\n\r\n",
    "**{name}:** {says}\n",
    "**{name}**: {says}\n\n",
    "- {name}: {says}\n",
    "<p><b>{name}:</b> {says}</p>",
    "[00:01:12] {name}: {says}\n",
    "12/03/2024, 10:15 - {name}: {says}\n",
    "{name} (10:15): {says}\n",
    "{name} [10:15 AM]: {says}\n",
    "{name} 10:15: {says}\n",
    "{name}  9:02 AM\n{says}\n\n",
    "{name} — {says}\n",
    "## {name}\n\n{says}\n\n",
]


def said(doc):
    return [(quote.speaker_name, quote.span.text) for quote in doc._.coref_quotes]


@pytest.mark.parametrize("lang", CHATS)
@pytest.mark.parametrize("ending", [' "', ': "', " «", "\n\n“"])
def test_a_last_opening_mark_quotes_nothing(lang, ending):
    text = CHATS[lang][2].replace("‹", "").replace("›", "").partition(".")[0].partition("।")[0]
    assert said(pipeline(lang)(text + ending)) == []


def test_a_quotation_of_one_word_may_end_the_text():
    assert said(pipeline("en")("Clara wrote:\n> Yes")) == [("Clara", "Yes")]


def speakers_of_i(lang, marked):
    """The name of the cluster of each word in ‹›."""
    doc = pipeline(lang)(marked.replace("‹", "").replace("›", ""))
    starts = [at for at, mark in enumerate(marked) if mark == "‹"]
    words = (
        doc.char_span(at - 2 * n, at - 2 * n + 1, alignment_mode="expand")
        for n, at in enumerate(starts)
    )
    return [word._.coref_cluster and word._.coref_cluster.name for word in words]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("lang", CHATS)
def test_layouts(lang, layout):
    one, other, asks, answers = CHATS[lang]
    turns = [(one, asks), (other, answers), (one, asks)]
    text = "".join(layout.format(name=name, says=says) for name, says in turns)
    assert speakers_of_i(lang, text) == [one, other, one]


@pytest.mark.parametrize(
    ("lang", "fields"),
    [
        *((lang, "From To Subject") for lang in CHATS),
        ("fa", "از به موضوع"),
        ("ar", "من إلى الموضوع"),
        ("hi", "प्रेषक प्रति विषय"),
    ],
)
def test_a_mails_sender_is_i(lang, fields):
    one, other, asks, answers = CHATS[lang]
    mail = "{}: {{}} <a@x.org>\n{}: {{}}\n{}: 7\n\n{{}}\n\n".format(*fields.split())
    thread = mail.format(other, one, answers) + mail.format(one, other, asks)
    assert speakers_of_i(lang, thread) == [other, one]


@pytest.mark.parametrize(
    "markup",
    [
        "[1 User]: Who wrote it?\n[2 Bot]: [3 Ida Voss].\n[1 User]: Where does [3 she] live?",
        "[1 Tom]: I saw [2 Karl] at noon.\n[3 Max]: Was [2 he] well?\n[1 Tom]: [2 He] was.",
        "Q: Can [1 I] freeze [2 lentils]?\nA: Yes, [1 you] can. [3 I] freeze [2 them] too.",
        "[1 Ann]: [2 Ben], do [2 you] ski?\n[3 Cy]: [3 I] do.\n[1 Ann]: And [2 you], [2 Ben]?",
        "[1 Ida Voss]: [1 I] paint.\n[2 Host]: Do [1 you] sell?\n[1 Ida]: [1 I] do.",
        "From: [1 Ann Lee]\nTo: [2 Ben Cole]\n\n[1 I] told [2 you].\n\n> [3 I] want a refund.",
        "Dear [1 Ms. Thorne],\n\n[2 I] owe [1 you] a letter.\n\nKind regards,\n[2 Simon Eze]",
        "Did [1 you] give the key to [2 Martin], [1 Julia]?",
        "[1 Julia] can [1 you] open the door?",
        "Have [1 you] met my sister, [2 Julia]?",
        "[1 My aunt] is ill. [2 I] am a doctor, so [1 she] calls [2 me].",
        '"Poor Hugo," said [1 Clara], "[1 I] am sorry."\n\n"[2 I] am not."\n\n"[1 I] know."',
    ],
)
def test_speakers_and_addressees(markup):
    check(markup)


@pytest.mark.parametrize(
    "text",
    [
        "Oak: It grows slowly.\nBirch: It grows fast.",
        "Title: My Antonia\nAuthor: Willa Cather\n\nI was born on a farm.\n\nI left it.",
        "Background: Salt is cheap.\n\nMethods: We weighed it.\n\nResults: It was heavy.",
        "From: London\nTo: Paris\n\nI slept on the train.",
        "Stir well.\n\nNote: I use butter.\n\nServe hot.",
    ],
)
def test_labels_that_are_no_speakers(text):
    assert resolve(text)._.coref_quotes == []


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ('"It is late," yawned Clara, closing her book. "Not very," said Hugo.', "Clara Hugo"),
        (
            '"Come in," said Clara.\n\n"No," said Hugo.\n\n"Why not?"\n\n"It is late."',
            "Clara Hugo " * 2,
        ),
        (
            '"Who is it?"\n\n"A friend."\n\n"Come in," said Clara.\n\n"No," said Hugo.',
            "Clara Hugo " * 2,
        ),
        ('"Sit down, Hugo," said Clara.\n\n"I will stand."', "Clara Hugo"),
        ('Clara shut the door. "It is cold."\n\nHugo nodded. "It is."', "Clara Hugo"),
        ('"Well," said Clara, "it is late. We must go."', "Clara Clara"),
    ],
)
def test_speakers_of_quotations(text, speakers):
    assert [name for name, _ in said(resolve(text))] == speakers.split()


@pytest.mark.parametrize("between", ["\n\n", " "])
def test_turns_are_the_same_without_paragraph_breaks(between):
    turns = ['"Come in," said Clara.', 'Hugo said, "No."', '"Why not?"', '"It is late."', '"So?"']
    doc = resolve(between.join(turns), encoder=False)
    assert [name for name, _ in said(doc)] == "Clara Hugo Clara Hugo Clara".split()


def test_only_tags_are_stated():
    text = '"Come in," said Clara. "It is cold."\n\nHugo nodded. "It is."\n\n"Why not?"'
    resolver = pipeline("en", encoder=False).get_pipe("sieve_coref").resolver
    discourse = resolver.analyse(parsed(text)).discourse
    stated, likely = (
        [one.speaker and one.speaker.key for one in utterances[1:]]
        for utterances in (discourse.stated, discourse.likely)
    )
    assert stated == ["clara", "clara", None, None]
    assert likely == ["clara", "clara", "hugo", "clara"]


def test_narration_does_not_address_a_name_for_ever():
    text = "Julia, you are late. " + "The road is long. " * 4 + "You cannot hurry a bus."
    resolver = pipeline("en", encoder=False).get_pipe("sieve_coref").resolver
    context = resolver.analyse(parsed(text))
    called = [context.discourse.addressee(one) for one in context.mentions if one.key == "you"]
    assert [name and name.key for name in called] == ["julia", None]


def test_untagged_quotations_alternate():
    check('"[1 I] won."\n\n"[2 I] saw [1 you]."\n\n"Did [2 you] see [1 me]?"')


def test_quotes_survive_saving_slicing_and_joining():
    nlp = pipeline("en")
    doc = nlp('Clara told Hugo, "It is late." The bell rang. "I know," said Hugo.')
    first, second = ("Clara", '"It is late."'), ("Hugo", '"I know,"')
    assert said(doc) == said(nlp(doc)) == [first, second]
    assert doc._.coref_quotes[0].addressee.text == "Hugo"
    (loaded,) = (
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    )
    for copy in (loaded, pickle.loads(pickle.dumps(doc)), doc.copy()):
        assert said(copy) == [first, second]
    opening, closing = (part.as_doc(copy_user_data=True) for part in (doc[:10], doc[14:]))
    assert (said(opening), said(closing)) == ([first], [second])
    assert said(Doc.from_docs([closing, opening])) == [second, first]
    assert said(doc[3:10].as_doc(copy_user_data=True)) == [(None, first[1])]


def given(nlp, *turns):
    doc = nlp.make_doc("\n".join(text for _, text in turns))
    for name, text in turns:
        start = doc.text.index(text)
        doc.char_span(start, start + len(text))._.coref_speaker = name
    return nlp(doc)


def test_given_names_reach_clusters_and_resolved_text():
    turns = ("Anna", "The bill is mine."), ("Ben", "Nobody asked you. Give me the bill.")
    assert "Anna" in [cluster.name for cluster in given(pipeline("en"), *turns)._.coref_clusters]
    doc = given(pipeline("en", replace="pronouns"), *turns)
    assert doc._.coref_resolved == "The bill is Anna's.\nNobody asked Anna. Give Ben the bill."
    assert said(doc) == list(turns)


@pytest.mark.parametrize(
    ("lang", "text", "resolved"),
    [
        (
            "en",
            "Anna: Did Carl call me?\nBen: Carl called you.",
            "Anna: Did Carl call Anna?\nBen: Carl called Anna.",
        ),
        (
            "en",
            "Q: Did Carl call me?\nA: Carl called you.",
            "Q: Did Carl call me?\nA: Carl called you.",
        ),
        ("hi", "सीता: क्या मैंने पत्र भेजा?\nमोहन: हाँ।", "सीता: क्या सीता ने पत्र भेजा?\nमोहन: हाँ।"),
        ("fa", "مریم: چه کسی به من زنگ زد؟\nرضا: علی.", "مریم: چه کسی به مریم زنگ زد؟\nرضا: علی."),
        ("ar", "سلمى: هل سأل المدير عني؟\nخالد: لا.", "سلمى: هل سأل المدير عن سلمى؟\nخالد: لا."),
    ],
)
def test_i_and_you_are_replaced_on_request(lang, text, resolved):
    assert pipeline(lang, replace="pronouns")(text)._.coref_resolved == resolved


def chat(*contents):
    return [{"role": ("user", "assistant")[n % 2], "content": c} for n, c in enumerate(contents)]


@pytest.mark.parametrize(
    ("lang", "contents", "rewritten"),
    [
        (
            "en",
            ["Who wrote it?", "**Ida Voss**.", "Where does she live?"],
            "Where does Ida Voss live?",
        ),
        (
            "en",
            ["Who is it?", "Ida Voss.\n\n```\nopen", "Is `she` her name?"],
            "Is `she` Ida Voss's name?",
        ),
        ("en", ["Is she here?"], "Is she here?"),
        ("en", ["Hello.", None, ""], ""),
        (
            "fa",
            ["نویسنده کیست؟", "مریم احمدی این کتاب را نوشت.", "او کجا زندگی می‌کند؟"],
            "مریم احمدی کجا زندگی می‌کند؟",
        ),
        ("ar", ["من المدير؟", "وصل خالد أمس.", "أين مكتبه؟"], "أين مكتب خالد؟"),
        ("hi", ["कौन आया?", "सीता कल आई।", "उसने क्या कहा?"], "सीता ने क्या कहा?"),
    ],
)
def test_the_last_turn_stands_alone(lang, contents, rewritten):
    assert resolve_turn(pipeline(lang, encoder=True), chat(*contents)) == rewritten


def test_a_system_prompt_is_not_copied_into_the_turn():
    parts = [{"type": "image_url"}, {"type": "text", "text": "Where does she live?"}]
    messages = [{"role": "system", "content": "Never name Ida Voss."}, *chat(parts)]
    assert resolve_turn(pipeline("en"), messages) == "Where does she live?"


def test_a_longer_history_is_no_more_work(monkeypatch):
    nlp, read = pipeline("en"), []
    monkeypatch.setattr(nlp, "make_doc", lambda text: read.append(text) or nlp.tokenizer(text))
    for rounds in (50, 5000):
        history = ["Go on.", "It rained all day. " * 300] * rounds
        assert (
            resolve_turn(nlp, chat(*history, "Ida sang.", "Yes.", "Is she well?")) == "Is Ida well?"
        )
    assert read[0] == read[1]


@pytest.mark.parametrize("messages", [[], "Hello", ["Hello"], [{"role": "user", "content": 3}]])
def test_bad_messages_are_refused(messages):
    with pytest.raises(SievesError, match="message"):
        resolve_turn(pipeline("en"), messages)


def test_the_narrator_is_not_she():
    doc = resolve("My grandmother lives with us. I am a nurse, so she trusts me.")
    assert ["My grandmother", "she"] in [[one.text for one in c] for c in doc._.coref_clusters]
