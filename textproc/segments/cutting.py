"""Chooses all of a programme's cuts and kinds together."""

from collections.abc import Callable

import numpy as np

from textproc.segments.gaps.features import log_odds, probability
from textproc.segments.spans import KINDS, STORY, Span, joined

# About four seconds of Chinese; the shortest real stories run for ten.
_SHORTEST_STORY_SYMBOLS = 16
_SCRAP_PRICE = 8.0
# Lost news is the worse error.
_OTHER_KIND_PRICE = 1.0
_NEWS_BONUS_A_SYMBOL = 0.05
_SCALE_SYMBOLS = 700
_GATHERED_SHARE = 0.2
_LENGTH_SPREAD = 0.45
_LENGTH_WEIGHT = 2.5
_UNUSUAL_STORIES = 0.3
_LOG_LENGTHS = np.linspace(np.log(10), np.log(5000), 64)
# Many recordings are one story, so the cuts together must outweigh that.
_ONE_STORY_LOG_ODDS = 2.0
_LOOK_BACK_LINES = 400

LengthScore = Callable[[np.ndarray], np.ndarray]


def choose_spans(cuts: np.ndarray, kinds: np.ndarray, edges: np.ndarray) -> list[Span]:
    """The arguments are the fields of `LineScores`.

    A first search shows how long this programme's stories run, and a second favours such lengths.
    """
    gains = np.minimum(gathered(cuts, edges), _SCRAP_PRICE - 1)
    kinds = kinds - _NEWS_BONUS_A_SYMBOL * np.diff(edges)[:, None] * (np.arange(len(KINDS)) > 0)
    spans = best_spans(gains, kinds, edges, _no_scraps)
    lengths = [edges[span.stop] - edges[span.first] for span in spans if span.kind == STORY]
    if len(lengths) > 3:
        spans = best_spans(gains, kinds, edges, _like(np.array(lengths)))
    is_all_news = all(span.kind == STORY for span in spans)
    if is_all_news and sum(gains[span.stop - 1] for span in spans[:-1]) < _ONE_STORY_LOG_ODDS:
        return [Span(0, len(kinds))]
    return spans


def gathered(cuts: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The odds, with those of nearby rivals added to the likeliest gap among them.

    Three neighbouring gaps with a chance of 0.3 each mean one sure boundary. How near counts as
    near depends on how long the stories thereabouts seem to be.
    """
    chances, places = probability(cuts), edges[1:-1]
    totals = np.concatenate([[0], np.cumsum(chances)])
    firsts, stops = (np.searchsorted(places, places + way * _SCALE_SYMBOLS) for way in (-1, 1))
    seen = np.minimum(places + _SCALE_SYMBOLS, edges[-1]) - np.maximum(places - _SCALE_SYMBOLS, 0)
    reaches = _GATHERED_SHARE * seen / (totals[stops] - totals[firsts] + 1)
    result, free = cuts.astype(float), chances * (cuts < 0)
    for gap in np.argsort(-cuts, kind="stable")[: np.count_nonzero(chances > 0.05)]:
        if free[gap] or cuts[gap] >= 0:
            near = slice(*np.searchsorted(places, places[gap] + reaches[gap] * np.array([-1, 1])))
            free[gap] = 0
            result[gap] = max(
                cuts[gap], log_odds(np.minimum(chances[gap] + free[near].sum(), 0.95))
            )
            free[near] = 0
    return result


def best_spans(
    gains: np.ndarray, kinds: np.ndarray, edges: np.ndarray, length_score: LengthScore
) -> list[Span]:
    """The spans with the highest sum of their cuts' gains, lines' kinds and stories' lengths."""
    totals = np.cumsum(np.pad(kinds, ((1, 0), (0, 0))), axis=0, dtype=float)
    prices = _OTHER_KIND_PRICE * (np.arange(len(KINDS)) > 0)
    # The best score up to each line, if a span of each kind opens there.
    opening = np.tile(-prices, (len(kinds) + 1, 1))
    distant = np.zeros(len(KINDS), int)  # the best opening beyond the look-back, for each kind
    columns, choices = np.arange(len(KINDS)), [(0, 0)]
    for stop in range(1, len(edges)):
        oldest = max(stop - _LOOK_BACK_LINES, 0)
        distant = np.where(opening[oldest] > opening[distant, columns], oldest, distant)
        scores = np.vstack([opening[distant, columns], opening[oldest:stop]]) + totals[stop]
        scores[:, 0] += length_score(edges[stop] - np.append(edges[distant[0]], edges[oldest:stop]))
        row, kind = divmod(int(scores.argmax()), len(KINDS))
        choices.append((oldest + row - 1 if row else int(distant[kind]), kind))
        if stop < len(kinds):
            opening[stop] += scores[row, kind] + gains[stop - 1] - totals[stop]
    return _traced(choices)


def _traced(choices: list[tuple[int, int]]) -> list[Span]:
    spans: list[Span] = []
    stop = len(choices) - 1
    while stop:
        first, kind = choices[stop]
        spans.append(Span(first, stop, KINDS[kind]))
        stop = first
    return joined(reversed(spans))


def _no_scraps(lengths: np.ndarray) -> np.ndarray:
    return -_SCRAP_PRICE * (lengths < _SHORTEST_STORY_SYMBOLS)


def _like(found: np.ndarray) -> LengthScore:
    """How usual each length is among those found. Briefs and features can both be usual."""
    distances = (_LOG_LENGTHS[:, None] - np.log(found + 1)) / _LENGTH_SPREAD
    # No story may vouch for its own length, so the nearest is left out.
    likeness = np.exp(-(distances**2) / 2)
    density = likeness.sum(axis=1) - likeness.max(axis=1) + _UNUSUAL_STORIES
    scores = np.log(density)
    scores = _LENGTH_WEIGHT * (scores - np.interp(np.log(found + 1), _LOG_LENGTHS, scores).mean())
    return lambda lengths: (
        np.interp(np.log(lengths + 1), _LOG_LENGTHS, scores) + _no_scraps(lengths)
    )
