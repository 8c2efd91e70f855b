"""Train the Arabic clitic splitter."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from spacy_sieves.corpora.document import Document
from spacy_sieves.training.clitics import train_splitter
from spacy_sieves_lang.ar.pipeline import CLITICS
from spacy_sieves_lang.ar.words import classes

from ..job import Job
from .surface import written_words
from .treebanks import training_sets


def split_words(documents: Iterable[Document], analysed_only: bool = False) -> Iterator[list[str]]:
    """PADT leaves whole the words that its analyser did not know, clitics or not.

    It also writes a few words whole once for each of their pieces.
    """
    for sentence in (sentence for document in documents for sentence in document.sentences):
        repeated = {b.form for a, b in pairwise(sentence.words) if a.form == b.form}
        for run in written_words(sentence):
            unanalysed = len(run) == 1 and run[0].upos == "X" and len(run[0].form) > 5
            suspect = unanalysed and run[0].form.startswith(("وال", "بال", "لل", "فال"))
            suspect |= run[0].form in repeated or (unanalysed and run[0].form.endswith("ها"))
            if run[0].form.isalpha() and not (analysed_only and suspect):
                yield [word.form for word in run]


def make(job: Job) -> None:
    modern, quran = training_sets(job)
    lexicon = dict.fromkeys(classes("names"), "p") | dict.fromkeys(classes("nouns"), "n")
    weights = train_splitter(CLITICS, split_words(modern + quran, analysed_only=True), lexicon)
    weights.save(job.output("ar", "clitics.npz"))
