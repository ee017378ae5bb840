"""Turn a Whisper checkpoint in the Transformers layout into CTranslate2's, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open
from tokenizers import Tokenizer

SOURCE_FILES = [
    "config.json",
    "generation_config.json",
    "preprocessor_config.json",
    "tokenizer.json",
    "model.safetensors",
]


class _Weights:
    def __init__(self, path: Path) -> None:
        self._file: Any = safe_open(path, "numpy")  # type: ignore[no-untyped-call, unused-ignore]

    def __getitem__(self, name: str) -> Any:
        return self._file.get_tensor(f"model.{name}").astype(np.float32)

    def dense(self, spec: Any, *names: str) -> None:
        """Several layers become one, stacked. Whisper's key projections have no bias."""
        weights = [self[f"{name}.weight"] for name in names]
        biases = [
            np.zeros(len(weight), np.float32) if name.endswith("k_proj") else self[f"{name}.bias"]
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def attention(self, spec: Any, name: str, groups: tuple[str, ...]) -> None:
        self.norm(spec.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(spec.linear, (*groups, "out"), strict=True):
            self.dense(linear, *(f"{name}.{part}_proj" for part in group.split()))

    def stack(self, spec: Any, name: str) -> None:
        spec.position_encodings.encodings = self[f"{name}.embed_positions.weight"]
        self.norm(spec.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(spec.layer):
            prefix = f"{name}.layers.{number}"
            self.attention(layer.self_attention, f"{prefix}.self_attn", ("q k v",))
            if name == "decoder":
                self.attention(layer.attention, f"{prefix}.encoder_attn", ("q", "k v"))
            self.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
            self.dense(layer.ffn.linear_0, f"{prefix}.fc1")
            self.dense(layer.ffn.linear_1, f"{prefix}.fc2")


def convert(source: Path, target: Path) -> None:
    shape, decoding = (json.loads((source / name).read_text()) for name in SOURCE_FILES[:2])
    weights = _Weights(source / "model.safetensors")
    spec = WhisperSpec(
        *(
            shape[f"{side}_{size}"]
            for side in ("encoder", "decoder")
            for size in ("layers", "attention_heads")
        )
    )
    weights.stack(spec.encoder, "encoder")
    weights.stack(spec.decoder, "decoder")
    weights.dense(spec.encoder.conv1, "encoder.conv1")
    weights.dense(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.scale_embeddings = False
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]

    tokens = {
        number: token
        for token, number in Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab().items()
    }
    timestamps = (f"<|{step * 0.02:.2f}|>" for step in range(shape["vocab_size"]))
    spec.register_vocabulary(
        [tokens[number] if number in tokens else next(timestamps) for number in range(shape["vocab_size"])]
    )
    spec.config.suppress_ids = decoding["suppress_tokens"]
    spec.config.suppress_ids_begin = decoding["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(decoding.get("lang_to_id", {}).values())
    spec.config.alignment_heads = decoding.get("alignment_heads") or [[shape["decoder_layers"] - 1, 0]]
    spec.validate()
    spec.optimize(quantization="int8")

    # Renamed when whole, so that an interrupted conversion is never taken for a model.
    draft = target.with_name(f"{target.name}.partial")
    draft.mkdir(parents=True, exist_ok=True)
    spec.save(str(draft))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copyfile(source / name, draft / name)
    draft.rename(target)
