"""Runs the writer's head on one story."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from titling.alignment import NOWHERE
from titling.head_files import HEADS
from titling.headline.steps import ANY_LENGTH, CHOICES, TitleStyle, move_table, title_steps
from titling.reading import Reading


class AlignedTitle(NamedTuple):
    """A normalised title, and the place that each of its characters came from."""

    text: str
    places: tuple[int, ...]


class Writer:
    def __init__(self, reading: Reading) -> None:
        self.excerpt = reading.excerpt
        memory, keys, in_title, length = HEADS.graph("writer_encoder.onnx").run(
            None, reading.inputs
        )
        self._story = {"memory": memory, "keys": keys}
        self._moves = move_table(reading.excerpt)
        self.width: int = memory.shape[-1]
        self.in_title: np.ndarray = in_title[0]
        """Each character's log-odds of being in the title, a column a style."""
        self.log_length = float(length[0])
        """Of the title that the story's own editor would write."""

    def decode(self, **steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Log-probabilities for each title, step and choice, and the decoder's state after them."""
        moves = self._moves[steps["last_places"]]
        return HEADS.graph("writer_decoder.onnx").run(None, self._story | steps | {"moves": moves})

    def likelihoods(self, drafts: Sequence[AlignedTitle]) -> list[np.ndarray]:
        """For each draft, the log-probability of each character and of the end, a row a style."""
        count, size = max(len(draft.text) for draft in drafts) + 1, len(self.excerpt.text)
        last_places = np.full((len(drafts), count), NOWHERE)
        last_steps = np.zeros((len(drafts), count), np.int64)
        uses = np.zeros((len(drafts), count, size), np.int64)
        answers = np.zeros((len(drafts), count, size + CHOICES), bool)
        for row, draft in enumerate(drafts):
            steps = title_steps(draft.text, draft.places, self.excerpt)
            for whole, own in zip((last_places, last_steps, uses, answers), steps, strict=True):
                whole[row, : len(own)] = own
        by_style = []
        for style in TitleStyle:
            scores, _ = self.decode(
                last_places=last_places,
                last_steps=last_steps,
                counts=np.arange(count)[None],
                uses=uses,
                styles=np.full(len(drafts), int(style)),
                lengths=np.full(len(drafts), ANY_LENGTH),
                hidden=np.zeros((1, len(drafts), self.width), np.float32),
            )
            by_style.append(np.log((np.exp(scores) * answers).sum(-1) + 1e-7))
        found = np.stack(by_style, 1)
        return [found[row, :, : len(draft.text) + 1] for row, draft in enumerate(drafts)]
