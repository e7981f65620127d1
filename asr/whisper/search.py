"""Greedy choice of tokens under Whisper's timestamp rules, and under one of ours.

A window holds speech from end to end, since its silences were cut out. So the text may neither
jump ahead nor stop early, which is how Whisper skips sentences.
"""

import math

import numpy as np

from asr.whisper.confidence import Rivals
from asr.whisper.engine import MAX_TOKENS
from asr.whisper.tokens import TIMESTAMP_SECONDS, Tokens

NEGLIGIBLE_NATS = 12
KEPT_RIVALS = 10
LONGEST_JUMP_STEPS = round(1.0 / TIMESTAMP_SECONDS)
LONGEST_REST_STEPS = round(2.0 / TIMESTAMP_SECONDS)


class GreedySearch:
    """The decoding of one window that lasts `seconds`."""

    def __init__(self, vocabulary: Tokens, seconds: float) -> None:
        self._vocabulary = vocabulary
        self._time = vocabulary.first_timestamp
        self._last_time = self._time + round(seconds / TIMESTAMP_SECONDS)
        self._total = 0.0
        self.tokens: list[int] = []
        self.rivals: list[Rivals[int]] = []
        self.is_done = False

    @property
    def log_probability(self) -> float:
        return self._total / (len(self.tokens) + 1)

    def choose(self, logits: np.ndarray) -> None:
        """Take the best token that the rules allow. `logits` is overwritten."""
        self._forbid(logits)
        tokens = np.flatnonzero(logits >= logits.max() - NEGLIGIBLE_NATS)
        odds = np.exp(logits[tokens] - logits[tokens].max())
        is_time = tokens >= self._vocabulary.first_timestamp
        # The odds of a timestamp are spread over many neighbouring times.
        if odds[is_time].sum() > odds[~is_time].max(initial=0):
            tokens, odds = tokens[is_time], odds[is_time]
        best = np.argsort(-odds, kind="stable")[:KEPT_RIVALS]
        rivals = list(zip(tokens[best].tolist(), (odds[best] / odds.sum()).tolist(), strict=True))
        token, probability = rivals[0]
        self._total += math.log(probability)
        if token != self._vocabulary.end:
            self.tokens.append(token)
            self.rivals.append(rivals)
            self._time = max(self._time, token)
        self.is_done = token == self._vocabulary.end or len(self.tokens) >= MAX_TOKENS

    def _forbid(self, logits: np.ndarray) -> None:
        end, first_timestamp = self._vocabulary.end, self._vocabulary.first_timestamp
        logits[self._vocabulary.suppressed] = -np.inf
        are_times = [token >= first_timestamp for token in self.tokens[-2:]]
        if are_times in ([], [False, True]):  # between segments: a start time, or the end
            logits[:end] = logits[first_timestamp : self._time] = -np.inf
            logits[self._time + LONGEST_JUMP_STEPS + 1 :] = -np.inf
        elif are_times[-1]:  # a segment has opened: text, or the end
            logits[first_timestamp:] = -np.inf
        else:
            logits[first_timestamp : self._time + 1] = -np.inf
            return
        # Whisper may still say that the whole window holds no words.
        if len(self.tokens) > 1 and self._last_time - self._time > LONGEST_REST_STEPS:
            logits[end] = -np.inf
