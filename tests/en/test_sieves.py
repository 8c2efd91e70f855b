"""The English rules, on parses in UD and in spaCy's labels."""

import pytest

from support import check, resolve

both_schemes = pytest.mark.parametrize("scheme", ["en", "en_core_web_sm"])


@both_schemes
@pytest.mark.parametrize(
    ("sieve", "markup"),
    [
        ("speaker", '"[1 I] trust [2 you]," [1 Sarah] told [2 David].'),
        ("speaker", "[1 Robert], can [1 you] shut the gate?"),
        ("speaker", "[1 I] lost [1 my] keys and [2 we] missed [2 our] train."),
        ("exact_match", "[1 Solar panels] are cheap. Farmers like [1 solar panels]."),
        ("relaxed_match", "[1 The bridge, which opened in May,] is closed. Avoid [1 the bridge]."),
        ("acronym", "[1 The World Health Organization] met on Monday. [1 The WHO] wants money."),
        ("strict_head_a", "[1 The Florida Supreme Court] met. [1 The Florida Court] then ruled."),
        ("strict_head_a", "We bought [1 an old van]. [1 The van] broke down."),
        ("proper_head", "[1 Marsh] won the race. Fans cheered [1 Lena Marsh]."),
        ("relaxed_head", "[1 Robert Okafor] won the race. Fans cheered [1 Robert]."),
        ("organisation", "[1 Microsoft] bought a startup. [1 The company] paid in cash."),
        ("reflexive", "[1 Daniel] said that [2 Martin] had hurt [2 himself]."),
        ("cataphora", "When [1 she] reached the summit, [1 Sarah] planted a flag."),
        ("pronoun", "[1 Sarah] parked [1 her] van. [2 The twins] sold [2 their] boat."),
        ("event", "[1 The river flooded the town]. [1 That] was a shock."),
    ],
)
def test_sieve(scheme, sieve, markup):
    check(markup, scheme, by=sieve, learned=False)


@both_schemes
@pytest.mark.parametrize(
    "markup",
    [
        "[1 Daniel] said that [2 Martin] had hurt [1 him].",
        "[0 Martin] hurt [0 him].",
        "[0 Martin] wanted to hurt [0 him].",
        "[1 The firm] says that [2 [1 its] best brand] is failing.",
        "Open [1 the red folder]. Then close [2 the blue folder].",
        "I read [1 the Okafor report]. Later I read [2 the Lindqvist report].",
        "[0 A dog] barked. [0 A large dog] ran away.",
        "[0 Mr. Bennet] came in. [0 Mrs. Bennet] went out.",
        "[0 It] is likely that [1 the bridge] will close because [1 it] is unsafe.",
        "The roof leaks. [0 It] is raining.",
        "[1 Sarah and David] came late because [1 they] missed the bus.",
        "[0 Sarah] met [0 David] at the station. [0 They] talked for an hour.",
        '"[0 He] is late," [0 David] said.',
        "[1 The company] said that [1 they] would pay.",
        "[1 The nurse] said that [1 he] was tired.",
        "[1 The engineer] said that [1 she] was tired.",
        "[1 Alice] gave [2 Bob] a book. [2 He] thanked [1 her].",
        "[1 Kathy Ryan] spoke first. [1 Ryan] said that [1 she] was tired.",
        "[0 Tuesday] was busy. [0 It] would not start.",
        "We flew to Austin, [1 Texas]. Nobody likes driving across [1 Texas].",
        "[1 We all] agreed, and the manager thanked all of [1 us].",
        "[0 The widow] said that [0 he] was tired.",
        "Anna: [1 I] cooked.\nBen: [2 I] cleaned, and [1 you] slept.\nAnna: [1 I] did.",
        "ANNA: [1 I] found [2 your] keys.\nBEN: Thank [1 you]!\nANNA: [2 You] were lucky.",
        "[1 The CEO of Tesla, Elon Musk], said that [1 he] would cut prices.",
        "John loves [1 Mary] 😀. He wrote to [1 her].",
        '[1 Sarah Roy] said: "[1 I] am busy.\n\n"[1 I] will call," [1 she] added.',
    ],
)
def test_constraints(scheme, markup):
    check(markup, scheme, learned=False)


@both_schemes
def test_running_example(scheme):
    markup = (
        "[1 Peter] is [0 a baker]. [1 He] made [2 a lemon cake]. [3 A woman] was tasting "
        '[2 the cake]. "[2 It] is [1 my] best," [1 Peter] said to [3 her].'
    )
    check(markup, scheme, learned=False)


@both_schemes
@pytest.mark.parametrize(
    ("sieve", "text", "left_out"),
    [
        ("appositive", "Sarah Marsh, a chemist, retired. She paints.", "a chemist"),
        ("predicate_nominative", "Peter is a baker. He sings.", "a baker"),
        ("role_appositive", "A film with actress Rebecca Marsh won. She smiled.", "actress"),
        ("relative_pronoun", "I know a man who sings. He is old.", "who"),
        ("demonym", "Mexico is large, and Mexican food is good.", "Mexican"),
    ],
)
def test_constructs_are_left_out_unless_asked_for(scheme, sieve, text, left_out):
    def links(**config):
        clusters = resolve(text, scheme, learned=False, **config)._.coref_clusters
        return [(link.sieve, link.anaphor.text) for c in clusters for link in c.links]

    assert (sieve, left_out) in links(keep_constructs=True)
    assert left_out not in [anaphor for _, anaphor in links()]


@both_schemes
def test_a_negated_predicate_is_no_construct(scheme):
    doc = resolve("Peter is not a baker.", scheme, learned=False, keep_constructs=True)
    assert doc._.coref_clusters == []


@both_schemes
def test_mentions_have_full_spans(scheme):
    doc = resolve("The old man with a stick went home. He was tired.", scheme, learned=False)
    assert [mention.text for mention in doc._.coref_clusters[0]] == [
        "The old man with a stick",
        "He",
    ]


@both_schemes
def test_pronoun_types(scheme):
    text = "It seems that the van stalled. That worried us, so we sold it."
    doc = resolve(text, scheme, learned=False)
    types = [(token.text, token._.pronoun_type) for token in doc if token._.pronoun_type]
    assert types[:2] == [("It", "null"), ("That", "event")]
    assert types[-1] == ("it", "concrete")


@pytest.mark.parametrize("traversal", ["hobbs", "salience", "sentence_start_first"])
def test_traversals_that_prefer_the_subject(traversal):
    check("[1 Daniel] wrote to [2 Martin]. [1 He] was bored.", learned=False, traversal=traversal)


def test_nearest_first_traversal():
    markup = "[1 Daniel] wrote to [2 Martin]. [2 He] was bored."
    check(markup, learned=False, traversal="nearest_first")
