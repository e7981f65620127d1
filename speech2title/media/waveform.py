"""How loud a recording is from start to end, for drawing."""

from pathlib import Path

import numpy as np

from asr.settings import OPEN_CHOICE, Choice
from asr.sound.audio import SAMPLE_RATE, Sound

LEVELS = 2000


def waveform(path: Path, duration: float, choice: Choice = OPEN_CHOICE) -> bytes:
    """A byte for each of `LEVELS` equal stretches: its loudness, with 255 for the loudest few."""
    energy = np.zeros(LEVELS)
    stretch = max(1.0, duration * SAMPLE_RATE / LEVELS)
    position = 0
    for piece in Sound(path, choice=choice):
        places = (np.arange(position, position + len(piece)) / stretch).astype(int)
        energy += np.bincount(places, np.square(piece), LEVELS)[:LEVELS]
        position += len(piece)
    loudness = np.sqrt(energy)
    # One click must not flatten everything else.
    top = np.quantile(loudness, 0.99) or loudness.max() or 1
    return bytes(np.minimum(255, loudness / top * 255).astype(np.uint8))
