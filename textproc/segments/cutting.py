"""From the odds of a boundary at each gap to the cuts that are made."""

import math

import numpy as np

# About four seconds of Chinese; the shortest real stories run for ten.
_SHORTEST_STORY_SYMBOLS = 16
_USUAL_PAIR_SYMBOLS = 500
_LENGTH_CAUTION = 1.5
_HIGHEST_BAR = 3.0
# Many recordings are one story, so the cuts together must outweigh that.
_ONE_STORY_LOG_ODDS = 2.0


def choose_cuts(log_odds: np.ndarray, edges: np.ndarray) -> list[int]:
    """The sentences that start a new story. `edges` holds each sentence's offset, and the end.

    Every likely boundary is cut, then the weakest cuts are undone while they leave a scrap of a
    story or fall short of their bar.
    """
    last = len(edges) - 1
    cuts = [int(gap) + 1 for gap in np.flatnonzero(log_odds > 0)]
    while True:
        before = dict(zip([*cuts, last], [0, *cuts], strict=True))
        after = {earlier: later for later, earlier in before.items()}
        undone = set()
        for cut in sorted(cuts, key=lambda cut: log_odds[cut - 1]):
            first, stop = before[cut], after[cut]
            if log_odds[cut - 1] <= _bar(edges[cut] - edges[first], edges[stop] - edges[cut]):
                after[first], before[stop] = stop, first
                undone.add(cut)
        if not undone:
            return cuts if sum(log_odds[cut - 1] for cut in cuts) > _ONE_STORY_LOG_ODDS else []
        cuts = [cut for cut in cuts if cut not in undone]


def _bar(symbols_before: int, symbols_after: int) -> float:
    """The log odds that a cut needs: more in a long stretch, which has more chances to mislead."""
    if min(symbols_before, symbols_after) < _SHORTEST_STORY_SYMBOLS:
        return math.inf
    stretch = max((symbols_before + symbols_after) / _USUAL_PAIR_SYMBOLS, 1)
    return min(_LENGTH_CAUTION * math.log(stretch), _HIGHEST_BAR)
