"""Builds BERT as two int8 ONNX graphs, straight from the weights: states, then guesses."""

import hashlib
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors import SafetensorError

from pretrained import WeightsError
from pretrained.graph import Graph, integers, quantise
from pretrained.tensors import Tensors

STATE_LAYERS, LAYERS = 8, 12  # the last four serve BERT's own task of guessing hidden characters
_GUESSED_TOKENS = 7992  # the vocabulary, up to its last Chinese character
_ATTENTION_HEADS = 12
# Of the vocabulary and the tensors that we use. The heads read nonsense in any other BERT's states.
_PUBLISHED_CHECKSUM = "dc6887b82a48902bbf59044e95c1af658890b25ed1646dc0664bd1f3572ae140"


def convert(source: Path, states_file: Path, guesses_file: Path, vocabulary_file: Path) -> None:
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
    for number in range(STATE_LAYERS):
        state = graph.layer(state, f"encoder.layer.{number}")
    graph.save([state], states_file)
    graph = _BertGraph(tensors)
    state = graph.input("states")
    for number in range(STATE_LAYERS, LAYERS):
        state = graph.layer(state, f"encoder.layer.{number}")
    graph.save([graph.guess(state)], guesses_file)


def _checksum(tensors: Tensors, vocabulary: bytes) -> str:
    used = ("embeddings.", "encoder.", "cls.predictions.transform.", "cls.predictions.bias")
    digest = hashlib.sha256(vocabulary)
    for name in sorted(tensors.names()):
        if name.startswith(used) and name.endswith((".weight", ".bias")):
            digest.update(tensors[name].tobytes())
    return digest.hexdigest()


class _BertGraph(Graph):
    """From `tokens` (1, length), through states (1, length, 768), to guesses at the tokens."""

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

    def guess(self, state: str) -> str:
        name = "cls.predictions"
        changed = self.add("Gelu", self._linear(state, f"{name}.transform.dense"))
        weights = self.tensors.linear(f"{name}.transform.LayerNorm")
        changed = self.add("LayerNormalization", changed, *weights, axis=-1, epsilon=1e-12)
        table = self.tensors["embeddings.word_embeddings.weight"][:_GUESSED_TOKENS]
        bias = self.tensors[f"{name}.bias"][:_GUESSED_TOKENS]
        scores = self.add("DynamicQuantizeMatMul", changed, *quantise(table.T), "", bias)
        return self.add("LogSoftmax", scores, axis=-1)

    def _add_and_normalise(self, first: str, second: str, name: str) -> str:
        weights = self.tensors.linear(f"{name}.LayerNorm")
        total = self.add("Add", first, second)
        return self.add("LayerNormalization", total, *weights, axis=-1, epsilon=1e-12)

    def _linear(self, state: str, name: str) -> str:
        weight, bias = self.tensors.linear(name)
        return self.add("DynamicQuantizeMatMul", state, *quantise(weight.T), "", bias)
