"""The log-odds that a change mends the text, from small networks fitted to Whisper's errors.

There is one for each of the cases: with or without Whisper's ratings, and with or without BERT.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from textproc.head_files import HEADS

WEIGHTS_FILE = "repair.json"

Features = Mapping[str, float]


class ChangeScorer(NamedTuple):
    """One hidden layer. The last row of `hidden` and the last of `output` are the biases."""

    names: Sequence[str]
    hidden: np.ndarray
    output: np.ndarray

    def log_odds(self, features: Features) -> float:
        units = np.array([*(features[name] for name in self.names), 1.0]) @ self.hidden
        return float(np.maximum(units, 0) @ self.output[:-1] + self.output[-1])


Weights = Mapping[str, ChangeScorer]  # by case


def case_of(features: Features) -> str:
    sources = {"whisper": "whisper_sureness", "bert": "bert_gain"}
    return "+".join(["trigram", *(name for name, mark in sources.items() if mark in features)])


def log_odds(features: Features, weights: Weights) -> float:
    return weights[case_of(features)].log_odds(features)


@cache
def shipped_weights() -> Weights:
    stored = json.loads(HEADS.read(WEIGHTS_FILE))
    return {
        case: ChangeScorer(names, *map(np.array, rest)) for case, (names, *rest) in stored.items()
    }
