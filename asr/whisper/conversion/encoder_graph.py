"""Build Whisper's encoder as an int8 ONNX graph, straight from the weights."""

from pathlib import Path

import numpy as np

from asr.whisper.conversion.calibration import input_peaks
from asr.whisper.conversion.streamed_graph import StreamedGraph
from pretrained.graph import integers, quantise
from pretrained.tensors import Tensors

# Past the first layers, neighbouring 20 ms states are nearly alike, and averaging each two halves
# all later work, the decoder's too. Keyed by the encoder's depth; unmeasured sizes keep them all.
MERGE_AT_LAYER = {4: 3, 12: 2, 32: 5}
# The first layers attend closely to their own few seconds, and need only a sample of the rest.
LOCAL_LAYERS = {12: 2}
BLOCK_STATES, MARGIN_STATES, FAR_STEP = 250, 25, 12
HIDDEN = np.array(-1e4, np.float32)


def write_encoder(tensors: Tensors, path: Path) -> None:
    """The graph maps `mel` (1, bins, frames) to states; frames must be a multiple of four."""
    graph = _EncoderGraph(tensors, path)
    state = graph.embed(graph.input("mel"))
    layers = tensors.config["encoder_layers"]
    for number in range(layers):
        if number == MERGE_AT_LAYER.get(layers):
            state = graph.merge_neighbours(state)
        state = graph.layer(state, f"encoder.layers.{number}", number < LOCAL_LAYERS.get(layers, 0))
    graph.finish(graph.normalise(state, "encoder.layer_norm"))


def block_keys(states: int) -> tuple[np.ndarray, np.ndarray]:
    """For each block of states: those that it attends to, and the log of each one's weight."""
    starts = np.arange(0, states, BLOCK_STATES)[:, None]
    near = starts + np.arange(-MARGIN_STATES, BLOCK_STATES + MARGIN_STATES)
    far = np.tile(np.arange(FAR_STEP // 2, states, FAR_STEP), (len(starts), 1))
    is_near = (near[:, :1] <= far) & (far <= near[:, -1:])
    weights = [np.where(near < 0, HIDDEN, 0), np.where(is_near, HIDDEN, np.log(FAR_STEP))]
    return np.hstack([near.clip(0), far]), np.hstack(weights).astype(np.float32)


class _EncoderGraph(StreamedGraph):
    def __init__(self, tensors: Tensors, path: Path) -> None:
        super().__init__(tensors, path)
        self._peaks = input_peaks(tensors)

    def embed(self, mel: str) -> str:
        state = mel
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            weights = self.tensors.linear(name)
            state = self.add(
                "Gelu", self.add("Conv", state, *weights, pads=[1, 1], strides=[stride])
            )
        length = self.add("Shape", state, start=2)
        positions = self.add(
            "Slice", self.tensors["encoder.embed_positions.weight"], integers(0), length
        )
        return self.add("Add", self.add("Transpose", state, perm=[0, 2, 1]), positions)

    def merge_neighbours(self, state: str) -> str:
        pairs = self.add("Reshape", state, integers(1, -1, 2, self.tensors.config["d_model"]))
        return self.add("ReduceMean", pairs, axes=[2], keepdims=0)

    def layer(self, state: str, name: str, is_local: bool) -> str:
        normed = self.normalise(state, f"{name}.self_attn_layer_norm")
        projected = self._linear(normed, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        mixed = self._attend_in_blocks(*projected) if is_local else self._attend(*projected)
        state = self.add("Add", state, *self._linear(mixed, f"{name}.self_attn.out_proj"))
        normed = self.normalise(state, f"{name}.final_layer_norm")
        widened = self.add("Gelu", *self._linear(normed, f"{name}.fc1"))
        return self.add("Add", state, *self._linear(widened, f"{name}.fc2"))

    def _attend(self, *inputs: str) -> str:
        heads = self.tensors.config["encoder_attention_heads"]
        return self.add("MultiHeadAttention", *inputs, num_heads=heads)

    def _attend_in_blocks(self, query: str, key: str, value: str) -> str:
        """A short window takes fewer blocks, and the places past its end are hidden."""
        config, length = self.tensors.config, self.add("Shape", query, start=1, end=2)
        last = self.add("Sub", length, integers(1))
        blocks = self.add("Add", self.add("Div", last, integers(BLOCK_STATES)), integers(1))
        most = config["max_source_positions"]
        asking, places, weights = (
            self.add("Slice", table, integers(0), blocks)
            for table in (np.arange(most).reshape(-1, BLOCK_STATES), *block_keys(most))
        )
        weights = self.add("Where", self.add("Greater", places, last), HIDDEN, weights)
        bias = self.add("Unsqueeze", weights, integers(1, 2))
        rows = [
            self.add("Gather", self.add("Squeeze", state, integers(0)), self.add("Min", at, last))
            for state, at in ((query, asking), (key, places), (value, places))
        ]
        mixed = self._attend(*rows, "", "", self.add("Expand", bias, integers(BLOCK_STATES, 1)))
        joined = self.add("Reshape", mixed, integers(1, -1, config["d_model"]))
        return self.add("Slice", joined, integers(0), length, integers(1))

    def _linear(self, state: str, *names: str) -> list[str]:
        """Apply each of the named layers to the same input."""
        layers = [self.tensors.linear(name) for name in names]
        peaks = self._peaks[names[0]]
        # Channels that happen to be small in the sample are not scaled up.
        peaks = np.maximum(peaks, np.quantile(peaks, 0.7).astype(np.float32))
        weight_peaks = np.abs(np.concatenate([weight for weight, _ in layers])).max(axis=0)
        smoothing = np.sqrt((peaks + 1e-6) / (weight_peaks + 1e-6))
        smoothed = self.add("Mul", state, 1 / smoothing)
        return [
            self.add("DynamicQuantizeMatMul", smoothed, *quantise((weight * smoothing).T), "", bias)
            for weight, bias in layers
        ]
