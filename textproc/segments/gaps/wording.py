"""How stories open and close: a logistic model over the n-grams on each side of a gap."""

from dataclasses import dataclass

import numpy as np

from textproc.segments.symbols import Stream, keys, look_up, ngram_hashes

_REACH = 48
_LONGEST = 5
# A zone lists (n, where its n-grams start), in symbols from the gap.
_ZONES = (
    [(n, range(1)) for n in range(1, _LONGEST + 1)],
    [(1, range(12)), (2, range(11)), (3, range(10))],
    [(1, range(12, 32)), (2, range(11, 44))],
    [(n, range(-n, 1 - n)) for n in range(1, _LONGEST)],
    [(1, range(-12, 0)), (2, range(-24, -1))],
)
_ZONE_STARTS = np.cumsum([0] + [sum(len(starts) for _, starts in zone) for zone in _ZONES[:-1]])


def gap_keys(stream: Stream) -> np.ndarray:
    """One row of keys for each gap between sentences.

    The zones are measured in symbols, not sentences, so they hold the same words whether the
    text was cut at full stops, at pauses or into subtitle lines.
    """
    hashes = ngram_hashes(np.pad(stream.symbols, _REACH), _LONGEST)
    gaps = stream.edges[1:-1, None] + _REACH
    return np.hstack(
        [
            keys(hashes[n - 1][gaps + np.array(starts)], salt)
            for salt, zone in enumerate(_ZONES, 1)
            for n, starts in zone
        ]
    )


@dataclass(frozen=True)
class Wording:
    """`weights[i]` is what the n-gram with key `known[i]` adds to the log odds of a boundary."""

    known: np.ndarray
    weights: np.ndarray

    def weigh(self, wanted: np.ndarray) -> np.ndarray:
        return np.append(self.weights, np.float32(0))[look_up(self.known, wanted)]

    def scores(self, stream: Stream) -> np.ndarray:
        """Each zone's evidence, a row for each gap."""
        return np.add.reduceat(self.weigh(gap_keys(stream)), _ZONE_STARTS, axis=1)
