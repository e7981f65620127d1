"""Warns of stories that a person should look at, since they may be several."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from textproc.segments.gaps.features import probability
from textproc.segments.spans import STORY, Span

FAR_LONGER = "this story is far longer than the programme's others; check whether it holds several"
SEVERAL = "this story may hold several; check where it should be split"

_LONG_SYMBOLS = 600  # over two minutes
_VERY_LONG_SYMBOLS = 3000
_TIMES_LONGER = 2
_MISSED_CUTS = 0.9
_EDGE_SYMBOLS = 30


def with_warnings(spans: Sequence[Span], cuts: np.ndarray, edges: np.ndarray) -> list[Span]:
    """`cuts` and `edges` are those of `LineScores`."""
    lengths = np.sort([edges[s.stop] - edges[s.first] for s in spans if s.kind == STORY])
    # The others' upper quartile, since a run of briefs would make every report look long.
    usual = np.quantile(lengths[:-1], 0.75) if len(lengths) > 2 else np.inf

    def warning(span: Span) -> str | None:
        start, end = edges[span.first], edges[span.stop]
        places = edges[span.first + 1 : span.stop]
        is_inside = np.minimum(places - start, end - places) >= _EDGE_SYMBOLS
        missed = probability(cuts[span.first : span.stop - 1]) @ is_inside
        if end - start >= max(_LONG_SYMBOLS, _TIMES_LONGER * usual):
            return FAR_LONGER
        return SEVERAL if missed >= _MISSED_CUTS or end - start >= _VERY_LONG_SYMBOLS else None

    return [replace(span, warning=warning(span)) if span.kind == STORY else span for span in spans]
