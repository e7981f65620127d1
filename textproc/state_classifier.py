"""A linear classifier over the mean of BERT's states, for topics and for subjects."""

from dataclasses import dataclass

import numpy as np

POOLED_CHARACTERS = 128  # news states its subject first
_REGULARISATION, _LEAST_SPREAD = 0.005, 0.01


def pooled(states: np.ndarray) -> np.ndarray:
    return states[:POOLED_CHARACTERS].mean(0, dtype=np.float32)


@dataclass(frozen=True)
class StateClassifier:
    weights: np.ndarray  # a row a dimension of the states, a column a class
    biases: np.ndarray

    def scores(self, means: np.ndarray) -> np.ndarray:
        return means @ self.weights + self.biases

    def scaled(self, factor: float) -> "StateClassifier":
        return StateClassifier(factor * self.weights, factor * self.biases)


def fit_state_classifier(
    means: np.ndarray, labels: np.ndarray, shares: np.ndarray | None = None
) -> StateClassifier:
    """Logistic regression. `labels` number two classes or more from 0, and `shares` weigh rows."""
    from sklearn.linear_model import LogisticRegression

    centre, spread = means.mean(0), means.std(0) + _LEAST_SPREAD
    # Weighing the rows by C is the same as passing it, which newer versions deprecate.
    row_weights = _REGULARISATION * (np.ones(len(labels)) if shares is None else shares)
    fitted = LogisticRegression(max_iter=1000).fit((means - centre) / spread, labels, row_weights)
    weights = np.zeros((means.shape[1], len(fitted.classes_)), np.float32)
    biases = np.zeros(len(fitted.classes_), np.float32)
    # With two classes there is one row, for the second against the first.
    weights[:, -len(fitted.coef_) :] = (fitted.coef_ / spread).T
    biases[-len(fitted.coef_) :] = fitted.intercept_
    return StateClassifier(weights, biases - centre @ weights)
