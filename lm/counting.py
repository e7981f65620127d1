"""Counts the bigrams and trigrams of numbered words."""

import itertools
from dataclasses import dataclass

import numpy as np

UNKNOWN, START, END = 0, 1, 2
MARKERS = ("<unk>", "<s>", "</s>")
BITS = 21  # three word numbers fit one 64-bit code
MASK = (1 << BITS) - 1


@dataclass(frozen=True)
class Counts:
    """Sorted n-gram codes, how often each occurs, and in how many stories."""

    codes: np.ndarray
    occurrences: np.ndarray
    stories: np.ndarray


def pad(words: np.ndarray, stories: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Put <s> before each sentence, and drop empty ones. Every sentence must end with END."""
    opens = np.concatenate([[True], words[:-1] == END])
    filled = ~(opens & (words == END))
    words, stories, places = words[filled], stories[filled], np.flatnonzero(opens[filled])
    return np.insert(words, places, START), np.insert(stories, places, stories[places])


def _codes(words: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray]:
    """The code of each n-gram that lies inside a sentence, and a mask of where they start."""
    length = max(len(words) - order + 1, 0)
    codes, inside = words[:length].astype(np.int64), np.ones(length, bool)
    for step in range(1, order):
        inside &= words[step - 1 : step - 1 + length] != END
        codes <<= BITS
        codes |= words[step : step + length]
    return codes[inside], inside


def _repeats(codes: np.ndarray, stories: np.ndarray, block: int = 50_000) -> np.ndarray:
    """The codes that their story has had before; found in blocks, as small sorts are fast."""
    edges = np.unique([*np.searchsorted(stories, stories[::block]), len(codes)])
    found = [np.zeros(0, np.int64)]
    for start, end in itertools.pairwise(edges):
        order = start + np.argsort(codes[start:end], kind="stable")
        code, story = codes[order], stories[order]
        found.append(code[1:][(code[1:] == code[:-1]) & (story[1:] == story[:-1])])
    return np.concatenate(found)


def count(words: np.ndarray, stories: np.ndarray, order: int) -> Counts:
    """Count the n-grams of padded words; `stories` gives each word's story, in rising order."""
    codes, inside = _codes(words, order)
    repeated, repeats = np.unique(
        _repeats(codes, stories[: len(inside)][inside]), return_counts=True
    )
    codes, occurrences = np.unique(codes, return_counts=True)
    story_counts = occurrences.astype(np.int32)
    story_counts[np.searchsorted(codes, repeated)] -= repeats
    return Counts(codes, occurrences.astype(np.int32), story_counts)
