"""Fits the tables of the papers' word-picking methods: nbl, nbf, ir and em.

Whole tables would hold tens of millions of weights, so each row keeps its heaviest. `room` scales
how many: common words get more, as their weight is spread more widely.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_matrix, vstack

from textproc.term_weights import atc, entry_rows, heaviest, shares, tf_idf, with_values
from titling.model.training.pairs import Pairs

EM_ROUNDS = 4
EM_MOST_LINKS = 30_000_000
IR_PRIOR_POWER = 0.1
_TOPIC_SMOOTHING = 20.0
_FEWEST_FOR_TOPIC_RATE = 5
_BLOCK_ROWS = 1000


def _rate_counts(pairs: Pairs, by_stories: bool) -> tuple[np.ndarray, np.ndarray]:
    texts, titles = pairs.texts, pairs.titles
    if by_stories:
        texts, titles = texts.sign(), titles.sign()
    return texts.multiply(titles).sum(axis=0).A1, texts.sum(axis=0).A1


def fit_nbl(pairs: Pairs, by_topic: Sequence[Pairs], by_stories: bool) -> np.ndarray:
    """P(w) for the corpus and then for each topic, whose few counts lean on the corpus's."""
    hits, chances = _rate_counts(pairs, by_stories)
    rows = [hits / np.maximum(chances, 1)]
    for topical in by_topic:
        hits, chances = _rate_counts(topical, by_stories)
        smoothed = (hits + _TOPIC_SMOOTHING * rows[0]) / (chances + _TOPIC_SMOOTHING)
        rows.append(np.where(chances >= _FEWEST_FOR_TOPIC_RATE, smoothed, np.nan))
    return np.round(rows, 2).astype(np.float16)


def _limits(table: csr_matrix, room: float) -> np.ndarray:
    """How many weights to keep for each of the table's columns."""
    return (room * np.sqrt(table.getnnz(axis=0))).astype(np.int64)


def _products(left: csr_matrix, right: csr_matrix) -> Iterator[tuple[slice, csr_matrix]]:
    """leftᵀ · right, some rows at a time."""
    turned = left.T.tocsr()
    for start in range(0, turned.shape[0], _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        yield rows, turned[rows] @ right


def fit_nbf(pairs: Pairs, room: float) -> csr_matrix:
    """P(l | k) = C(k, l) / Σ C(k, l)."""
    limits = _limits(pairs.texts, room)
    blocks = _products(pairs.texts, pairs.targets)
    return vstack([heaviest(shares(block), limits[rows]) for rows, block in blocks], format="csr")


def _ir_rows(pairs: Pairs) -> Iterator[tuple[slice, csr_matrix]]:
    """The paper's M = Tᵀ D. Its rows are scaled to length 1 when they are weighted."""
    lengths = np.maximum(pairs.titles.sum(axis=1).A1, 1)
    titles = with_values(pairs.targets, pairs.targets.data / lengths[entry_rows(pairs.targets)])
    return _products(titles, pairs.texts)


def fit_ir(pairs: Pairs, room: float) -> csr_matrix:
    """M under tf · idf, with a slight lead for title terms that are used more."""
    limits = _limits(pairs.targets, room)
    table = vstack([heaviest(tf_idf(m, pairs.idf), limits[rows]) for rows, m in _ir_rows(pairs)])
    prior = (pairs.targets.getnnz(axis=0) / len(pairs)) ** IR_PRIOR_POWER
    return with_values(table, table.data * prior[entry_rows(table)]).T.tocsr()


def fit_ir_atc(pairs: Pairs, room: float) -> csr_matrix:
    """M as the paper weights it: ATC, with idf counted over M's own rows."""
    size, limits = pairs.texts.shape[1], _limits(pairs.targets, room)
    rows_with = sum(np.bincount(block.indices, minlength=size) for _, block in _ir_rows(pairs))
    idf = np.log(len(pairs.title_terms) / np.maximum(rows_with, 1))
    blocks = []
    for rows, block in _ir_rows(pairs):
        kept = heaviest(tf_idf(block, pairs.idf), limits[rows]).sign()
        blocks.append(atc(block, idf).multiply(kept))
    table = vstack(blocks, format="csr")
    return with_values(table, table.data * idf[table.indices]).T.tocsr()


def _links(texts: csr_matrix, targets: csr_matrix) -> tuple[np.ndarray, np.ndarray]:
    """For each title term's occurrence, how many story terms it has; and those terms' entries."""
    stories = entry_rows(targets)
    sizes = np.diff(texts.indptr)[stories]
    firsts = (texts.indptr[stories] - (np.cumsum(sizes) - sizes)).astype(np.int32)
    return sizes, np.repeat(firsts, sizes) + np.arange(sizes.sum(), dtype=np.int32)


def em_sources(pairs: Pairs) -> int:
    """How many of each story's heaviest terms EM can link to its title within its memory."""
    return max(12, EM_MOST_LINKS // max(pairs.targets.nnz, 1))


def fit_em(pairs: Pairs, room: float, sources: int) -> csr_matrix:
    """IBM Model 1's P(l | k), from a uniform start, without a null word."""
    texts = pairs.texts.multiply(heaviest(tf_idf(pairs.texts, pairs.idf + 1e-6), sources).sign())
    targets = pairs.targets
    table = (texts.T.tocsr() @ targets).sorted_indices()
    sizes, entries = _links(texts, targets)
    width = np.int64(table.shape[1])
    codes = texts.indices[entries] * width + np.repeat(targets.indices, sizes)
    cells = np.searchsorted(entry_rows(table) * width + table.indices, codes).astype(np.int32)
    counts, groups = texts.data[entries], np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    del codes, entries
    table = with_values(table, np.ones(table.nnz))
    for _ in range(EM_ROUNDS):
        credit = counts * table.data[cells]
        totals = np.maximum(np.bincount(groups, credit, len(sizes)), 1e-30)
        credit *= (targets.data / totals).astype(np.float32)[groups]
        table = shares(with_values(table, np.bincount(cells, credit, table.nnz)))
    return heaviest(table, _limits(texts, room))
