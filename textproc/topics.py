"""A linear topic classifier over a story's words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from textproc.sequences import Sequences
from textproc.term_weights import tf_idf, with_values

LEAD_WORDS = 40
MOST_WORDS = 130_000
_REGULARISATION = 0.3
_SMALLEST_WEIGHT = 0.02


def _features(stories: Sequences, idf: np.ndarray, size: int) -> csr_matrix:
    """Dampened tf · idf, with the lead counted twice: news states its subject first."""
    place = np.arange(len(stories.ids)) - stories.offsets[stories.rows]
    common = Sequences(np.where(stories.ids < size, stories.ids, -1), stories.offsets)
    counts = common.counts(size, np.where(place < LEAD_WORDS, 2, 1).astype(np.float32))
    return tf_idf(with_values(counts, 1 + np.log(counts.data)), idf)


@dataclass(frozen=True)
class TopicClassifier:
    topics: Sequence[str]
    weights: np.ndarray  # a row a word, a column a topic
    biases: np.ndarray

    def scores(self, stories: Sequences, idf: np.ndarray) -> np.ndarray:
        """A row a story, a column a topic."""
        return _features(stories, idf, len(self.weights)) @ self.weights + self.biases

    def classify(self, stories: Sequences, idf: np.ndarray) -> np.ndarray:
        """Each story's topic, as an index into `topics`."""
        return self.scores(stories, idf).argmax(1)


def fit_topics(stories: Sequences, labels: Sequence[str], idf: np.ndarray) -> TopicClassifier:
    """Fit a linear SVM in which a small topic counts for as much as a large one."""
    from sklearn.svm import LinearSVC

    topics = sorted(set(labels))
    features = _features(stories, idf, min(len(idf) - 1, MOST_WORDS))
    weights = np.zeros((features.shape[1], len(topics)), np.float32)
    biases = np.zeros(len(topics), np.float32)
    if len(topics) > 1:
        svm = LinearSVC(
            C=_REGULARISATION,
            dual=True,
            class_weight="balanced",
            tol=0.01,
            random_state=0,
            max_iter=5000,
        )
        svm.fit(features, [topics.index(label) for label in labels])
        # With two topics there is one row, for the second against the first.
        weights[:, -len(svm.coef_) :], biases[-len(svm.coef_) :] = svm.coef_.T, svm.intercept_
        weights = np.round(weights / _SMALLEST_WEIGHT) * _SMALLEST_WEIGHT
    return TopicClassifier(topics, weights, biases)
