"""The shipped head that reads a Chinese programme's clauses in order, run by NumPy alone.

`recipes/segments/network.py` is the same network, for training.
"""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from textproc.head_files import HEADS
from textproc.segments.gaps.features import probability
from textproc.segments.inputs import edge_keys, inner_keys, window_cosines
from textproc.segments.spans import KINDS
from textproc.segments.symbols import Mark, Stream, look_up

FILE_NAME = "segments.npz"
# The network was trained both with and without BERT's states, and errs in different places.
_STARTS_SHARE_WITHOUT_BERT, _KINDS_SHARE_WITHOUT_BERT = 0.25, 0.4


@dataclass(frozen=True)
class Tags:
    """For each clause: the log odds that a segment starts with it, the log chance of each of
    `KINDS`, and the log chance of each `Mark` at the gap before it."""

    starts: np.ndarray
    kinds: np.ndarray
    marks: np.ndarray


@dataclass(frozen=True)
class Tagger:
    weights: Mapping[str, np.ndarray]

    @classmethod
    def from_bytes(cls, data: bytes) -> "Tagger":
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            weights = {name: arrays[name].astype(np.float32) for name in arrays}
            weights["keys"] = np.cumsum(arrays["keys"], dtype=np.int32)
        weights["ngrams"] *= weights["ngram_scale"]
        return cls(weights)

    def tag(
        self, stream: Stream, features: Mapping[str, np.ndarray], states: np.ndarray | None
    ) -> Tags:
        """`states` are those of `clause_states`, or None without BERT."""
        columns = np.hstack([*features.values(), *self._wording(stream)]).astype(np.float32)
        mixed = self._linear("mix", columns)
        plain = self._tags(mixed)
        if states is None:
            return plain
        read = self._tags(mixed + self._from_bert(states, stream.edges))
        return Tags(
            read.starts + _STARTS_SHARE_WITHOUT_BERT * (plain.starts - read.starts),
            _log_chances(read.kinds + _KINDS_SHARE_WITHOUT_BERT * (plain.kinds - read.kinds)),
            read.marks,
        )

    def _tags(self, mixed: np.ndarray) -> Tags:
        own = np.maximum(mixed, 0)
        around = np.pad(own, ((1, 1), (0, 0)))
        near = np.maximum(self._linear("near", np.hstack([around[:-2], own, around[2:]])), 0)
        onward, back = self._remember("onward", near), self._remember("back", near[::-1])[::-1]
        hidden = np.maximum(self._linear("hidden", np.hstack([near, onward, back])), 0)
        starts, kinds, marks, _ = np.split(
            self._linear("output", hidden), np.cumsum([1, len(KINDS), len(Mark)]), axis=1
        )
        return Tags(starts[:, 0], _log_chances(kinds), _log_chances(marks))

    def _linear(self, name: str, values: np.ndarray) -> np.ndarray:
        return values @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _wording(self, stream: Stream) -> tuple[np.ndarray, np.ndarray]:
        known, vectors = self.weights["keys"], self.weights["ngrams"]
        inner = np.zeros((len(stream), vectors.shape[1]), np.float32)
        by_symbol = vectors[look_up(known, inner_keys(stream))].sum(axis=1)
        np.add.at(inner, stream.sentence_numbers(), by_symbol)
        edges = vectors[look_up(known, edge_keys(stream))].sum(axis=1)
        return inner / np.sqrt(2 * stream.lengths[:, None] + 1), edges

    def _from_bert(self, states: np.ndarray, edges: np.ndarray) -> np.ndarray:
        standard = (states - self.weights["state_mean"]) / self.weights["state_spread"]
        meaning = self._linear("narrow", standard.reshape(len(states), -1))
        return self._linear("bert", np.hstack([meaning, state_cosines(standard, edges)]))

    def _remember(self, name: str, values: np.ndarray) -> np.ndarray:
        """One direction of an LSTM, with its gates in PyTorch's order."""
        recurrent = self.weights[f"{name}.recurrent"]
        size = recurrent.shape[1]
        outputs = np.zeros((len(values) + 1, size), np.float32)
        cell = np.zeros(size, np.float32)
        for step, given in enumerate(self._linear(name, values)):
            gates = (given + recurrent @ outputs[step]).reshape(4, size)
            take, keep, _, show = probability(gates)
            cell = keep * cell + take * np.tanh(gates[2])
            outputs[step + 1] = show * np.tanh(cell)
        return outputs[1:]


def state_cosines(standard_states: np.ndarray, edges: np.ndarray) -> np.ndarray:
    return 3 * window_cosines(standard_states[:, 0] * np.diff(edges)[:, None], edges)


@cache
def shipped_tagger() -> Tagger:
    return Tagger.from_bytes(HEADS.read(FILE_NAME))


def _log_chances(scores: np.ndarray) -> np.ndarray:
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
