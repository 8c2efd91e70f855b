import warnings

import pytest

from spacy_sieves.pipeline.scripts import ScriptWarning
from support import pipeline

TEXTS = {
    "en": "The ferry left the harbour at noon.",
    "fa": "کشتی ظهر امروز از بندر رفت.",
    "hi": "नाव आज दोपहर को घाट से चली।",
}


@pytest.mark.parametrize(
    ("lang", "written_in", "script"),
    [
        ("en", "fa", "Arabic"),
        ("fa", "en", "Latin"),
        ("ar", "hi", "Devanagari"),
        ("hi", "en", "Latin"),
    ],
)
def test_text_in_another_script_gets_a_warning(lang, written_in, script):
    with pytest.warns(ScriptWarning, match=f"{script} script, .* the {lang} pack"):
        pipeline(lang, learned=False)(TEXTS[written_in])


@pytest.mark.parametrize("text", [" ".join(TEXTS.values()), "نادیا", "1 2 3 4 5 😀", ""])
def test_mixed_short_and_letterless_text_gets_none(text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        pipeline("en", learned=False)(text)
    assert not [warning for warning in caught if warning.category is ScriptWarning]


SAME_SCRIPT = {
    "fa": ["مریم به تهران رفت و کتابش را از او گرفت.", "علي ديروز به مدرسه رفت و خيلي خسته بود."],
    "ar": ["ذهبت مريم إلى السوق واشترت كتابا لأخيها.", "قال الوزير إنه سيزور المدينة غدا."],
    "ur": ["مریم نے اپنی کتاب میز پر رکھی اور چلی گئی۔"],
}


@pytest.mark.parametrize(
    ("lang", "written_in"), [("ar", "fa"), ("fa", "ar"), ("ar", "ur"), ("fa", "ur")]
)
def test_another_language_in_the_same_script_gets_a_warning(lang, written_in):
    for text in SAME_SCRIPT[written_in]:
        with pytest.warns(ScriptWarning, match=f"another language than that of the {lang} pack"):
            pipeline(lang, learned=False)(text)


@pytest.mark.filterwarnings("error::spacy_sieves.pipeline.scripts.ScriptWarning")
@pytest.mark.parametrize(
    ("lang", "text"),
    [
        *((lang, text) for lang in ("fa", "ar") for text in SAME_SCRIPT[lang]),
        ("fa", "البته الان الهام با والدین خود والیبال تماشا می‌کند."),
        ("fa", "پدرم همیشه به ما می‌گفت که الصبر مفتاح الفرج است."),  # quotes a proverb
        ("ar", "زار پوتين دمشق ثم عاد پوتين."),
        ("ar", "ذهبت مریم إلی السوق واشترت کتابا لأخیها."),  # typed on a Persian keyboard
    ],
)
def test_loanwords_quotations_names_and_keyboards_are_not_another_language(lang, text):
    assert pipeline(lang, learned=False)(text).text == text
