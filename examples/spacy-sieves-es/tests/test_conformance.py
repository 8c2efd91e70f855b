import pytest

from spacy_sieves.conformance import CHECKS, Trial


@pytest.fixture(scope="module")
def trial():
    return Trial("es", "es_core_news_md")


@pytest.mark.parametrize("check", CHECKS)
def test_conformance(check, trial):
    check(trial)
