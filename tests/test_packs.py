"""`spacy-sieves pack`, the conformance suite, and packs' optional analysers."""

import runpy
import subprocess
import sys
import tomllib
from dataclasses import replace
from unittest import SkipTest

import pytest
import spacy
from spacy.tokens import Doc

from spacy_sieves import Sieve, SievesError, standard
from spacy_sieves.cli import main
from spacy_sieves.conformance import CHECKS, Trial, checks
from spacy_sieves.mentions import is_phrase, is_pronoun
from spacy_sieves.output.expectations import unmark
from spacy_sieves.pipeline.pack import load_pack
from spacy_sieves.syntax.analysers import reconcile
from support import pipeline

CODES = ["ar", "en", "fa", "hi"]


@pytest.fixture(scope="module", params=CODES)
def trial(request):
    return Trial(request.param)


@pytest.mark.parametrize("check", CHECKS)
def test_our_packs_conform(check, trial):
    assert trial.pack.samples
    check(trial)


@pytest.fixture
def install(monkeypatch):
    """Make a pack the one that its code loads."""

    def install(pack):
        for module in ("pipeline.pack", "conformance.trial"):
            monkeypatch.setattr(f"spacy_sieves.{module}.load_pack", lambda code: pack)

    return install


@pytest.fixture
def new_pack(tmp_path, monkeypatch):
    """What `pack new` writes, on the path as `pip install -e` would leave it."""
    folder = tmp_path / "new pack"
    assert main(["pack", "new", "sw", str(folder), "--no-encoder"]) == 0
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    (info := folder / "spacy_sieves_sw-0.1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    target = project["entry-points"]["spacy_sieves_packs"]["sw"]
    (info / "entry_points.txt").write_text(f"[spacy_sieves_packs]\nsw = {target}\n")
    monkeypatch.syspath_prepend(folder)
    yield folder
    sys.modules.pop("spacy_sieves_sw", None)


def test_a_new_pack_resolves_by_features_alone(new_pack):
    nlp = spacy.blank("xx")
    nlp.add_pipe("sieve_coref", config={"pack": "sw"})
    she, he = (f"Gender={gender}|Number=Sing" for gender in ("Fem", "Masc"))
    pronoun = "|Person=3|PronType=Prs"
    doc = Doc(
        nlp.vocab,
        words="Aaa Bbb ccc Ddd . eee fff ggg . Bbb hhh".split(),
        pos="PROPN PROPN VERB PROPN PUNCT PRON VERB PRON PUNCT PROPN VERB".split(),
        morphs=[she, she, "", he, "", he + pronoun, "", she + pronoun, "", she, ""],
        heads=[2, 0, 2, 2, 2, 6, 6, 6, 6, 10, 10],
        deps="nsubj flat ROOT obj punct nsubj ROOT obj punct nsubj ROOT".split(),
        ents=["B-PER" if word == 3 else "O" for word in range(11)],
    )
    assert repr(nlp(doc)._.coref_clusters) == "[Aaa Bbb: [Aaa Bbb, ggg, Bbb], Ddd: [Ddd, eee]]"
    assert doc._.coref_resolved == doc.text  # a rule's guess is too unsure
    nlp.replace_pipe("sieve_coref", "sieve_coref", config={"pack": "sw", "replace_threshold": 0})
    assert nlp(doc)._.coref_resolved == "Aaa Bbb ccc Ddd . Ddd fff ggg . Bbb hhh "
    assert nlp.meta["requirements"] == ["spacy-sieves-sw>=0.1.0,<0.2.0"]


def test_a_new_pack_passes_the_check(new_pack, capsys):
    assert main(["pack", "check", "sw"]) == 0
    assert capsys.readouterr().out.count("ok  ") == len(CHECKS) - 1
    test = runpy.run_path(str(new_pack / "tests/test_conformance.py"))["test_conformance"]
    with pytest.raises(SkipTest, match="no samples"):
        test(checks.samples_are_resolved, Trial("sw"))


def test_new_overwrites_nothing(new_pack, capsys):
    (new_pack / "README.md").write_text("mine")
    assert main(["pack", "new", "sw", str(new_pack)]) == 2
    assert "is not empty" in capsys.readouterr().err
    assert (new_pack / "README.md").read_text() == "mine"


@pytest.mark.parametrize("code", ["ES", "e", "../es", "es-419", ""])
def test_new_refuses_what_is_no_code(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main(["pack", "new", code])
    assert not any(tmp_path.iterdir())


def test_list_shows_sieves_sources_and_terms(new_pack, capsys):
    assert main(["pack", "list"]) == 0
    shown = capsys.readouterr().out
    assert "spacy-sieves-sw 0.1.0" in shown
    for pack in map(load_pack, [*CODES, "sw"]):
        facts = [sieve.name for sieve in pack.sieves] + pack.sources.read_text("utf-8").splitlines()
        assert [fact for fact in facts if fact not in shown] == []


def test_samples_need_a_parser(install, capsys):
    install(replace(load_pack("en"), pipeline=None))
    assert main(["pack", "check", "en"]) == 2
    assert "--pipeline" in capsys.readouterr().err


def never(context, anaphor, candidate):
    return False


def every_earlier_mention(context, anaphor):
    return context.mentions[: anaphor.index]


def one_more_each_time():
    calls = iter(range(10**9))
    return lambda context, anaphor: context.mentions[: anaphor.index][: next(calls) % 7 == 0]


@pytest.mark.parametrize(
    ("check", "fault"),
    [
        (checks.declaration_is_consistent, {"code": "de"}),
        (checks.declaration_is_consistent, {"sieves": (standard.PRONOUN,) * 2}),
        (checks.sources_are_stated, {"sources": None}),
        (checks.spelling_is_stable, {"normalise": str}),
        (checks.spelling_is_stable, {"normalise": lambda word: word.strip()[:-1]}),
        (checks.spelling_is_stable, {"reporting_verbs": {"Said"}}),
        (checks.unknown_traits_agree, {"agrees": int.__eq__}),
        (checks.samples_are_resolved, {"samples": ["[1 Nadia] parked [2 her] van."]}),
        (checks.samples_are_resolved, {"samples": ["Nadia parked [0 her] van."]}),
        (
            checks.texts_do_not_affect_each_other,
            {"sieves": [Sieve("counting", is_pronoun, one_more_each_time())]},
        ),
        (
            checks.work_is_linear,
            {"sieves": [Sieve("all_pairs", is_phrase, every_earlier_mention, [never])]},
        ),
    ],
)
def test_a_faulty_pack_fails(install, check, fault):
    install(replace(load_pack("en"), weights={}, **fault))
    with pytest.raises(AssertionError):
        check(Trial("en"))


def test_a_crash_fails_its_check_and_the_others_run(install, capsys):
    crashing = Sieve("crashing", is_pronoun, lambda context, anaphor: context.mentions[10**6])
    install(replace(load_pack("en"), weights={}, sieves=[crashing]))
    assert main(["pack", "check", "en"]) == 1
    report = capsys.readouterr().out
    assert "FAILED   any_input_gives_sound_clusters" in report
    assert "IndexError" in report
    assert "work_is_linear" in report


@pytest.mark.parametrize("markup", ["[1 Nadia left.", "Nadia] left.", "[Nadia] left."])
def test_broken_markup_is_refused(markup):
    with pytest.raises(SievesError, match="mark"):
        unmark(markup)


@pytest.mark.parametrize(
    ("readings", "expected"),
    [
        ([], {"Number": "Sing", "Case": "Nom"}),
        ([{"Number": "Plur"}], {"Number": "Plur", "Case": "Nom"}),
        ([{"Number": "Plur"}, {"Number": "Dual"}], {"Number": "Sing", "Case": "Nom"}),
        (
            [{"Number": "Plur", "Person": "2"}, {"Number": "Sing", "Person": "3"}],
            {"Number": "Sing", "Case": "Nom", "Person": "3"},
        ),
    ],
)
def test_readings_are_reconciled_with_the_tagger(readings, expected):
    assert reconcile({"Number": "Sing", "Case": "Nom"}, readings) == expected


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"analyser": "hazm"}, "Unknown analyser 'hazm'. Choose from: camel"),
        ({"analyser_data": "a.db"}, "but analyser is not"),
    ],
)
def test_wrong_analyser_settings_are_refused(config, message):
    with pytest.raises(SievesError, match=message):
        pipeline("ar", **config)


def test_toolkits_are_imported_only_on_request_and_their_absence_gives_the_command(tmp_path):
    for toolkit in ("hazm", "camel_tools", "stanza"):
        absent = f"print('{toolkit}'); raise ModuleNotFoundError(name='{toolkit}')"
        (tmp_path / f"{toolkit}.py").write_text(absent)
    script = """if True:
        import spacy
        for lang in ("fa", "ar"):
            nlp = spacy.blank(lang)
            nlp.add_pipe("sieve_coref")
            nlp("1")
        print("so far none")
        for lang, name, config in [
            ("fa", "sieve_coref", {"analyser": "hazm"}),
            ("ar", "sieve_coref", {"analyser": "camel", "analyser_data": "a.db"}),
            ("hi", "sieves_stanza", {}),
        ]:
            try:
                spacy.blank(lang).add_pipe(name, config=config)
            except ValueError as error:
                print(error)
    """
    lines = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert lines.startswith("so far none")
    for extra in ("hazm", "camel", "stanza"):
        assert f'pip install "spacy-sieves[{extra}]"' in lines
