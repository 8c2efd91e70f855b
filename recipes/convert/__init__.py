"""Converters from the corpora's public homes. None writes a coreference test split."""

from __future__ import annotations

from collections.abc import Callable

from . import arabic, english, hdtb, lists, mehr, padt, passages, persian, qurana, unseen
from .files import Place, copies

# By their folders. A corpus comes after those that it is made from.
CORPORA: dict[str, Callable[[Place], None]] = {
    "everyday": passages.everyday,
    "passages": passages.more,
    "unlabelled": passages.unlabelled,
    "en/ud_ewt": english.ewt,
    "en/gum": english.gum,
    "en/ontogum": english.ontogum,
    "en/litbank": english.litbank,
    "en/winobias": english.winobias,
    "en/gap": copies("gap", {x: x for x in ("gap-development.tsv", "gap-validation.tsv")}),
    "en/ssa_names": lists.ssa_names,
    "en/wordnet": lists.wordnet,
    "fa/ud_seraji": persian.seraji,
    "fa/ud_perdt": copies("perdt", {"{}.conllu": "fa_perdt-ud-{}.conllu"}, ["dev", "test"]),
    "fa/ud_iperudt": persian.iperudt,
    "fa/ner_perdt": copies(
        "perdt",
        {"{}.iob": "not-to-release/Dadegan with NER tag/{}_with_NER_tag.txt"},
        ["dev", "test"],
    ),
    "fa/perdt_lists": persian.perdt_lists,
    "fa/names_armanyazdi": copies(
        "persian_names", {"{}.txt": "persian_names/data/{}_fa.txt"}, ["male", "female"]
    ),
    "fa/mehr": mehr.convert,
    "ar/ud_padt": padt.trees,
    "ar/padt_pronouns": padt.pronouns,
    "ar/ud_pud": copies("arabic_pud", {"test.conllu": "ar_pud-ud-test.conllu"}),
    "ar/anercorp": copies(
        "anercorp", {"{}.txt": "Data/ANERCorp_CamelLab_{}.txt"}, ["train", "test"]
    ),
    "ar/aqmar": copies("aqmar", {"{}.txt": "data/{}.txt"}, ["train", "dev", "test"]),
    "ar/lexicon": arabic.lexicon,
    "ar/wikipedia": arabic.wikipedia,
    "ar/qurana": qurana.convert,
    "hi/ud_pud": copies("hindi_pud", {"test.conllu": "hi_pud-ud-test.conllu"}),
    "hi/hiner": copies("hiner", {"validation.original.conll": "data/original/validation.conll"}),
    "hi/hdtb_coref": hdtb.coreference,
    "hi/hdtb_anaphora": hdtb.anaphora,
    "hi/hdtb_ud": hdtb.treebank,
    "nl/openboek": unseen.openboek,
    "fr/democrat": unseen.democrat,
    "hu/korkor": unseen.korkor,
    "hu/ud_szeged": copies("szeged", {"{}.conllu": "hu_szeged-ud-{}.conllu"}, ["train", "dev"]),
}
