"""Any video as WebM, converted from a given time on, as fast as the browser reads it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from heapq import merge
from pathlib import Path
from typing import Any

import av

from asr.settings import OPEN_CHOICE, Choice
from asr.sound.audio import LONGEST_DROPOUT_SECONDS, SAMPLE_RATE
from asr.sound.media import clock_start, open_sound
from speech2title.media.formats import picture_stream
from speech2title.media.sound import samples_from

_HEIGHT = 360
_BITS_A_SECOND = 900_000
_SHORTEST_FRAME_SECONDS = 1 / 31
_MILLISECOND = Fraction(1, 1000)
# A picture can be decoded only from a key frame, and in MPEG streams a seek doesn't find one.
_RUN_UP_SECONDS = 4.0
_LIVE = {"live": "1", "cluster_time_limit": "250", "flush_packets": "1"}
_REAL_TIME = {"deadline": "realtime", "cpu-used": "8", "lag-in-frames": "0"}


class _Pipe:
    """Collects what is written. It can't seek, so the muxer never goes back."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes) -> None:
        self._written += data

    def take(self) -> bytes:
        data, self._written = bytes(self._written), bytearray()
        return data


def webm_bytes(
    path: Path, start: float, can_seek: bool, choice: Choice = OPEN_CHOICE
) -> Iterator[bytes]:
    """The stream's time 0 is `start` seconds into the recording."""
    pipe = _Pipe()
    with open_sound(path) as (source, _), av.open(pipe, "w", "webm", _LIVE) as output:
        picture = picture_stream(source)
        video = _add_video(output, picture)
        audio = output.add_stream("libopus", rate=SAMPLE_RATE, layout="mono")
        pictures = _pictures(source, picture, clock_start(source), start, can_seek)
        streams: list[Iterator[Any]] = [pictures, _sounds(path, start, can_seek, choice)]
        for frame in merge(*streams, key=lambda frame: frame.time):
            output.mux((audio if isinstance(frame, av.AudioFrame) else video).encode(frame))
            if data := pipe.take():
                yield data
        output.mux(video.encode(None) + audio.encode(None))
    yield pipe.take()


def _add_video(output: Any, picture: Any) -> Any:
    video = output.add_stream("libvpx", options=_REAL_TIME)
    given, made = picture.codec_context, video.codec_context
    shape = picture.display_aspect_ratio or (given.width or 16) / (given.height or 9)
    made.height = min(_HEIGHT, given.height or _HEIGHT) // 2 * 2
    made.width = round(made.height * shape / 2) * 2
    made.bit_rate = _BITS_A_SECOND
    made.time_base = _MILLISECOND
    return video


def _sounds(path: Path, start: float, can_seek: bool, choice: Choice) -> Iterator[av.AudioFrame]:
    position = 0
    for samples in samples_from(path, round(start * SAMPLE_RATE), can_seek, choice=choice):
        frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
        frame.sample_rate, frame.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
        frame.pts = position
        position += len(samples)
        yield frame


def _pictures(
    source: Any, picture: Any, origin: float, start: float, can_seek: bool
) -> Iterator[av.VideoFrame]:
    picture.codec_context.thread_type = "AUTO"
    if can_seek and start > _RUN_UP_SECONDS:
        with suppress(av.FFmpegError):
            source.seek(int((origin + start - _RUN_UP_SECONDS) * av.time_base))
    last = -1.0
    for frame, seconds in _timed_frames(source, picture, origin + start, can_seek):
        if seconds >= max(0, last + _SHORTEST_FRAME_SECONDS):
            last = seconds
            frame.pts, frame.time_base = round(seconds / _MILLISECOND), _MILLISECOND
            frame.pict_type = av.video.frame.PictureType.NONE
            yield frame


def _timed_frames(
    source: Any, picture: Any, zero: float, has_sought: bool
) -> Iterator[tuple[av.VideoFrame, float]]:
    """Frames with their seconds since `zero`, counted on across a reset of the file's clock."""
    previous = None
    # Where the picture can't be read any further, the sound still plays on.
    with suppress(av.FFmpegError, IndexError):
        for packet in source.demux(picture):
            if packet.dts is not None:
                now = float(packet.dts * packet.time_base)
                if previous is not None and not -1 < now - previous < LONGEST_DROPOUT_SECONDS:
                    zero += now - previous
                previous = now
                if not has_sought and now < zero - 3 * _RUN_UP_SECONDS:
                    continue
            with suppress(av.FFmpegError):
                for frame in packet.decode():
                    time = previous if frame.time is None else frame.time
                    # A frame from before a reset may leave the decoder after it.
                    if time is not None and abs(time - (previous or time)) < _RUN_UP_SECONDS:
                        yield frame, time - zero
