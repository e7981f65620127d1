"""What the int8 ONNX graphs of Whisper and BERT are built from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from pretrained.tensors import Tensors

RUNTIME_DOMAIN = "com.microsoft"
RUNTIME_OPERATORS = ("DynamicQuantizeMatMul", "Gelu", "MatMulIntegerToFloat", "MultiHeadAttention")


def quantise(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """int8 weights (inputs, outputs) and a scale for each output.

    Processors without VNNI add each two neighbouring products in 16 bits, which saturates
    silently. Keeping each such pair's sum within 128 rules that out, for any input up to 255.
    """
    peak = np.maximum(np.abs(weight).max(axis=0), np.abs(weight[::2] + weight[1::2]).max(axis=0))
    scale = np.maximum(peak, 1e-12).astype(np.float32) / 127
    return np.round(weight / scale).astype(np.int8), scale


def integers(*values: int) -> np.ndarray:
    return np.array(values, np.int64)


class Graph:
    """Values are named by strings; an array given as an input becomes a constant."""

    def __init__(self, tensors: Tensors) -> None:
        self.tensors = tensors
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def input(self, name: str, kind: type = np.float32) -> str:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(kind))
        self._inputs.append(helper.make_tensor_value_info(name, element, None))
        return name

    def add(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        return self.add_many(operator, 1, *inputs, **attributes)[0]

    def add_many(
        self, operator: str, count: int, *inputs: str | np.ndarray, **attributes: Any
    ) -> list[str]:
        """Add an operator that has `count` outputs."""
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        outputs = [f"node{len(self._nodes)}.{number}" for number in range(count)]
        domain = RUNTIME_DOMAIN if operator in RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, outputs, domain=domain, **attributes))
        return outputs

    def normalise(self, state: str, name: str) -> str:
        return self.add("LayerNormalization", state, *self.tensors.linear(name), axis=-1)

    def save(self, outputs: Sequence[str], path: Path, kinds: Sequence[type] = ()) -> None:
        """`kinds` gives the outputs' types, if they are not all float32."""
        described = [
            helper.make_tensor_value_info(n, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None)
            for n, kind in zip(outputs, kinds or [np.float32] * len(outputs), strict=True)
        ]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, described, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=8), path)

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
