"""The pretrained model that the encoder starts from, and a language's share of its pieces."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from ...encoder.prose import SPACE
from ...encoder.subwords import SPECIAL_PIECES, encoding

BASE_MODEL = "FacebookAI/xlm-roberta-base"

_EMBEDDINGS = "word_embeddings.weight"
_USUAL_SHARE = 1e-4  # of a language's letters


class Vocabulary(NamedTuple):
    pieces: list[str]  # as the pack spells them
    scores: list[float]
    rows: list[int]  # of the base model's embeddings


class BaseModel:
    """`source` is a folder, or a name on the Hugging Face hub. `name` says which model it is."""

    def __init__(self, source: str = BASE_MODEL, name: str = BASE_MODEL) -> None:
        self.source, self.name = source, name

    def file(self, name: str) -> Path:
        if Path(self.source).is_dir():
            return Path(self.source) / name
        from huggingface_hub import hf_hub_download

        return Path(hf_hub_download(self.source, name))

    @cached_property
    def _tokenizer(self) -> str:
        return self.file("tokenizer.json").read_text("utf-8")

    def embeddings(self, rows: int | None = None) -> np.ndarray:
        """All, or the first few. Read without torch, which a new pack's author may not have."""
        with safe_open(self.file("model.safetensors"), "numpy") as stored:
            name = next(x for x in stored.keys() if x.endswith(_EMBEDDINGS))  # noqa: SIM118
            return stored.get_slice(name)[:rows] if rows else stored.get_tensor(name)

    def vocabulary(self, normalise: Callable[[str], str], texts: Iterable[str]) -> Vocabulary:
        """Every piece, respelt as the pack spells words.

        So all ways to type a word give the same pieces. Of pieces that become one, the texts'
        commonest gives the row, which is that of the standard spelling.
        """
        scored = json.loads(self._tokenizer)["model"]["vocab"]
        encode = encoding(Tokenizer.from_str(self._tokenizer))
        used, letters = Counter[int](), Counter[str]()
        for text in texts:
            used.update(encode(text))
            letters.update(text)
        least = _USUAL_SHARE * letters.total()
        chosen = {piece: row for row, (piece, _) in enumerate(scored) if piece in SPECIAL_PIECES}
        for row in sorted(range(len(scored)), key=lambda row: (-used[row], -scored[row][1])):
            piece = scored[row][0]
            word = piece.removeprefix(SPACE)
            spelt = normalise(word)
            # Respelling must not turn a neighbouring language's word into one of this one's.
            if spelt == word or (spelt and all(letters[letter] >= least for letter in word)):
                chosen.setdefault(SPACE * (piece != word) + spelt, row)
        return Vocabulary(
            [*chosen], [scored[row][1] for row in chosen.values()], [*chosen.values()]
        )
