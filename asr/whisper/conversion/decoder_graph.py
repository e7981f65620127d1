"""Build Whisper's decoder as two int8 ONNX graphs: one run once a window, one once a token."""

from pathlib import Path

import numpy as np
from onnx import TensorProto

from pretrained.graph import Graph, integers, quantise
from pretrained.tensors import Tensors

ZERO_POINT = np.array(128, np.uint8)
STEP = np.array(1 / 127, np.float32)


def write_memory(tensors: Tensors, path: Path) -> None:
    """The graph maps the encoder's `states` to each layer's cross-attention keys and values."""
    graph = _DecoderGraph(tensors)
    rows = graph.quantise_rows(graph.input("states"))
    outputs = []
    for number in range(tensors.config["decoder_layers"]):
        name = f"decoder.layers.{number}.encoder_attn"
        keys, values = (graph.project(rows, *tensors.linear(f"{name}.{p}_proj")) for p in "kv")
        outputs += [graph.by_head(keys, [0, 2, 3, 1]), graph.by_head(values, [0, 2, 1, 3])]
    graph.save(outputs, path)


def write_decoder(tensors: Tensors, path: Path) -> None:
    """The graph maps `tokens`, `positions`, memory and past to the next logits and a new past."""
    graph = _DecoderGraph(tensors)
    table = tensors["decoder.embed_tokens.weight"]
    state = graph.embed(table, graph.input("tokens", np.int64), graph.input("positions", np.int64))
    present = []
    for number in range(tensors.config["decoder_layers"]):
        name = f"decoder.layers.{number}"
        slots = (2 * number, 2 * number + 1)
        state, *kept = graph.attend_past(state, name, [graph.input(f"past{n}") for n in slots])
        state = graph.attend_sound(state, name, *(graph.input(f"memory{n}") for n in slots))
        state = graph.feed_forward(state, name)
        present += kept
    last = graph.normalise(graph.add("Gather", state, np.array(-1), axis=1), "decoder.layer_norm")
    logits = graph.project(graph.quantise_rows(last), table, np.zeros(1, np.float32))
    graph.save([logits, *present], path)


class _DecoderGraph(Graph):
    def __init__(self, tensors: Tensors) -> None:
        super().__init__(tensors)
        self._heads = tensors.config["decoder_attention_heads"]
        self._head_width = tensors.config["d_model"] // self._heads

    def embed(self, table: np.ndarray, tokens: str, positions: str) -> str:
        rows = self.add("Gather", table.astype(np.float16), tokens)
        places = self.add("Gather", self.tensors["decoder.embed_positions.weight"], positions)
        return self.add("Add", self.add("Cast", rows, to=TensorProto.FLOAT), places)

    def attend_past(self, state: str, name: str, past: list[str]) -> list[str]:
        """The new state, then the keys and values so far."""
        normed = self.normalise(state, f"{name}.self_attn_layer_norm")
        joined = self._linear(normed, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        inputs = [*self.add_many("Split", 3, joined, axis=2), "", "", "", *past]
        mixed, *present = self.add_many(
            "MultiHeadAttention", 3, *inputs, num_heads=self._heads, unidirectional=1
        )
        return [self.add("Add", state, self._linear(mixed, f"{name}.self_attn.out_proj")), *present]

    def attend_sound(self, state: str, name: str, keys: str, values: str) -> str:
        """Plain products: for a single query they are a third faster than the fused operator."""
        rows = self.quantise_rows(self.normalise(state, f"{name}.encoder_attn_layer_norm"))
        weight, bias = self.tensors.linear(f"{name}.encoder_attn.q_proj")
        query = self.project(rows, weight / self._head_width**0.5, bias / self._head_width**0.5)
        odds = self.add("Softmax", self.add("MatMul", self.by_head(query, [0, 2, 1, 3]), keys))
        mixed = self.add("Transpose", self.add("MatMul", odds, values), perm=[0, 2, 1, 3])
        joined = self.add("Reshape", mixed, integers(0, 0, -1))
        return self.add("Add", state, self._linear(joined, f"{name}.encoder_attn.out_proj"))

    def feed_forward(self, state: str, name: str) -> str:
        normed = self.normalise(state, f"{name}.final_layer_norm")
        widened = self.add("Gelu", self._linear(normed, f"{name}.fc1"))
        return self.add("Add", state, self._linear(widened, f"{name}.fc2"))

    def by_head(self, state: str, order: list[int]) -> str:
        split = self.add("Reshape", state, integers(0, 0, self._heads, self._head_width))
        return self.add("Transpose", split, perm=order)

    def quantise_rows(self, state: str) -> tuple[str, str]:
        """Each row has its own scale, so no window's text depends on the rest of its batch."""
        peak = self.add("ReduceMax", self.add("Abs", state), axes=[-1])
        return self.add("QuantizeLinear", self.add("Div", state, peak), STEP, ZERO_POINT), peak

    def project(self, rows: tuple[str, str], weight: np.ndarray, bias: np.ndarray) -> str:
        (quantised, peak), (matrix, scale) = rows, quantise(weight.T)
        product = self.add("MatMulIntegerToFloat", quantised, matrix, STEP, scale, ZERO_POINT)
        return self.add("Add", self.add("Mul", product, peak), bias)

    def _linear(self, state: str, *names: str) -> str:
        return self.project(self.quantise_rows(state), *self.tensors.linear(*names))
