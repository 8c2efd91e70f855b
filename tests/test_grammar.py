"""The packs' grammar, given the right links. {What is written>what it becomes}; the rest stays."""

import re

import pytest

from spacy_sieves.output.expectations import unmark
from support import linked, resolve

CHANGE = re.compile(r"\{(.*?)>(.*?)\}")

THIRD_PERSON = {
    "en": [
        "[1 The server] is down. {[1 It]'s>The server is} being fixed.",
        "[1 Gwen] is away. {[1 She]'s>Gwen has} already sold the house.",
        "[1 Gwen] is away. {[1 She]'d>Gwen had} never seen the sea.",
        "[1 Gwen] is away. {[1 She]'d>Gwen would} like a call.",
        "[1 Those who came] were late. [1 Their] bus broke down.",
        "I ordered [1 two cartridges]. Are {[1 they]>the two cartridges} in the box?",
        "We hired [1 another driver]. {[1 He]>The other driver} was late.",
        "[1 Aldous Leonard Huxley] was a writer. {[1 He]>Aldous Leonard Huxley} wrote novels.",
        "[1 Martin Luther King Jr.] spoke. {[1 He]>Martin Luther King Jr.} won.",
        '"[1 My dear Mrs. Pike], sit down," said Tom. {[1 She]>Mrs. Pike} sat.',
        "[1 The Ortegas] came. I like {[1 their]>the Ortegas'} farm.",
        "[1 The students in the hall] left. I found {[1 their]>the students'} coats.",
        "[1 Colonel Edward Hale and botanist] Dame Mary Finch were mapping the coast when "
        "{[1 they]>Colonel Edward Hale and botanist Dame Mary Finch} saw the bird.",
        "[1 Ilse and Marco] sang. Then {[1 they]>Ilse and Marco} left.",
        "[1 Ilse's brother] sang. Then {[1 he]>Ilse's brother} left.",
        "[1 Otters and beavers] swam past. I fed {[1 them]>otters and beavers}.",
        "[1 Police and Marco] came. Then {[1 they]>police and Marco} left.",
        "[1 Ilse and Marco] sang. Then the two of [1 them] left.",
        "[1 Ilse and Marco] sang. Then neither of [1 them] spoke.",
        "[1 Ilse and Marco] sang. I took a photo of {[1 them]>Ilse and Marco}.",
        "[1 The twins] sang. Then the two of [1 them] left.",
        "[1 Three boats] left. One of [1 them] sank.",
        "[1 The boats] left. Two of {[1 them]>the boats} sank.",
        "[1 The van] is old, isn't [1 it]?",
        "Ask [1 the user] whether [1 he] or she agrees.",
        "[1 The company] wrote. {[1 They]>The company} sent a new lamp.",
        "[1 The company] wrote. [1 They] are hiring.",
        "[1 The company] wrote. [1 They] excused themselves.",
    ],
    "fa": [
        "[1 رضا] در حیاط بود. مریم {صدای[1 ش]>رضا را صدا} کرد.",
        "[1 رضا] آمد. ما {درباره‌[1 اش]>دربارهٔ رضا} حرف زدیم.",
        "[1 رضا] آمد. من {برا[1 ش]>برای رضا} چای ریختم.",
        "[1 علی و مریم] آمدند. هر دوی [1 آنها] خسته بودند.",
        "[1 علی و مریم] آمدند. یکی از [1 آنها] خسته بود.",
        "[1 علی و مریم] آمدند. من از {[1 آنها]>علی و مریم} تشکر کردم.",
        "[1 اتوبوس] آمد. مریم سوار[1 ش] شد.",
        "[1 مریم] فیلم را دید و خوش[1 ش] آمد.",
    ],
    "ar": [
        "وصل [1 موظفو البنك]، وقد اتصلت ب{[1 هم]>موظفي البنك} أمس.",
        "اتصلت ب[1 معلمي المدرسة]. {[1 هم]>معلمو المدرسة} في إجازة.",
        "وصل [1 التجار المصريون] وبدأ {عمل[1 هم]>عمل التجار المصريين}.",
        "وصل [1 أبو خالد] أمس. اتصلت ب{[1 ه]>أبي خالد}.",
        "وصل [1 أبو خالد] أمس. {رأيت[1 ه]>رأيت أبا خالد} في السوق.",
        "أطلق [1 المفاعل] {أشعت[1 ه]>أشعة المفاعل} الضارة.",
        "وصل [1 سامي] مع {إخوت[1 ه]>إخوة سامي}.",
        "وصلت [1 الشقيقة] ولم {أر[1 ها]>أر الشقيقة}.",
        "وصل [1 سامي وخالد]. وكان أحد[1 هما] متعبا.",
        "وصل [1 سامي وخالد]. وكان كلا[1 هما] متعبا.",
        "وصل [1 سامي وخالد]. وكان {بيت[1 هما]>بيت سامي وخالد} بعيدا.",
        "سافر [1 سامي] إلى دمشق وحد[1 ه].",
        "بقيت [1 النسختان]، و{إحدا[1 هما]>إحدى النسختين} في فاس.",
        "وقع [1 زلزال] أمس، وبلغت {قوت[1 ه]>قوة الزلزال} سبع درجات.",
        "أما [1 الميناء] فقد طمرت[1 ه] الرمال.",
        "وصلت [1 ليلى]، و[1 هي] التي أنقذت الطفل.",
    ],
    "hi": [
        "[1 एक किसान] गाँव में रहता था। {[1 वह]>किसान} बहुत गरीब था।",
        "राम ने [1 एक लड़का] देखा। {[1 उसने]>लड़के ने} गाना गाया।",
        "[1 दूध] वाला आज नहीं आया। {[1 वह]>दूध वाला} बीमार है।",
        "[1 दूध] वाला आज नहीं आया। {[1 उसे]>दूध वाले को} बुखार है।",
        "[1 प्रिय छोटू], घर आओ। माँ ने {[1 उसे]>छोटू को} लिखा।",
        "जो [1 चार्जर] आया [1 वो] खराब निकला।",
    ],
}
ANY_PERSON = {
    "en": [
        '"{[1 I]>Emma} {am>is} late," [1 Emma] said.',
        '"{[1 I]\'m>Emma is} late," [1 Emma] said.',
        '"{[1 I]\'ve>Emma has} won," [1 Emma] said.',
        '"{[1 I]>Emma} often {try>tries} and {fail>fails}," [1 Emma] said.',
        '"{[1 I]>Emma} can come and help," [1 Emma] said.',
        "\"{[1 I]>Emma} {do>does}n't like {[1 my]>Emma's} job,\" [1 Emma] said.",
        '"{Do>Does} {[1 you]>David} know the way?" Emma asked [1 David].',
        '"{[1 You]>David} {were>was} right," Emma told [1 David].',
        '"Thank [1 you]," Emma told [1 David].',
        '"[1 I] hurt [1 myself]," [1 Emma] said.',
    ],
    "fa": [
        "[1 مریم] گفت: «[1 من] خسته هستم و علی به {[1 من]>مریم} کمک کرد.»",
        "[1 مریم] گفت: «[1 من] و مادرم به سفر رفتیم.»",
        "[1 مریم] گفت: «علی و [1 من] به سفر رفتیم.»",
        "علی به [1 مریم] گفت: «[1 تو] که با او دوستی، زنگ بزن.»",
        "[1 مریم] گفت: «مدیر از [1 من] خواست که بروم.»",
        "[1 مریم] گفت: «برادر {[1 من]>مریم} آمد.»",
    ],
    "ar": [
        "قال [1 سامي]: «[1 أنا] أعمل هنا والمدير {يشكر[1 نا]>يشكر سامي}.»",
        "قال [1 سامي]: «يمكن[1 ني] أن أسافر غدا».",
        "قال [1 سامي]: «طلب المدير من[1 ي] أمس أن أكتب التقرير».",
        "قال [1 سامي]: «دع[1 ني] أساعدك».",
        "قال [1 سامي]: «المدير يعتمد عل[1 ي]».",
        "قال سامي ل[1 خالد]: «أريد[1 ك] أن تذهب».",
        "قال سامي ل[1 خالد]: «[1 إياك] أن تذهب».",
        "قال سامي ل[1 خالد]: «شكرا ل{[1 ك]>خالد}».",
    ],
    "hi": [
        '[1 सीता] ने कहा, "[1 मैं] जाती हूँ और {[1 मुझे]>सीता को} भूख लगी है।"',
        '[1 सीता] ने कहा, "[1 मैंने] खाना खाया और अब सोऊँगी।"',
        '[1 सीता] ने कहा, "{[1 मैंने]>सीता ने} खाना खाया।"',
        '[1 सीता] ने कहा, "माँ ने [1 मुझसे] कहा कि घर जाऊँ।"',
        'मोहन ने [1 सीता] से कहा, "[1 आप] अंदर आइए।"',
        'मोहन ने [1 सीता] से कहा, "मुझे {[1 आप]>सीता} पर भरोसा है।"',
    ],
}


def cases(table, replace):
    return [(lang, marked, replace) for lang, texts in table.items() for marked in texts]


@pytest.mark.parametrize(
    ("lang", "marked", "replace"),
    [*cases(THIRD_PERSON, "third_person"), *cases(ANY_PERSON, "pronouns")],
)
def test_resolved_text(lang, marked, replace):
    doc = linked(CHANGE.sub(r"\1", marked), lang, replace=replace)
    assert doc._.coref_resolved == unmark(CHANGE.sub(r"\2", marked))[0]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "The laptop broke, so Tom called IT."),
        ("en", "The laptop broke. IT sent a new one."),
        ("en", "Tom wrote that s/he must sign his/her name."),
        ("ar", "دخل سامي وسأل: ما هو الحل؟"),
    ],
)
def test_words_that_only_look_like_references(lang, text):
    doc = resolve(text, lang)
    assert doc._.coref_resolved == text
    assert not [t for t in doc if t._.pronoun_type == "concrete" and t.text != "that"]


def test_a_pronoun_in_a_text_of_capitals_is_one():
    doc = linked("[1 The van] is old. [1 IT] IS RED!")
    assert doc._.coref_resolved == "The van is old. THE VAN IS RED!"


@pytest.mark.parametrize(
    ("lang", "markup", "name"),
    [
        ("hi", "राम ने [1 लड़कों] को बुलाया। [1 वे] आए।", "लड़के"),
        ("ar", "اتصلت ب[1 الموظفين] وشكرت[1 هم].", "الموظفون"),
    ],
)
def test_a_clusters_name_is_in_the_plain_case(lang, markup, name):
    assert linked(markup, lang)._.coref_clusters[0].name == name
