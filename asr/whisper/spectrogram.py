"""Whisper's log-mel spectrogram."""

from functools import cache

import numpy as np

from asr.sound.audio import SAMPLE_RATE

WINDOW_SECONDS = 30
FFT_SAMPLES = 400
HOP_SAMPLES = 160
WINDOW_FRAMES = WINDOW_SECONDS * SAMPLE_RATE // HOP_SAMPLES


def log_mel(samples: np.ndarray, bins: int, frames: int = WINDOW_FRAMES) -> np.ndarray:
    """Shape (bins, frames); the samples are padded with silence to fill the frames."""
    filled = np.pad(samples, (0, max(0, frames * HOP_SAMPLES - len(samples))))
    centred = np.pad(filled, FFT_SAMPLES // 2, "reflect")
    rows = np.lib.stride_tricks.sliding_window_view(centred, FFT_SAMPLES)[::HOP_SAMPLES][:frames]
    power = np.abs(np.fft.rfft(rows * np.hanning(FFT_SAMPLES + 1)[:-1])) ** 2
    # einsum, since `@` would wake a BLAS thread pool beside our workers.
    spectrum = np.log10(np.maximum(np.einsum("bf,tf->bt", _filters(bins), power), 1e-10))
    return ((np.maximum(spectrum, spectrum.max() - 8) + 4) / 4).astype(np.float32)


@cache
def _filters(bins: int) -> np.ndarray:
    """Triangles of equal area on Slaney's mel scale: linear to 1 kHz (mel 15), then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, bins + 2)
    corners = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(FFT_SAMPLES, 1 / SAMPLE_RATE)
    triangles = np.lib.stride_tricks.sliding_window_view(corners, 3)
    return np.array([np.interp(hertz, c, [0, 2 / (c[2] - c[0]), 0]) for c in triangles])
