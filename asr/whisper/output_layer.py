"""From the decoder's state to logits, through a tenth of the vocabulary where that will do."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from asr.whisper.files import OUTPUT, SHORT_OUTPUT, SHORTLIST
from asr.whisper.tokens import token_bytes
from pretrained.runtime import open_graph

# The first tokens are the single bytes, and the next few the commonest starts of English words.
# They stand for the words that are left out: if one comes near the best, the whole layer is asked.
SCOUTS = 1000
NEAR_NATS = 5.0
_ALPHABETIC = re.compile("[A-Za-z\u00c0-\u1fff\u3040-\u30ff\uac00-\ud7af]")


def shortlist(vocabulary: Mapping[str, int], size: int) -> np.ndarray:
    """The scouts, and all tokens but the words of other scripts than Chinese."""
    foreign = [number for token, number in vocabulary.items() if _is_alphabetic(token)]
    scouts = sorted(number for number in foreign if number < SCOUTS)
    return np.concatenate([scouts, np.setdiff1d(np.arange(size), foreign)])


def _is_alphabetic(token: str) -> bool:
    text = token_bytes(token).decode(errors="ignore")
    return bool(_ALPHABETIC.search(text)) and not token.startswith("<|")


class OutputLayer:
    def __init__(self, folder: Path, size: int, language: str) -> None:
        self._size = size
        # Release 1.0.0's decoder gives the logits itself.
        self._whole = open_graph(folder / OUTPUT) if (folder / OUTPUT).exists() else None
        self._short = None
        if self._whole and language == "zh":
            self._short = open_graph(folder / SHORT_OUTPUT)
            self._tokens = np.load(folder / SHORTLIST, allow_pickle=False)
            self._scouts = 1 + int(np.argmax(np.diff(self._tokens) < 0))

    def logits(self, states: np.ndarray) -> np.ndarray:
        if self._whole is None:
            return states
        if self._short is None:
            return self._whole.run(None, {"state": states})[0]
        [short] = self._short.run(None, {"state": states})
        logits = np.full((len(states), self._size), -np.inf, np.float32)
        logits[:, self._tokens] = short
        is_foreign = short[:, : self._scouts].max(axis=1) > short.max(axis=1) - NEAR_NATS
        if is_foreign.any():
            [logits[is_foreign]] = self._whole.run(None, {"state": states[is_foreign]})
        return logits
