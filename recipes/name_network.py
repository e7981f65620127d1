"""The two taggers of names. They differ only in what they are given for each character."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from recipes.networks import ChannelDropout
from textproc.names.spans import TAGS
from textproc.names.taggers import WORD_FEATURES

_REACHES = (1, 2, 4, 1)


class Convolution(nn.Module):
    """Three characters wide. Written as one product, which is faster on a processor."""

    def __init__(self, width: int, reach: int, dropout: float) -> None:
        super().__init__()
        self.reach = reach
        self.before, self.mix = nn.LayerNorm(width), nn.Linear(3 * width, width)
        self.dropout = ChannelDropout(dropout)

    def forward(self, state: Tensor, is_text: Tensor | None) -> Tensor:
        own = self.dropout(self.before(state))
        own = own if is_text is None else own * is_text[..., None]
        wide = functional.pad(own, (0, 0, self.reach, self.reach))
        around = torch.cat([wide[:, : -2 * self.reach], own, wide[:, 2 * self.reach :]], -1)
        return state + functional.relu(self.mix(around))


class Tagger(nn.Module):
    def __init__(self, reader: nn.Module, width: int, dropout: float) -> None:
        super().__init__()
        self.reader = reader
        self.features = nn.Embedding(WORD_FEATURES, width)
        nn.init.normal_(self.features.weight, std=0.1)
        self.layers = nn.ModuleList(Convolution(width, reach, dropout) for reach in _REACHES)
        self.out = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, TAGS))

    def scores(self, given: Tensor, features: Tensor, is_text: Tensor | None = None) -> Tensor:
        state = self.reader(given)
        state = state + self.features(features).to(state.dtype)
        for layer in self.layers:
            state = layer(state, is_text)
        return self.out(state).float()

    def forward(self, given: Tensor, features: Tensor) -> Tensor:
        return self.scores(given, features).softmax(-1)
