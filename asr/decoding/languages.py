"""Find the stretches of a window that are in another language."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from asr.sound.windows import Window
from asr.whisper.engine import Engine

SHORTEST_SECONDS = 2.0  # the language of less can't be told
LONGEST_SECONDS = 6.0
SENTENCE_PAUSE_SECONDS = 0.5
SUSPECT_BELOW = 0.9
FOREIGN_ABOVE, OWN_BELOW = 0.5, 0.1  # a foreign name or two must not set off a warning


def stretches(window: Window, first: int, stop: int) -> list[tuple[int, int]]:
    """Ranges of utterances, cut at the longest pauses, since a language changes at one."""
    spans = window.spans
    pauses = {
        cut: window.utterances[cut].pause_before
        for cut in range(first + 1, stop)
        if min(spans[cut - 1][1] - spans[first][0], spans[stop - 1][1] - spans[cut][0])
        >= SHORTEST_SECONDS
    }
    cut = max(pauses, key=pauses.__getitem__, default=None)
    is_short = spans[stop - 1][1] - spans[first][0] <= LONGEST_SECONDS
    if cut is None or (is_short and pauses[cut] < SENTENCE_PAUSE_SECONDS):
        return [(first, stop)]
    return stretches(window, first, cut) + stretches(window, cut, stop)


def foreign_stretches(
    engine: Engine, language: str, window: Window, encoding: Any
) -> Iterator[tuple[int, int, str]]:
    """Each range of utterances with its likeliest language."""
    if window.speech_seconds < SHORTEST_SECONDS:
        return
    ranges, spans = _ranges_and_spans(window)
    for (first, stop), odds in zip(ranges, engine.languages(encoding, spans), strict=True):
        if odds[language] < SUSPECT_BELOW and len(ranges) > 1 and not _is_foreign(odds, language):
            # The states of a stretch also echo its neighbours' language, so it is heard alone.
            alone = Window(window.utterances[first:stop])
            span = alone.spans[0][0], alone.spans[-1][1]
            [odds] = engine.languages(engine.encode(alone.samples), [span])
        if _is_foreign(odds, language):
            yield first, stop, max(odds, key=odds.__getitem__)


def own_share(engine: Engine, language: str, window: Window) -> float:
    """The share of a window's speech that is in the language."""
    _, spans = _ranges_and_spans(window)
    found = engine.languages(engine.encode(window.samples), spans)
    return float(np.average([odds[language] for odds in found], weights=np.diff(spans).ravel()))


def _ranges_and_spans(window: Window) -> tuple[list[tuple[int, int]], list[tuple[float, float]]]:
    ranges = stretches(window, 0, len(window.spans))
    return ranges, [(window.spans[first][0], window.spans[stop - 1][1]) for first, stop in ranges]


def _is_foreign(odds: dict[str, float], language: str) -> bool:
    return max(odds.values()) > FOREIGN_ABOVE and odds[language] < OWN_BELOW
