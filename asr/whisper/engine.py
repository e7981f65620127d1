"""What the engines have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from asr.settings import Settings
from asr.transcript import Letter
from asr.whisper.spectrogram import WINDOW_SECONDS
from pretrained import WeightsError

# A punctuated prompt makes Whisper punctuate, and keep to Simplified characters.
PROMPTS = {"zh": "以下是普通话的新闻，请听详细报道。", "en": "Here is the news, in full."}
LANGUAGE_STATES = 32
MAX_TOKENS = 320  # Whisper's usual 224 is too few for a fast reader's full window
FIRST_MEL_BINS = 80  # of the sizes before large-v3

Spans = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Hypothesis:
    """`text` holds Whisper's timestamps, as in `<|0.00|>你好。<|1.20|>`."""

    text: str
    log_probability: float
    is_cut_off: bool
    letters: tuple[Letter, ...] = ()
    """One for each letter and digit outside the timestamps, if the engine can rate them."""


class Engine(Protocol):
    """Its methods may be called from `workers` threads at once."""

    workers: int
    batch_size: int
    locates_languages: bool
    """Whether a span's states tell its language. Those of turbo, which has 128 mel bins, don't."""

    def encode(self, samples: np.ndarray) -> Any:
        """Encode up to 30 s. The result depends on nothing but these samples."""

    def decode(self, encodings: Sequence[Any], prompt: str, language: str) -> list[Hypothesis]:
        """Decode greedily. No hypothesis depends on the others in its batch."""

    def languages(self, encoding: Any, spans: Spans | None) -> list[dict[str, float]]:
        """Each language's probability, for each span of seconds in the encoded samples.

        With None, there is one answer, for all of them.
        """

    def language_of(self, samples: np.ndarray) -> dict[str, float]:
        """Each language's probability for up to 30 s, heard alone."""
        return self.languages(self.encode(samples), None)[0]


def sample_states(states: np.ndarray, spans: Spans | None) -> np.ndarray:
    """A few of a window's states from each span: they tell its language at little cost."""
    if spans is None:
        return states[None]
    times = np.array([np.linspace(start, end, LANGUAGE_STATES) for start, end in spans])
    return states.take((times / WINDOW_SECONDS * len(states)).astype(int), axis=0, mode="clip")


def unknown_language(settings: Settings) -> WeightsError:
    return WeightsError(
        f"Whisper {settings.whisper} doesn't know the language {settings.language!r}; "
        "give a code such as zh or en, or choose a multilingual size"
    )
