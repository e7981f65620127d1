"""The layers that the heads share."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from lm.bert.states import WIDTH as BERT_WIDTH
from titling.excerpt import FEATURE_VALUES, FEATURES

WIDTH = 192
_HEADS = 4


def attend(queries: Tensor, keys: Tensor, values: Tensor, padding: Tensor | None) -> Tensor:
    """Multi-head attention. `padding` (batch, keys) is added to the scores."""
    q, k, v = (
        x.reshape(x.shape[0], -1, _HEADS, WIDTH // _HEADS).transpose(1, 2)
        for x in (queries, keys, values)
    )
    # Written out, since torch's own attention trains three times slower on a processor.
    scores = (q * (WIDTH // _HEADS) ** -0.5) @ k.transpose(2, 3)
    if padding is not None:
        scores = scores + padding[:, None, None].to(scores.dtype)
    with torch.autocast("cpu", enabled=False):
        mixed = scores.softmax(-1) @ v.to(scores.dtype)
    return mixed.transpose(1, 2).reshape(queries.shape)


class Layer(nn.Module):
    """A transformer layer."""

    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.before_attention, self.before_widening = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.project, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, WIDTH)
        self.dropout = ChannelDropout(dropout)

    def forward(self, state: Tensor, padding: Tensor | None) -> Tensor:
        q, k, v = self.project(self.before_attention(state)).split(WIDTH, -1)
        state = state + self.mix(attend(q, k, v, padding))
        widened = functional.relu(self.widen(self.before_widening(state)))
        return state + self.narrow(self.dropout(widened))


class ChannelDropout(nn.Module):
    """Drops a channel all along a text, since ordinary dropout is slow on a processor."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.share = share

    def forward(self, state: Tensor) -> Tensor:
        if not self.training:
            return state
        ones = state.new_ones(state.shape[0], 1, state.shape[2])
        return state * functional.dropout(ones, self.share)


class StoryEncoder(nn.Module):
    """From BERT's states and the excerpt's features to a narrower state for each character."""

    def __init__(self, dropout: float = 0.1) -> None:
        super().__init__()
        self.dropout = ChannelDropout(dropout)
        self.narrow = nn.Linear(BERT_WIDTH, WIDTH)
        self.features = nn.Linear(len(FEATURES) * FEATURE_VALUES, WIDTH, bias=False)
        nn.init.normal_(self.features.weight, std=0.1)
        self.layers = nn.ModuleList([Layer(dropout), Layer(dropout)])
        self.last = nn.LayerNorm(WIDTH)

    def forward(self, states: Tensor, features: Tensor, padding: Tensor | None = None) -> Tensor:
        numbers = features + FEATURE_VALUES * torch.arange(len(FEATURES))
        flags = states.new_zeros(*states.shape[:2], self.features.in_features).scatter(
            2, numbers, 1.0
        )
        state = self.narrow(self.dropout(states)) + self.features(flags)
        for layer in self.layers:
            state = layer(state, padding)
        return self.last(state)


def take(rows: Tensor, places: Tensor) -> Tensor:
    """rows[b, places[b, t]], and zeros for NOWHERE and for the place after the last."""
    padded = functional.pad(rows, (0, 0, 1, 1))
    return padded.gather(1, (places + 1)[..., None].expand(-1, -1, rows.shape[-1]))
