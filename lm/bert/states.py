"""Runs BERT on a stretch of text."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lm.bert.tokens import Tokeniser
from lm.bert.weights import CHECKSUM, GRAPH, GUESSES, VOCABULARY, folder_checksum
from pretrained import WeightsError

if TYPE_CHECKING:
    import onnxruntime

WIDTH = 768
MOST_CHARACTERS = 510


class Bert:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        from pretrained.runtime import open_graph

        # A changed weight would still load, and spoil every title in silence.
        try:
            is_intact = folder_checksum(folder).encode() == (folder / CHECKSUM).read_bytes()
        except OSError:
            is_intact = False
        if not is_intact:
            raise WeightsError(
                f"{folder}: BERT's weights are damaged; delete the folder and fetch them again"
            )
        self.tokeniser = Tokeniser((folder / VOCABULARY).read_text("utf-8").split("\n"))
        self._graph = open_graph(folder / GRAPH, threads, keeps_memory=False)
        self._folder, self._threads = folder, threads

    def states(self, text: str) -> np.ndarray:
        """A row for each character of lower-case Simplified text, of `MOST_CHARACTERS` at most.

        There are no batches: int8 takes one scale for its whole input, so a text's states would
        depend on its neighbours.
        """
        [states] = self._graph.run(None, {"tokens": self.tokeniser.encode(text)[None]})
        return states[0, 1:-1]

    def guesses(self, text: str, hidden: Sequence[int]) -> np.ndarray:
        """With those places all hidden, a row for each character: log-probabilities by token."""
        tokens = self.tokeniser.encode(text)
        tokens[1:][list(hidden)] = self.tokeniser.number("[MASK]")
        [states] = self._graph.run(None, {"tokens": tokens[None]})
        return self._guesser.run(None, {"states": states})[0][0, 1:-1]

    @cached_property
    def _guesser(self) -> "onnxruntime.InferenceSession":
        from pretrained.runtime import open_graph

        return open_graph(self._folder / GUESSES, self._threads, keeps_memory=False)
