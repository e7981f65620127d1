"""Writes a model in the ARPA text format, which KenLM reads."""

from collections.abc import Iterator, Sequence

import numpy as np

from lm.counting import BITS, MASK
from lm.estimation import Order


def _logs(values: np.ndarray, decimals: int) -> list[str]:
    logs = np.round(np.minimum(np.log10(values), 0), decimals) + 0.0  # + 0.0 turns -0 into 0
    return [f"{value:.{decimals}f}" for value in logs.tolist()]


def arpa_lines(orders: Sequence[Order], words: Sequence[str], decimals: int = 6) -> Iterator[str]:
    """`words` gives each number's word, the markers first; none may hold a space."""
    yield "\\data\\\n"
    for length, order in enumerate(orders, 1):
        yield f"ngram {length}={len(order.codes)}\n"
    spellings = np.array(words, object)
    for length, order in enumerate(orders, 1):
        yield f"\n\\{length}-grams:\n"
        shifts = range(BITS * (length - 1), -1, -BITS)
        grams = zip(*(spellings[order.codes >> shift & MASK] for shift in shifts), strict=True)
        columns = _logs(order.probabilities, decimals), grams, _logs(order.backoffs, decimals)
        for probability, gram, backoff in zip(*columns, strict=True):
            ending = f"\t{backoff}\n" if float(backoff) else "\n"
            yield f"{probability}\t{' '.join(gram)}{ending}"
    yield "\n\\end\\\n"
