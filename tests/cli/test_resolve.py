import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import udapi

from spacy_sieves.corpora import read_corpus

TEXT = "Nadia parked her van."
RESOLVED = "Nadia parked Nadia's van."


def mentions(record):
    """The clusters, cut out of the record's text by their offsets."""
    return [
        [record["text"][mention["start"] : mention["end"]] for mention in cluster["mentions"]]
        for cluster in record["coref_clusters"]
    ]


def test_a_person_sees_the_clusters_and_the_resolved_text(cli):
    assert cli("resolve", stdin=TEXT.encode()) == (0, f"Nadia: Nadia | her\n\n{RESOLVED}\n", "")


def test_the_resolved_text_alone(cli):
    Path("a.txt").write_text(TEXT)
    assert cli("resolve", "a.txt", "--lang", "en", "--format", "resolved").out == RESOLVED + "\n"


def test_jsonl_has_offsets_kinds_and_links(cli):
    (record,) = cli("resolve", "--format", "jsonl", stdin=TEXT.encode()).records
    assert (record["text"], record["coref_resolved"]) == (TEXT, RESOLVED)
    (cluster,) = record["coref_clusters"]
    assert cluster["main"] == [0, 5]
    assert cluster["mentions"][1] == {"start": 13, "end": 16, "text": "her", "kind": "pronoun"}
    (link,) = cluster["links"]
    assert (link["anaphor"], link["antecedent"]) == ([13, 16], [0, 5])
    assert link["sieve"] and 0 < link["score"] <= 1


def test_jsonl_has_names_labels_and_scored_edits(cli):
    text = TEXT + " Omar Haddad's dog barked."
    (record,) = cli("resolve", "-f", "jsonl", "--singletons", stdin=text.encode()).records
    clusters = {cluster["name"]: cluster for cluster in record["coref_clusters"]}
    assert (clusters["Omar Haddad"]["label"], clusters["Omar Haddad"]["parts"]) == ("person", [])
    (edit,) = record["coref_edits"]
    assert text[: edit["start"]] + edit["text"] + text[edit["end"] :] == record["coref_resolved"]
    assert record["coref_clusters"][edit["cluster"]]["name"] == "Nadia" and 0 < edit["score"] <= 1


def test_jsonl_has_quotations_with_their_speakers(cli):
    text = 'Clara told Hugo, "I am late."'
    (record,) = cli("resolve", "-f", "jsonl", stdin=text.encode()).records
    (quote,) = record["coref_quotes"]
    assert text[quote["start"] : quote["end"]] == quote["text"] == '"I am late."'
    assert quote["speaker"] == {"start": 0, "end": 5, "text": "Clara", "cluster": 0}
    assert quote["addressee"] == {"start": 11, "end": 15, "text": "Hugo", "cluster": None}
    assert quote["speaker_name"] == record["coref_clusters"][0]["name"] == "Clara"


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        (["--style", "annotate"], TEXT, "Nadia parked her [Nadia] van."),
        (["--once-per-sentence"], TEXT, TEXT),
        (["--no-once-per-sentence", "--config", '{"once_per_sentence": true}'], TEXT, RESOLVED),
        (["--replace-threshold", "1"], TEXT, TEXT),
        (["--replace-threshold", "0", "--config", '{"replace_threshold": 1}'], TEXT, RESOLVED),
        (["--replace", "all"], "Nadia Karim sang. Karim left.", "Nadia Karim left."),
    ],
)
def test_options_shape_the_resolved_text(cli, options, text, expected):
    run = cli("resolve", "-f", "resolved", *options, stdin=text.encode())
    assert run.status == 0 and run.out.strip().endswith(expected)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_offsets_are_into_the_text_as_given(cli, encoding):
    text = "Café news\r\n\r\nNadia parked\r\nher van.\r\n"
    Path("a.txt").write_bytes(text.encode(encoding))
    named = ["--encoding", encoding] if "8" not in encoding else []
    (record,) = cli("resolve", "a.txt", "-f", "jsonl", *named).records
    assert (record["text"], mentions(record)) == (text, [["Nadia", "her"]])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_undecodable_bytes_name_the_option(cli, name, encoding):
    Path(name).write_bytes('{"text": "Café"}'.encode(encoding))
    status, out, err = cli("resolve", name)
    assert (status, out) == (1, "")
    assert f"{name}, line 1: " in err and "--encoding" in err


def test_other_fields_pass_through_as_written(cli):
    line = '{"id": 123456789012345678901234567890, "price": 1.10, "x": "\\ud83d", "body": "%s"}'
    Path("a.jsonl").write_bytes(("\ufeff" + line % TEXT + "\r\n\r\n").encode())
    run = cli("resolve", "a.jsonl", "--text-field", "body", "-f", "jsonl")
    assert run.out.startswith((line % TEXT)[:-1])
    assert [record["coref_resolved"] for record in run.records] == [RESOLVED]


def test_our_own_output_can_be_resolved_again(cli):
    first = cli("resolve", "-f", "jsonl", stdin=TEXT.encode()).out
    again = cli("resolve", "--input-format", "jsonl", "-f", "jsonl", stdin=first.encode())
    assert again.out == first


def test_bad_records_are_reported_and_lose_no_others(cli):
    good = json.dumps({"text": TEXT}).encode()
    bad = [b"{oops", b"[1]", b'{"body": ""}', b'{"text": 3}', b'{"text": "\xff"}']
    bad += [b'{"text": "\\ud83d"}', json.dumps({"text": "long " * 20}).encode(), b"[" * 100_000]
    Path("a.jsonl").write_bytes(b"\n".join([good, *bad, good]))
    run = cli("resolve", "a.jsonl", "-f", "jsonl", "--max-length", 50)
    assert (run.status, len(run.records)) == (1, 2)
    *reports, summary = run.err.splitlines()
    assert [report.split(": ")[1] for report in reports] == [
        f"a.jsonl, line {number}" for number in range(2, 10)
    ]
    assert summary.endswith("8 of 10 records failed")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_of_names_is_read_from_any_unicode_file(cli, encoding):
    Path("names.json").write_bytes('{"aliases":\r\n[["Nestlé", "Vevey"]]}'.encode(encoding))
    run = cli("resolve", "--config", "names.json", stdin="Nestlé grew. Vevey paid.".encode())
    if encoding == "cp1252":
        assert run.status == 2 and "names.json is not Unicode; save it as UTF-8" in run.err
    else:
        assert run.out.startswith("Nestlé: Nestlé | Vevey\n")


def test_output_is_utf8_whatever_the_locale(tmp_path):
    program = [sys.executable, "-m", "spacy_sieves", "pack", "new", "sw", "é", "--no-encoder"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert "Wrote é".encode() in subprocess.check_output(program, env=environment, cwd=tmp_path)


@spacy.Language.component("test_refuses_gate_3")
def refuses_gate_3(doc):
    if "x3" in doc.text:
        raise RuntimeError("not that gate")
    return doc


def test_a_record_that_breaks_the_pipeline_loses_no_others(cli, write_records):
    nlp = spacy.blank("en")
    nlp.add_pipe("test_refuses_gate_3")
    nlp.to_disk("fussy")
    run = cli("resolve", write_records(6), "--pipeline", "fussy", "-f", "jsonl")
    assert (run.status, [record["id"] for record in run.records]) == (1, [0, 1, 2, 4, 5])
    assert "line 4: RuntimeError: not that gate" in run.err


def test_a_folder_is_read_in_order_and_other_files_are_mentioned(cli):
    Path("in/deep").mkdir(parents=True)
    for name in ("in/b.txt", "in/a.TXT", "in/deep/c.txt", "in/.hidden.txt", "in/photo.png"):
        Path(name).write_text(TEXT)
    run = cli("resolve", "in", "-f", "jsonl")
    assert [Path(record["source"]).name for record in run.records] == ["a.TXT", "b.txt", "c.txt"]
    assert run.status == 0 and "photo.png" in run.err


@pytest.mark.parametrize("form", ["text", "resolved", "jsonl", "conllu", "html"])
@pytest.mark.parametrize("text", ["", " \n", "it"])
def test_next_to_no_text_gives_a_result(cli, text, form):
    run = cli("resolve", "-f", form, stdin=text.encode())
    assert (run.status, run.err) == (0, "")
    assert text.strip() in run.out


def test_text_in_another_script_gets_a_warning(cli):
    Path("a.txt").write_text("کشتی ظهر امروز از بندر رفت.", "utf-8")
    run = cli("resolve", "a.txt")
    assert run.status == 0 and "warning: a.txt: The text is in Arabic script" in run.err


def test_the_text_cannot_command_the_terminal(cli):
    assert "\x1b" not in cli("resolve", stdin=b"Nadia \x1b[2J parked her van.").out


def test_conllu_loads_in_udapi_and_reads_back(cli):
    Path("a.txt").write_text(f"  {TEXT}\n\nThe old\nman fed   his dog.\n")
    Path("b c.txt").write_text(TEXT)
    assert cli("resolve", "a.txt", "b c.txt", "-o", "out.conllu").status == 0
    expected = [["Nadia", "her"], ["The old man", "his"], ["Nadia", "her"]]
    entities = udapi.Document("out.conllu").coref_entities
    spelled = [[" ".join(w.form for w in m.words) for m in e.mentions] for e in entities]
    assert spelled == expected
    assert entities[1].mentions[0].head.form == "man"
    ours = [
        [d.text[m.start : m.end] for m in c] for d in read_corpus("out.conllu") for c in d.clusters
    ]
    assert ours == expected
    assert cli("resolve", "out.conllu", "-f", "resolved").out.endswith(f"\n{RESOLVED}\n")


def test_settings_reach_a_new_component_and_a_saved_one(cli):
    nlp = spacy.blank("en")
    nlp.add_pipe("sieve_coref", name="coref")
    nlp.to_disk("saved")
    Path("none.json").write_text('\ufeff{"sieves": []}', "utf-8")

    def resolved(*options):
        return cli("resolve", "-f", "resolved", *options, stdin=TEXT.encode()).out.strip()

    assert resolved("--pipeline", "saved") == RESOLVED
    assert resolved("--pipeline", "saved", "--config", "none.json") == TEXT
    assert resolved("--config", '{"sieves": []}') == TEXT
    assert resolved("--pipeline", "saved", "--once-per-sentence") == TEXT


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["absent.txt"], "absent.txt: no such file"),
        (["--lang", "tlh"], "for 'tlh'. Installed packs: "),
        (["--pipeline", "no_such_pipeline"], "cannot load the pipeline no_such_pipeline"),
        (["--config", "{learned}"], "is not JSON"),
        (["--config", '{"lerned": false}'], "lerned"),
        (["--config", '{"threshold": "0.5"}'], "threshold must be a number"),
        (["--config", "absent.json"], "absent.json: No such file"),
        (["--encoding", "rot13"], "no text encoding called 'rot13'"),
        (["--style", "loud"], "Choose from: replace, annotate"),
        (["--replace-threshold", "2"], "from 0 to 1"),
        (["--n-process", "0"], "above 0"),
        (["-o", "absent/out.jsonl"], "no such folder"),
        (["-o", "out.xlsx"], "cannot write a .xlsx file"),
    ],
)
def test_a_bad_command_is_refused_and_leaves_nothing(cli, options, message):
    run = cli("resolve", "-o", "out.jsonl", *options, stdin=TEXT.encode())
    assert (run.status, run.out, list(Path().iterdir())) == (2, "", [])
    assert message in run.err


def test_a_text_past_the_limit_is_refused(cli):
    run = cli("resolve", stdin=b"word " * 2_000_000)
    assert run.status == 1 and "longer than 2,000,000 characters" in run.err


def test_help_does_not_wait_for_spacy():
    script = (
        "import sys; from spacy_sieves.cli import main\n"
        "try: main(['resolve', '--help'])\n"
        "finally: print('spacy' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "--n-process" in run.stdout and run.stdout.endswith("False\n")
