"""Calibrates a method's confidence."""

import numpy as np

_STORIES_FOR_HALF_TRUST = 30


def calibration_line(expected: np.ndarray, scored: np.ndarray) -> tuple[float, float]:
    """The slope and intercept from expected to real F1, which few stories move only a little."""
    trust = len(scored) / (len(scored) + _STORIES_FOR_HALF_TRUST)
    spread = expected - expected.mean()
    slope = 1 + trust * (spread @ (scored - expected)) / (spread @ spread + 0.1)
    mean = expected.mean() + trust * (scored.mean() - expected.mean())
    return round(float(slope), 4), round(float(mean - slope * expected.mean()), 4)
