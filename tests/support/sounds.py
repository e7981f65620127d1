"""Audio for tests: the example's speech, synthetic music, and files in any format."""

from functools import cache
from pathlib import Path

import av
import numpy as np

from asr.sound.audio import SAMPLE_RATE, Sound
from asr.sound.utterances import Utterance

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "news.wav"
SCRIPT = EXAMPLE.with_suffix(".txt").read_text("utf-8")
GREETING = SCRIPT.split()[0]
ENGLISH = ROOT / "tests" / "asr" / "english.opus"


@cache
def read(path):
    return np.concatenate(list(Sound(path)))


def speech(start=0.0, end=4.0):
    """Part of the example; by default its greeting."""
    return read(EXAMPLE)[int(start * SAMPLE_RATE) : int(end * SAMPLE_RATE)]


def silence(seconds):
    return np.zeros(int(seconds * SAMPLE_RATE), np.float32)


def noise(seconds, level):
    return np.random.default_rng(0).normal(0, level, int(seconds * SAMPLE_RATE)).astype(np.float32)


def music(seconds, level=0.1):
    """Plucked chords, two a second."""
    time = np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    root = 220 * 2 ** (np.array([0, 5, 7, 3])[(time * 2).astype(int) % 4] / 12)
    notes = [(ratio, overtone) for ratio in (1, 1.25, 1.5) for overtone in (1, 2, 3)]
    chords = sum(np.sin(2 * np.pi * root * r * o * time) / o for r, o in notes)
    plucked = chords * np.exp(-3 * (time % 0.5))
    return (plucked * level / plucked.std()).astype(np.float32)


def write(path, samples, codec="pcm_s16le", rate=SAMPLE_RATE, tags=None, start_seconds=0):
    """Samples are mono, or (2, n) for stereo."""
    channels = np.atleast_2d(samples).astype(np.float32)
    layout = "mono" if len(channels) == 1 else "stereo"
    with av.open(str(path), "w") as container:
        container.metadata.update(tags or {})
        stream = container.add_stream(codec, rate=rate, layout=layout)
        stream.codec_context.bit_rate = 64_000
        frame = av.AudioFrame.from_ndarray(channels, format="fltp", layout=layout)
        frame.sample_rate, frame.pts = SAMPLE_RATE, start_seconds * SAMPLE_RATE
        container.mux(stream.encode(frame) + stream.encode(None))
    return path


def utterances(*timings):
    """Utterances of faint noise, from (pause before, length) pairs in seconds."""
    made, time = [], 0.0
    for pause, length in timings:
        time += pause
        samples = noise(length + 0.128, 0.01)
        samples = samples[: len(samples) // 512 * 512]
        made.append(Utterance(time, time + length, samples, time - 0.05, pause, 0.0))
        time += length
    return made
