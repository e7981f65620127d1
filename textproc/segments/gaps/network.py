"""A small neural network, run by NumPy alone."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified units. The last row of each array is its bias."""

    hidden: np.ndarray
    output: np.ndarray

    def log_odds(self, features: np.ndarray) -> np.ndarray:
        units = np.maximum(features @ self.hidden[:-1] + self.hidden[-1], 0)
        return units @ self.output[:-1] + self.output[-1]
