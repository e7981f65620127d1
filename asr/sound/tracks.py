"""Decode one sound track, following it where a capture moves it to another stream."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import av
import numpy as np

from asr.sound.media import open_part

MAX_READ_FAILURES = 100
MOVABLE_FORMATS = ("mpegts", "mpeg")
LEAST_ABSENCE_SECONDS, LEAST_ABSENCE_BYTES = 1.0, 4096
PARALLEL_PACKETS = 200  # tracks that run side by side show it within a few seconds
MOST_NESTED_MOVES = 50
LONGEST_COMFORT_NOISE_BYTES = 7
AMR_FRAME_SECONDS = 0.02
TAG_MARKS = (b"ID3", b"TAG")


class Track:
    """Iterating gives frames, with None wherever some of the file can't be read."""

    def __init__(
        self, path: Path, container: Any, stream: Any, passed: frozenset[int] = frozenset()
    ) -> None:
        """`passed` holds the identifiers of the streams that are not to be followed."""
        self._path, self._container, self._stream = path, container, stream
        self._passed = passed | {stream.id}
        self.last_time: float | None = None
        """How far the picture or another stream reaches, on the file's clock."""
        self.first_byte: int | None = None
        self.followed: set[int] = set()
        """The identifiers of the other streams that the sound moved to."""

    def __iter__(self) -> Iterator[av.AudioFrame | None]:
        for packet in self._packets():
            yield from self._decoded(packet)

    def with_moves(self, part: range) -> Iterator[av.AudioFrame | None]:
        """Also the sound of any stream that takes this one's place, within these bytes."""
        if self._container.format.name not in MOVABLE_FORMATS:
            yield from self
            return
        self._passed |= self._parallel(part)
        byte, time = 0, None
        for packet in self._packets():
            if packet is not None and packet.pos is not None and packet.pts is not None:
                now = float(packet.pts * packet.time_base)
                if time is None or abs(now - time) > LEAST_ABSENCE_SECONDS:
                    yield from self._stand_in(part[byte : packet.pos])
                byte, time = packet.pos, now
            yield from self._decoded(packet)
        yield from self._stand_in(part[byte:])

    def _parallel(self, part: range) -> set[int]:
        """The tracks beside this one, such as another language's, which never stand in for it."""
        found, count, time = set[int](), 0, None
        with suppress(av.FFmpegError, IndexError), open_part(self._path, part) as container:
            lately = set[int]()
            for packet in container.demux():
                if packet.stream.id != self._stream.id:
                    lately.add(packet.stream.id)
                elif packet.pts is not None:
                    now = float(packet.pts * packet.time_base)
                    if time is not None and 0 < now - time < LEAST_ABSENCE_SECONDS:
                        found |= lately
                    lately, time, count = set(), now, count + 1
                if count >= PARALLEL_PACKETS:
                    break
        return found

    def _stand_in(self, part: range) -> Iterator[av.AudioFrame | None]:
        if len(part) < LEAST_ABSENCE_BYTES or len(self._passed) > MOST_NESTED_MOVES:
            return
        with suppress(av.FFmpegError), open_part(self._path, part) as container:
            streams = [s for s in container.streams.audio if s.id not in self._passed]
            streams.sort(key=lambda stream: stream.language != self._stream.language)
            for stream in streams[:1]:
                other = Track(self._path, container, stream, self._passed)
                for frame in other.with_moves(part):
                    self.followed |= other.followed | {stream.id}
                    yield frame

    def _packets(self) -> Iterator[Any]:
        for _ in range(MAX_READ_FAILURES):
            try:
                for packet in self._container.demux():
                    if packet.stream is self._stream:
                        self.first_byte = self.first_byte or packet.pos
                        yield packet
                    elif packet.pts is not None and packet.time_base:
                        self.last_time = float(packet.pts * packet.time_base)
                return
            except IndexError:  # PyAV's, at the end of a file in which a stream appeared midway
                return
            except av.FFmpegError:
                yield None

    def _decoded(self, packet: Any) -> Iterator[av.AudioFrame | None]:
        if packet is None or self._stream.codec_context is None:
            yield None
            return
        try:
            yield from packet.decode()
        except av.FFmpegError:
            codec = self._stream.codec_context
            if codec.name.startswith("amr") and packet.size <= LONGEST_COMFORT_NOISE_BYTES:
                yield _silent_frame(codec.sample_rate)  # AMR's silence, which FFmpeg refuses
            elif not any(mark in bytes(packet) for mark in TAG_MARKS):  # as in joined MP3 files
                yield None


def _silent_frame(rate: int) -> av.AudioFrame:
    samples = np.zeros((1, round(rate * AMR_FRAME_SECONDS)), np.float32)
    frame = av.AudioFrame.from_ndarray(samples, "fltp", "mono")
    frame.sample_rate = rate
    return frame
