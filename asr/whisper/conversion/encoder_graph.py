"""Build Whisper's encoder as an int8 ONNX graph, straight from the weights."""

from pathlib import Path

import numpy as np

from asr.whisper.conversion.calibration import input_peaks
from asr.whisper.conversion.streamed_graph import StreamedGraph
from pretrained.graph import integers, quantise
from pretrained.tensors import Tensors

# Past the first layers, neighbouring 20 ms states are nearly alike, and averaging each two halves
# all later work, the decoder's too. Keyed by the encoder's depth; unmeasured sizes keep them all.
MERGE_AT_LAYER = {4: 3, 12: 4, 32: 5}


def write_encoder(tensors: Tensors, path: Path) -> None:
    """The graph maps `mel` (1, bins, frames) to states; frames must be a multiple of four."""
    graph = _EncoderGraph(tensors, path)
    state = graph.embed(graph.input("mel"))
    layers = tensors.config["encoder_layers"]
    for number in range(layers):
        if number == MERGE_AT_LAYER.get(layers):
            state = graph.merge_neighbours(state)
        state = graph.layer(state, f"encoder.layers.{number}")
    graph.finish(graph.normalise(state, "encoder.layer_norm"))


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

    def layer(self, state: str, name: str) -> str:
        normed = self.normalise(state, f"{name}.self_attn_layer_norm")
        projected = self._linear(normed, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        heads = self.tensors.config["encoder_attention_heads"]
        mixed = self.add("MultiHeadAttention", *projected, num_heads=heads)
        state = self.add("Add", state, *self._linear(mixed, f"{name}.self_attn.out_proj"))
        normed = self.normalise(state, f"{name}.final_layer_norm")
        widened = self.add("Gelu", *self._linear(normed, f"{name}.fc1"))
        return self.add("Add", state, *self._linear(widened, f"{name}.fc2"))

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
