"""The log-odds that a change mends the text, from logistic models fitted to Whisper's errors.

There is a model for each of the cases: with or without Whisper's ratings, and with or without BERT.
"""

import json
from collections.abc import Mapping
from functools import cache

from textproc.head_files import HEADS

WEIGHTS_FILE = "repair.json"

Features = Mapping[str, float]
Weights = Mapping[str, Features]  # by case, then by feature


def case_of(features: Features) -> str:
    sources = {"whisper": "whisper_sureness", "bert": "bert_gain"}
    return "+".join(["trigram", *(name for name, mark in sources.items() if mark in features)])


def log_odds(features: Features, weights: Weights) -> float:
    own = weights[case_of(features)]
    return own["bias"] + sum(own[name] * value for name, value in features.items())


@cache
def shipped_weights() -> Weights:
    return dict(json.loads(HEADS.read(WEIGHTS_FILE)))
