"""Turn wav2vec2-base into an 8-bit ONNX graph that gives its letters and two layers' states."""

from pathlib import Path

import numpy as np
from onnx import TensorProto

from adapters.onnx_graph import OnnxGraph

_TO_THE_END = 2**31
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

    def frames(self) -> str:
        """One for each 20 ms."""
        name = "feature_extractor.conv_layers"
        x = self.op("Reshape", "samples", np.array([1, 1, -1], np.int64))
        x = self.op("Conv", x, self.weight(f"{name}.0.conv.weight"), strides=self.shape["conv_stride"][:1])
        gain = self.weight(f"{name}.0.layer_norm.weight")
        x = self.op("InstanceNormalization", x, gain, self.weight(f"{name}.0.layer_norm.bias"))
        x = self.by_time(self.gelu(x))
        for number, stride in enumerate(self.shape["conv_stride"][1:], 1):
            # As a product of matrices, a convolution can run in eight bits.
            kernel = self.weight(f"{name}.{number}.conv.weight")
            width = kernel.shape[2]
            taps = (self.rows(x, tap, tap + 1 - width or _TO_THE_END, stride) for tap in range(width))
            flat = kernel.transpose(0, 2, 1).reshape(len(kernel), -1)
            x = self.gelu(self.product_by_row(self.op("Concat", *taps, axis=1), flat))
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
