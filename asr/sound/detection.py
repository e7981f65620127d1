"""Judge each 32 ms frame: webrtcvad finds the silences, and Silero tells speech from music."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import webrtcvad

from asr.sound.audio import SAMPLE_RATE
from asr.sound.cues import find_tones

FRAME_SAMPLES = 512
FRAME_SECONDS = FRAME_SAMPLES / SAMPLE_RATE
BLOCK_FRAMES = 256  # the level is judged anew every eight seconds
WEBRTC_SAMPLES = 480
WEBRTC_AGGRESSIVENESS = 2
SILERO_RUN_UP_FRAMES = 96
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
    """Through faster-whisper, since the package of Silero's own makers needs torch."""

    def __init__(self) -> None:
        from faster_whisper.vad import get_vad_model

        self._model = get_vad_model()
        self._before = np.zeros((0, FRAME_SAMPLES), np.float32)

    def probabilities(self, block: np.ndarray) -> np.ndarray:
        """The model forgets between calls, so it hears the end of the last block again."""
        found = self._model(np.concatenate([self._before, block]).ravel())
        self._before = block[-SILERO_RUN_UP_FRAMES:]
        return found.ravel()[-len(block) :]
