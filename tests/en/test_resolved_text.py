import pytest

from support import resolve


@pytest.mark.parametrize("scheme", ["en", "en_core_web_sm"])
@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        ("Sarah parked her van.", "Sarah parked Sarah's van."),
        ("The twins sold their boat.", "The twins sold the twins' boat."),
        ("The children sold their boat.", "The children sold the children's boat."),
        ("Thomas bakes. His shop is tiny.", "Thomas bakes. Thomas's shop is tiny."),
        ("I saw the dog. It barked.", "I saw the dog. The dog barked."),
        ("I saw a dog. It barked.", "I saw a dog. The dog barked."),
        ("Emma says she's ready.", "Emma says Emma is ready."),
        ("Emma says she's been ill.", "Emma says Emma has been ill."),
        ("Emma says she’ll come.", "Emma says Emma will come."),
        ("Emma called her brother. He left.", "Emma called Emma's brother. Emma's brother left."),
        (
            "Lena Marsh, a chemist, left. She paints.",
            "Lena Marsh, a chemist, left. Lena Marsh paints.",
        ),
        ("David's car broke. He swore.", "David's car broke. David swore."),
        ("At noon Lena\nMarsh left as\nshe must.", "At noon Lena\nMarsh left as\nLena Marsh must."),
    ],
)
def test_rewritten(scheme, text, resolved):
    assert resolve(text, scheme, learned=False)._.coref_resolved == resolved


@pytest.mark.parametrize(
    "text",
    [
        "She locked her bike.",
        "David hurt himself.",
        '"I am late," David said.',
        "The company said that they are hiring.",
        "Every student lost his pen.",
        "The river flooded the town. That surprised nobody.",
        'My brother left. "He is rude," Emma said.',
    ],
)
def test_left_alone(text):
    doc = resolve(text, learned=False)
    assert doc._.has_coref
    assert doc._.coref_resolved == text


def test_more_can_be_replaced():
    text = '"You hurt me," Emma told David Marsh. Marsh left.'
    pronouns, everything = (
        resolve(text, learned=False, replace=replace)._.coref_resolved
        for replace in ("pronouns", "all")
    )
    assert pronouns == '"You hurt Emma," Emma told David Marsh. Marsh left.'
    assert everything == '"You hurt Emma," Emma told David Marsh. David Marsh left.'
