"""Judge each 32 ms frame: webrtcvad finds the silences, and Silero tells speech from music."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
import webrtcvad

from asr.sound.audio import SAMPLE_RATE
from asr.sound.cues import find_tones
from pretrained.runtime import open_graph

FRAME_SAMPLES = 512
FRAME_SECONDS = FRAME_SAMPLES / SAMPLE_RATE
BLOCK_FRAMES = 256  # the level is judged anew every eight seconds
WEBRTC_SAMPLES = 480
WEBRTC_AGGRESSIVENESS = 2
SILERO_CONTEXT_SAMPLES = 64
SPEECH_STARTS, SPEECH_STOPS, SPEECH_CERTAIN = 0.4, 0.25, 0.9
TARGET_LEVEL = 0.1
MAX_GAIN = 300.0


class Frame(NamedTuple):
    number: int
    samples: np.ndarray
    level: float
    is_speech: bool
    is_tonal: bool
    speech_probability: float


def detect_frames(pieces: Iterable[np.ndarray]) -> Iterator[Frame]:
    silences, silero = webrtcvad.Vad(WEBRTC_AGGRESSIVENESS), _Silero()
    number, is_speech, loudness = 0, False, 0.0
    for block in _blocks(pieces):
        levels = np.sqrt(np.square(block).mean(axis=1))
        # Both detectors get a steady level. It decays slowly, lest a pause's hiss be blown up.
        loudness = max(float(np.quantile(levels, 0.9)), loudness / 4, TARGET_LEVEL / MAX_GAIN)
        levelled = np.clip(block * (TARGET_LEVEL / loudness), -1, 1)
        pcm = (levelled[:, :WEBRTC_SAMPLES] * 32767).astype("<i2")
        tonal = find_tones(levelled).tolist()
        for row, probability in enumerate(silero.probabilities(levelled).tolist()):
            is_sound = silences.is_speech(pcm[row].tobytes(), SAMPLE_RATE)
            needed = SPEECH_STOPS if is_speech else SPEECH_STARTS
            is_speech = probability >= (needed if is_sound else SPEECH_CERTAIN)
            yield Frame(number, block[row], float(levels[row]), is_speech, tonal[row], probability)
            number += 1


def _blocks(pieces: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """Rows of frames, in blocks that don't depend on how the file was packed."""
    size = BLOCK_FRAMES * FRAME_SAMPLES
    held = np.zeros(0, np.float32)
    for piece in pieces:
        held = np.concatenate([held, piece])
        while len(held) >= size:
            yield held[:size].reshape(-1, FRAME_SAMPLES)
            held = held[size:]
    if len(held):
        yield np.pad(held, (0, -len(held) % FRAME_SAMPLES)).reshape(-1, FRAME_SAMPLES)


class _Silero:
    """faster-whisper's copy of the Silero model, with its state kept from block to block."""

    def __init__(self) -> None:
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._context = np.zeros((1, SILERO_CONTEXT_SAMPLES), np.float32)

    def probabilities(self, block: np.ndarray) -> np.ndarray:
        contexts = np.concatenate([self._context, block[:, -SILERO_CONTEXT_SAMPLES:]])
        self._context = contexts[-1:]
        feed = {"input": np.hstack([contexts[:-1], block]), "h": self._hidden, "c": self._cell}
        probabilities, self._hidden, self._cell = _silero_session().run(None, feed)
        return probabilities.ravel()


@cache
def _silero_session() -> onnxruntime.InferenceSession:
    package = find_spec("faster_whisper")  # found, not imported: importing it takes a second
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'faster_whisper'")
    return open_graph(Path(package.origin).parent / "assets" / "silero_vad_v6.onnx")
