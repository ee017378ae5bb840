"""Merge the grammar adapter into RoBERTa, and add its heads. training/grammar/network.py is the original."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from adapters.language.convert import Graph


class _AdaptedGraph(Graph):
    def __init__(self, source: Path, adapter: Path) -> None:
        super().__init__(source)
        self._learnt = {name: value.astype(np.float32) for name, value in load_file(adapter).items()}
        if (self.shape["model_type"], self.shape["hidden_size"], self.shape["num_hidden_layers"]) != (
            "roberta",
            768,
            12,
        ):
            raise ValueError("the grammar adapter fits only roberta-base")

    def weight(self, name: str) -> Any:
        return self._learnt[name] if name in self._learnt else super().weight(name)

    def dense(self, x: str, name: str) -> str:
        """A few channels and a few tokens are far larger than the rest, and one scale would flatten those."""
        merged = self.weight(f"{name}.weight")
        if f"{name}.up" in self._learnt:
            merged += self.weight(f"{name}.up") @ self.weight(f"{name}.down")
        smoothing = self.weight(f"{name}.smoothing")
        x = self.product_by_row(self.op("Mul", x, smoothing), merged / smoothing)
        return self.op("Add", x, self.weight(f"{name}.bias"))

    def _exact(self, x: str, name: str) -> str:
        return self.op("Gemm", x, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def chances(self, x: str, head: str) -> list[str]:
        hidden = self.norm(self.op("Gelu", self._exact(x, f"{head}.dense"), domain="com.microsoft"), head)
        return [
            self.op("Softmax", self._exact(hidden, f"{head}.{of}")) for of in ("tag", "pattern", "filler")
        ]

    def rows(self, x: str, start: int, end: int) -> str:
        return self.op("Slice", x, np.array([start], np.int64), np.array([end], np.int64))


def convert(source: Path, adapter: Path, target: Path, name: str) -> None:
    graph = _AdaptedGraph(source, adapter)
    tokens = graph.encoded()
    ends = (graph.op("Gather", tokens, end) for end in ("firsts", "lasts"))
    words = graph.op("Mul", graph.op("Add", *ends), np.float32(0.5))
    gaps = graph.op("Concat", graph.rows(words, 0, -1), graph.rows(words, 1, 2**31), axis=1)
    outputs = [*graph.chances(graph.rows(words, 1, -1), "word"), *graph.chances(gaps, "gap")]
    graph.save(target, name, outputs, ["firsts", "lasts"])
