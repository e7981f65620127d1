"""Two networks that tag each character: one reads BERT's states, and a small one the bare text.

BERT is too slow to read a long story whole, so the small one, which it taught, reads the rest.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from textproc.head_files import HEADS
from textproc.tags import part_of_speech

STATE_TAGGER, TEXT_TAGGER = "names_from_states.onnx", "names_from_text.onnx"
CHARACTERS = "name_characters.txt"

_WORD_CLASSES = ("", "nr", "nrt", "nrfg", "ns", "nt", "nz", "j", "eng", "x", *"nvmapcdruf")
WORD_FEATURES = 4 * len(_WORD_CLASSES)


@lru_cache(maxsize=40_000)
def _features_of(word: str) -> tuple[int, ...]:
    tag = part_of_speech(word)
    number = next(_WORD_CLASSES.index(name) for name in (tag, tag[0], "") if name in _WORD_CLASSES)
    last = len(word) - 1
    return tuple(4 * number + (place == 0) + 2 * (place == last) for place in range(len(word)))


def word_features(words: Sequence[str]) -> np.ndarray:
    """For each character, its word's class in jieba's dictionary and its place in the word."""
    return np.array([feature for word in words for feature in _features_of(word)], np.int64)


def numbered(characters: str) -> dict[str, int]:
    """0 is left for any other character."""
    return {character: number for number, character in enumerate(characters, 1)}


@cache
def _character_numbers() -> dict[str, int]:
    return numbered(HEADS.read(CHARACTERS).decode())


def tag_states(states: np.ndarray, features: np.ndarray) -> np.ndarray:
    """Each tag's chance, a row a character."""
    inputs = {"given": states[None], "features": features[None]}
    return HEADS.graph(STATE_TAGGER).run(None, inputs)[0][0]


def tag_text(text: str, features: np.ndarray) -> np.ndarray:
    numbers = _character_numbers()
    given = np.array([numbers.get(character, 0) for character in text], np.int64)
    inputs = {"given": given[None], "features": features[None]}
    return HEADS.graph(TEXT_TAGGER).run(None, inputs)[0][0]
