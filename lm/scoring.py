"""Scores word sequences with KenLM."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import kenlm

State = Any  # kenlm.State


def _ascii_folder() -> str | None:
    """On Windows, KenLM can't open a path through a Chinese account name. All users share these."""
    folders = (tempfile.gettempdir(), os.environ.get("PUBLIC"), os.environ.get("PROGRAMDATA"))
    return next((f for f in folders if f and f.isascii() and os.access(f, os.W_OK)), None)


class LanguageModel:
    """An ARPA model. All scores are log10 probabilities."""

    def __init__(self, arpa: bytes) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        # KenLM reads only files, and not every build of it reads compressed ones.
        with tempfile.TemporaryDirectory(dir=_ascii_folder(), ignore_cleanup_errors=True) as folder:
            path = Path(folder, "model.arpa")
            path.write_bytes(arpa)
            self.kenlm = kenlm.Model(str(path), config)

    def __contains__(self, word: str) -> bool:
        return word in self.kenlm

    def score(self, words: Sequence[str], bos: bool = True, eos: bool = True) -> float:
        return float(self.kenlm.score(" ".join(words), bos=bos, eos=eos))

    def start(self) -> State:
        """The state at the beginning of a sentence."""
        state = kenlm.State()
        self.kenlm.BeginSentenceWrite(state)
        return state

    def advance(self, state: State, words: Iterable[str]) -> tuple[float, State]:
        """The score of `words` after `state`, and the state that they lead to."""
        total = 0.0
        for word in words:
            following = kenlm.State()
            total += self.kenlm.BaseScore(state, word, following)
            state = following
        return total, state

    def end(self, state: State) -> float:
        """The score of ending the sentence here."""
        return self.advance(state, ["</s>"])[0]
