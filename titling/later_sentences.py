"""Finds the sentences past a story's opening that may deny, cancel or attribute what it said.

BERT is too slow to read every story whole, so a linear model on characters reads the rest.
"""

import json
from functools import cache

from textproc.normalise import normalise
from textproc.sentences import split_sentences
from titling.head_files import HEADS

_LONGEST_SENTENCE = 60
_MOST_CHARACTERS = 90


def pieces(text: str) -> list[str]:
    """Sentences, with a long or unpunctuated one in overlapping parts."""
    step = _LONGEST_SENTENCE * 2 // 3
    return [
        sentence[start : start + _LONGEST_SENTENCE]
        for sentence in split_sentences(text)
        for start in range(0, max(len(sentence) - _LONGEST_SENTENCE + step, 1), step)
    ]


def character_groups(sentence: str) -> list[str]:
    letters = "".join(filter(str.isalpha, normalise(sentence)))
    return sorted({*letters, *map(str.__add__, letters, letters[1:])})


@cache
def _weights() -> dict[str, float]:
    """Log-odds for each group. That of the empty group is the bias."""
    return json.loads(HEADS.read("later_sentences.json"))


def overturning_sentences(rest: str, least_odds: float = 0) -> list[str]:
    if not rest:
        return []
    weights, chosen, room = _weights(), [], _MOST_CHARACTERS
    scores = {
        piece: weights[""] + sum(weights.get(group, 0) for group in character_groups(piece))
        for piece in pieces(rest)
    }
    for piece in sorted(scores, key=lambda piece: -scores[piece]):
        if scores[piece] > least_odds and len(piece) <= room:
            chosen.append(piece)
            room -= len(piece)
    return chosen
