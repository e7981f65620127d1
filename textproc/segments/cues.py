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
_PAUSE_RANGE_SECONDS = (0.2, 4.0)
# No cue can overrule text that is sure of itself.
_MOST_LOG_ODDS = 3.0
# Gaps less likely than this, such as those inside a sentence, tell nothing about close calls.
_RIVAL_LOG_ODDS = -8.0


def sound_evidence(cues: Sequence[Cue], text_log_odds: np.ndarray) -> np.ndarray:
    """Log odds to add at each gap; `cues[i]` describes the gap scored by `text_log_odds[i]`."""
    heard = np.nan_to_num([(cue.pause_before, cue.music, cue.voice_change) for cue in cues])
    pauses = np.log(np.clip(heard[:, 0], *_PAUSE_RANGE_SECONDS))
    between = probability(text_log_odds)
    within = (1 - between) * probability(text_log_odds - _RIVAL_LOG_ODDS) + 1e-6
    return (
        _evidence(pauses, _PAUSE, between, within)
        + _evidence(heard[:, 1], _MUSIC, between, within)
        + _evidence(heard[:, 2], _VOICE, between, within)
    )


def _evidence(
    values: np.ndarray, guess: _Guess, between: np.ndarray, within: np.ndarray
) -> np.ndarray:
    """The log ratio of two normal curves, fitted to the likely boundaries and to the rest."""
    if np.ptp(values) == 0:
        return np.zeros(len(values))
    usual = np.average(values, weights=within)
    above = values - usual
    rise = (between @ above + _GUESS_WORTH_GAPS * guess.rise) / (between.sum() + _GUESS_WORTH_GAPS)
    rise = max(rise, 0)
    scatter = within @ above**2 + between @ (above - rise) ** 2
    variance = (scatter + _GUESS_WORTH_GAPS * guess.spread**2) / (
        within.sum() + between.sum() + _GUESS_WORTH_GAPS
    )
    return np.clip(rise * (above - rise / 2) / variance, -_MOST_LOG_ODDS, _MOST_LOG_ODDS)
