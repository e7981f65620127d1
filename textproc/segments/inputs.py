"""What the tagger is told of each clause, and of the gap before it."""

from collections.abc import Sequence

import numpy as np

from textproc.segments.clauses import Clauses
from textproc.segments.gaps.cohesion import GramWeights
from textproc.segments.repetition import Repeats
from textproc.segments.symbols import Mark, Stream, keys, ngram_hashes

COHESION_UNIT = 4
_REACHES = ((10, 10), (40, 40), (120, 120), (400, 400), (10, 200), (200, 10))
_NEARBY_SYMBOLS = 300
_SURE_LOG_ODDS = 10


def clause_features(
    clauses: Clauses, vocabulary: GramWeights, gap_log_odds: np.ndarray, is_formula: Sequence[bool]
) -> dict[str, np.ndarray]:
    """Named groups of columns. The last two arguments are by line, not by clause."""
    stream = clauses.stream
    pairs, triples = (Repeats.of(stream, vocabulary, n) for n in (2, 3))
    opens_line, by_gap = np.zeros((2, len(clauses)))
    opens_line[clauses.firsts[:-1]] = 1
    by_gap[clauses.firsts[1:-1]] = np.clip(gap_log_odds / _SURE_LOG_ODDS, -1, 1) + 1
    return {
        "gap model": np.column_stack([by_gap, np.maximum(by_gap - 0.7, 0) * 3]),
        "formula": np.repeat(is_formula, np.diff(clauses.firsts))[:, None],
        "layout": np.column_stack([opens_line, *_marks(stream), *_lengths(stream)]),
        "cohesion": pairs.cut_log_odds() / COHESION_UNIT,
        "recurrence": np.hstack([pairs.distances(), triples.distances()]) * 2,
        "subject": window_cosines(vocabulary.subjects(stream), stream.edges),
    }


def window_cosines(vectors: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """How alike the sums of the vectors before and after each gap are, a column for each reach."""
    totals = np.cumsum(np.pad(vectors, ((1, 0), (0, 0))), axis=0, dtype=np.float32)
    columns = []
    for back, ahead in _REACHES:
        firsts = np.maximum(np.searchsorted(edges, edges[:-1] - back, "right") - 1, 0)
        stops = np.minimum(np.searchsorted(edges, edges[:-1] + ahead), len(vectors))
        before, after = totals[:-1] - totals[firsts], totals[stops] - totals[:-1]
        lengths = np.linalg.norm(before, axis=1) * np.linalg.norm(after, axis=1)
        columns.append(np.einsum("cw,cw->c", before, after) / (lengths + 1e-6))
    return np.column_stack(columns)


def inner_keys(stream: Stream) -> np.ndarray:
    """A row for each symbol: the keys of itself, and of itself with the next."""
    return np.column_stack([keys(hashes) for hashes in ngram_hashes(stream.symbols, 2)])


def edge_keys(stream: Stream) -> np.ndarray:
    """A row for each clause: the keys of its first one to three symbols, and last one or two."""
    one, two, three = ngram_hashes(np.pad(stream.symbols, 2), 3)
    firsts, stops = stream.edges[:-1] + 2, stream.edges[1:] + 2
    opening = [keys(hashes[firsts], salt=1) for hashes in (one, two, three)]
    return np.column_stack([*opening, keys(one[stops - 1], salt=2), keys(two[stops - 2], salt=2)])


def _marks(stream: Stream) -> list[np.ndarray]:
    """The mark before the clause, and how often marks of its sort occur nearby."""
    starts = stream.edges[:-1]
    firsts = np.searchsorted(starts, starts - _NEARBY_SYMBOLS)
    stops = np.searchsorted(starts, starts + _NEARBY_SYMBOLS)
    columns = []
    for mark in (Mark.COMMA, Mark.STOP):
        marked = np.concatenate([[False], stream.marks == mark])
        counts = np.cumsum(marked)
        columns += [marked[:-1], np.sqrt((counts[stops] - counts[firsts]) / (stops - firsts))]
    return columns


def _lengths(stream: Stream) -> list[np.ndarray]:
    """The clause's length, and its nearness to either end of the programme."""
    before, after = stream.edges[:-1], stream.edges[-1] - stream.edges[1:]
    nearness = [np.exp(-side / reach) for side in (before, after) for reach in (20, 300)]
    return [np.log1p(stream.lengths) - 2, *nearness]
