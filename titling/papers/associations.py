"""Sparse tables of positive weights, stored in a byte each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix, vstack

_STEPS_PER_E = 12  # a weight comes back within 4% of its value
TOPIC_SHARE = 0.5


def pack_table(table: csr_matrix) -> dict[str, np.ndarray]:
    """Columns are stored as gaps, a byte plane at a time, which compresses far better."""
    table.sort_indices()
    sizes = np.diff(table.indptr)
    gaps = np.diff(table.indices, prepend=0)
    firsts = table.indptr[:-1][sizes > 0]
    gaps[firsts] = table.indices[firsts]
    largest = table.data.max(initial=1e-9)
    levels = np.round(-_STEPS_PER_E * np.log(np.maximum(table.data / largest, 1e-9)))
    return {
        "shape": np.array(table.shape),
        "sizes": sizes.astype(np.int32),
        "gaps": gaps.astype("<u4").view(np.uint8).reshape(-1, 4).T[:3].copy(),
        "levels": levels.astype(np.uint8),
        "largest": np.array(largest, np.float32),
    }


def unpack_table(arrays: dict[str, np.ndarray]) -> csr_matrix:
    low, middle, high = arrays["gaps"].astype(np.int64)
    offsets = np.concatenate([[0], np.cumsum(arrays["sizes"])])
    running = np.concatenate([[0], np.cumsum(low | middle << 8 | high << 16)])
    columns = running[1:] - np.repeat(running[offsets[:-1]], arrays["sizes"])
    scale = (arrays["largest"] * np.exp(-np.arange(256) / _STEPS_PER_E)).astype(np.float32)
    table = csr_matrix((scale[arrays["levels"]], columns, offsets), shape=tuple(arrays["shape"]))
    table.check_format()  # SciPy trusts a table's columns, and this may be a stranger's
    return table


def weighted_rows(table: csr_matrix, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted sum of some rows, as a dense vector."""
    starts = table.indptr[rows]
    sizes = table.indptr[rows + 1] - starts
    entries = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
    values = table.data[entries] * np.repeat(weights, sizes)
    return np.bincount(table.indices[entries], values, table.shape[1]).astype(np.float64)


@dataclass(frozen=True)
class Associations:
    """Weights from story terms (rows) to title terms (columns).

    The first block of rows is the whole corpus's; each topic with its own model has a further one.
    """

    table: csr_matrix
    terms: int

    @staticmethod
    def pack(blocks: Sequence[csr_matrix]) -> dict[str, np.ndarray]:
        return pack_table(vstack(blocks, format="csr"))

    def scores(
        self, terms: np.ndarray, weights: np.ndarray, block: int, share: float
    ) -> np.ndarray:
        """Every title term's score, `share` of it from the topic's block."""
        if not block or self.table.shape[0] == self.terms:
            return weighted_rows(self.table, terms, weights)
        rows = np.concatenate([terms, terms + block * self.terms])
        return weighted_rows(
            self.table, rows, np.concatenate([weights * (1 - share), weights * share])
        )
