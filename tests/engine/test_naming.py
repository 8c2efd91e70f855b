import pytest

from support import linked


@pytest.mark.parametrize(("score", "name"), [(0.95, "Edmund Whitlock"), (0.5, "Whitlock")])
def test_a_later_fuller_name_is_used_only_if_its_link_is_sure(score, name):
    markup = "[1 Whitlock] read the will, and [1 he] sighed. [1 Edmund Whitlock] had left nothing."
    doc = linked(markup, scores=[1, score], encoder=False)
    assert doc._.coref_resolved.startswith(f"Whitlock read the will, and {name} sighed.")


def test_a_full_name_that_comes_first_names_its_cluster():
    doc = linked("[1 Hugo Marsh] came. [1 Hugo] said [1 he] was cold.", scores=[0.6], encoder=False)
    assert [cluster.name for cluster in doc._.coref_clusters] == ["Hugo Marsh"]
