"""Puts a title's words in their likeliest order, by Viterbi over a trigram.

Plain Viterbi would use a word twice, so a state holds the set of used words beside the last two.
"""

from collections.abc import Sequence

import numpy as np

from lm.scoring import LanguageModel

MOST_EXACT = 10
BEAM = 2000


def _transitions(units: Sequence[Sequence[str]], model: LanguageModel) -> np.ndarray:
    """table[a, b, c] scores unit c after a and b. The last index is the sentence's start or end."""
    edge = len(units)
    table = np.full((edge + 1,) * 3, -np.inf)
    padded = [*units, ()]
    rows: dict[object, list[float]] = {}  # KenLM shortens states, so many pairs share a row
    for a, first in enumerate(padded):
        opened = model.advance(model.start(), first)[1]
        for b, second in enumerate(padded):
            if a == edge or b not in (a, edge):
                state = model.advance(opened, second)[1]
                if state not in rows:
                    rows[state] = [*(model.advance(state, u)[0] for u in units), model.end(state)]
                table[a, b] = rows[state]
    return table


def _survivors(keys: np.ndarray, scores: np.ndarray, beam: int | None) -> np.ndarray:
    """The best path into each state, and of those the best `beam`."""
    order = np.argsort(-scores, kind="stable")
    best = order[np.sort(np.unique(keys[order], return_index=True)[1])]
    return best[:beam]


def best_order(units: Sequence[Sequence[str]], model: LanguageModel) -> list[int]:
    """The indices of `units`, each a word or a phrase's words, in their best order.

    Exact up to MOST_EXACT units, and a beam search above that. At most 48 units.
    """
    edge = len(units)
    table = _transitions(units, model)
    bits = 1 << np.arange(edge, dtype=np.int64)
    used, scores, paths = np.zeros(1, np.int64), np.zeros(1), np.full((1, 2), edge)
    for _ in range(edge):
        path, unit = np.nonzero((used[:, None] & bits) == 0)
        last = paths[path, -1]
        scores = scores[path] + table[paths[path, -2], last, unit]
        used = used[path] | bits[unit]
        keys = (used * (edge + 1) + last) * (edge + 1) + unit
        keep = _survivors(keys, scores, None if edge <= MOST_EXACT else BEAM)
        used, scores = used[keep], scores[keep]
        paths = np.column_stack([paths[path[keep]], unit[keep]])
    winner = np.argmax(scores + table[paths[:, -2], paths[:, -1], edge])
    return [int(index) for index in paths[winner, 2:]]
