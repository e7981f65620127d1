"""The writer: an encoder over the story, and a decoder that points at its characters."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from recipes.networks import WIDTH, ChannelDropout, StoryEncoder, attend, take
from titling.headline.steps import ANY_LENGTH, CHOICES, LAST_STEPS, MOVES, USES, TitleStyle


class WriterEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.story = StoryEncoder()
        self.keys = nn.Linear(WIDTH, WIDTH)
        self.in_title = nn.Linear(WIDTH, len(TitleStyle))
        self.length = nn.Linear(WIDTH, 1)

    def forward(
        self, states: Tensor, features: Tensor, padding: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Also each character's log-odds of being in the title, and the title's log length."""
        memory = self.story(states, features, padding)
        length = 3 + self.length(memory[:, :12].mean(1))[:, 0].float()
        return memory, self.keys(memory), self.in_title(memory).float(), length


class WriterDecoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Linear(2 * WIDTH, WIDTH)
        self.steps = nn.Embedding(LAST_STEPS, WIDTH)
        self.styles, self.lengths = (
            nn.Embedding(len(TitleStyle), WIDTH),
            nn.Embedding(ANY_LENGTH + 1, WIDTH),
        )
        self.counts = nn.Embedding(48, WIDTH)
        for table in (self.steps, self.styles, self.lengths, self.counts):
            nn.init.normal_(table.weight, std=0.2)
        self.gru = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.look = nn.Linear(WIDTH, WIDTH)
        self.combine = nn.Linear(3 * WIDTH, 2 * WIDTH)
        self.dropout = ChannelDropout(0.1)
        self.out = nn.Linear(2 * WIDTH, WIDTH + MOVES + USES + CHOICES)

    def forward(
        self,
        memory: Tensor,
        keys: Tensor,
        last_places: Tensor,
        last_steps: Tensor,
        counts: Tensor,
        moves: Tensor,
        uses: Tensor,
        styles: Tensor,
        lengths: Tensor,
        hidden: Tensor,
        padding: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """Log-probabilities over the places and the other choices, for each title and step.

        There is a story for each title, or one for them all.
        """
        stories, (titles, steps) = memory.shape[0], last_places.shape
        by_story = last_places.reshape(stories, -1)
        around = torch.cat([take(memory, by_story), take(memory, by_story + 1)], -1)
        given = self.read(around).reshape(titles, steps, WIDTH) + self.steps(last_steps)
        given = given + self.counts(counts.clamp(max=47))
        given = given + (self.styles(styles) + self.lengths(lengths))[:, None]
        with torch.autocast("cpu", enabled=False):
            state, hidden = self.gru(given.float(), hidden)
        seen = attend(self.look(state).reshape(stories, -1, WIDTH), keys, memory, padding)
        joined = torch.cat([state, seen.reshape(titles, steps, WIDTH), given], -1)
        out = self.out(self.dropout(functional.relu(self.combine(joined))))
        query, for_move, for_use, others = out.split([WIDTH, MOVES, USES, CHOICES], -1)
        places = (query.reshape(stories, -1, WIDTH) @ keys.transpose(1, 2)).float() / WIDTH**0.5
        places = places.reshape(titles, steps, -1)
        places = places + 3 * (for_move.float().gather(2, moves) + for_use.float().gather(2, uses))
        if padding is not None:
            places = places + padding[:, None]
        return torch.cat([places, 3 * others.float()], -1).log_softmax(-1), hidden
