import os
from pathlib import Path

import pytest
import spacy


def missing(what):
    """CI has everything, so there an absence is a failure."""
    (pytest.fail if os.environ.get("CI_HAS_EVERYTHING") else pytest.skip)(f"{what} is not here")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        missing("../shared")
    return folder


@pytest.fixture(scope="session")
def web_sm():
    """The name of spaCy's small English pipeline."""
    if not spacy.util.is_package("en_core_web_sm"):
        missing("en_core_web_sm")
    return "en_core_web_sm"
