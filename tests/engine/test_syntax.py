import random

import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_sieves import roles
from spacy_sieves.syntax import Syntax
from spacy_sieves.text.spelling import plain
from spacy_sieves.text.words import Speller
from support import parsed


def arcs(text, scheme):
    syntax = Syntax(parsed(text, scheme), Speller(plain))
    words = zip(syntax.keys, syntax.role, syntax.head, strict=True)
    return [(key, role, syntax.keys[head]) for key, role, head in words if key.isalpha()]


@pytest.mark.parametrize(
    "text",
    [
        "She is a baker.",
        "The dog slept on the roof of the house.",
        "There is a dog.",
        "He left after eating the cake.",
    ],
)
def test_both_label_schemes_give_one_tree(text):
    def merged(scheme):
        return [(k, roles.CASE if r == roles.MARKER else r, h) for k, r, h in arcs(text, scheme)]

    assert merged("en_core_web_sm") == merged("en")


def test_conjuncts_hang_on_the_first():
    found = arcs("We sell apples, pears and plums.", "en_core_web_sm")
    assert [head for _, role, head in found if role == roles.CONJUNCT] == ["apples", "apples"]


def test_no_tree_crosses_a_paragraph_break():
    syntax = Syntax(
        parsed("Weather report\n\nStorm warnings were issued.", "en_core_web_sm"), Speller(plain)
    )
    assert syntax.sentence == [0, 0, 1, 1, 1, 1, 1]
    assert [syntax.sentence[head] for head in syntax.head] == syntax.sentence


def test_a_heading_does_not_take_the_subjects_place():
    words = ["Marsh", "\n\n", "Lena", "sang"]
    doc = Doc(Vocab(), words, heads=[3, 0, 0, 3], deps=["nsubj", "dep", "appos", "ROOT"])
    syntax = Syntax(doc, Speller(plain))
    assert (syntax.head, syntax.role) == ([0, 2, 2], [roles.ROOT, roles.SUBJECT, roles.ROOT])


def chain(size):
    """Each word hangs on the one before it."""
    heads, deps = [0, *range(size - 1)], ["ROOT"] + ["nmod"] * (size - 1)
    return Syntax(Doc(Vocab(), ["word"] * size, heads=heads, deps=deps), Speller(plain))


def test_a_word_hung_under_its_own_subtree_changes_places():
    syntax = chain(4)
    syntax.attach(0, 2, roles.SUBJECT)
    assert syntax.head == [2, 0, 2, 2]
    assert (syntax.role[0], syntax.role[2]) == (roles.SUBJECT, roles.ROOT)


def test_a_promoted_word_takes_over_all_but_the_kept_dependents():
    syntax = chain(4)
    syntax.attach(2, 0, roles.ADJECTIVE)
    syntax.attach(3, 0, roles.OBJECT)
    syntax.promote(1, roles.COPULA, keeps={roles.ADJECTIVE})
    assert (syntax.head, syntax.role[:2]) == ([1, 1, 0, 1], [roles.COPULA, roles.ROOT])


@pytest.mark.parametrize("seed", range(20))
def test_moves_leave_a_tree_and_nothing_stale(seed):
    syntax, choices = chain(9), random.Random(seed)
    derived = ("children", "left", "right", "predicates")
    for _ in range(30):
        one, other = choices.choices(range(9), k=2)
        role = choices.choice([roles.SUBJECT, roles.OBJECT])
        match choices.randrange(3):
            case 0:
                syntax.attach(one, other, role)
            case 1:
                syntax.hand_over(one, other, range(2, 7))
            case 2:
                syntax.promote(one, role)
        fresh = chain(9)
        fresh.head, fresh.role = syntax.head.copy(), syntax.role.copy()
        assert [getattr(syntax, x) for x in derived] == [getattr(fresh, x) for x in derived]
        assert all(word not in syntax.ancestors(word) for word in range(9))
