"""How far a mean score can be trusted, and whether two methods really differ.

Every draw is seeded, so the same scores give the same answer.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

RESAMPLES = 2000
SEED = 2001
_DRAWS_AT_ONCE = 2_000_000


def interval(scores: Sequence[float]) -> tuple[float, float] | None:
    """The mean's 95% percentile bootstrap interval; None for fewer than two scores."""
    if len(scores) < 2:
        return None
    from scipy.stats import bootstrap

    found = bootstrap([np.asarray(scores, float)], np.mean, method="percentile", **_draws(scores))
    low, high = found.confidence_interval
    return float(low), float(high)


def paired_test(one: Sequence[float], other: Sequence[float]) -> float | None:
    """The two-sided p-value of a paired randomisation test on the same stories' scores.

    It is the chance of a gap this large if each story's two scores could as well be swapped.
    """
    if len(one) < 2:
        return None
    from scipy.stats import permutation_test

    found = permutation_test(
        [np.subtract(one, other)],
        lambda gaps, axis: np.abs(gaps.sum(axis)).round(9),
        permutation_type="samples",
        alternative="greater",
        **_draws(one),
    )
    return float(found.pvalue)


def f_test(one: Sequence[float], other: Sequence[float]) -> tuple[float, float] | None:
    """F and p of a one-way analysis of variance; None where no score differs from its mean."""
    if min(len(one), len(other)) < 2 or np.ptp(one) == np.ptp(other) == 0:
        return None
    from scipy.stats import f_oneway

    ratio, p = f_oneway(one, other)
    # Equal means can round to an F just under 0, for which SciPy has no p.
    return (float(ratio), float(p)) if ratio > 0 else (0.0, 1.0)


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


def _draws(scores: Sequence[float]) -> dict[str, Any]:
    batch = max(_DRAWS_AT_ONCE // len(scores), 1)
    return {"n_resamples": RESAMPLES, "batch": batch, "rng": np.random.default_rng(SEED)}
