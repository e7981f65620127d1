"""Build Whisper's encoder as an int8 ONNX graph, straight from the weights."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from asr.calibration import input_peaks
from asr.tensors import Tensors

RUNTIME_DOMAIN = "com.microsoft"


def write_encoder(tensors: Tensors, path: Path) -> None:
    """The graph maps `mel` (1, bins, frames) to states; frames must be a multiple of four."""
    graph = _Graph(tensors)
    state = graph.embed("mel")
    layers = tensors.config["encoder_layers"]
    for number in range(layers):
        if number == int(os.environ.get("MERGE", 0.5) if "MERGE" in os.environ else layers // 2):
            state = graph.merge_neighbours(state)
        state = graph.layer(state, f"encoder.layers.{number}")
    onnx.save(graph.model(graph.normalise(state, "encoder.layer_norm")), path)


def quantise(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """int8 weights (inputs, outputs) and a scale for each output.

    Processors without VNNI add each two neighbouring products in 16 bits, which saturates
    silently. Keeping each such pair's sum within 128 rules that out, for any input up to 255.
    """
    peak = np.maximum(np.abs(weight).max(axis=0), np.abs(weight[::2] + weight[1::2]).max(axis=0))
    scale = np.maximum(peak, 1e-12).astype(np.float32) / 127
    return np.round(weight / scale).astype(np.int8), scale


class _Graph:
    def __init__(self, tensors: Tensors) -> None:
        self._tensors = tensors
        self._peaks = input_peaks(tensors)
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def embed(self, mel: str) -> str:
        state = mel
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            weights = self._tensors.linear(name)
            state = self._gelu(self._add("Conv", state, *weights, pads=[1, 1], strides=[stride]))
        length = self._add("Shape", state, start=2)
        every_position = self._tensors["encoder.embed_positions.weight"]
        positions = self._add("Slice", every_position, np.zeros(1, np.int64), length)
        return self._add("Add", self._add("Transpose", state, perm=[0, 2, 1]), positions)

    def merge_neighbours(self, state: str) -> str:
        shape = np.array([1, -1, 2, self._tensors.config["d_model"]], np.int64)
        return self._add("ReduceMean", self._add("Reshape", state, shape), axes=[2], keepdims=0)

    def layer(self, state: str, name: str) -> str:
        normed = self.normalise(state, f"{name}.self_attn_layer_norm")
        projected = self._linear(normed, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        heads = self._tensors.config["encoder_attention_heads"]
        mixed = self._add("MultiHeadAttention", *projected, domain=RUNTIME_DOMAIN, num_heads=heads)
        state = self._add("Add", state, *self._linear(mixed, f"{name}.self_attn.out_proj"))
        normed = self.normalise(state, f"{name}.final_layer_norm")
        widened = self._gelu(*self._linear(normed, f"{name}.fc1"))
        return self._add("Add", state, *self._linear(widened, f"{name}.fc2"))

    def normalise(self, state: str, name: str) -> str:
        return self._add("LayerNormalization", state, *self._tensors.linear(name), axis=-1)

    def model(self, output: str) -> onnx.ModelProto:
        mel, states = (
            helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)
            for name in ("mel", output)
        )
        graph = helper.make_graph(self._nodes, "encoder", [mel], [states], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8)

    def _linear(self, state: str, *names: str) -> list[str]:
        """Apply each of the named layers to the same input."""
        layers = [self._tensors.linear(name) for name in names]
        peaks = self._peaks[names[0]]
        # Channels that happen to be small in the sample are not scaled up.
        peaks = np.maximum(peaks, np.quantile(peaks, 0.7).astype(np.float32))
        weight_peaks = np.abs(np.concatenate([weight for weight, _ in layers])).max(axis=0)
        smoothing = np.sqrt((peaks + 1e-6) / (weight_peaks + 1e-6))
        smoothed = self._add("Mul", state, 1 / smoothing)
        return [
            self._add(
                "DynamicQuantizeMatMul",
                *(smoothed, *quantise((weight * smoothing).T), "", bias),
                domain=RUNTIME_DOMAIN,
            )
            for weight, bias in layers
        ]

    def _gelu(self, state: str) -> str:
        return self._add("Gelu", state, domain=RUNTIME_DOMAIN)

    def _add(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(values), name))
        return name
