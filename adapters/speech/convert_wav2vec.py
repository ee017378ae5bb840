"""Turn wav2vec2-base into an 8-bit ONNX graph that gives its letters and two layers' states."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from adapters.onnx_graph import OnnxGraph

_TO_THE_END = 2**31
_CONVOLUTIONS = "feature_extractor.conv_layers"
_FRAME_WIDTH, _FRAME_STEP = 400, 320  # In samples.
_FRAMES_AT_ONCE = 10
# The eighth layer knows most about an accent, and with the tenth most about which sound was made.
_LAYERS = (7, 9)


class _Wav2Vec(OnnxGraph):
    def dense(self, x: str, name: str) -> str:
        return self.op(
            "Add", self.product_by_row(x, self.weight(f"{name}.weight")), self.weight(f"{name}.bias")
        )

    def norm(self, x: str, name: str) -> str:
        gain = self.weight(f"{name}.weight")
        return self.op("LayerNormalization", x, gain, self.weight(f"{name}.bias"), epsilon=1e-5)

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain="com.microsoft")

    def rows(self, x: str, start: int, end: int, step: int = 1) -> str:
        return self.op("Slice", x, *(np.array([number], np.int64) for number in (start, end, 0, step)))

    def by_time(self, channels: str) -> str:
        return self.op("Transpose", self.op("Squeeze", channels, np.array([0], np.int64)))

    def windows(self, samples: str, count: Any, width: int, step: int) -> str:
        """So many rows of samples, which overlap."""
        starts = self.op("Mul", self.op("Range", np.int64(0), count, np.int64(1)), np.int64(step))
        places = self.op(
            "Add", self.op("Unsqueeze", starts, np.array([1], np.int64)), np.arange(width, dtype=np.int64)
        )
        return self.op("Gather", samples, places)

    def count_of(self, total: str, width: int, step: int) -> str:
        return self.op("Div", self.op("Add", total, np.int64(step - width)), np.int64(step))

    def first_layer(self, length: str) -> tuple[str, str]:
        """Its weights and biases, with the normalising over the whole note worked into them."""
        kernel = self.weight(f"{_CONVOLUTIONS}.0.conv.weight")[:, 0].T.astype(np.float64)
        sizes = len(kernel), self.shape["conv_stride"][0]
        x = self.op(
            "Cast", self.windows("samples", self.count_of(length, *sizes), *sizes), to=TensorProto.DOUBLE
        )
        x = self.op("Sub", x, mean := self.op("ReduceMean", x, axes=[0]))
        count = self.op("Cast", self.count_of(length, *sizes), to=TensorProto.DOUBLE)
        covariance = self.op("Div", self.op("MatMul", self.op("Transpose", x), x), count)
        variance = self.op(
            "MatMul", np.ones((1, len(kernel))), self.op("Mul", self.op("MatMul", covariance, kernel), kernel)
        )
        gain, bias = (
            self.weight(f"{_CONVOLUTIONS}.0.layer_norm.{part}").astype(np.float64)
            for part in ("weight", "bias")
        )
        weights = self.op("Div", kernel * gain, self.op("Sqrt", self.op("Add", variance, np.float64(1e-5))))
        biases = self.op("Sub", bias, self.op("MatMul", mean, weights))
        return self.op("Cast", weights, to=TensorProto.FLOAT), self.op("Cast", biases, to=TensorProto.FLOAT)

    def convolved(self, piece: str, length: int, first_layer: tuple[str, str]) -> str:
        width, step = self.shape["conv_kernel"][0], self.shape["conv_stride"][0]
        places = np.arange(0, length - width + 1, step, dtype=np.int64)[:, None] + np.arange(width)
        x = self.gelu(self.op("Gemm", self.op("Gather", piece, places), *first_layer))
        for number, stride in enumerate(self.shape["conv_stride"][1:], 1):
            # As a product of matrices, a convolution can run in eight bits.
            kernel = self.weight(f"{_CONVOLUTIONS}.{number}.conv.weight")
            width = kernel.shape[2]
            taps = (self.rows(x, tap, tap + 1 - width or _TO_THE_END, stride) for tap in range(width))
            flat = kernel.transpose(0, 2, 1).reshape(len(kernel), -1)
            x = self.gelu(self.product_by_row(self.op("Concat", *taps, axis=1), flat))
        return x

    def frames(self) -> str:
        """One for each 20 ms. They are made a few at a time: all at once takes 25 MB for each second."""
        length = self.op("Size", "samples")
        step = _FRAMES_AT_ONCE * _FRAME_STEP
        width = step + _FRAME_WIDTH - _FRAME_STEP
        padded = self.op("Pad", "samples", np.array([0, step], np.int64))
        pieces = self.windows(
            padded, self.count_of(self.op("Add", length, np.int64(step)), width, step), width, step
        )
        first_layer = self.first_layer(length)
        x = self.for_each_row(pieces, lambda piece: self.convolved(piece, width, first_layer))
        wanted = self.op("Range", np.int64(0), self.count_of(length, _FRAME_WIDTH, _FRAME_STEP), np.int64(1))
        x = self.op("Gather", self.op("Flatten", x, axis=2), wanted)
        return self.dense(self.norm(x, "feature_projection.layer_norm"), "feature_projection.projection")

    def placed(self, x: str) -> str:
        name = "encoder.pos_conv_embed.conv"
        direction = self.weight(f"{name}.weight_v")
        kernel = self.weight(f"{name}.weight_g") * direction / np.linalg.norm(direction, axis=(0, 1))
        half = kernel.shape[2] // 2
        places = self.op(
            "Conv",
            self.op("Unsqueeze", self.op("Transpose", x), np.array([0], np.int64)),
            kernel,
            self.weight(f"{name}.bias"),
            group=self.shape["num_conv_pos_embedding_groups"],
            pads=[half, half - 1],
        )
        return self.norm(self.op("Add", x, self.by_time(self.gelu(places))), "encoder.layer_norm")

    def layer(self, x: str, name: str) -> str:
        mixed = self.attention(*(self.dense(x, f"{name}.attention.{part}_proj") for part in "qkv"))
        x = self.op("Add", x, self.dense(mixed, f"{name}.attention.out_proj"))
        x = self.norm(x, f"{name}.layer_norm")
        wide = self.gelu(self.dense(x, f"{name}.feed_forward.intermediate_dense"))
        x = self.op("Add", x, self.dense(wide, f"{name}.feed_forward.output_dense"))
        return self.norm(x, f"{name}.final_layer_norm")


def convert(source: Path, target: Path, name: str) -> None:
    graph = _Wav2Vec(source)
    if (graph.shape["model_type"], graph.shape["hidden_size"]) != ("wav2vec2", 768):
        raise ValueError("the pronunciation weights fit only wav2vec2-base-960h")
    x = graph.placed(graph.frames())
    states = []
    for number in range(graph.shape["num_hidden_layers"]):
        x = graph.layer(x, f"encoder.layers.{number}")
        states.append(x)
    letters = graph.op("Gemm", x, graph.weight("lm_head.weight"), graph.weight("lm_head.bias"), transB=1)
    outputs = [graph.op("LogSoftmax", letters), graph.op("Concat", *(states[n] for n in _LAYERS), axis=1)]
    graph.write(target, name, {"samples": TensorProto.FLOAT}, outputs, ["config.json", "vocab.json"])
