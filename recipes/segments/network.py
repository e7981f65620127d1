"""The tagger in PyTorch, for training. `textproc.segments.tagger` runs what `packed` writes."""

import io
from collections.abc import Mapping

import numpy as np
import torch
from torch import nn

from lm.bert.states import WIDTH
from textproc.segments.spans import KINDS
from textproc.segments.symbols import Mark

NGRAM_WIDTH = 24
_NARROW, _MIXED, _MEMORY = 64, 96, 48
_COSINES = 6
# Nearness to the segment's start and end: only learned, since it teaches more than rare cuts do.
OUTPUTS = (1, len(KINDS), len(Mark), 2)


class TaggerNetwork(nn.Module):
    def __init__(self, features: int, ngrams: int) -> None:
        super().__init__()
        self.ngrams = nn.EmbeddingBag(ngrams + 1, NGRAM_WIDTH, mode="sum", padding_idx=ngrams)
        nn.init.normal_(self.ngrams.weight[:-1], std=0.02)
        self.mix = nn.Linear(features + 2 * NGRAM_WIDTH, _MIXED)
        self.narrow = nn.Linear(2 * WIDTH, _NARROW)
        self.bert = nn.Linear(_NARROW + _COSINES, _MIXED)
        self.near = nn.Linear(3 * _MIXED, _MIXED)
        self.onward, self.back = (nn.LSTM(_MIXED, _MEMORY, batch_first=True) for _ in range(2))
        self.hidden = nn.Linear(_MIXED + 2 * _MEMORY, _MIXED)
        self.output = nn.Linear(_MIXED, sum(OUTPUTS))
        self.dropout = nn.Dropout(0.15)

    def forward(self, mixed: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """`mixed` has the clauses of several programmes, end to end; so has the result."""
        places = torch.arange(int(lengths.max()))
        is_real = places < lengths[:, None]
        own = mixed.new_zeros(*is_real.shape, _MIXED)
        own[is_real] = self.dropout(mixed.relu())
        around = nn.functional.pad(own, (0, 0, 1, 1))
        near = self.near(torch.cat([around[:, :-2], own, around[:, 2:]], 2)).relu()
        # Each programme is reversed within its own length, so that padding is never read first.
        mirror = ((lengths[:, None] - 1 - places) % len(places))[..., None]
        back = self.back(near.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        joined = torch.cat([near, self.onward(near)[0], back], 2)[is_real]
        return self.output(self.hidden(self.dropout(joined)).relu())

    @classmethod
    def unpacked(cls, weights: Mapping[str, np.ndarray]) -> "TaggerNetwork":
        """From a `Tagger`'s weights."""
        network = cls(weights["mix.weight"].shape[1] - 2 * NGRAM_WIDTH, len(weights["keys"]))
        named = {**weights, "ngrams.weight": weights["ngrams"]}
        for name in ("onward", "back"):
            named[f"{name}.weight_ih_l0"] = weights[f"{name}.weight"]
            named[f"{name}.weight_hh_l0"] = weights[f"{name}.recurrent"]
            named[f"{name}.bias_ih_l0"] = named[f"{name}.bias_hh_l0"] = weights[f"{name}.bias"] / 2
        network.load_state_dict({name: torch.tensor(named[name]) for name in network.state_dict()})
        return network

    def packed(self, keys: np.ndarray, state_mean: np.ndarray, state_spread: np.ndarray) -> bytes:
        weights = {name: value.numpy() for name, value in self.state_dict().items()}
        for name in ("onward", "back"):
            weights[f"{name}.weight"] = weights.pop(f"{name}.weight_ih_l0")
            weights[f"{name}.recurrent"] = weights.pop(f"{name}.weight_hh_l0")
            biases = (weights.pop(f"{name}.bias_{side}_l0") for side in ("ih", "hh"))
            weights[f"{name}.bias"] = sum(biases)
        ngrams = weights.pop("ngrams.weight")
        scale = np.abs(ngrams).max() / 127
        weights |= {"state_mean": state_mean, "state_spread": state_spread}
        file = io.BytesIO()
        np.savez_compressed(
            file,
            keys=np.diff(keys, prepend=0).astype(np.int32),
            ngrams=np.round(ngrams / scale).astype(np.int8),
            ngram_scale=scale,
            **{name: value.astype(np.float16) for name, value in weights.items()},
        )
        return file.getvalue()
