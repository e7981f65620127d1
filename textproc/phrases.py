"""Key phrases: adjacent words that belong together (Chen and Lee, 2003)."""

import itertools
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

import numpy as np

from textproc.sequences import Sequences

Word = TypeVar("Word", bound=Hashable)

ROUNDS = 3
LEAST_ASSOCIATION = 0.12
FEWEST_STORIES = 5
MOST_WORDS = 4


def _strong_pairs(text: Sequences, joinable: np.ndarray) -> np.ndarray:
    """Pairs with a high P(a, b) / sqrt(P(a) P(b)), each coded as a * size + b."""
    ids, size = text.ids, len(joinable)
    usable = joinable[ids[:-1]] & joinable[ids[1:]]
    codes = ids[:-1][usable].astype(np.int64) * size + ids[1:][usable]
    pairs, together = np.unique(codes, return_counts=True)
    alone = np.bincount(ids, minlength=size).astype(np.float64)
    association = together / np.sqrt(alone[pairs // size] * alone[pairs % size])
    pairs = pairs[(together >= FEWEST_STORIES) & (association >= LEAST_ASSOCIATION)]
    places = _places(text, pairs, size)
    found = np.searchsorted(pairs, ids[places].astype(np.int64) * size + ids[places + 1])
    once_a_story = np.unique(found * len(text) + text.rows[places]) // len(text)
    return pairs[np.bincount(once_a_story, minlength=len(pairs)) >= FEWEST_STORIES]


def _places(text: Sequences, pairs: np.ndarray, size: int) -> np.ndarray:
    """Where the pairs start."""
    firsts, seconds = np.zeros(size, bool), np.zeros(size, bool)
    firsts[pairs // size], seconds[pairs % size] = True, True
    places = np.flatnonzero(firsts[text.ids[:-1]] & seconds[text.ids[1:]])
    codes = text.ids[places].astype(np.int64) * size + text.ids[places + 1]
    return places[pairs[np.searchsorted(pairs, codes) % max(len(pairs), 1)] == codes]


def _joined(text: Sequences, pairs: np.ndarray, size: int) -> Sequences:
    """Replace each pair by a new number. Where pairs overlap, the first wins."""
    places = _places(text, pairs, size)
    places = places[np.diff(places, prepend=-2) > 1]
    ids, keep = text.ids.copy(), np.ones(len(text.ids), bool)
    ids[places] = size + np.searchsorted(
        pairs, ids[places].astype(np.int64) * size + ids[places + 1]
    )
    keep[places + 1] = False
    return Sequences(ids, text.offsets).where(keep)


def learn_phrases(text: Sequences, joinable: np.ndarray) -> list[tuple[int, ...]]:
    """Join strongly associated neighbours, round after round, so that phrases grow."""
    size = len(joinable)
    units: list[tuple[int, ...]] = [(word,) for word in range(size)]
    for _ in range(ROUNDS):
        count = len(units)
        pairs = _strong_pairs(text, np.append(joinable, np.ones(count - size, bool)))
        lengths = np.array([len(unit) for unit in units])
        pairs = pairs[lengths[pairs // count] + lengths[pairs % count] <= MOST_WORDS]
        if not len(pairs):
            break
        text = _joined(text, pairs, count)
        units += [units[pair // count] + units[pair % count] for pair in pairs.tolist()]
    return sorted(set(units[size:]))


class KeyPhrases(Generic[Word]):
    """Finds known phrases among words, by greedy longest match."""

    def __init__(self, phrases: Iterable[Sequence[Word]]) -> None:
        self.phrases = {tuple(phrase) for phrase in phrases}
        self._openings = {phrase[:2] for phrase in self.phrases}

    def spans(self, words: Sequence[Word]) -> list[tuple[int, int]]:
        """The start and end of each phrase found."""
        found, done, openings = [], 0, self._openings
        pairs = itertools.pairwise(words)
        for start in [place for place, pair in enumerate(pairs) if pair in openings]:
            if start < done:
                continue
            for end in range(min(len(words), start + MOST_WORDS), start + 1, -1):
                if tuple(words[start:end]) in self.phrases:
                    found.append((start, end))
                    done = end
                    break
        return found
