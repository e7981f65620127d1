"""Term weights over sparse tables whose rows are documents."""

import numpy as np
from scipy.sparse import csr_matrix


def entry_rows(table: csr_matrix) -> np.ndarray:
    """The row of each stored entry."""
    return np.repeat(np.arange(table.shape[0], dtype=np.int32), np.diff(table.indptr))


def with_values(table: csr_matrix, values: np.ndarray) -> csr_matrix:
    return csr_matrix((values.astype(np.float32), table.indices, table.indptr), shape=table.shape)


def _per_entry(table: csr_matrix, reduce: np.ufunc, values: np.ndarray) -> np.ndarray:
    """Reduce each row's values, and give every entry its row's result."""
    sizes = np.diff(table.indptr)
    filled = sizes > 0
    results = reduce.reduceat(values, table.indptr[:-1][filled]) if table.nnz else values
    return np.maximum(np.repeat(results, sizes[filled]), 1e-30)


def unit_rows(table: csr_matrix) -> csr_matrix:
    """Scale each row to length 1."""
    return with_values(table, table.data / np.sqrt(_per_entry(table, np.add, table.data**2)))


def shares(table: csr_matrix) -> csr_matrix:
    """Scale each row to sum to 1."""
    return with_values(table, table.data / _per_entry(table, np.add, table.data))


def atc(counts: csr_matrix, idf: np.ndarray) -> csr_matrix:
    """SMART's ATC: (0.5 + 0.5 tf / max tf) · idf, cosine-normalised."""
    augmented = 0.5 + 0.5 * counts.data / _per_entry(counts, np.maximum, counts.data)
    return unit_rows(with_values(counts, augmented * idf[counts.indices]))


def tf_idf(counts: csr_matrix, idf: np.ndarray) -> csr_matrix:
    """tf · idf, cosine-normalised."""
    return unit_rows(with_values(counts, counts.data * idf[counts.indices]))


def heaviest(table: csr_matrix, most: int | np.ndarray) -> csr_matrix:
    """Keep the `most` largest entries of each row: one number for all, or one a row."""
    limits = np.broadcast_to(most, table.shape[0])
    keep = np.ones(table.nnz, bool)
    sizes = np.diff(table.indptr)
    for row in np.flatnonzero(sizes > limits).tolist():
        start, end = table.indptr[row : row + 2]
        dropped = end - start - limits[row]
        keep[start + np.argpartition(table.data[start:end], dropped - 1)[:dropped]] = False
    offsets = np.concatenate([[0], np.cumsum(np.minimum(sizes, limits))])
    return csr_matrix((table.data[keep], table.indices[keep], offsets), shape=table.shape)
