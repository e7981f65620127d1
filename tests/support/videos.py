"""Recordings that tell their own time: each second has its pitch, and its shade of grey."""

from fractions import Fraction

import av
import numpy as np

RATE = 48_000
FRAMES_A_SECOND = 25
_GREY_A_SECOND = 10


def pitch_at(second):
    return 300 + 100 * second


def second_heard(samples, rate):
    pitch = np.argmax(np.abs(np.fft.rfft(samples))) * rate / len(samples)
    return round((pitch - pitch_at(0)) / 100)


def second_seen(frame):
    return round(frame.to_ndarray(format="gray").mean() / _GREY_A_SECOND)


def timed(path, sound, picture=None, seconds=20, clock_starts=0):
    """`sound` and `picture` name the codecs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as container:
        audio = container.add_stream(sound, rate=RATE, layout="mono")
        audio.codec_context.bit_rate = 64_000
        video = picture and _add_video(container, picture)
        for second in range(seconds):
            wave = 0.3 * np.sin(2 * np.pi * pitch_at(second) * np.arange(RATE) / RATE)
            frame = av.AudioFrame.from_ndarray(wave[None].astype("f"), "fltp", "mono")
            frame.sample_rate, frame.pts = RATE, (clock_starts + second) * RATE
            frame.time_base = Fraction(1, RATE)
            container.mux(audio.encode(frame))
            for number in range(FRAMES_A_SECOND if video else 0):
                grey = np.full((64, 96), second * _GREY_A_SECOND, np.uint8)
                frame = av.VideoFrame.from_ndarray(grey, format="gray")
                frame.pts = (clock_starts + second) * FRAMES_A_SECOND + number
                container.mux(video.encode(frame))
        container.mux(audio.encode(None) + (video.encode(None) if video else []))
    return path


def _add_video(container, codec):
    quiet = {"x265-params": "log-level=none"} if codec == "libx265" else {}
    video = container.add_stream(codec, rate=FRAMES_A_SECOND, options=quiet | {"g": "25"})
    video.codec_context.width, video.codec_context.height = 96, 64
    return video
