"""The searches over a whole programme, against trying every way to cut it."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textproc.segments import Span, cutting
from textproc.segments.cutting import best_spans, choose_spans
from textproc.segments.long_stories import FAR_LONGER, SEVERAL, with_warnings
from textproc.segments.repetition import cut_chances
from textproc.segments.spans import KINDS


def every_cutting(count):
    for cuts in (cuts for size in range(count) for cuts in combinations(range(1, count), size)):
        yield list(pairwise([0, *cuts, count]))


def news(count):
    return np.tile([0.0] + [-50.0] * (len(KINDS) - 1), (count, 1))


def starts(cuts, symbols_a_line=20):
    edges = np.arange(len(cuts) + 2) * symbols_a_line
    return [span.first for span in choose_spans(np.array(cuts, float), news(len(cuts) + 1), edges)]


@given(st.integers(1, 7), st.integers(0, 999))
def test_the_chance_of_a_cut_sums_over_every_cutting(count, seed):
    scores = np.random.default_rng(seed).normal(size=(count, count, 1))
    weights = np.zeros(count)
    for spans in every_cutting(count):
        weight = np.exp(sum(scores[stop - 1, stop - 1 - first, 0] for first, stop in spans))
        weights[[first for first, _ in spans]] += weight
    assert cut_chances(scores)[:, 0] == pytest.approx(weights / weights[0])


@given(st.integers(1, 7), st.integers(0, 999))
def test_the_search_finds_the_best_cutting(count, seed):
    rng = np.random.default_rng(seed)
    gains, edges = rng.normal(size=count - 1), np.cumsum(rng.integers(1, 9, count + 1))

    def score(spans):
        lengths = sum(np.sin(edges[stop] - edges[first]) for first, stop in spans)
        return lengths + sum(gains[first - 1] for first, _ in spans[1:])

    found = [(span.first, span.stop) for span in best_spans(gains, news(count), edges, np.sin)]
    assert score(found) == pytest.approx(max(map(score, every_cutting(count))))


def test_a_story_may_be_longer_than_the_search_looks_back(monkeypatch):
    monkeypatch.setattr(cutting, "_LOOK_BACK_LINES", 5)
    assert starts([-9] * 30 + [9] + [-9] * 30) == [0, 31]


def test_of_two_cuts_around_a_scrap_the_stronger_stays():
    assert starts([-9] * 20 + [3, 5] + [-9] * 20, symbols_a_line=5) == [0, 22]


def test_rival_gaps_that_are_each_in_doubt_make_one_cut():
    story = [-9] * 15
    assert starts([*story, 9, *story, -1, -0.8, -1, *story]) == [0, 16, 33]


def test_a_doubtful_cut_is_made_where_it_gives_the_programmes_usual_lengths():
    brief, report = [-9, -9, -9], [-9] * 7
    halves = [*brief, -0.5, *brief]
    assert starts([*brief, 9] * 8 + halves)[-1] == 36
    assert starts([*report, 9] * 8 + halves)[-1] == 64


def test_one_doubtful_cut_does_not_make_a_clip_a_bulletin():
    assert (starts([1], 100), starts([4], 100)) == ([0], [0, 1])


def test_a_stretch_in_doubt_is_news():
    kinds, cuts = news(9), np.array([-9, -9, 9, -9, -9, 9, -9, -9.0])
    for odds, kind in ((0.5, "story"), (5, "advert")):
        kinds[3:6, KINDS.index("advert")] = odds
        assert choose_spans(cuts, kinds, np.arange(10) * 20)[1] == Span(3, 6, kind)


def test_a_story_far_longer_than_the_others_or_with_near_cuts_is_warned_of():
    spans = [Span(*pair) for pair in pairwise([0, 4, 8, 12, 40])]
    cuts, edges = np.full(39, -9.0), np.arange(41) * 50
    cuts[[4, 6]] = 0
    warnings = [span.warning for span in with_warnings(spans, cuts, edges)]
    assert warnings == [None, SEVERAL, None, FAR_LONGER]
    assert with_warnings([Span(0, 40)], np.full(39, -9.0), edges * 3)[0].warning == SEVERAL
