"""A random base model of two small layers. It needs the `train` extra."""

import json

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models

from spacy_sieves.encoder.prose import SPACE
from spacy_sieves.encoder.subwords import SPECIAL_PIECES
from spacy_sieves.training.encoder.base import BaseModel

WIDTH, WIDE = 32, 128


def write_base(folder, texts):
    words = {word for text in texts for word in text.replace(".", "").split()}
    pieces = [*SPECIAL_PIECES, SPACE, ".", *(SPACE + word for word in sorted(words))]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 3))
    (folder / "tokenizer.json").write_text(tokenizer.to_str(), "utf-8")
    config = {"hidden_size": WIDTH, "num_attention_heads": 2, "intermediate_size": WIDE}
    (folder / "config.json").write_text(json.dumps({**config, "num_hidden_layers": 2}))
    torch.manual_seed(0)
    sizes = {"word": len(pieces), "position": 514, "token_type": 1}
    weights = {f"embeddings.{x}_embeddings.weight": torch.randn(n, WIDTH) for x, n in sizes.items()}
    weights["embeddings.position_embeddings.weight"] *= 0.1
    norms = ["embeddings.LayerNorm"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        norms += f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"
        matrices = [f"attention.self.{x}" for x in ("query", "key", "value")]
        for name in (*matrices, "attention.output.dense", "intermediate.dense", "output.dense"):
            outputs, inputs = (
                WIDE if name == x else WIDTH for x in ("intermediate.dense", "output.dense")
            )
            weights[f"{layer}.{name}.weight"] = 0.05 * torch.randn(outputs, inputs)
            weights[f"{layer}.{name}.bias"] = torch.zeros(outputs)
    for name in norms:
        weights[f"{name}.weight"], weights[f"{name}.bias"] = torch.ones(WIDTH), torch.zeros(WIDTH)
    save_file(weights, folder / "model.safetensors")
    return BaseModel(str(folder))
