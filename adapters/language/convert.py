"""Turn a BERT or RoBERTa checkpoint into an 8-bit ONNX graph, without torch.

Hub mirrors often carry only the safetensors weights, so Mynah starts from those everywhere.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from onnx import TensorProto

from adapters.language import word_table
from adapters.onnx_graph import OnnxGraph, eight_bit

SOURCE_FILES = ["config.json", "tokenizer.json", "model.safetensors"]


class Graph(OnnxGraph):
    def dense(self, x: str, name: str) -> str:
        # Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight would overflow.
        weights, scales = eight_bit(self.weight(f"{name}.weight"), 63)
        bias = self.weight(f"{name}.bias")
        return self.op("DynamicQuantizeMatMul", x, weights.T, scales, "", bias, domain="com.microsoft")

    def norm(self, x: str, name: str) -> str:
        gain, bias = (self.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.shape["layer_norm_eps"])

    def embeddings(self) -> str:
        scales = self.table("embeddings.word_embeddings.weight", word_table.FILE)
        rows = self.op("Reshape", "rows", np.array([-1, self.shape["hidden_size"]], np.int64))
        words = self.op("Cast", rows, to=TensorProto.FLOAT)
        x = self.op("Mul", words, self.op("Gather", scales[:, None], "ids"))
        first = self.shape["pad_token_id"] + 1 if "roberta" in self.shape["model_type"] else 0
        places = self.weight("embeddings.position_embeddings.weight")[first:]
        segments = self.weight("embeddings.token_type_embeddings.weight")
        x = self.op("Add", x, self.op("Gather", places, "places"))
        return self.norm(self.op("Add", x, self.op("Gather", segments[[0, -1]], "segments")), "embeddings")

    def layer(self, x: str, name: str) -> str:
        parts = (self.dense(x, f"{name}.attention.self.{part}") for part in ("query", "key", "value"))
        mixed = self.dense(self.attention(*parts), f"{name}.attention.output.dense")
        x = self.norm(self.op("Add", x, mixed), f"{name}.attention.output")
        wide = self.op("Gelu", self.dense(x, f"{name}.intermediate.dense"), domain="com.microsoft")
        return self.norm(self.op("Add", x, self.dense(wide, f"{name}.output.dense")), f"{name}.output")

    def encoded(self) -> str:
        """The last layer's state for each token."""
        if self.shape["model_type"] not in ("bert", "roberta", "xlm-roberta"):
            raise ValueError(f"only BERT and RoBERTa models can be used, not {self.shape['model_type']}")
        x = self.embeddings()
        for number in range(self.shape["num_hidden_layers"]):
            x = self.layer(x, f"encoder.layer.{number}")
        return x

    def save(self, target: Path, name: str, outputs: Sequence[str], more_inputs: Sequence[str] = ()) -> None:
        """Each input is a list of whole numbers, and each output a table."""
        inputs = dict.fromkeys(("ids", "places", "segments", *more_inputs), TensorProto.INT64)
        self.write(target, name, inputs | {"rows": TensorProto.INT8}, outputs, SOURCE_FILES[:2])

    def head(self, x: str) -> str:
        """A classifier's logits, or else the mean of the tokens."""
        if "classifier.out_proj.weight" in self.names:
            hidden, last = "classifier.dense", "classifier.out_proj"
        elif "classifier.weight" in self.names:
            hidden, last = "pooler.dense", "classifier"
        else:
            return self.op("ReduceMean", x, axes=[0])
        return self.dense(
            self.op("Tanh", self.dense(self.op("Gather", x, np.array([0], np.int64)), hidden)), last
        )


def convert(source: Path, target: Path) -> None:
    graph = Graph(source)
    graph.save(target, "mynah.onnx", [graph.head(graph.encoded())])
