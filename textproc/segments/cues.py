"""What pauses, music and changes of voice add to the text's evidence.

Stations differ: one leaves a long silence between stories, another leaves it before a reporter
speaks, and subtitles may leave none. So each cue is weighed by how well it agrees with the text
in this same recording, starting from a cautious guess.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textproc.segments.gaps.features import probability
from textproc.segments.spans import Cue


@dataclass(frozen=True)
class _Guess:
    """How much higher a cue is between stories than within them, and how much it varies."""

    rise: float
    spread: float


_PAUSE, _MUSIC, _VOICE = _Guess(0.45, 0.4), _Guess(0.2, 0.25), _Guess(0.15, 0.35)
_GUESS_WORTH_GAPS = 4
_ROUNDS = 3
_FARTHEST_RISES = 1.3
_PAUSE_RANGE_SECONDS = (0.2, 4.0)
# No cue can overrule text that is sure of itself.
_MOST_AGAINST, _MOST_FOR = 5.0, 3.0
# Gaps less likely than this, such as those inside a sentence, tell nothing about close calls.
_RIVAL_LOG_ODDS = -8.0


def sound_evidence(
    cues: Sequence[Cue], text_log_odds: np.ndarray, in_news: np.ndarray | bool = True
) -> np.ndarray:
    """Log odds to add at each gap; `cues[i]` describes the gap scored by `text_log_odds[i]`.

    Only the gaps `in_news` show how this station parts its stories.
    """
    heard = np.nan_to_num([(cue.pause_before, cue.music, cue.voice_change) for cue in cues])
    pauses = np.log(np.clip(heard[:, 0], *_PAUSE_RANGE_SECONDS))
    is_rival = in_news * probability(text_log_odds - _RIVAL_LOG_ODDS)
    added = np.zeros(len(cues))
    # The text's own mistakes blur the two curves, so they are fitted again with the sound's help.
    for _ in range(_ROUNDS):
        chances = probability(text_log_odds + added)
        between, within = in_news * chances, is_rival * (1 - chances) + 1e-6
        added = (
            _evidence(pauses, _PAUSE, between, within)
            + _evidence(heard[:, 1], _MUSIC, between, within)
            + _evidence(heard[:, 2], _VOICE, between, within)
        )
    return added


def _evidence(
    values: np.ndarray, guess: _Guess, between: np.ndarray, within: np.ndarray
) -> np.ndarray:
    """The log ratio of two normal curves, fitted to the likely boundaries and to the rest."""
    if np.ptp(values) == 0:
        return np.zeros(len(values))
    above = values - np.average(values, weights=within)
    rise = (between @ above + _GUESS_WORTH_GAPS * guess.rise) / (between.sum() + _GUESS_WORTH_GAPS)
    if rise <= 0:
        return np.zeros(len(values))
    # A station's boundaries may be much more alike than its other gaps, so each curve has its own
    # spread. Far beyond the means, their tails would then say that less is more.
    judged = np.clip(above, -rise / 2, rise * _FARTHEST_RISES)

    def log_density(mean: float, weights: np.ndarray) -> np.ndarray:
        scatter = weights @ (above - mean) ** 2 + _GUESS_WORTH_GAPS * guess.spread**2
        variance = scatter / (weights.sum() + _GUESS_WORTH_GAPS)
        return -((judged - mean) ** 2 / variance + np.log(variance)) / 2

    ratio = log_density(rise, between) - log_density(0, within)
    return np.clip(ratio, -_MOST_AGAINST, _MOST_FOR)
