"""Stream a recording as 16 kHz mono, carrying on past damage and noting where it was."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np

from asr.errors import AudioError
from asr.sound.media import declared_seconds, open_sound
from asr.transcript import Problem

SAMPLE_RATE = 16_000
DAMAGED = "the file is damaged here, so speech may be missing"
SHORTEST_DROPOUT_SECONDS = 0.25
LONGEST_DROPOUT_SECONDS = 600.0  # a longer jump is a reset of the clock, not lost sound
MAX_READ_FAILURES = 100


class Sound:
    """Iterating gives pieces of samples; `seconds` and `problems` fill in along the way."""

    def __init__(self, source: Path | np.ndarray, rate: int = SAMPLE_RATE) -> None:
        self._source = source
        self._rate = rate
        self._samples = 0
        self.problems: list[Problem] = []

    @property
    def seconds(self) -> float:
        return self._samples / self._rate

    def __iter__(self) -> Iterator[np.ndarray]:
        source = self._source
        for piece in (
            _array_pieces(source) if isinstance(source, np.ndarray) else self._read(source)
        ):
            self._samples += len(piece)
            yield np.nan_to_num(piece, posinf=0, neginf=0)

    def _read(self, path: Path) -> Iterator[np.ndarray]:
        with open_sound(path) as (container, stream):
            declared = declared_seconds(container, stream)
            yield from self._in_time(self._frames(container, stream))
        if not self._samples:
            raise AudioError(f"{path}: no sound in it can be decoded; copy or download it again")
        if declared and self.seconds < 0.98 * declared - 1:
            message = "the sound ends before the length that the file declares; it may be cut short"
            self.problems.append(Problem(round(self.seconds, 2), round(declared, 2), message))

    def _frames(self, container: Any, stream: Any) -> Iterator[av.AudioFrame]:
        for packet in self._packets(container, stream):
            try:
                yield from packet.decode()
            except av.FFmpegError:
                self._note_damage(0)

    def _packets(self, container: Any, stream: Any) -> Iterator[Any]:
        for _ in range(MAX_READ_FAILURES):
            try:
                yield from container.demux(stream)
                return
            except (av.FFmpegError, IndexError):  # IndexError: a stream that appears midway
                self._note_damage(0)

    def _in_time(self, frames: Iterable[av.AudioFrame]) -> Iterator[np.ndarray]:
        """Fill dropouts with silence, so that later times still match a player's."""
        converter, due = _Converter(self._rate), None
        for frame in frames:
            if frame.time is not None:
                missing = 0 if due is None else frame.time - due
                if SHORTEST_DROPOUT_SECONDS < missing < LONGEST_DROPOUT_SECONDS:
                    yield from converter.flush()
                    self._note_damage(missing)
                    yield np.zeros(round(missing * self._rate), np.float32)
                due = frame.time + frame.samples / frame.sample_rate
            try:
                yield from converter.convert(frame)
            except (av.FFmpegError, ValueError):
                converter = _Converter(self._rate)
                self._note_damage(0)
        yield from converter.flush()

    def _note_damage(self, seconds: float) -> None:
        start, end = self.seconds, self.seconds + max(seconds, SHORTEST_DROPOUT_SECONDS)
        if self.problems and start <= self.problems[-1].end + 1:
            start = self.problems.pop().start
        self.problems.append(Problem(round(start, 2), round(end, 2), DAMAGED))


class _Converter:
    """Resamples and mixes down, starting afresh when rate or layout changes midway."""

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
        yield from map(_mix_down, self._resampler.resample(frame))

    def flush(self) -> Iterator[np.ndarray]:
        if self._resampler is not None:
            yield from map(_mix_down, self._resampler.resample(None))
        self._resampler = None


def _mix_down(frame: av.AudioFrame) -> np.ndarray:
    """The channels' mean or, where they cancel because one is inverted, the loudest alone."""
    channels = frame.to_ndarray().reshape(frame.samples, -1).T
    if len(channels) == 1:
        return channels[0]
    mean, powers = channels.mean(axis=0), np.square(channels).mean(axis=1)
    # Unrelated channels would keep 1/n of their power. Ties go to the first, to keep one phase.
    if np.square(mean).mean() < 0.5 * powers.mean() / len(channels):
        return channels[np.argmax(powers >= 0.5 * powers.max())]
    return mean


def _array_pieces(samples: np.ndarray) -> Iterator[np.ndarray]:
    if samples.ndim != 1 or not np.issubdtype(samples.dtype, np.floating):
        raise AudioError(
            f"the array holds {samples.dtype} in shape {samples.shape}; "
            "give one channel of floats from -1 to 1, at 16 kHz"
        )
    for start in range(0, len(samples), SAMPLE_RATE):
        yield samples[start : start + SAMPLE_RATE].astype(np.float32)
