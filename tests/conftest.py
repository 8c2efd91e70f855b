import os
from pathlib import Path

import pytest
import spacy


def missing(what):
    pytest.skip(f"{what} is not here")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything, so there a skip is a failure."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI_HAS_EVERYTHING"):
        report.outcome = "failed"
    return report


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
