"""Where a programme's words recur, and where stories must part to explain that.

A story is taken to draw its words from a Dirichlet-multinomial whose prior is the corpus's own
frequencies, as in Eisenstein and Barzilay's "Bayesian unsupervised topic segmentation". A word
that a story has used is then cheaper to use again, and each cut has a price.
"""

from dataclasses import dataclass

import numpy as np

from textproc.segments.gaps.cohesion import GramWeights
from textproc.segments.symbols import Stream, keys, look_up, ngram_hashes

# The prior's weight and the price of a cut, for stories from ten seconds to several minutes.
SCALES = ((100.0, 15.0), (250.0, 30.0), (800.0, 10.0), (2000.0, 30.0))
_TEMPERATURE = 5.0
_MOST_CLAUSES = 200
_MOST_REPEATS = 10
_STORY_SYMBOLS = 300  # turns the share of stories that hold a word into its share of the words
_DISTANCES = (30, 100, 300, 1000)
_OPENING_SYMBOLS = 400


@dataclass(frozen=True)
class Repeats:
    """The n-gram at each position: its idf, and its last position before this one, or -1."""

    stream: Stream
    idf: np.ndarray
    previous: np.ndarray

    @classmethod
    def of(cls, stream: Stream, vocabulary: GramWeights, n: int) -> "Repeats":
        hashes = ngram_hashes(stream.symbols, n)[-1]
        order = np.argsort(hashes, kind="stable")
        is_repeat = hashes[order[1:]] == hashes[order[:-1]]
        previous = np.full(len(hashes), -1)
        previous[order[1:][is_repeat]] = order[:-1][is_repeat]
        return cls(stream, vocabulary.idf[look_up(vocabulary.known, keys(hashes))], previous)

    def distances(self) -> np.ndarray:
        """For each clause, the share of its n-grams that recur at each distance back and ahead.

        A headline's words return far ahead, and the story that it announces opens with words
        last heard at the start of the programme: the last column.
        """
        stream, later = self.stream, np.flatnonzero(self.previous >= 0)
        earlier = self.previous[later]
        bins = np.searchsorted(_DISTANCES, later - earlier)
        announced = (earlier < _OPENING_SYMBOLS) & (bins > 1)
        clause_of, weights = stream.sentence_numbers(), self.idf**2
        shares = np.zeros((len(stream), 2 * len(_DISTANCES) + 3))
        np.add.at(shares, (clause_of[later], bins), weights[later])
        np.add.at(shares, (clause_of[earlier], bins + len(_DISTANCES) + 1), weights[earlier])
        np.add.at(shares[:, -1], clause_of[later[announced]], weights[later[announced]])
        totals = np.bincount(clause_of, weights, len(stream))
        return np.sqrt(shares / (totals[:, None] + 100))

    def cut_log_odds(self) -> np.ndarray:
        """The odds of a cut before each clause over all ways to cut, a column for each scale."""
        scores = np.stack([self._story_scores(weight) - price for weight, price in SCALES], axis=2)
        chances = np.clip(cut_chances(scores / _TEMPERATURE), 1e-4, 1 - 1e-4)
        return np.log(chances / (1 - chances))

    def _story_scores(self, weight: float) -> np.ndarray:
        """`[i, k]`: how much likelier clauses i - k to i are as one story than as any news."""
        count, edges = len(self.stream), self.stream.edges
        width = min(count, _MOST_CLAUSES)
        scores = np.cumsum(self._repeat_gains(weight, width), axis=1)
        for clause in range(1, count):
            scores[clause, 1:] += scores[clause - 1, :-1]
        firsts = np.maximum(np.arange(count)[:, None] - np.arange(width), 0)
        lengths = edges[1:, None] - edges[firsts]
        dilution = np.cumsum(np.log1p(np.arange(lengths.max() + 1) / weight))
        return (scores - dilution[lengths]).astype(np.float32)

    def _repeat_gains(self, weight: float, width: int) -> np.ndarray:
        """`[i, k]`: what clause i gains from having clause i - k in its story."""
        clause_of = self.stream.sentence_numbers()
        expected = weight * np.exp(-self.idf) / _STORY_SYMBOLS
        gains = np.zeros((len(self.stream), width))
        later = earlier = np.arange(len(clause_of))
        for repeats in range(_MOST_REPEATS):
            earlier = self.previous[earlier]
            near = (earlier >= 0) & (clause_of[later] - clause_of[earlier] < width)
            later, earlier = later[near], earlier[near]
            places = clause_of[later], clause_of[later] - clause_of[earlier]
            np.add.at(gains, places, np.log1p(1 / (repeats + expected[later])))
        return gains


def cut_chances(scores: np.ndarray) -> np.ndarray:
    """The chance that a story starts at each unit, if `scores[i, k]` is that of i - k to i.

    Each last axis's entry is a separate problem, solved by the forward-backward algorithm.
    """
    count, width, problems = scores.shape
    before, after = np.zeros((2, count + 1, problems))
    for last in range(count):
        reach = min(last + 1, width)
        before[last + 1] = _log_sum(before[last::-1][:reach] + scores[last, :reach])
    for first in reversed(range(count)):
        extra = np.arange(min(count - first, width))
        after[first] = _log_sum(after[first + 1 + extra] + scores[first + extra, extra])
    return np.exp(before + after - before[-1])[:-1]


def _log_sum(logs: np.ndarray) -> np.ndarray:
    most = logs.max(axis=0)
    return most + np.log(np.exp(logs - most).sum(axis=0))
