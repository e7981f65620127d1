"""Runs BERT on a stretch of text."""

from pathlib import Path

import numpy as np

from lm.bert.tokens import Tokeniser
from lm.bert.weights import CHECKSUM, GRAPH, VOCABULARY, folder_checksum
from pretrained import WeightsError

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
        self._tokeniser = Tokeniser((folder / VOCABULARY).read_text("utf-8").split("\n"))
        self._graph = open_graph(folder / GRAPH, threads)

    def states(self, text: str) -> np.ndarray:
        """A row for each character of lower-case Simplified text, of `MOST_CHARACTERS` at most.

        There are no batches: int8 takes one scale for its whole input, so a text's states would
        depend on its neighbours.
        """
        [states] = self._graph.run(None, {"tokens": self._tokeniser.encode(text)[None]})
        return states[0, 1:-1]
