"""Building an 8-bit ONNX graph from a transformer's safetensors checkpoint."""

import itertools
import json
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

_ROWS_AT_ONCE = 8192


def eight_bit(weights: Any, levels: int) -> tuple[Any, Any]:
    """One scale for each row."""
    scales = np.maximum(np.abs(weights).max(axis=1), 1e-9) / levels
    return np.round(weights / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class OnnxGraph:
    def __init__(self, source: Path) -> None:
        self.shape = json.loads((source / "config.json").read_text())
        self._file: Any = safe_open(source / "model.safetensors", "numpy")  # type: ignore[no-untyped-call, unused-ignore]
        stored: Any = self._file
        self.names = {re.sub(r"^(bert|roberta|wav2vec2)\.", "", name): name for name in list(stored.keys())}
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self._numbers = itertools.count()
        self._tables: dict[str, list[Any]] = {}
        self._source = source

    def weight(self, name: str) -> Any:
        return self._file.get_tensor(self.names[name]).astype(np.float32)

    def table(self, name: str, file: str) -> Any:
        """Writes a table in eight bits to a file beside the graph, and returns each row's scale."""
        rows = self._file.get_slice(self.names[name])
        count, _ = rows.get_shape()
        starts = range(0, count, _ROWS_AT_ONCE)  # Whole, it would not fit on a small host.
        pieces = [
            eight_bit(rows[at : min(count, at + _ROWS_AT_ONCE)].astype(np.float32), 127) for at in starts
        ]
        self._tables[file] = [rounded for rounded, _ in pieces]
        return np.concatenate([scales for _, scales in pieces])

    def _named(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return str(self.constants[-1].name)

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        output = f"n{next(self._numbers)}"
        self.nodes.append(helper.make_node(kind, list(map(self._named, inputs)), [output], **attributes))
        return output

    def for_each_row(self, x: str, work: Callable[[str], str]) -> str:
        """Stacks the tables that `work` makes of each row."""
        outer_nodes, self.nodes = self.nodes, []
        made = work("row")
        body = helper.make_graph(
            self.nodes,
            "for_each_row",
            [helper.make_tensor_value_info("row", TensorProto.FLOAT, [None])],
            [helper.make_tensor_value_info(made, TensorProto.FLOAT, [None, None])],
        )
        self.nodes = outer_nodes
        return self.op("Scan", x, body=body, num_scan_inputs=1)

    def product_by_row(self, x: str, weights: Any) -> str:
        """Each row of `x` is scaled by itself, so that a large one does not flatten the rest."""
        rounded, scales = eight_bit(weights, 63)
        peaks = self.op("Max", self.op("ReduceMax", self.op("Abs", x), axes=[1]), np.float32(1e-9))
        x = self.op("Div", x, peaks)
        return self.op(
            "Mul", self.op("DynamicQuantizeMatMul", x, rounded.T, scales, domain="com.microsoft"), peaks
        )

    def attention(self, queries: str, keys: str, values: str) -> str:
        heads = self.shape["num_attention_heads"]
        width = self.shape["hidden_size"]

        def by_head(x: str, order: list[int]) -> str:
            split = self.op("Reshape", x, np.array([-1, heads, width // heads], np.int64))
            return self.op("Transpose", split, perm=order)

        scores = self.op("MatMul", by_head(queries, [1, 0, 2]), by_head(keys, [1, 2, 0]))
        shares = self.op("Softmax", self.op("Mul", scores, np.float32((width // heads) ** -0.5)))
        mixed = self.op("Transpose", self.op("MatMul", shares, by_head(values, [1, 0, 2])), perm=[1, 0, 2])
        return self.op("Reshape", mixed, np.array([-1, width], np.int64))

    def write(
        self,
        target: Path,
        name: str,
        inputs: Mapping[str, int],
        outputs: Sequence[str],
        companions: Sequence[str],
    ) -> None:
        """Each input is a list of the given type, and each output a table."""
        graph = helper.make_graph(
            self.nodes,
            "encoder",
            [helper.make_tensor_value_info(given, kind, [None]) for given, kind in inputs.items()],
            [helper.make_tensor_value_info(made, TensorProto.FLOAT, [None, None]) for made in outputs],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        draft = target.with_name(f"{target.name}.partial")
        draft.mkdir(parents=True, exist_ok=True)
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), draft / name)
        for table, pieces in self._tables.items():
            with (draft / table).open("wb") as file:
                file.writelines(pieces)
        for companion in companions:
            shutil.copyfile(self._source / companion, draft / companion)
        draft.rename(target)
