"""Turn the odds of Whisper's tokens into those of the letters that they spell.

A token may hold several Chinese characters or a part of one, so tokens are compared as bytes.
"""

import codecs
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from asr.transcript import Letter

Token = TypeVar("Token")
Rivals = Sequence[tuple[Token, float]]
"""The likeliest tokens at one step with their probabilities, the chosen one among them."""

LEAST_RUNNER_UP = 0.001
MOST_RUNNERS_UP = 5


def rate_letters(steps: Iterable[tuple[bytes, Rivals[bytes]]]) -> tuple[Letter, ...]:
    """A rating for each letter and digit of the text that the chosen tokens make."""
    letters = []
    decoder = codecs.getincrementaldecoder("utf-8")("ignore")
    probability, runners_up = 1.0, defaultdict[str, float](float)
    for byte, share, others in _bytes(steps):
        begun = decoder.getstate()[0]
        for rest, odds in others:
            runners_up[_leading_letters(begun + rest)] += probability * odds
        probability *= share
        if character := decoder.decode(byte):
            if character.isalnum():
                letters.append(_letter(probability, runners_up))
            probability, runners_up = 1.0, defaultdict(float)
    return tuple(letters)


def _bytes(
    steps: Iterable[tuple[bytes, Rivals[bytes]]],
) -> Iterator[tuple[bytes, float, Rivals[bytes]]]:
    """Each byte, its probability given those before, and the rivals that part from it there."""
    for token, rivals in steps:
        # To pause or to punctuate is no other reading of the sound.
        left = 1 - sum(odds for rival, odds in rivals if rival != token and _is_mark(rival))
        rivals = [(rival, odds) for rival, odds in rivals if rival == token or not _is_mark(rival)]
        for place in range(len(token)):
            byte = token[place : place + 1]
            parting = [(r[place:], o / left) for r, o in rivals if r[place : place + 1] not in byte]
            rivals = [(r, odds) for r, odds in rivals if r[place : place + 1] in byte]
            agreeing = sum(odds for _, odds in rivals)
            yield byte, min(agreeing / left, 1.0), parting
            left = agreeing


def _is_mark(token: bytes) -> bool:
    text = token.decode(errors="replace")
    return not any(character.isalnum() or character == "\ufffd" for character in text)


def _leading_letters(data: bytes) -> str:
    text = data.decode(errors="replace").lstrip()
    return text[: next((n for n, c in enumerate(text) if not c.isalnum()), len(text))]


def _letter(probability: float, runners_up: dict[str, float]) -> Letter:
    runners_up.pop("", None)
    likeliest = sorted(runners_up.items(), key=lambda item: -item[1])[:MOST_RUNNERS_UP]
    kept = tuple((text, round(odds, 3)) for text, odds in likeliest if odds >= LEAST_RUNNER_UP)
    return Letter(round(probability, 3), kept)
