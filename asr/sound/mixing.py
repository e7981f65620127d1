"""Several channels as one, and whether they carry different sound."""

import numpy as np

ALIKE_CORRELATION = 0.5
SILENT_POWER = 1e-4  # relative to the loudest channel: 40 dB below it


def mix_down(channels: np.ndarray) -> np.ndarray:
    """The rows' mean or, where they cancel because one is inverted, the loudest alone."""
    if len(channels) == 1:
        return channels[0]
    mean, powers = channels.mean(axis=0), np.square(channels).mean(axis=1)
    # Unrelated channels would keep 1/n of their power. Ties go to the first, to keep one phase.
    if np.square(mean).mean() < 0.5 * powers.mean() / len(channels):
        return channels[np.argmax(powers >= 0.5 * powers.max())]
    return mean


def distinct_channels(products: np.ndarray) -> list[int]:
    """The loudest of each group of like channels, given the sums of their samples' products."""
    powers = np.diag(products)
    kept: list[int] = []
    for channel in np.argsort(-powers, kind="stable").tolist():
        likeness = np.abs(products[channel, kept]) / np.sqrt(powers[channel] * powers[kept] + 1e-20)
        if powers[channel] > SILENT_POWER * powers.max() and all(likeness < ALIKE_CORRELATION):
            kept.append(channel)
    return sorted(kept)
