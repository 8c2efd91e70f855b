"""Treebank words as the pieces of the text that was typed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from spacy_sieves.corpora.document import Document, Sentence, Word
from spacy_sieves_lang.ar.spelling import normalise


def written_words(sentence: Sentence) -> Iterator[list[Word]]:
    """The runs of pieces that are written as one word."""
    run: list[Word] = []
    for word in sentence.words:
        if run and not (run[-1].end >= word.start and _is_arabic(run[-1]) and _is_arabic(word)):
            yield run
            run = []
        run.append(word)
    yield run


def _is_arabic(word: Word) -> bool:
    form = normalise(word.form)
    return form.isalpha() and not form.isascii()


def respell(document: Document) -> None:
    """Undo restored base forms: clitics keep their spelling, and the host gets what is left."""
    for sentence in document.sentences:
        for run in written_words(sentence):
            left = normalise(document.text[run[0].start : run[-1].end])
            for word in run:
                word.form = normalise(word.form) or word.form
            rest = list(run)
            while len(rest) > 1 and left[:-1].startswith(rest[0].form):
                left = left[len(rest.pop(0).form) :]
            while len(rest) > 1 and left[1:].endswith(rest[-1].form):
                left = left[: -len(rest.pop().form)]
            if len(rest) == 1 and left:
                rest[0].form = left


def join(sentence: Sentence, joins_previous: Sequence[bool]) -> None:
    """Make one word of several pieces. It is annotated as the piece that governs the others."""
    numbers = [0, *accumulate(not joins for joins in joins_previous)]
    groups: list[list[Word]] = [[] for _ in range(numbers[-1])]
    for word, number in zip(sentence.words, numbers[1:], strict=True):
        groups[number - 1].append(word)
    words = [min(group, key=lambda word: _depth(sentence, word)) for group in groups]
    for word, group in zip(words, groups, strict=True):
        word.form = "".join(piece.form for piece in group)
        word.start, word.end = group[0].start, group[-1].end
        word.head = numbers[word.head or 0]
    sentence.words = words


def _depth(sentence: Sentence, word: Word) -> int:
    return 1 + _depth(sentence, sentence.words[word.head - 1]) if word.head else 0


def join_subject_endings(sentence: Sentence) -> None:
    """The Quranic treebank, unlike the pack, makes words of a verb's endings."""
    join(sentence, [word.misc.get("Clitic") == "Subj" for word in sentence.words])


def join_unsplit(sentence: Sentence, pieces: Callable[[str], Sequence[str]]) -> None:
    """Join what the splitter leaves whole, so that the parser learns the words that it gets."""
    joins = []
    for run in written_words(sentence):
        cuts = {0, *accumulate(map(len, pieces("".join(word.form for word in run))))}
        joins += [at not in cuts for at in [0, *accumulate(len(word.form) for word in run[:-1])]]
    join(sentence, joins)
