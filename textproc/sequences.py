"""Many stories' words as one array of numbers, so that a whole corpus is counted at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

BREAK = 0  # stands for punctuation that ends a clause; every story ends with one
MARK = 1  # stands for other punctuation


@dataclass(frozen=True)
class Sequences:
    """Story i is ids[offsets[i]:offsets[i + 1]]."""

    ids: np.ndarray
    offsets: np.ndarray

    @classmethod
    def of(cls, rows: Iterable[Sequence[int] | np.ndarray]) -> "Sequences":
        arrays = [np.asarray(row, np.int32) for row in rows]
        offsets = np.cumsum([0, *map(len, arrays)])
        return cls(np.concatenate([np.zeros(0, np.int32), *arrays]), offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> np.ndarray:
        return self.ids[self.offsets[row] : self.offsets[row + 1]]

    @cached_property
    def rows(self) -> np.ndarray:
        """The story that each word belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.offsets))

    def take(self, rows: Iterable[int]) -> "Sequences":
        return Sequences.of(self[row] for row in rows)

    def where(self, keep: np.ndarray) -> "Sequences":
        before = np.concatenate([np.zeros(1, np.int32), np.cumsum(keep, dtype=np.int32)])
        return Sequences(self.ids[keep], before[self.offsets].astype(np.int64))

    def renumbered(self, numbers: np.ndarray) -> "Sequences":
        return Sequences(numbers.astype(np.int32)[self.ids], self.offsets)

    def counts(self, size: int, weights: np.ndarray | None = None) -> "csr_matrix":
        """A story-by-word table of counts, leaving out negative numbers."""
        from scipy.sparse import csr_matrix

        known = self.ids >= 0
        kept = self.where(known)
        values = np.ones(len(kept.ids), np.float32) if weights is None else weights[known]
        table = csr_matrix((values, kept.ids, kept.offsets), shape=(len(self), size))
        table.sum_duplicates()
        return table
