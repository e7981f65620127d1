"""How far a mean score can be trusted, and whether two methods really differ.

Every draw is seeded, so the same scores give the same answer.
"""

from collections.abc import Iterator, Sequence

import numpy as np

RESAMPLES = 2000
SEED = 2001
_DRAWS_AT_ONCE = 2_000_000


def interval(scores: Sequence[float]) -> tuple[float, float] | None:
    """The mean's 95% percentile bootstrap interval; None for fewer than two scores."""
    if len(scores) < 2:
        return None
    values, rng = np.asarray(scores, float), np.random.default_rng(SEED)
    means = [rng.choice(values, shape).mean(axis=1) for shape in _batches(len(values))]
    low, high = np.percentile(np.concatenate(means), [2.5, 97.5])
    return float(low), float(high)


def paired_test(one: Sequence[float], other: Sequence[float]) -> float | None:
    """The two-sided p-value of a paired randomisation test on the same stories' scores.

    It is the chance of a gap this large if each story's two scores could as well be swapped.
    """
    if len(one) < 2:
        return None
    gaps, rng = np.subtract(one, other), np.random.default_rng(SEED)
    seen = abs(gaps.sum()) - 1e-9
    as_large = sum(
        int(np.sum(np.abs(rng.choice((-1.0, 1.0), shape) @ gaps) >= seen))
        for shape in _batches(len(gaps))
    )
    return (as_large + 1) / (RESAMPLES + 1)


def f_test(one: Sequence[float], other: Sequence[float]) -> tuple[float, float] | None:
    """F and p of a one-way analysis of variance; None where no score differs from its mean."""
    from scipy.special import fdtrc

    freedom = len(one) + len(other) - 2
    if min(len(one), len(other)) < 2 or np.ptp(one) == np.ptp(other) == 0:
        return None
    within = len(one) * np.var(one) + len(other) * np.var(other)
    between = (np.mean(one) - np.mean(other)) ** 2 / (1 / len(one) + 1 / len(other))
    ratio = float(between / (within / freedom))
    return ratio, float(fdtrc(1, freedom, ratio))


def means_by_third(
    scores: Sequence[float], confidences: Sequence[float]
) -> tuple[float, float, float] | None:
    """Mean score of the least, middling and most confident thirds."""
    if len(scores) < 3:
        return None
    # Equal confidences share their mean score, so that the corpus's order decides nothing.
    _, level, counts = np.unique(confidences, return_inverse=True, return_counts=True)
    ranked = np.repeat(np.bincount(level, scores) / counts, counts)
    low, middle, high = (float(third.mean()) for third in np.array_split(ranked, 3))
    return low, middle, high


def _batches(size: int) -> Iterator[tuple[int, int]]:
    rows = max(_DRAWS_AT_ONCE // size, 1)
    for done in range(0, RESAMPLES, rows):
        yield min(rows, RESAMPLES - done), size
