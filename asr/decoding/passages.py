"""Match Whisper's segments with the speech that was detected, to see what each has missed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from asr.decoding.segments import WhisperSegment, count_syllables
from asr.sound.windows import Window
from asr.transcript import Letter

SNAP_SECONDS = 0.7  # Whisper often rounds its timestamps to whole seconds
SLOWEST_PACE, FASTEST_PACE = 2.8, 11.0  # syllables a second


@dataclass(frozen=True)
class Passage:
    """The utterances `first` to `stop` of a window, and the segments that belong to them."""

    window: Window
    first: int
    stop: int
    segments: tuple[WhisperSegment, ...]
    log_probability: float

    @property
    def spans(self) -> list[tuple[float, float]]:
        return self.window.spans[self.first : self.stop]

    @property
    def seconds(self) -> float:
        return sum(end - start for start, end in self.spans)

    @property
    def text(self) -> str:
        return " ".join(segment.text for segment in self.segments if segment.is_sound)

    @property
    def letters(self) -> list[Letter]:
        return [letter for s in self.segments if s.is_sound for letter in s.letters]

    @property
    def syllables(self) -> float:
        return count_syllables(self.text)

    @property
    def is_crammed(self) -> bool:
        """Whether it has more text than anyone could say in its time."""
        return self.syllables > FASTEST_PACE * self.seconds + 2

    @property
    def is_invented(self) -> bool:
        return self.is_crammed or not all(segment.is_sound for segment in self.segments)

    def joined(self, following: "Passage") -> "Passage":
        return replace(self, stop=following.stop, segments=self.segments + following.segments)

    def missing_seconds(self, pace: float) -> float:
        """How much of the speech the text is too short to account for."""
        return self.seconds - self.syllables / pace


def find_passages(
    window: Window, segments: Sequence[WhisperSegment], log_probability: float
) -> list[Passage]:
    """Cut the window at each pause where a segment starts or ends. Skipped speech has no text."""
    edges = {_pause_at(window, time) for s in segments for time in (s.start, s.end)}
    cuts = sorted({0, len(window.spans)} | {edge for edge in edges if edge is not None})
    ranges = list(pairwise(cuts))
    members: list[list[WhisperSegment]] = [[] for _ in ranges]
    for segment in segments:
        overlaps = [
            min(segment.end, window.spans[stop - 1][1]) - max(segment.start, window.spans[first][0])
            for first, stop in ranges
        ]
        members[int(np.argmax(overlaps))].append(segment)
    return [
        Passage(window, first, stop, tuple(found), log_probability)
        for (first, stop), found in zip(ranges, members, strict=True)
    ]


def usual_pace(passages: Sequence[Passage]) -> float:
    """The reader's syllables a second, taken from the passages that have text."""
    paces = [p.syllables / p.seconds for p in passages if p.syllables and p.seconds >= 1.5]
    return float(np.clip(np.median(paces), SLOWEST_PACE, 6.0)) if paces else SLOWEST_PACE


def _pause_at(window: Window, time: float) -> int | None:
    """The number of the utterance that follows the pause nearest to `time`, if one is near."""
    edges = [-np.inf, *(edge for span in window.spans for edge in span), np.inf]
    distances = [
        max(start - time, time - end, 0) for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]
    nearest = int(np.argmin(distances))
    return nearest if distances[nearest] <= SNAP_SECONDS else None
