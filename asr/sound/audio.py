"""Stream a recording as 16 kHz mono, carrying on past damage and noting where it was."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np

from asr.errors import AudioError
from asr.settings import OPEN_CHOICE, Choice
from asr.sound.media import (
    clock_start,
    declared_seconds,
    no_sound_track,
    open_sound,
    states_its_length,
)
from asr.sound.mixing import mix_down
from asr.sound.tracks import Track
from asr.transcript import Problem

SAMPLE_RATE = 16_000
DAMAGED = "the file is damaged here, so speech may be missing"
CUT_SHORT = "the sound ends before the length that the file declares; it may be cut short"
LARGEST_DRIFT_SECONDS = 0.1  # above the jitter of any container's timestamps
SHORTEST_DROPOUT_SECONDS = 0.25
LONGEST_DROPOUT_SECONDS = 600.0  # a longer jump is a reset of the clock, not lost sound
LONGEST_OVERLAP_SECONDS = 1.0


class Sound:
    """Iterating gives pieces of samples; `seconds` and `problems` fill in along the way.

    A sample's place is its time in a player, which counts from the start of the picture.
    """

    def __init__(
        self, source: Path | np.ndarray, rate: int = SAMPLE_RATE, choice: Choice = OPEN_CHOICE
    ) -> None:
        self._source = source
        self._rate = rate
        self._choice = choice
        self._samples = 0
        self._zero = 0.0
        self.problems: list[Problem] = []
        self.tracks_heard = 1
        """More than one if the sound moved from stream to stream."""

    @property
    def seconds(self) -> float:
        return self._samples / self._rate

    def __iter__(self) -> Iterator[np.ndarray]:
        return map(self._as_one, self.channels())

    def channels(self) -> Iterator[np.ndarray]:
        """Pieces with a row for each channel. Silence that fills a gap has one row."""
        source = self._source
        for piece in (
            _array_pieces(source) if isinstance(source, np.ndarray) else self._read(source)
        ):
            self._samples += piece.shape[1]
            yield np.nan_to_num(piece, posinf=0, neginf=0)

    def _as_one(self, channels: np.ndarray) -> np.ndarray:
        # A broadcast may be mono for a while, and is then heard whichever channel was chosen.
        chosen = self._choice.channel
        return channels[chosen - 1] if chosen and chosen <= len(channels) else mix_down(channels)

    def _read(self, path: Path) -> Iterator[np.ndarray]:
        with open_sound(path, self._choice.track) as (container, stream):
            declared, track = declared_seconds(container, stream), Track(path, container, stream)
            self._zero = clock_start(container)
            widest = 0
            for piece in self._in_time(self._frames(track, container, stream), declared or 0):
                widest = max(widest, len(piece))
                yield piece
            self.tracks_heard += len(track.followed)
            self._check_heard(path, widest)
            reached = max(self.seconds, (track.last_time or 0) - self._zero)
            if container.format.name.startswith("matroska"):
                reached += self._zero  # it counts its length from the clock's zero
            is_short = declared and reached < 0.98 * declared - 1
            if declared and is_short and states_its_length(path, container, track.first_byte or 0):
                self.problems.append(Problem(round(self.seconds, 2), round(declared, 2), CUT_SHORT))

    def _check_heard(self, path: Path, channels: int) -> None:
        if not channels and not self.problems:
            raise no_sound_track(path)
        if not channels:
            raise AudioError(f"{path}: no sound in it can be decoded; copy or download it again")
        if (chosen := self._choice.channel) and chosen > channels:
            raise AudioError(f"{path}: has no channel {chosen}, only {channels}; change --channel")

    def _frames(self, track: Track, container: Any, stream: Any) -> Iterator[av.AudioFrame | None]:
        return track.with_moves(range(container.size))

    def _in_time(
        self, frames: Iterable[av.AudioFrame | None], declared: float
    ) -> Iterator[np.ndarray]:
        """Fill gaps with silence, so that later times still match a player's."""
        resampler, due, previous_end = _Resampler(self._rate), self._zero, None
        for frame in frames:
            if frame is None:
                self._note_damage(0)
                continue
            time = due if frame.time is None else frame.time
            longest = LONGEST_DROPOUT_SECONDS + (declared if previous_end is None else 0)
            if not -LONGEST_OVERLAP_SECONDS < time - due < longest:
                due = time
            elif time - due > LARGEST_DRIFT_SECONDS:
                yield from resampler.flush()
                if previous_end is not None and time - previous_end > SHORTEST_DROPOUT_SECONDS:
                    self._note_damage(time - due)
                yield from self._silence(time - due)
                due = time
            length = frame.samples / frame.sample_rate
            due, previous_end = due + length, time + length
            try:
                yield from resampler.convert(frame)
            except (av.FFmpegError, ValueError):
                resampler = _Resampler(self._rate)
                self._note_damage(0)
        yield from resampler.flush()

    def _silence(self, seconds: float) -> Iterator[np.ndarray]:
        for left in range(round(seconds * self._rate), 0, -self._rate):
            yield np.zeros((1, min(left, self._rate)), np.float32)

    def _note_damage(self, seconds: float) -> None:
        start, end = self.seconds, self.seconds + max(seconds, SHORTEST_DROPOUT_SECONDS)
        if self.problems and start <= self.problems[-1].end + 1:
            start = self.problems.pop().start
        self.problems.append(Problem(round(start, 2), round(end, 2), DAMAGED))


class _Resampler:
    """Starts afresh when rate or layout changes midway."""

    PIECE_SAMPLES = SAMPLE_RATE // 4

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._resampler: av.AudioResampler | None = None
        self._shape: tuple[object, ...] = ()

    def convert(self, frame: av.AudioFrame) -> Iterator[np.ndarray]:
        shape = (frame.format.name, frame.layout.name, frame.sample_rate)
        if self._resampler is None or shape != self._shape:
            yield from self.flush()
            self._resampler = av.AudioResampler("flt", None, self._rate, self.PIECE_SAMPLES)
            self._shape = shape
        frame.pts = None
        yield from map(_rows, self._resampler.resample(frame))

    def flush(self) -> Iterator[np.ndarray]:
        if self._resampler is not None:
            yield from map(_rows, self._resampler.resample(None))
        self._resampler = None


def _rows(frame: av.AudioFrame) -> np.ndarray:
    return frame.to_ndarray().reshape(frame.samples, -1).T


def _array_pieces(samples: np.ndarray) -> Iterator[np.ndarray]:
    if samples.ndim != 1 or not np.issubdtype(samples.dtype, np.floating):
        raise AudioError(
            f"the array holds {samples.dtype} in shape {samples.shape}; "
            "give one channel of floats from -1 to 1, at 16 kHz"
        )
    for start in range(0, len(samples), SAMPLE_RATE):
        yield samples[None, start : start + SAMPLE_RATE].astype(np.float32)
