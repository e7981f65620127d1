"""Finds where the stories that a programme's headlines announce begin."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from textproc.segments.gaps.cohesion import GramWeights
from textproc.segments.line_scores import LineScores
from textproc.segments.spans import HEADLINES, Span
from textproc.segments.symbols import Mark, Stream, closing_mark, keys, look_up, ngram_hashes

_SYMBOLS_AHEAD = 15_000  # about an hour
_LEAD_SYMBOLS, _RECENT_SYMBOLS = 50, 400
_LONGEST_HEADLINE = 50
_LEAST_SHARED, _MOST_SAID_BEFORE = 0.3, 0.2
_NEARLY_BEST = 0.8
_ANNOUNCED_LOG_ODDS = 3.5


def announced_cuts(scores: LineScores, spans: Sequence[Span], weights: GramWeights) -> np.ndarray:
    """Log odds to add at each gap.

    A headline's words return in its story's lead, so the likeliest gap just before them gains.
    Cohesion can't find these cuts: to it, the headlines and all their stories are one subject.
    """
    added, edges = np.zeros(len(scores.cuts)), scores.edges
    for span in spans:
        if span.kind == HEADLINES and span.stop < len(scores.lines):
            stop = np.searchsorted(edges, edges[span.stop] + _SYMBOLS_AHEAD)
            later = character_pairs(Stream.of(scores.lines[span.stop : stop]))
            headlines = _headlines(scores.lines[span.first : span.stop])
            returns = [_first_return(headline, later, weights) for headline in headlines]
            for place in (edges[span.stop] + found for found in returns if found):
                last = np.searchsorted(edges, place, "right") - 1
                first = np.clip(np.searchsorted(edges, place - _LEAD_SYMBOLS), span.stop, last)
                added[first - 1 + scores.cuts[first - 1 : last].argmax()] = _ANNOUNCED_LOG_ODDS
    return added


def _headlines(lines: Sequence[str]) -> list[str]:
    """A sentence each. Long ones mean that a story may have several, and then none is used."""
    ends = [end for end, line in enumerate(lines[:-1], 1) if closing_mark(line) != Mark.COMMA]
    sentences = ["".join(lines[first:stop]) for first, stop in pairwise([0, *ends, len(lines)])]
    return sentences if max(map(len, sentences)) <= _LONGEST_HEADLINE else []


def _first_return(headline: str, pairs: np.ndarray, weights: GramWeights) -> int | None:
    """Where among `pairs` a headline is told again, if its subject is new there."""
    wanted = np.unique(character_pairs(Stream.of([headline])))
    idf, shares = weights.idf[look_up(weights.known, wanted)], np.zeros(len(pairs))
    parts = idf / (idf.sum() + 10)
    for pair, part in zip(wanted, parts, strict=True):
        counts = np.cumsum(np.pad(pairs == pair, (1, _LEAD_SYMBOLS - 1)))
        shares += part * (counts[_LEAD_SYMBOLS:] > counts[:-_LEAD_SYMBOLS])
    if shares.max(initial=0) < _LEAST_SHARED:
        return None
    start = int((np.isin(pairs, wanted) & (shares >= _NEARLY_BEST * shares.max())).argmax())
    said_before = parts @ np.isin(wanted, pairs[:start][-_RECENT_SYMBOLS:])
    return start if said_before < _MOST_SAID_BEFORE else None


def character_pairs(stream: Stream) -> np.ndarray:
    return keys(ngram_hashes(stream.symbols, 2)[-1][:-1])
