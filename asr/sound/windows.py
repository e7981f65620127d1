"""Pack utterances into Whisper's 30 s windows, cutting at long silences and leaving them out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np

from asr.sound.audio import SAMPLE_RATE
from asr.sound.utterances import Utterance

CAPACITY_SECONDS = 29.5  # Whisper needs a little silence to close its last timestamp
SECONDS_PER_PAUSE_SECOND = 12  # how much room is given up to cut at a longer pause
LONG_PAUSE_SECONDS = 0.9
SHORTEST_HALVED_SECONDS = 8
TARGET_LEVEL = 0.1


class Window:
    """Utterances end to end. `spans` holds where each one's speech lies in `samples`."""

    def __init__(self, utterances: Sequence[Utterance]) -> None:
        self.utterances = utterances
        offsets = accumulate((_seconds(u) for u in utterances), initial=0.0)
        self.spans = [
            (offset + u.start - u.samples_start, offset + u.end - u.samples_start)
            for u, offset in zip(utterances, offsets, strict=False)
        ]

    @property
    def speech_seconds(self) -> float:
        return sum(end - start for start, end in self.spans)

    @cached_property
    def samples(self) -> np.ndarray:
        """At a steady level, since Whisper's spectrogram doesn't even it out."""
        joined = np.concatenate([utterance.samples for utterance in self.utterances])
        level = max(float(np.sqrt(np.square(joined).mean())), 1e-6)
        return joined * np.float32(TARGET_LEVEL / level)


def pack_windows(utterances: Iterable[Utterance]) -> Iterator[Window]:
    held: list[Utterance] = []
    for utterance in utterances:
        held.append(utterance)
        while sum(map(_seconds, held)) > CAPACITY_SECONDS:
            cut = _best_cut(held)
            yield Window(held[:cut])
            held = held[cut:]
    if held:
        yield Window(held)


def halve(utterances: Sequence[Utterance]) -> list[Sequence[Utterance]]:
    """Two parts of like length, cut at a pause if there is one. A few seconds stay whole."""
    filled = np.cumsum([_seconds(utterance) for utterance in utterances])
    if filled[-1] < SHORTEST_HALVED_SECONDS:
        return [utterances]
    if len(utterances) == 1:
        return [[part] for part in utterances[0].halves()]
    pauses = [min(utterance.pause_before, LONG_PAUSE_SECONDS) for utterance in utterances[1:]]
    cut = 1 + int(np.argmax(8 * np.array(pauses) - np.abs(filled[:-1] - filled[-1] / 2)))
    return [utterances[:cut], utterances[cut:]]


def _best_cut(held: list[Utterance]) -> int:
    """How many utterances to take: a full window is good, and so is a long pause after it."""
    merits = {
        count: filled + SECONDS_PER_PAUSE_SECOND * min(held[count].pause_before, LONG_PAUSE_SECONDS)
        for count, filled in enumerate(accumulate(map(_seconds, held[:-1])), start=1)
        if filled <= CAPACITY_SECONDS
    }
    return max(merits, key=merits.__getitem__)


def _seconds(utterance: Utterance) -> float:
    return len(utterance.samples) / SAMPLE_RATE
