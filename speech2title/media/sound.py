"""Any recording's sound as a WAV file that exists only where it is read.

WAV has the same number of bytes for every second, so a browser's request for a range of bytes
names a time, and only the sound from there on is decoded.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import av
import numpy as np

from asr import AudioError
from asr.settings import OPEN_CHOICE, Choice
from asr.sound.audio import SAMPLE_RATE, Sound
from asr.sound.tracks import Track

_SAMPLE_BYTES = 2
_HEADER_BYTES = 44
_LARGEST_WAV_BYTES = 2**32 - 2
# Some containers land after the time that is asked for, and a decoder needs a run-up.
_RUN_UP_SECONDS = 2.0


class _SoughtSound(Sound):
    """The recogniser's own decoding, so that times match the transcript's, after a jump."""

    def __init__(self, path: Path, seconds: float, rate: int, choice: Choice) -> None:
        super().__init__(path, rate, choice)
        self._target = seconds
        self.skipped_seconds = 0.0

    def _frames(self, track: Track, container: Any, stream: Any) -> Iterator[av.AudioFrame | None]:
        container.seek(int((self._zero + self._target) / stream.time_base), stream=stream)
        frames = iter(track)
        landed = next(filter(None, frames), None)
        if landed is None or landed.time is None:
            raise LookupError
        self.skipped_seconds, self._zero = landed.time - self._zero, landed.time
        return chain([landed], frames)


def samples_from(
    path: Path,
    first_sample: int,
    can_seek: bool,
    rate: int = SAMPLE_RATE,
    choice: Choice = OPEN_CHOICE,
) -> Iterator[np.ndarray]:
    """16-bit samples, from one of them to the end of the sound."""
    position, pieces = _pieces_before(path, first_sample, can_seek, rate, choice)
    for piece in pieces:
        wanted = piece[max(0, first_sample - position) :]
        position += len(piece)
        if len(wanted):
            yield (np.clip(wanted, -1, 1) * 32767).astype("<i2")


def _pieces_before(
    path: Path, sample: int, can_seek: bool, rate: int, choice: Choice
) -> tuple[int, Iterator[np.ndarray]]:
    """Pieces of sound that start no later than `sample`, and where they do start."""
    seconds = sample / rate - _RUN_UP_SECONDS
    if can_seek and seconds > 0:
        with suppress(av.FFmpegError, LookupError, AudioError):
            sound = _SoughtSound(path, seconds, rate, choice)
            pieces = iter(sound)
            first = next(pieces)
            if 0 <= (position := round(sound.skipped_seconds * rate)) <= sample:
                return position, chain([first], pieces)
    return 0, iter(Sound(path, rate, choice))


def wav_size(duration: float) -> int:
    return min(_HEADER_BYTES + _SAMPLE_BYTES * round(duration * SAMPLE_RATE), _LARGEST_WAV_BYTES)


def wav_bytes(
    path: Path, size: int, wanted: range, can_seek: bool, choice: Choice = OPEN_CHOICE
) -> Iterator[bytes]:
    """Exactly the wanted bytes of a WAV file of `size`, with silence where the sound runs out."""
    first_sample = max(0, wanted.start - _HEADER_BYTES) // _SAMPLE_BYTES
    position = _HEADER_BYTES + first_sample * _SAMPLE_BYTES if first_sample else 0
    header = [] if first_sample else [_wav_header(size)]
    sound = (piece.tobytes() for piece in samples_from(path, first_sample, can_seek, choice=choice))
    for data in chain(header, sound, iter(lambda: bytes(SAMPLE_RATE), None)):
        yield data[max(0, wanted.start - position) : wanted.stop - position]
        position += len(data)
        if position >= wanted.stop:
            return


def _wav_header(size: int) -> bytes:
    """The `wave` module writes a header only for samples that it is given."""
    riff = struct.pack("<4sI4s", b"RIFF", size - 8, b"WAVE")
    layout = (1, 1, SAMPLE_RATE, SAMPLE_RATE * _SAMPLE_BYTES, _SAMPLE_BYTES, 8 * _SAMPLE_BYTES)
    data = struct.pack("<4sI", b"data", size - _HEADER_BYTES)
    return riff + struct.pack("<4sIHHIIHH", b"fmt ", 16, *layout) + data
