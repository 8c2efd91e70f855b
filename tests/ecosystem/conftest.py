"""These tests need other toolkits. `.ci/extras` installs them, each beside those it can bear."""

import json
import os
import re
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

import pytest
from conftest import missing
from packaging.requirements import Requirement

STORED = Path(__file__).with_name("stanza")
MARKED = {
    "en": "[1 Nadia] didn't  park [2 [1 her] van].\n[1 She] was tired.",
    "fa": "[1 مریم] کتاب[1 ش] را  دیروز فروخت.\n[1 او] به [2 شیراز] رفت.",
    "ar": "ذهب [1 أحمد] ل[2 لمدرسة]  بسيارت[1 ه].\n[1 هو] معلم.",
    "hi": "[1 सीता] ने  [1 अपनी] [2 किताब] बेची।\n[1 उसने] [3 दिल्ली] देखी।",
}


@pytest.fixture(scope="session")
def need():
    def check(*requirements):
        for requirement in map(Requirement, requirements):
            try:
                found = version(requirement.name) in requirement.specifier
            except PackageNotFoundError:
                found = False
            if not found:
                missing(str(requirement))

    return check


@pytest.fixture(scope="session")
def spanish(need):
    need("spacy-sieves-es", "es_core_news_md")


@pytest.fixture(scope="session")
def wheels():
    """The folder in which `.ci/extras` built our wheel and the example pack's."""
    if "WHEELS" not in os.environ:
        missing("$WHEELS")
    return Path(os.environ["WHEELS"])


@pytest.fixture(scope="session")
def run_example():
    """Runs the Python under a heading of docs/integrations.md."""
    page = (Path(__file__).parents[2] / "docs/integrations.md").read_text("utf-8")

    def run(heading):
        section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
        (example,) = re.findall(r"```python\n(.*?)```", section, re.S)
        exec(example, {})

    return run


@pytest.fixture(scope="session")
def stanza_options(need, tmp_path_factory):
    """For a real `stanza.Pipeline` whose one processor reads stored CoNLL-U, and no model."""
    need("stanza")
    from stanza.pipeline.processor import ProcessorVariant, register_processor_variant
    from stanza.utils.conll import CoNLL

    @register_processor_variant("tokenize", "stored")
    class Stored(ProcessorVariant):
        OVERRIDE = True

        def __init__(self, config):
            self.path = STORED / f"{config['lang']}.conllu"

        def process(self, text):
            document, at = CoNLL.conll2doc(str(self.path)), 0
            document.text = text
            for token in document.iter_tokens():
                token._start_char = text.index(token.text, at)
                token._end_char = at = token.start_char + len(token.text)
            document.build_ents()
            return document

    folder = tmp_path_factory.mktemp("stanza")
    resources = {lang: {"tokenize": {}, "packages": {}} for lang in MARKED}
    (folder / "resources.json").write_text(json.dumps(resources), "utf-8")
    return {
        "dir": str(folder),
        "processors": {"tokenize": "stored"},
        "package": None,
        "download_method": None,
        "verbose": False,
    }


class Story(NamedTuple):
    lang: str
    markup: str


@pytest.fixture(params=MARKED)
def story(request):
    """The text of a stored Stanza parse, with its clusters marked."""
    return Story(request.param, MARKED[request.param])
