"""The words that a model knows, with the number of training stories that hold each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np


class Vocabulary(Mapping[str, int]):
    """Maps a word to its number of stories. Words are numbered from the commonest."""

    def __init__(self, words: Sequence[str], stories: np.ndarray, total: int) -> None:
        self.words = words
        self.stories = stories
        self.total = total
        self.numbers = dict(zip(words, range(len(words)), strict=True))

    def __getitem__(self, word: str) -> int:
        return int(self.stories[self.numbers[word]])

    def __contains__(self, word: object) -> bool:
        return word in self.numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def idf(self) -> np.ndarray:
        """log(N / df) by number. The extra last entry, found at -1, is for unknown words."""
        stories = np.append(np.maximum(self.stories, 1), [1])
        return np.log(self.total / stories).astype(np.float32)

    def encode(self, words: Iterable[str]) -> np.ndarray:
        """The words' numbers, with -1 for an unknown word."""
        number = self.numbers.get
        return np.array([number(word, -1) for word in words], np.int32)
