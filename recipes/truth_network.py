"""The truth check's two heads."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from lm.bert.states import WIDTH as BERT_WIDTH
from recipes.networks import WIDTH, ChannelDropout, Layer, StoryEncoder, attend, take
from titling.truth import LINKS, STATUSES


class TruthStory(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.story = StoryEncoder(dropout=0.25)
        self.status = nn.Linear(WIDTH, len(STATUSES))

    def forward(
        self, states: Tensor, features: Tensor, padding: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        memory = self.story(states, features, padding)
        return memory, self.status(memory).float().log_softmax(-1)


class TruthTitle(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.dropout = ChannelDropout(0.25)
        self.own = nn.Linear(BERT_WIDTH, WIDTH)
        self.sources = nn.Linear(3 * WIDTH, WIDTH)
        self.statuses = nn.Linear(len(STATUSES), WIDTH)
        self.links, self.next_links = nn.Embedding(LINKS, WIDTH), nn.Embedding(LINKS + 1, WIDTH)
        for table in (self.links, self.next_links):
            nn.init.normal_(table.weight, std=0.3)
        self.previous = nn.Linear(WIDTH, WIDTH)
        self.look, self.keys, self.seen = (nn.Linear(WIDTH, WIDTH) for _ in range(3))
        self.layers = nn.ModuleList([Layer(0.2), Layer(0.2)])
        self.last = nn.LayerNorm(WIDTH)
        self.out = nn.Sequential(
            nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Dropout(0.2), nn.Linear(WIDTH, 2)
        )

    def forward(
        self,
        memory: Tensor,
        status: Tensor,
        title: Tensor,
        places: Tensor,
        links: Tensor,
        before: Tensor,
        after: Tensor,
        story_padding: Tensor | None = None,
        padding: Tensor | None = None,
    ) -> Tensor:
        """For each title, the log-odds that it is false, and that it is unfit though true."""
        sources = torch.cat([take(memory, places), before @ memory, after @ memory], -1)
        next_links = functional.pad(links[:, 1:], (0, 1), value=LINKS)
        if padding is not None:
            next_links = next_links.masked_fill(functional.pad(padding[:, 1:], (0, 1)) < 0, LINKS)
        state = self.own(self.dropout(title)) + self.sources(self.dropout(sources))
        state = state + 3 * self.statuses(take(status.exp(), places))
        state = state + self.links(links) + self.next_links(next_links)
        state = state + functional.relu(self.previous(functional.pad(state, (0, 0, 1, 0))[:, :-1]))
        state = self.layers[0](state, padding)
        state = state + self.seen(
            attend(self.look(state), self.keys(memory), memory, story_padding)
        )
        state = self.last(self.layers[1](state, padding))
        hidden = torch.zeros_like(state[..., :1]) if padding is None else padding[..., None]
        pooled = [(state * hidden.softmax(1)).sum(1), (state + hidden).amax(1)]
        return self.out(torch.cat(pooled, -1)).float()
