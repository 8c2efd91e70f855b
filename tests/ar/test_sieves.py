"""Each sieve, repair and pronoun type, on stored parses."""

import pytest

from support import check, resolve

RULES = [
    ("speaker", "قال [1 سمير]: «[1 أنا] متعب وأريد أن أعود إلى بيت[1 ي]»."),
    ("exact_match", "قرأت [1 هذا الكتاب]. [1 هذا الكتاب] مفيد."),
    ("name_match", "وصل الوفد إلى [1 تونس]. ثم غادر الوفد [1 تونس] مساء."),
    ("short_name", "وصل [1 الدكتور حسن إبراهيم] إلى المؤتمر. وقال [1 إبراهيم] إن البحث جاهز."),
    ("head_match", "اشترى الرجل [1 سيارة جديدة]. كانت [1 السيارة] حمراء."),
    ("head_match", "بنت الدولة [1 مدرسة جديدة]. وتبرع التجار ل[1 لمدرسة] بالكتب."),
    ("fronted_cataphora", "من جهت[1 ه] قال [1 وزير الخارجية] إن الحرب انتهت."),
    ("emphatic", "وصل الوزير في [1 الوقت نفس[1 ه]]."),
    ("reflexive", "دافع [1 المتهم] عن نفس[1 ه] أمام القاضي."),
    ("copular", "[1 الهدف] [1 هو] السلام."),
    ("resumptive", "قرأ [2 خالد] [1 الكتاب] الذي اشترا[1 ه] أمس."),
    ("shared_owner", "قررت الشركة استيراد [1 الخامات] وتصدير[1 ها]."),
    ("recipient", "التقى [1 يوسف] [2 سلمى] في الجامعة وأعطا[2 ها] قلما."),
    ("own_subject", "[1 العمال] [1 يطالبون] بزيادة الأجور."),
    ("relative_subject", "وصل [1 اللاعبون] الذين [1 فازوا] بالكأس."),
    ("shared_subject", "ذهبت [1 سارة] إلى السوق و[1 اشترت] فستانا."),
    ("same_speaker", "قال [1 الوزير] إن الاقتصاد يتحسن. و[1 أضاف] أن الأسعار ستنخفض."),
    ("same_subject", "غادر [1 يوسف] البيت. ثم [1 عاد] في المساء."),
    ("clause_subject", "رفعت [1 الشركات] أسعار[1 ها] هذا العام."),
]


@pytest.mark.parametrize(("sieve", "markup"), RULES)
def test_rule(sieve, markup):
    check(markup, "ar", by=sieve, learned=False)


@pytest.mark.parametrize("learned", [False, True])
@pytest.mark.parametrize(
    "markup",
    [
        "سافر [1 أحمد وخالد] إلى دبي لزيارة صديق[1 هما].",
        "دخلت [1 الطالبات] القاعة وجلسن في مقاعد[1 هن].",
        "خرج [1 الرجال] من بيوت[1 هم].",
        "احتفل [1 الفريق] بفوز[1 هم] في المباراة.",
        "أعلنت [1 فرنسا] أن[1 ها] ستسحب قوات[1 ها].",
        "قالت [1 الوزيرة] إن[1 ها] لن تستقيل من منصب[1 ها].",
        "فتح [1 الولد] [2 الباب] ثم أغلق[2 ه].",
        # The parser takes each object for its subject's owner or surname.
        "استقبلت [1 الملكة] [2 السفير] وشكرت[2 ه] على جهود[2 ه].",
        "سأل [1 زيد] [2 ليلى] عن أخي[2 ها].",
        # It takes a subject for an object.
        "فقدت [1 مريم] مفتاح[1 ها].",
    ],
)
def test_pronouns(markup, learned):
    check(markup, "ar", learned=learned)


def test_the_classical_weights_resolve_verb_endings():
    markup = "إن [1 المؤمنين] صبروا على ما أصاب[1 هم] و[1 ذكروا] رب[1 هم]"
    doc = check(markup, "ar", genre="classical")
    assert "dropped" in {mention._.coref_kind for mention in doc._.coref_clusters[0]}


def types(doc):
    return [(token.text, token._.pronoun_type) for token in doc if token._.pronoun_type]


@pytest.mark.parametrize("learned", [False, True])
def test_the_pronoun_of_the_matter_is_null(learned):
    doc = check("أكد الوزير أن[0 ه] لا يمكن تأجيل الانتخابات.", "ar", learned=learned)
    assert types(doc) == [("ه", "null")]


@pytest.mark.parametrize("learned", [False, True])
@pytest.mark.parametrize(
    ("text", "pronoun", "verb"),
    [
        ("ارتفعت الأسعار بشكل كبير، وهو ما أثار غضب المواطنين.", "هو", "ارتفعت"),
        ("ألغت الشركة الرحلة. وقد أغضب ذلك المسافرين.", "ذلك", "ألغت"),
        ("قال الوزير إن الأسعار ارتفعت. وأدى ذلك إلى احتجاجات.", "ذلك", "ارتفعت"),
        ("أغلقت الشرطة الطريق، وذلك بسبب الأمطار.", "ذلك", "أغلقت"),
    ],
)
def test_event_pronouns(text, pronoun, verb, learned):
    doc = resolve(text, "ar", learned=learned)
    ((event, anaphor),) = doc._.coref_clusters
    assert (event._.coref_kind, event.root.text, anaphor.text) == ("event", verb, pronoun)
    assert types(doc) == [(pronoun, "event")]
    assert doc._.coref_resolved == text


def test_a_demonstrative_with_its_noun_is_no_event():
    assert types(resolve("سافر الوفد. وكان ذلك الرجل معه.", "ar"))[0][0] != "ذلك"
