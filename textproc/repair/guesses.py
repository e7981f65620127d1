"""What BERT would write at each place of a heard text.

BERT costs a twentieth of Whisper for each reading, so it reads once, with all the doubtful
characters hidden together. It gives an opinion on those that it can see too, though a meeker one.
"""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from lm.bert import Bert
from lm.bert.tokens import Tokeniser
from textproc.repair.heard_text import Change
from textproc.script import to_simplified
from textproc.sounds import readings, sounds

_CONTEXT = 12  # characters on either side
_LONGEST_HIDDEN_RUN = 2
_MOST_GUESSES, _LEAST_GUESS, _MOST_HOMOPHONES = 20, -6.0, 4
_LEAST_SCORE, _MOST_GAIN, _LEAST_SHARE = -16.0, 10.0, 0.01


class Guesses:
    def __init__(self, bert: Bert, text: str, error_odds: Mapping[int, float]) -> None:
        """`error_odds` has at least one place. The most doubtful are the first to be hidden."""
        self._text, self._tokeniser = text, bert.tokeniser
        self.hidden = _places_to_hide(error_odds)
        self._first = first = max(min(error_odds) - _CONTEXT, 0)
        read = text[first : max(error_odds) + _CONTEXT + 1]
        self._rows = bert.guesses(read, sorted(place - first for place in self.hidden))

    def likeliest(self, place: int) -> list[str]:
        """Of all characters, and of those that sound like the one that is there."""
        row = self._rows[place - self._first]
        best = np.argpartition(-row, _MOST_GUESSES)[:_MOST_GUESSES]
        alike = self._homophones(self._text[place])
        numbers = {
            *best[row[best] > _LEAST_GUESS],
            *alike[np.argsort(-row[alike])][:_MOST_HOMOPHONES],
        }
        return [to_simplified(self._tokeniser.vocabulary[number]) for number in sorted(numbers)]

    def features(self, change: Change) -> dict[str, float]:
        hidden = [self._scores(*step) for step in change if step[0] in self.hidden]
        seen = [self._scores(*step) for step in change if step[0] not in self.hidden]
        shares = [self._share(*step) for step in change if step[0] in self.hidden]
        return {
            "bert_share": sum(math.log(share + _LEAST_SHARE) for share in shares),
            "bert_least_share": min(shares, default=0),
            "bert_certainty": min((math.exp(new / 2) for _, new in hidden), default=0),
            "bert_gain": sum(min(new - old, _MOST_GAIN) for old, new in hidden),
            "bert_loss": sum(min(new - old, 0) for old, new in hidden),
            "bert_new": sum(new for _, new in hidden),
            "bert_saw": len(seen),
            "bert_gain_on_sight": sum(new - old for old, new in seen),
        }

    def _share(self, place: int, character: str) -> float:
        """Of the probability of all that sound like the character or like the one that is there."""
        rivals = self._homophones(self._text[place], character)
        total = float(np.exp(self._rows[place - self._first][rivals]).sum())
        return min(math.exp(self._scores(place, character)[1]) / (total + 1e-7), 1)

    def _homophones(self, *characters: str) -> np.ndarray:
        by_sound = _tokens_by_sound(self._tokeniser, self._rows.shape[1])
        found = {n for one in characters for sound in sounds(one) for n in by_sound.get(sound, ())}
        return np.array(sorted(found), np.int64)

    def _scores(self, place: int, character: str) -> tuple[float, float]:
        """The log-probabilities of the character that is there, and of this one."""
        if not 0 <= place - self._first < len(self._rows):
            return 0.0, _LEAST_SCORE
        row = self._rows[place - self._first]
        old, new = (
            max(float(row[number]), _LEAST_SCORE) if number and number < len(row) else _LEAST_SCORE
            for number in map(self._tokeniser.number, (self._text[place], character))
        )
        return old, new


@lru_cache(maxsize=1)
def _tokens_by_sound(tokeniser: Tokeniser, count: int) -> dict[str, list[int]]:
    """Simplified characters only."""
    numbers: dict[str, list[int]] = {}
    for number, token in enumerate(tokeniser.vocabulary[:count]):
        if len(token) == 1 and token.encode("gb2312", "ignore") and readings(token):
            for sound in sounds(token):
                numbers.setdefault(sound, []).append(number)
    return numbers


def _places_to_hide(error_odds: Mapping[int, float]) -> set[int]:
    """BERT can't fill a long gap."""
    hidden: set[int] = set()
    for place in sorted(error_odds, key=lambda place: -error_odds[place]):
        starts = range(place - _LONGEST_HIDDEN_RUN, place + 1)
        runs = (set(range(start, start + _LONGEST_HIDDEN_RUN + 1)) - {place} for start in starts)
        if not any(run <= hidden for run in runs):
            hidden.add(place)
    return hidden
