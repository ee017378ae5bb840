"""Turn a BERT or RoBERTa checkpoint into an 8-bit ONNX graph, without torch.

Hub mirrors often carry only the safetensors weights, so Mynah starts from those everywhere.
"""

import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

SOURCE_FILES = ["config.json", "tokenizer.json", "model.safetensors"]


def eight_bit(weights: Any, levels: int) -> tuple[Any, Any]:
    """One scale for each row."""
    scales = np.maximum(np.abs(weights).max(axis=1), 1e-9) / levels
    return np.round(weights / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class Graph:
    def __init__(self, source: Path) -> None:
        self.shape = json.loads((source / "config.json").read_text())
        self._file: Any = safe_open(source / "model.safetensors", "numpy")  # type: ignore[no-untyped-call, unused-ignore]
        stored: Any = self._file
        self.names = {re.sub(r"^(bert|roberta)\.", "", name): name for name in list(stored.keys())}
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._source = source

    def weight(self, name: str) -> Any:
        return self._file.get_tensor(self.names[name]).astype(np.float32)

    def _named(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return str(self.constants[-1].name)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, list(map(self._named, inputs)), [output], **attributes))
        return output

    def dense(self, x: str, name: str) -> str:
        # Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight would overflow.
        weights, scales = eight_bit(self.weight(f"{name}.weight"), 63)
        bias = self.weight(f"{name}.bias")
        return self.op("DynamicQuantizeMatMul", x, weights.T, scales, "", bias, domain="com.microsoft")

    def norm(self, x: str, name: str) -> str:
        gain, bias = (self.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.shape["layer_norm_eps"])

    def embeddings(self) -> str:
        table, scales = eight_bit(self.weight("embeddings.word_embeddings.weight"), 127)
        words = self.op("Cast", self.op("Gather", table, "ids"), to=TensorProto.FLOAT)
        x = self.op("Mul", words, self.op("Gather", scales[:, None], "ids"))
        first = self.shape["pad_token_id"] + 1 if "roberta" in self.shape["model_type"] else 0
        places = self.weight("embeddings.position_embeddings.weight")[first:]
        segments = self.weight("embeddings.token_type_embeddings.weight")
        x = self.op("Add", x, self.op("Gather", places, "places"))
        return self.norm(self.op("Add", x, self.op("Gather", segments[[0, -1]], "segments")), "embeddings")

    def layer(self, x: str, name: str) -> str:
        heads, width = self.shape["num_attention_heads"], self.shape["hidden_size"]

        def by_head(part: str, order: list[int]) -> str:
            projected = self.dense(x, f"{name}.attention.self.{part}")
            return self.op(
                "Transpose",
                self.op("Reshape", projected, np.array([-1, heads, width // heads], np.int64)),
                perm=order,
            )

        scores = self.op("MatMul", by_head("query", [1, 0, 2]), by_head("key", [1, 2, 0]))
        attention = self.op("Softmax", self.op("Mul", scores, np.float32((width // heads) ** -0.5)))
        mixed = self.op(
            "Transpose", self.op("MatMul", attention, by_head("value", [1, 0, 2])), perm=[1, 0, 2]
        )
        mixed = self.dense(
            self.op("Reshape", mixed, np.array([-1, width], np.int64)), f"{name}.attention.output.dense"
        )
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
        inputs = ("ids", "places", "segments", *more_inputs)
        graph = helper.make_graph(
            self.nodes,
            "encoder",
            [helper.make_tensor_value_info(given, TensorProto.INT64, [None]) for given in inputs],
            [helper.make_tensor_value_info(made, TensorProto.FLOAT, [None, None]) for made in outputs],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        draft = target.with_name(f"{target.name}.partial")
        draft.mkdir(parents=True, exist_ok=True)
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), draft / name)
        for companion in SOURCE_FILES[:2]:
            shutil.copyfile(self._source / companion, draft / companion)
        draft.rename(target)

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
