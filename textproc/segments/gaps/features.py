"""What the two networks see at each gap between sentences."""

from dataclasses import dataclass

import numpy as np

from textproc.segments.gaps.cohesion import (
    GramWeights,
    SentenceWeights,
    fading_weights,
    story_weights,
)
from textproc.segments.gaps.wording import Wording
from textproc.segments.symbols import Mark, Stream

# How far the compared windows reach before and after a gap, in symbols.
_REACHES = ((12, 12), (50, 50), (200, 200), (12, 200), (200, 12), (800, 50))
_NEARBY_SYMBOLS = 300
_LEAST_CHANCE = 1e-5


@dataclass(frozen=True)
class Gaps:
    """A passage of two sentences or more, and what can be told of each gap on its own."""

    stream: Stream
    likeness: np.ndarray
    local: np.ndarray

    @classmethod
    def of(cls, stream: Stream, wording: Wording, vocabulary: GramWeights) -> "Gaps":
        likeness = vocabulary.likeness(stream)
        backs, ons = map(set, zip(*_REACHES, strict=True))
        fading = fading_weights(stream, {*backs, *ons, _NEARBY_SYMBOLS})
        earlier = np.tri(len(stream) - 1, len(stream), dtype=bool)
        before = {reach: SentenceWeights.of(fading[reach] * earlier, likeness) for reach in backs}
        after = {reach: SentenceWeights.of(fading[reach] * ~earlier, likeness) for reach in ons}
        cohesion = [before[back].cosines(after[on]) for back, on in _REACHES]
        scores = wording.scores(stream)
        columns = [scores, scores.sum(axis=1), *cohesion, *_shape(stream, fading[_NEARBY_SYMBOLS])]
        return cls(stream, likeness, np.column_stack(columns).astype(np.float32))

    def in_context(self, guess: np.ndarray) -> np.ndarray:
        """The local features, and more that rest on a first guess at the other boundaries."""
        chances = probability(guess)
        ending, starting = story_weights(chances)
        single = np.eye(len(self.stream), dtype=np.float32)
        previous, following = single[:-1], single[1:]
        before, after, last, first, earlier, later = (
            SentenceWeights.of(weights, self.likeness)
            for weights in (
                *(ending, starting, previous, following),
                *(ending - previous, starting - following),
            )
        )
        # Do the two stories match, and on which side does each sentence at the gap belong?
        pairs = [(before, after), (before, first), (last, after)]
        pairs += [(earlier, last), (first, later), (earlier, later)]
        lengths = self.stream.lengths
        # Beyond either end of the passage lies a sure boundary.
        around = np.pad(np.clip(guess, -8, 8), 2, constant_values=8)
        columns = [
            self.local,
            *(one.cosines(other) for one, other in pairs),
            *(_near(side @ lengths) for side in (ending, starting)),
            *(around[shift : shift + len(chances)] for shift in range(5)),
        ]
        return np.column_stack(columns).astype(np.float32)


def probability(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def log_odds(chances: np.ndarray) -> np.ndarray:
    chances = np.clip(chances, _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return np.log(chances / (1 - chances))


def _shape(stream: Stream, nearby: np.ndarray) -> list[np.ndarray]:
    """Punctuation, how far it can be trusted here, and lengths."""
    marks, gaps = stream.marks[:-1], stream.edges[1:-1]
    weights = nearby / nearby.sum(axis=1, keepdims=True)
    return [
        marks == Mark.STOP,
        marks == Mark.COMMA,
        weights @ (stream.marks == Mark.STOP),
        _near(weights @ stream.lengths),
        _near(stream.lengths[:-1]),
        _near(stream.lengths[1:]),
        _near(gaps),
        _near(stream.edges[-1] - gaps),
    ]


def _near(symbols: np.ndarray) -> np.ndarray:
    # Capped, so that a story longer than any in training isn't cut for its length.
    return np.log(np.minimum(symbols, _NEARBY_SYMBOLS) + 4.0)
