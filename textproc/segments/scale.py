"""Gives word cohesion a vote at the scale of the programme's own stories.

Where every story is long, one leads into the next and has many turns that sound like openings,
so cohesion knows what wording doesn't. It can't find briefs, so among them it has no vote.
"""

from collections.abc import Sequence

import numpy as np

from textproc.segments.gaps.features import log_odds, probability
from textproc.segments.line_scores import LineScores
from textproc.segments.spans import STORY, Span

# The least length of the shorter stories in symbols, the column of `SCALES`, and its vote's share.
_VOTES = ((250, 3, 0.5), (150, 1, 0.3))
_COHESION_BONUS = 1.0
# A magazine has briefs beside its feature, and their clear openings must survive the vote.
_MOST_AGAINST = 2.0
_FEWEST_STORIES = 3
_SHORTER_QUANTILE = 0.3


def cuts_at_scale(scores: LineScores, spans: Sequence[Span]) -> np.ndarray | None:
    """Better odds at each gap, given a first guess at the spans; None if there are none better."""
    edges = scores.edges
    lengths = [edges[span.stop] - edges[span.first] for span in spans if span.kind == STORY]
    if len(lengths) < _FEWEST_STORIES:
        return None
    for least, column, share in _VOTES:
        if np.quantile(lengths, _SHORTER_QUANTILE) >= least:
            shares = np.full(len(edges), share)
            for span in spans:
                if span.kind != STORY:
                    shares[span.first : span.stop + 1] = 0
            cohesion = probability(scores.cohesion[:, column] + _COHESION_BONUS)
            chances = probability(scores.cuts)
            voted = log_odds(chances + shares[1:-1] * (cohesion - chances))
            return np.maximum(voted, scores.cuts - _MOST_AGAINST)
    return None
