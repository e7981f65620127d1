"""Cheap signal features that hint at a new story: held tones, and the sound of a voice."""

from collections.abc import Sequence

import numpy as np

from asr.sound.audio import SAMPLE_RATE

TONE_BINS = slice(3, 96)  # 100 Hz to 3 kHz in a frame of 512 samples
TONE_STEADINESS = 0.3
VOICE_FRAME_SAMPLES = 1024
PITCH_LAGS = slice(SAMPLE_RATE // 400, SAMPLE_RATE // 65)
BAND_EDGES = np.unique(np.geomspace(8, 240, 17).astype(int))  # 125 Hz to 3.75 kHz: any line has it
# The differences at which two voices are as likely as one.
PITCH_OCTAVES, TIMBRE_DECIBELS = 0.35, 5.0


def find_tones(frames: np.ndarray) -> np.ndarray:
    """For each row, whether its spectral peaks were there two rows before. In noise they aren't."""
    spectra = np.log(np.abs(np.fft.rfft(frames * np.hanning(frames.shape[1])))[:, TONE_BINS] + 1e-6)
    surroundings = np.lib.stride_tricks.sliding_window_view(spectra, 7, axis=1).mean(axis=2)
    peaks = spectra[:, 3:-3] - surroundings
    peaks /= np.linalg.norm(peaks, axis=1, keepdims=True) + 1e-3
    return (peaks * np.roll(peaks, 2, axis=0)).sum(axis=1) > TONE_STEADINESS


def measure_voice(samples: np.ndarray) -> np.ndarray:
    """The count of voiced frames, then the sums of their pitch and band levels; sums add up."""
    whole = len(samples) - len(samples) % VOICE_FRAME_SAMPLES
    frames = samples[:whole].reshape(-1, VOICE_FRAME_SAMPLES) * np.hanning(VOICE_FRAME_SAMPLES)
    power = np.abs(np.fft.rfft(frames)) ** 2
    echoes = np.fft.irfft(np.sqrt(power))
    is_voiced = echoes[:, PITCH_LAGS].max(axis=1) > 0.25 * echoes[:, 0] + 1e-9
    if not is_voiced.any():
        return np.zeros(1 + len(BAND_EDGES))
    pitch = -np.log2(np.median(echoes[is_voiced, PITCH_LAGS].argmax(axis=1)) + PITCH_LAGS.start)
    bands = 10 * np.log10(np.add.reduceat(power[is_voiced], BAND_EDGES, axis=1)[:, :-1] + 1e-12)
    timbre = bands.mean(axis=0) - bands.mean()
    return np.count_nonzero(is_voiced) * np.array([1, pitch, *timbre])


def voice_change(before: Sequence[np.ndarray], after: Sequence[np.ndarray]) -> float:
    """From 0 to 1, for two groups of `measure_voice` results; 0 if either has no voice."""
    first, second = np.sum(before, axis=0), np.sum(after, axis=0)
    if not (len(before) and len(after) and first[0] and second[0]):
        return 0.0
    difference = first / first[0] - second / second[0]
    distance = (difference[1] / PITCH_OCTAVES) ** 2 + np.mean(
        difference[2:] ** 2
    ) / TIMBRE_DECIBELS**2
    return float(distance**2 / (1 + distance**2))
