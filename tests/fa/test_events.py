import pytest

from support import resolve


def pointing(text, learned):
    doc = resolve(text, "fa", learned=learned)
    return next(token for token in doc if token.text in ("این", "آن"))


either = pytest.mark.parametrize("learned", [False, True])


@either
@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("کارخانه تعطیل شد. این برای کارگران فاجعه بود.", "کارخانه تعطیل شد"),
        ("وزیر گفت که مالیات افزایش می‌یابد. این خبر خوبی نیست.", "مالیات افزایش می‌یابد"),
        ("علی استعفا داد. پس از آن، شرکت ورشکست شد.", "علی استعفا داد"),
        ("کارخانه تعطیل شد. همه آن را می‌دانند.", "کارخانه تعطیل شد"),
        ("هوا سرد شد. مشکل این است که پول نداریم.", "پول نداریم"),
        ("این را می‌دانم که علی نمی‌آید.", "علی نمی‌آید"),
    ],
)
def test_events(text, event, learned):
    pronoun = pointing(text, learned)
    assert pronoun._.pronoun_type == "event"
    (cluster,) = pronoun._.coref_clusters
    assert [m.text for m in cluster if m._.coref_kind == "event"] == [event]
    assert pronoun.doc._.coref_resolved == text


@either
@pytest.mark.parametrize(
    "text",
    [
        "باران آمد. علاوه بر این، هوا سرد بود.",
        "باران آمد. پیش از این، هوا گرم بود.",
    ],
)
def test_set_phrases_point_at_nothing(text, learned):
    pronoun = pointing(text, learned)
    assert (pronoun._.pronoun_type, pronoun._.in_coref) == ("null", False)


@either
@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("مادر کیک پخت. بچه‌ها آن را خوردند.", "کیک"),
        ("علی یک ساعت خرید. این را به پدرش داد.", "یک ساعت"),
    ],
)
def test_things(text, thing, learned):
    pronoun = pointing(text, learned)
    assert pronoun._.pronoun_type == "concrete"
    assert [cluster.main.text for cluster in pronoun._.coref_clusters] == [thing]


def test_a_determiner_has_no_type():
    assert pointing("این خانه قدیمی است.", False)._.pronoun_type is None
