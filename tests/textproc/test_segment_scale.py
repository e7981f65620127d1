import numpy as np

from textproc.segments.line_scores import LineScores
from textproc.segments.scale import cuts_at_scale
from textproc.segments.spans import KINDS, Span


def test_among_long_stories_cohesion_overrules_a_faint_opening_but_not_a_clear_one():
    cuts, cohesion = np.array([1.0, 6.0, 1.0]), np.full((3, 4), -9.0)
    scores = LineScores(["文"] * 4, np.arange(5) * 500, cuts, cohesion, np.zeros((4, len(KINDS))))
    faint, clear, _ = cuts_at_scale(scores, [Span(n, n + 1) for n in range(4)])
    assert faint < 0 < 3 < clear
