"""Parses that are well formed and meaningless, as a parser's worst mistakes are."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from spacy.tokens import Doc
from spacy.vocab import Vocab

_TAGS = "NOUN NOUN PROPN PROPN PRON PRON PRON VERB VERB AUX DET ADJ ADP NUM SCONJ PUNCT X".split()
_LABELS = """nsubj nsubj obj iobj obl nmod nmod:poss appos conj cc flat compound det amod nummod
    case mark cop aux acl acl:relcl advcl ccomp xcomp parataxis vocative expl punct dep""".split()
_FEATURES = {
    "Gender": ("Masc", "Fem", ""),
    "Number": ("Sing", "Sing", "Plur", ""),
    "Person": ("1", "2", "3", "3", "3", ""),
    "PronType": ("Prs", "Prs", "Prs", "Dem", "Rel", ""),
    "Definite": ("Def", "Ind", ""),
    "Poss": ("Yes", "", "", ""),
    "Reflex": ("Yes", "", "", "", ""),
}
_ENTITIES = ("B-PER", "B-ORG", "B-LOC", *["O"] * 9)
_LONGEST_SENTENCE = 14


def random_doc(vocab: Vocab, words: Sequence[str], sentences: int, seed: int) -> Doc:
    random = Random(seed)
    heads: list[int] = []
    for _ in range(sentences):
        heads += _subtree(random, len(heads), len(heads) + random.randint(1, _LONGEST_SENTENCE))
    return Doc(
        vocab,
        words=random.choices(words, k=len(heads)),
        spaces=[random.random() < 0.9 for _ in heads],
        pos=random.choices(_TAGS, k=len(heads)),
        morphs=[_features(random) for _ in heads],
        heads=heads,
        deps=["ROOT" if head == i else random.choice(_LABELS) for i, head in enumerate(heads)],
        ents=random.choices(_ENTITIES, k=len(heads)),
    )


def _subtree(random: Random, start: int, end: int, governor: int | None = None) -> list[int]:
    top = random.randrange(start, end)

    def dependents(at: int, limit: int) -> list[int]:
        if at == limit:
            return []
        cut = random.randint(at + 1, limit)
        return _subtree(random, at, cut, top) + dependents(cut, limit)

    own = top if governor is None else governor
    return [*dependents(start, top), own, *dependents(top + 1, end)]


def _features(random: Random) -> str:
    chosen = ((name, random.choice(values)) for name, values in _FEATURES.items())
    return "|".join(f"{name}={value}" for name, value in chosen if value)
