"""Builds BERT's first layers as an int8 ONNX graph, straight from the weights."""

import hashlib
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors import SafetensorError

from pretrained import WeightsError
from pretrained.graph import Graph, integers, quantise
from pretrained.tensors import Tensors

LAYERS = 8  # of 12: the last four serve BERT's own task of guessing hidden characters
_ATTENTION_HEADS = 12
# Of the vocabulary and the tensors that we use. The heads read nonsense in any other BERT's states.
_PUBLISHED_CHECKSUM = "38a4723cd2cbcdb1b7ebfb53c2b32e17f65db42da5b1dcb180160c82191d931f"


def convert(source: Path, graph_file: Path, vocabulary_file: Path) -> None:
    try:
        tensors = Tensors(source)
        # A copy made by git on Windows may have other line ends.
        vocabulary = (source / vocabulary_file.name).read_bytes().replace(b"\r\n", b"\n")
        is_published = _checksum(tensors, vocabulary) == _PUBLISHED_CHECKSUM
    except (SafetensorError, ValueError, TypeError):
        is_published = False
    if not is_published:
        raise WeightsError(
            f"{source}: these weights are damaged, or are not those of bert-base-chinese; "
            "delete the folder and fetch them again"
        )
    vocabulary_file.write_bytes(vocabulary)
    graph = _BertGraph(tensors)
    state = graph.embed(graph.input("tokens", np.int64))
    for number in range(LAYERS):
        state = graph.layer(state, f"encoder.layer.{number}")
    graph.save([state], graph_file)


def _checksum(tensors: Tensors, vocabulary: bytes) -> str:
    used = ("embeddings.", *(f"encoder.layer.{number}." for number in range(LAYERS)))
    digest = hashlib.sha256(vocabulary)
    for name in sorted(tensors.names()):
        if name.startswith(used) and name.endswith((".weight", ".bias")):
            digest.update(tensors[name].tobytes())
    return digest.hexdigest()


class _BertGraph(Graph):
    """Maps `tokens` (1, length) to states (1, length, 768)."""

    def embed(self, tokens: str) -> str:
        table = self.tensors["embeddings.word_embeddings.weight"].astype(np.float16)
        words = self.add("Cast", self.add("Gather", table, tokens), to=TensorProto.FLOAT)
        places = self.tensors["embeddings.position_embeddings.weight"]
        places = places + self.tensors["embeddings.token_type_embeddings.weight"][0]
        used = self.add("Slice", places, integers(0), self.add("Shape", tokens, start=1))
        return self._add_and_normalise(words, used, "embeddings")

    def layer(self, state: str, name: str) -> str:
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        projected = [self._linear(state, part) for part in parts]
        mixed = self.add("MultiHeadAttention", *projected, num_heads=_ATTENTION_HEADS)
        attended = self._linear(mixed, f"{name}.attention.output.dense")
        state = self._add_and_normalise(state, attended, f"{name}.attention.output")
        widened = self.add("Gelu", self._linear(state, f"{name}.intermediate.dense"))
        narrowed = self._linear(widened, f"{name}.output.dense")
        return self._add_and_normalise(state, narrowed, f"{name}.output")

    def _add_and_normalise(self, first: str, second: str, name: str) -> str:
        weights = self.tensors.linear(f"{name}.LayerNorm")
        total = self.add("Add", first, second)
        return self.add("LayerNormalization", total, *weights, axis=-1, epsilon=1e-12)

    def _linear(self, state: str, name: str) -> str:
        weight, bias = self.tensors.linear(name)
        return self.add("DynamicQuantizeMatMul", state, *quantise(weight.T), "", bias)
