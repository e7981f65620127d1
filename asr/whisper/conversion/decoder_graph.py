"""Build Whisper's decoder as int8 ONNX graphs: one run once a window, the others once a token.

Each token reads all of the sound's keys and values, so they are int8 too. ONNX Runtime has a fast
product of one unsigned row and a signed matrix. It adds each two products in 16 bits, so one side
of each is kept to seven bits.
"""

from pathlib import Path

import numpy as np
from onnx import TensorProto

from asr.whisper.conversion.streamed_graph import StreamedGraph
from pretrained.graph import integers, quantise
from pretrained.tensors import Tensors

ZERO_POINT = np.array(128, np.uint8)
STEP = np.array(1 / 127, np.float32)
SEVEN_BIT_LEVELS, SEVEN_BIT_ZERO = 63, 64
KEY_ORDER = (0, 2, 3, 1)
# A layer's memory: keys, their scale and their sums; values, their scale and their mean.
MEMORY_KINDS = (np.int8, np.float32, np.float32) * 2


def write_memory(tensors: Tensors, path: Path) -> None:
    """The graph maps the encoder's `states` to each layer's cross-attention keys and values."""
    graph = _DecoderGraph(tensors, path)
    states = graph.input("states")
    mean = graph.add("ReduceMean", states, axes=[1])
    # Centred keys give the same attention, and centred values need fewer bits.
    rows = graph.quantise_rows(graph.add("Sub", states, mean))
    layers = tensors.config["decoder_layers"]
    names = [f"decoder.layers.{number}.encoder_attn" for number in range(layers)]
    outputs = [
        output
        for name in names
        for output in (*graph.keys(rows, name), *graph.values(rows, mean, name))
    ]
    graph.finish(*outputs, kinds=MEMORY_KINDS * layers)


def write_decoder(tensors: Tensors, path: Path) -> None:
    """The graph maps `tokens`, `positions`, memory and past to the last state and a new past."""
    graph = _DecoderGraph(tensors, path)
    table = tensors["decoder.embed_tokens.weight"]
    state = graph.embed(table, graph.input("tokens", np.int64), graph.input("positions", np.int64))
    present = []
    for number in range(tensors.config["decoder_layers"]):
        name = f"decoder.layers.{number}"
        past = [graph.input(f"past{n}") for n in (2 * number, 2 * number + 1)]
        slots = enumerate(MEMORY_KINDS, number * len(MEMORY_KINDS))
        state, *kept = graph.attend_past(state, name, past)
        state = graph.attend_sound(state, name, [graph.input(f"memory{n}", k) for n, k in slots])
        state = graph.feed_forward(state, name)
        present += kept
    last = graph.normalise(graph.add("Gather", state, np.array(-1), axis=1), "decoder.layer_norm")
    graph.finish(last, *present)


def write_output(tensors: Tensors, path: Path, tokens: np.ndarray | slice) -> None:
    """The graph maps the decoder's `state` to the logits of these tokens."""
    graph = _DecoderGraph(tensors, path)
    table = tensors["decoder.embed_tokens.weight"][tokens]
    rows = graph.quantise_rows(graph.input("state"))
    graph.finish(graph.project(rows, table))


class _DecoderGraph(StreamedGraph):
    def __init__(self, tensors: Tensors, path: Path) -> None:
        super().__init__(tensors, path)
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

    def keys(self, rows: tuple[str, str], name: str) -> list[str]:
        keys, scale = self._int8(self.project(rows, self.tensors[f"{name}.k_proj.weight"]), 127)
        sums = self.add("MatMul", self._zero_row(), self._by_head(self._floats(keys), KEY_ORDER))
        return [self._by_head(keys, KEY_ORDER), self._by_head(scale), sums]

    def values(self, rows: tuple[str, str], mean: str, name: str) -> list[str]:
        weight, bias = self.tensors.linear(f"{name}.v_proj")
        values, scale = self._int8(self.project(rows, weight), SEVEN_BIT_LEVELS)
        centre = self.project(self.quantise_rows(mean), weight, bias)
        return [self._by_head(values), self._by_head(scale), self._by_head(centre)]

    def attend_sound(self, state: str, name: str, memory: list[str]) -> str:
        rows = self.quantise_rows(self.normalise(state, f"{name}.encoder_attn_layer_norm"))
        weight, bias = self.tensors.linear(f"{name}.encoder_attn.q_proj")
        query = self.project(rows, weight / self._head_width**0.5, bias / self._head_width**0.5)
        odds = self.add("Softmax", self._scores(self._by_head(query), *memory[:3]))
        mixed = self.add("Transpose", self._mix(odds, *memory[3:]), perm=[0, 2, 1, 3])
        joined = self.add("Reshape", mixed, integers(0, 0, -1))
        return self.add("Add", state, self._linear(joined, f"{name}.encoder_attn.out_proj"))

    def _scores(self, query: str, keys: str, scale: str, sums: str) -> str:
        scaled = self.add("Mul", query, scale)
        step = self._step(scaled, -1, SEVEN_BIT_LEVELS)
        row = self._rounded(self.add("Div", scaled, step), np.array(SEVEN_BIT_ZERO, np.uint8))
        product = self._floats(self.add("MatMulInteger", row, keys))
        return self.add("Mul", self.add("Sub", product, sums), step)

    def _mix(self, odds: str, values: str, scale: str, centre: str) -> str:
        step = self.add("Div", self.add("ReduceMax", odds, axes=[-1]), np.array(255, np.float32))
        row = self._rounded(self.add("Div", odds, step), np.array(0, np.uint8))
        product = self._floats(self.add("MatMulInteger", row, values))
        return self.add("Add", self.add("Mul", self.add("Mul", product, step), scale), centre)

    def _int8(self, state: str, levels: int) -> tuple[str, str]:
        """With a scale for each channel of each window."""
        step = self._step(state, 1, levels)
        return self._rounded(self.add("Div", state, step), np.array(0, np.int8)), step

    def _step(self, state: str, axis: int, levels: int) -> str:
        peak = self.add("ReduceMax", self.add("Abs", state), axes=[axis])
        return self.add("Div", peak, np.array(levels, np.float32))

    def _rounded(self, state: str, zero: np.ndarray) -> str:
        return self.add("QuantizeLinear", state, np.array(1, np.float32), zero)

    def _floats(self, state: str) -> str:
        return self.add("Cast", state, to=TensorProto.FLOAT)

    def _zero_row(self) -> np.ndarray:
        return np.full((1, self._head_width), SEVEN_BIT_ZERO, np.float32)

    def feed_forward(self, state: str, name: str) -> str:
        normed = self.normalise(state, f"{name}.final_layer_norm")
        widened = self.add("Gelu", self._linear(normed, f"{name}.fc1"))
        return self.add("Add", state, self._linear(widened, f"{name}.fc2"))

    def _by_head(self, state: str, order: tuple[int, ...] = (0, 2, 1, 3)) -> str:
        split = self.add("Reshape", state, integers(0, 0, self._heads, self._head_width))
        return self.add("Transpose", split, perm=order)

    def quantise_rows(self, state: str) -> tuple[str, str]:
        """Each row has its own scale, so no window's text depends on the rest of its batch."""
        peak = self.add("ReduceMax", self.add("Abs", state), axes=[-1])
        return self.add("QuantizeLinear", self.add("Div", state, peak), STEP, ZERO_POINT), peak

    def project(
        self, rows: tuple[str, str], weight: np.ndarray, bias: np.ndarray | None = None
    ) -> str:
        (quantised, peak), (matrix, scale) = rows, quantise(weight.T)
        product = self.add("MatMulIntegerToFloat", quantised, matrix, STEP, scale, ZERO_POINT)
        scaled = self.add("Mul", product, peak)
        return scaled if bias is None else self.add("Add", scaled, bias)

    def _linear(self, state: str, *names: str) -> str:
        return self.project(self.quantise_rows(state), *self.tensors.linear(*names))
