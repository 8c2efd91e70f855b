"""Train the bundled Arabic pipeline on PADT, PUD and the Quranic treebank.

    python recipes/ar/pipeline.py DATA QURANA lang/ar/data/pipeline

Train the clitic splitter first.
"""

from __future__ import annotations

import random
from pathlib import Path

from morphology import NounFacts, harmonise_morphology
from names import label_modern, label_quran, tag_unknown_words, train_tagger
from surface import join_unsplit
from treebanks import arguments, read, training_sets
from trees import demote_conjunctions, harmonise_relations, split_paragraphs

from spacy_sieves.corpora.document import Document, Sentence
from spacy_sieves.training.pipeline import train_pipeline
from spacy_sieves_lang.ar.pipeline import Pieces, pieces
from spacy_sieves_lang.ar.spelling import normalise

SETTINGS = {
    "components.tok2vec.model.embed.attrs": ["ORTH", "NORM", "PREFIX", "SUFFIX", "SHAPE", "LOWER"],
    "components.tok2vec.model.embed.rows": [4000, 4000, 900, 900, 2000, 250],
    "training.eval_frequency": 1000,
    "training.optimizer.learn_rate.total_steps": 6000,  # dev scores level off before its end
}
RUN_ON_SHARE = 0.3  # of the sentences without a full stop, those that no line break follows


def sentences(documents: list[Document]) -> list[Sentence]:
    return [sentence for document in documents for sentence in document.sentences]


def mark_lines(document: Document, chance: random.Random) -> None:
    closed = True
    for sentence in document.sentences:
        sentence.meta.pop("newpar", None)
        if not closed and chance.random() > RUN_ON_SHARE:
            sentence.meta["newpar"] = ""
        closed = sentence.words[-1].upos == "PUNCT"


def prepare(data: Path, qurana: Path) -> dict[str, list[Document]]:
    """The harmonised training and dev sets."""
    modern, quran = training_sets(data, qurana)
    modern_dev, quran_dev = read(data / "ud_padt/dev.conllu"), read(qurana / "dev.conllu")
    everything = modern + modern_dev + quran + quran_dev
    for sentence in sentences(everything):
        join_unsplit(sentence, pieces)
        harmonise_relations(sentence)
        demote_conjunctions(sentence)
    tagger = train_tagger(data)
    for documents in (modern, modern_dev):
        label_modern(sentences(documents), tagger)
        tag_unknown_words(sentences(documents))
        for document in documents:
            split_paragraphs(document)
    label_quran(sentences(quran + quran_dev))
    facts, chance = NounFacts(data, sentences(modern + quran)), random.Random(0)
    for document in everything:
        mark_lines(document, chance)
        for sentence in document.sentences:
            harmonise_morphology(sentence, facts)
    return {"modern": modern, "quran": quran, "modern_dev": modern_dev, "quran_dev": quran_dev}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=5000)
    args = parser.parse_args()
    sets = prepare(args.data, args.qurana)
    train = sets["modern"] + sets["quran"]
    dev = sets["modern_dev"] + sets["quran_dev"]
    train_pipeline(Pieces.lang, normalise, train, dev, args.output, args.steps, SETTINGS)


if __name__ == "__main__":
    main()
