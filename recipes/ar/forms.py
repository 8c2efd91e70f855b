"""Derive what the training treebanks say of each noun, and of what each word governs.

python recipes/ar/forms.py DATA QURANA lang/ar/data
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline import prepare, sentences
from treebanks import arguments

from spacy_sieves.corpora.document import Sentence, Word
from spacy_sieves_lang.ar.stems import stem, with_article

LETTERS = {"Masc": "m", "Fem": "f", "Sing": "s", "Dual": "d", "Plur": "p", "Hum": "h", "Nhum": "t"}
USUAL = 0.8
LEAST_DEPENDENTS = 2


def stems(sentence: Sentence) -> Iterator[tuple[str, Word]]:
    previous = ""
    for word in sentence.words:
        form, state = word.form, word.feats.get("Definite")
        if previous == "ل" and state == "Def" and form.startswith("ل"):
            form = with_article(form)
        elif state == "Cons" and form.endswith("ت") and word.lemma.endswith("ة"):
            form = form[:-1] + "ة" if word.feats.get("Number") == "Sing" else form
        yield stem(form), word
        previous = word.form


def noun_forms(trees: Sequence[Sentence]) -> dict[str, str]:
    """Each noun's gender, number and humanness, where these hardly vary."""
    uses: Counter[str] = Counter()
    values: dict[str, Counter[str]] = defaultdict(Counter)
    for form, word in (pair for sentence in trees for pair in stems(sentence)):
        if word.upos == "NOUN" and form.isalpha():
            uses[form] += 1
            values[form].update(LETTERS[v] for v in word.feats.values() if v in LETTERS)
    return {
        form: "".join(sorted(v for v, count in values[form].items() if count >= USUAL * total))
        for form, total in uses.items()
    }


def governed(trees: Sequence[Sentence], relation: str) -> dict[str, str]:
    """From 1 to 5, how often a word's subject, or its owner or object, is a person."""
    seen: dict[str, list[bool]] = defaultdict(list)
    for sentence in trees:
        forms = [form for form, _ in stems(sentence)]
        for before, word in enumerate(sentence.words):
            owns = word.deprel == "nmod" and word.head == before
            own = "obj" if owns else word.deprel
            if word.head and word.upos in ("NOUN", "PROPN") and own == relation:
                person = word.feats.get("Animacy") == "Hum" or word.misc["NER"].endswith("PER")
                seen[forms[word.head - 1]].append(person)
    return {
        form: str(1 + int(5 * (sum(people) + 0.3) / (len(people) + 1)))
        for form, people in seen.items()
        if len(people) >= LEAST_DEPENDENTS and form.isalpha()
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    sets = prepare(args.data, args.qurana)
    trees = sentences(sets["modern"] + sets["quran"])
    lists = {
        "forms": noun_forms(trees),
        "objects": governed(trees, "obj"),
        "subjects": governed(trees, "nsubj"),
    }
    for name, entries in lists.items():
        lines = (f"{form}\t{entries[form]}\n" for form in sorted(entries) if entries[form])
        (args.output / f"{name}.tsv").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
