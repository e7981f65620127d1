"""Estimates a trigram over a corpus's words, taking each clause as a sentence."""

from collections.abc import Sequence

import numpy as np

from lm.arpa import arpa_lines
from lm.counting import END, MARKERS, UNKNOWN
from lm.estimation import Pruning, estimate
from textproc.sequences import BREAK, MARK, Sequences

_DECIMALS = 2


def fit_trigram(
    text: Sequences, numbers: np.ndarray, words: Sequence[str], limit: Pruning
) -> bytes:
    """An ARPA file. `numbers` maps the text's numbers to places in `words`, or to -1."""
    renumbering = np.where(numbers >= 0, numbers + len(MARKERS), UNKNOWN)
    renumbering[BREAK] = END
    text = text.where(text.ids != MARK).renumbered(renumbering)
    orders = estimate(text.ids, text.rows, len(words) + len(MARKERS), limit)
    return "".join(arpa_lines(orders, [*MARKERS, *words], _DECIMALS)).encode()
