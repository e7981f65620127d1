"""A trigram with interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998).

Unpruned, it gives the same figures as KenLM's `lmplz -o 3`.
"""

from dataclasses import dataclass

import numpy as np

from lm.counting import BITS, MASK, START, Counts, count, pad

FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
_BIGRAM_MASK = (1 << 2 * BITS) - 1


@dataclass(frozen=True)
class Pruning:
    """Keep n-grams from this many stories, or from more if there would be too many of them."""

    fewest_stories: int = 1
    most_bigrams: int | None = None
    most_trigrams: int | None = None


@dataclass(frozen=True)
class Order:
    """The n-grams of one length, with plain (not log) probabilities and back-off weights."""

    codes: np.ndarray
    probabilities: np.ndarray
    backoffs: np.ndarray


def discounts(counts: np.ndarray) -> np.ndarray:
    """What is taken from counts of 0, 1, 2 and more; fixed values if a corpus is too small."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6).astype(np.float64)
    if not seen[1:4].all():
        return np.array(FALLBACK_DISCOUNTS)
    y = seen[1] / (seen[1] + 2 * seen[2])
    found = np.array([0, *(k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3))])
    return found if (found[1:] > 0).all() else np.array(FALLBACK_DISCOUNTS)


def _interpolate(
    codes: np.ndarray, counts: np.ndarray, keep: np.ndarray, lower: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The kept n-grams' probabilities, and each context with its weight on the lower order.

    A pruned n-gram gives all of its count to the lower order, so each context still sums to 1.
    """
    contexts = codes >> BITS
    starts = np.flatnonzero(np.diff(contexts, prepend=-1))
    totals = np.add.reduceat(counts, starts, dtype=np.float64)
    left = np.where(keep, counts - discounts(counts)[np.minimum(counts, 3)], 0)
    weights = 1 - np.add.reduceat(left, starts) / totals
    group = np.searchsorted(starts, np.flatnonzero(keep), side="right") - 1
    return left[keep] / totals[group] + weights[group] * lower, contexts[starts], weights


def _threshold(counts: Counts, fewest: int, most: int | None) -> int:
    if most is None or len(counts.codes) <= most:
        return fewest
    return max(fewest, int(np.partition(counts.stories, -most - 1)[-most - 1]) + 1)


def _backoffs(codes: np.ndarray, contexts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    places = np.searchsorted(contexts, codes) % len(contexts)
    return np.where(contexts[places] == codes, weights[places], 1.0)


def _continuations(bigrams: Counts, trigrams: Counts) -> np.ndarray:
    """How many different words precede each bigram; after <s>, none can, so its plain count."""
    endings, preceded = np.unique(trigrams.codes & _BIGRAM_MASK, return_counts=True)
    adjusted = np.where(bigrams.codes >> BITS == START, bigrams.occurrences, 0)
    adjusted[np.searchsorted(bigrams.codes, endings)] = preceded
    return adjusted


def estimate(words: np.ndarray, stories: np.ndarray, size: int, pruning: Pruning) -> list[Order]:
    """Estimate from word numbers below `size`, in sentences that each end with END."""
    words, stories = pad(words, stories)
    two, three = count(words, stories, 2), count(words, stories, 3)
    fewest = _threshold(two, pruning.fewest_stories, pruning.most_bigrams)
    keep_two = two.stories >= fewest
    keep_three = three.stories >= _threshold(three, fewest, pruning.most_trigrams)
    unigrams, bigrams, trigrams = np.arange(size), two.codes[keep_two], three.codes[keep_three]

    preceded = np.bincount(two.codes & MASK, minlength=size)
    uniform = np.full(size, 1 / (size - 1))  # <s> is never predicted
    first, _, _ = _interpolate(unigrams, preceded, np.ones(size, bool), uniform)
    first[START] = 1
    second, *after_one = _interpolate(
        two.codes, _continuations(two, three), keep_two, first[bigrams & MASK]
    )
    lower = second[np.searchsorted(bigrams, trigrams & _BIGRAM_MASK)]
    third, *after_two = _interpolate(three.codes, three.occurrences, keep_three, lower)
    return [
        Order(unigrams, first, _backoffs(unigrams, *after_one)),
        Order(bigrams, second, _backoffs(bigrams, *after_two)),
        Order(trigrams, third, np.ones(len(trigrams))),
    ]
