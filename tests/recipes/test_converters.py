"""The converters, on small repositories that are made here."""

import json
import subprocess
from pathlib import Path

import pytest

from recipes.__main__ import main
from recipes.convert import arabic, mehr, padt, unseen
from recipes.convert.homes import HOMES
from recipes.encoder import labels
from recipes.encoder.sources import COMMITS, fetched
from spacy_sieves.corpora import read_corpus
from spacy_sieves.corpora.passages import read_passages
from spacy_sieves.scoring.pronouns import is_third_person

RECIPES = Path(padt.__file__).parents[1]


def commit(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add files"]):
        subprocess.run([*git, *arguments], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


@pytest.fixture
def convert(tmp_path, monkeypatch):
    def convert(name, home, files):
        revision = commit(tmp_path / "clones" / home, files)
        monkeypatch.setitem(HOMES, home, (home, revision))
        main(["data", name, f"--data={tmp_path / 'data'}", f"--clones={tmp_path / 'clones'}"])
        return tmp_path / "data" / name

    return convert


def test_the_pinned_commit_is_fetched_and_not_the_newest(tmp_path, monkeypatch):
    first = commit(tmp_path / "hub/owner/corpus", {"a.txt": "old"})
    commit(tmp_path / "hub/owner/corpus", {"a.txt": "new"})
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{(tmp_path / 'hub').as_uri()}/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/")
    clone = fetched(tmp_path / "clones", "owner/corpus", first)
    assert clone.read("a.txt") == clone._replace(commit="HEAD").read("a.txt") == "old"
    with pytest.raises(subprocess.CalledProcessError):
        fetched(tmp_path / "clones", "owner/absent", first)
    assert [path.name for path in (tmp_path / "clones/owner").iterdir()] == ["corpus"]


def test_a_converter_that_fails_leaves_no_corpus(convert, tmp_path):
    with pytest.raises(subprocess.CalledProcessError):
        convert("ar/aqmar", "aqmar", {"data/train.txt": "a O\n"})
    assert not (tmp_path / "data/ar/aqmar").exists()


def test_wikipedia_leaves_out_the_reserved_articles(convert, monkeypatch):
    reserved = min(x for x in arabic.RESERVED.read_text("utf-8").split() if x.startswith("arcd-"))
    scored, free = "تقع القرية على ضفة النهر ويعمل أهلها في الزراعة", "ولد الشاعر في المدينة " * 3
    articles = {reserved.removeprefix("arcd-"): scored.replace("تقع", "تَقَعُ"), "1": free}
    monkeypatch.setattr(
        arabic, "texts_of", lambda _, source, wanted: [x for x in articles.items() if wanted(x[0])]
    )
    files = {"ar-arz/20170120/ar/doc_1.txt": f"{scored}.", "ar-arz/20170120/ar/doc_2.txt": free}
    folder = convert("ar/wikipedia", "arabic_wikipedia", files)
    assert [path.name for path in folder.iterdir()] == ["doc_2.txt"]


def test_mehr_has_no_test_split(convert):
    words = {"مینا": "(1)", "خودش": "(1)", "آمد": "-", ".": "-"}
    rows = (f"d 0 {i} {word} {'- ' * 7}{words[word]}" for i, word in enumerate(words))
    layers = {
        "Conll File/{}.conll": "\n".join(rows),
        "Plian-Text/{}.txt": "مینا خودش آمد.",
        "preproc/{}.preproc": ("-\t" * 6 + "N\n") * 4,
        "animacy/{}.animacy": "-\t-\tANM\n" * 4,
        "ne/{}.ne": "",
    }
    files = {f"{mehr.ROOT}/{x.format(n)}": layers[x] for x in layers for n in range(1, 401)}
    folder = convert("fa/mehr", "mehr", files)
    train, dev = (read_corpus(folder / f"{split}.conllu") for split in ("train", "dev"))
    assert (len(train), len(dev), len(list(folder.iterdir()))) == (319, 38, 2)
    assert max(document.name for document in train + dev) == "mehr-357"
    assert [dev[0].text[x.start : x.end] for x in dev[0].clusters[0]] == ["مینا", "خودش"]


def test_gum_is_converted_without_its_test_split_or_reddit(convert):
    rows = ["1\tAda\t_\tPROPN\t_\t_\t2\tnsubj\t_\tEntity=(1-person-new)|MSeg=Ada"]
    rows += ["2\tleft\t_\tVERB\t_\t_\t0\troot\t_\t_"]
    head = "# newdoc id = {}\n# global.Entity = GRP-etype-infstat\n# s_type = decl\n"
    files = {f"dep/{x}.conllu": head.format(x) + "\n".join(rows) for x in ("GUM_a", "GUM_b")}
    files["splits.md"] = "## dev\n* GUM_a\n## test\n* GUM_c\n## train\n* GUM_b\n* GUM_reddit_d\n"
    documents = read_corpus(convert("en/gum", "gum", files))
    assert [document.name for document in documents] == ["GUM_a", "GUM_b"]
    assert [(x.end, x.label) for (x,) in documents[0].clusters] == [(3, "person")]


def test_padt_is_numbered_and_cut_in_blocks(convert):
    sentence = (
        "# newdoc id = x\n# sent_id = x\n# text = له.\n"
        "1-2\tله\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
        "1\tل\tل\tADP\t_\t_\t2\tcase\t2:case\tGloss=for\n"
        "2\tه\tه\tPRON\t_\t_\t0\troot\t0:root\tGloss=he\n"
        "2.1\t_\t_\t_\t_\t_\t_\t_\t2:conj\t_\n"
        "3\t.\t.\tPUNCT\t_\t_\t2\tpunct\t2:punct\t_\n\n"
    )
    folder = convert("ar/ud_padt", "padt", {"ar_padt-ud-train.conllu": sentence * 620})
    (dev,) = read_corpus(folder / "dev.conllu")
    assert [s.meta["sent_id"] for s in dev.sentences] == [
        f"padt-train-{n}" for n in range(551, 601)
    ]
    assert dev.text.startswith("له.") and len(dev.sentences[0].nodes()) == 3


def test_the_stored_pronouns_rebuild_the_labelled_passages(shared):
    blocks = (shared / "data/ar/ud_padt/dev.conllu").read_text("utf-8").strip().split("\n\n")
    sentences = {int(x.split("\n")[0].rpartition("-")[2]): f"{x}\n\n" for x in blocks}

    def marks(document):
        answers = [(word.misc.get("Ant"), word.misc.get("RefType")) for word in document.words]
        return document.text, answers, {frozenset(x[:2] for x in own) for own in document.clusters}

    rebuilt = padt.labelled(padt.LABELS / "dev.tsv", sentences)
    original = read_corpus(shared / "data/ar/padt_pronouns/dev.conllu")
    assert [*map(marks, rebuilt)] == [*map(marks, original)]


def test_everyday_passages_are_stored_without_others_text_and_come_back(tmp_path, monkeypatch):
    article = {"title": "A", "paragraphs": [{"context": "First. Ada left. She ran. Last."}]}
    revision = commit(
        tmp_path / "clones/google-deepmind/xquad",
        {"xquad.en.json": json.dumps({"data": [article]})},
    )
    text = (
        "=== en-written-1 chat\n{1 Bo} ran.\n\n"
        "=== en-xquad-3554254475.0 news\n{1 Ada} left.\n\n{1p She}  ran.\n\n"
        "=== en-written-2 chat\n{1 Cy} ran.\n"
    )
    (tmp_path / "given/en").mkdir(parents=True)
    (tmp_path / "given/en/dev.txt").write_text(text, "utf-8")
    monkeypatch.setattr(labels, "EVERYDAY", tmp_path / "stored")
    monkeypatch.setitem(COMMITS, "google-deepmind/xquad", revision)
    labels.pack_everyday(tmp_path / "clones", tmp_path / "given")
    main(["data", "everyday", f"--data={tmp_path}", f"--clones={tmp_path / 'clones'}"])
    assert (tmp_path / "everyday/en/dev.txt").read_text("utf-8") == text
    assert not any("Ada" in file.read_text("utf-8") for file in tmp_path.glob("stored/en/*"))


@pytest.mark.parametrize("code", ["en", "fa", "ar", "hi"])
def test_only_our_own_text_is_stored_and_none_of_it_is_reserved(code):
    folder = RECIPES / "everyday"
    reserved = set((folder / "RESERVED.txt").read_text("utf-8").split())
    for split in ("train", "dev"):
        file = folder / code / f"{split}.txt"
        assert all("-written-" in passage.name for passage in read_passages(file))
        for row in map(json.loads, file.with_suffix(".jsonl").read_text("utf-8").splitlines()):
            assert not any(spaces.replace("ـ", "").strip() for _, _, spaces in row["edits"])
            assert (row["excerpt"][3:].partition("@")[0] in reserved) == (split == "dev")


def phrases(document):
    return [[document.text[slice(*x[:2])] for x in own] for own in document.clusters]


def judged(document):
    return [word.form for word in document.words if is_third_person(word)]


def table(*rows):
    return "".join("\t".join(row.split()) + "\n" for row in rows)


def test_openboek_gets_heads_and_judged_pronouns(convert):
    rows = table(
        "a 0 0 De LID[bep] * (1",
        "a 0 1 man N[soort] * -",
        "a 0 2 hier BW[] * 1)",
        "a 0 3 wast WW[pv] * -",
        "a 0 4 zich VNW[refl,pron,obl,red,3,getal] * (1)",
    )
    files = {"coref/a.conll": f"#begin document (a); part 000\n{rows}#end document\n"}
    (document,) = read_corpus(convert("nl/openboek", "openboek", files))
    assert (phrases(document), judged(document)) == ([["De man hier", "zich"]], ["zich"])
    assert document.text[slice(*document.clusters[0][0][2:4])] == "man"


def test_democrat_gets_its_spacing(convert):
    rows = table(
        "1 L' le DET _ _ 2 det (1",
        "2 ami ami NOUN _ _ 3 nsubj 1)",
        "3 parle parler VERB _ _ 0 root _",
        "4-5 du _ _ _ _ _ _ _",
        "4 de de ADP _ _ 7 case _",
        "5 le le DET _ _ 7 det _",
        "6 son son DET _ Poss=Yes 7 det (1)",
        "7 . . PUNCT _ _ 3 punct _",
    )
    files = {unseen._DEMOCRAT: f"#begin document (a); part 000\n{rows}\n#end document\n"}
    (document,) = read_corpus(convert("fr/democrat", "democrat", files))
    assert document.text == "L'ami parle du son."
    assert (phrases(document), judged(document)) == ([["L'ami", "son"]], ["son"])


def test_korkor_s_links_pass_through_unwritten_pronouns(convert):
    rows = table(
        "id form",
        "1 A a x DET _ 1 _ _ 2 det _ 1 _",
        "2 fiú fiú x NOUN _ 1 _ _ 3 nsubj _ 2 _",
        "3 fut fut x VERB _ 1 _ _ 0 root _ 3 _",
        "",
        "1 Ül ül x VERB _ 2 _ _ 0 root _ 1 _",
        "1.1 SUBJ _ _ _ _ 2 1:2 prs _ _ _ 1.SUBJ _",
        "2 őt ő x PRON Person=3 2 2:1.SUBJ prs 1 obj _ 2 _",
    )
    files = {f"{unseen._KORKOR}/{split}/a.tsv": rows for split in ("dev", "test")}
    (document,) = read_corpus(convert("hu/korkor", "korkor", files))
    assert (phrases(document), judged(document)) == ([["A fiú", "őt"]], ["őt"])
