"""How much the text before a gap has in common with the text after it."""

from dataclasses import dataclass

import numpy as np

from textproc.segments.symbols import Stream, keys, look_up, ngram_hashes

_LONGEST = 3
_TINY = 1e-6
# Smaller weights would multiply into subnormal floats, which are slow.
_LEAST_LOG_WEIGHT = -14


@dataclass(frozen=True)
class GramWeights:
    """The idf of common n-grams, and a vector for the subject of the commonest.

    `idf` has one more entry than `known`, for every n-gram that isn't known.
    """

    known: np.ndarray
    idf: np.ndarray
    subject_keys: np.ndarray
    subject_vectors: np.ndarray

    def likeness(self, stream: Stream) -> np.ndarray:
        """Dot products of every two sentences: by 1-grams, 2-grams, 3-grams and subject."""
        sentence_of = stream.sentence_numbers()
        subjects = np.zeros((len(stream), self.subject_vectors.shape[1]), np.float32)
        products = []
        for hashes in ngram_hashes(stream.symbols, _LONGEST):
            distinct, column = np.unique(keys(hashes), return_inverse=True)
            present = np.zeros((len(stream), len(distinct)), np.float32)
            present[sentence_of, column] = 1
            idf = self.idf[look_up(self.known, distinct)]
            products.append(_products(present, idf))
            row = look_up(self.subject_keys, distinct)
            held = row < len(self.subject_keys)
            subjects += (present[:, held] * idf[held]) @ self.subject_vectors[row[held]]
        return np.stack([*products, subjects @ subjects.T])

    def subjects(self, stream: Stream) -> np.ndarray:
        """A vector for the subject of each sentence."""
        sentence_of = stream.sentence_numbers()
        subjects = np.zeros((len(stream), self.subject_vectors.shape[1]), np.float32)
        for found in map(keys, ngram_hashes(stream.symbols, _LONGEST)):
            row = look_up(self.subject_keys, found)
            held = row < len(self.subject_keys)
            idf = self.idf[look_up(self.known, found[held])]
            np.add.at(subjects, sentence_of[held], idf[:, None] * self.subject_vectors[row[held]])
        return subjects


def _products(present: np.ndarray, idf: np.ndarray) -> np.ndarray:
    # Most n-grams occur once, and add only to their own sentence's length.
    repeated = present.sum(axis=0) > 1
    weighted = present[:, repeated] * idf[repeated]
    products = weighted @ weighted.T
    np.fill_diagonal(products, present @ idf**2)
    return products


def fading_weights(stream: Stream, reaches: set[int]) -> dict[int, np.ndarray]:
    """For each reach in symbols: each sentence's weight at each gap, fading with distance."""
    gaps = stream.edges[1:-1, None]
    distance = np.maximum(gaps - stream.edges[1:], stream.edges[:-1] - gaps).astype(np.float32)
    return {reach: np.exp(np.maximum(distance / -reach, _LEAST_LOG_WEIGHT)) for reach in reaches}


def story_weights(chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's chance of being in the story that ends at each gap, or starts there."""
    unbroken = np.concatenate([[0], np.cumsum(np.log1p(-np.minimum(chances, 0.999)))])
    before = np.tri(len(chances), len(unbroken), dtype=bool)
    logs = np.where(before, unbroken[:-1, None] - unbroken, unbroken - unbroken[1:, None])
    weights = np.exp(np.maximum(logs, _LEAST_LOG_WEIGHT)).astype(np.float32)
    return weights * before, weights * ~before


@dataclass(frozen=True)
class SentenceWeights:
    """For each gap, a weighted sum of sentences."""

    weights: np.ndarray
    products: np.ndarray
    squared_lengths: np.ndarray

    @classmethod
    def of(cls, weights: np.ndarray, likeness: np.ndarray) -> "SentenceWeights":
        products = weights @ likeness
        return cls(weights, products, np.einsum("kgs,gs->gk", products, weights))

    def cosines(self, other: "SentenceWeights") -> np.ndarray:
        """A column for each kind of likeness, as signed roots: what matters lies near zero."""
        lengths = np.sqrt(np.maximum(self.squared_lengths * other.squared_lengths, _TINY))
        cosines = np.einsum("kgs,gs->gk", self.products, other.weights) / lengths
        return np.sign(cosines) * np.sqrt(np.abs(cosines))
