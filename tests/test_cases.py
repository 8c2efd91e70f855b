"""The shared model-written cases, from raw text and with default settings."""

import subprocess
import sys

import pytest


def run(shared, lang, *pipeline):
    tool, cases = shared / "tools" / "check_cases.py", shared / "cases" / f"{lang}.txt"
    result = subprocess.run(
        [sys.executable, tool, cases, *pipeline], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("lang", ["en", "fa", "ar", "hi"])
def test_on_the_bundled_pipeline(shared, lang):
    run(shared, lang)


def test_on_the_small_english_pipeline(shared, web_sm):
    run(shared, "en", web_sm)
