from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from speech2title.evaluation.boundaries import boundary_overlap, match_stories, pk
from speech2title.evaluation.measures import Overlap

EXPECTED = [(0, 20), (22, 40), (41, 60)]


def starting_at(*starts, end=60):
    return list(pairwise([0, *starts, end]))


@pytest.mark.parametrize(("start", "right"), [(16.9, 0), (17, 1), (21, 1), (25, 1), (25.1, 0)])
def test_a_boundary_is_right_within_three_seconds_of_either_end_of_the_pause(start, right):
    assert boundary_overlap(starting_at(start), EXPECTED) == Overlap(right, 1, 2)


def test_a_pause_is_claimed_once():
    assert boundary_overlap(starting_at(19, 23, 42), EXPECTED) == Overlap(2, 3, 2)


def test_the_start_of_the_recording_earns_nothing():
    assert (
        boundary_overlap([(0, 60)], EXPECTED) == boundary_overlap([], EXPECTED) == Overlap(0, 0, 2)
    )


def test_pk_is_the_share_of_probes_that_disagree():
    # k is 10, so probes start in the first 50 seconds. A missed boundary spoils 10 of them;
    # one that is 4 seconds late spoils 4 on each side.
    assert pk(EXPECTED, EXPECTED) == 0
    assert pk(starting_at(22), EXPECTED) == pytest.approx(10 / 50)
    assert pk(starting_at(26, 41), EXPECTED) == pytest.approx(8 / 50)
    assert pk([], EXPECTED) == pytest.approx(20 / 50)


STORIES = st.lists(st.integers(2, 60), min_size=1, max_size=8).map(
    lambda lengths: list(pairwise(accumulate(lengths, initial=0)))
)


@given(STORIES, STORIES)
def test_pk_agrees_with_probing_every_instant(found, expected):
    k = expected[-1][1] / len(expected) / 2
    times = np.linspace(0, expected[-1][1] - k, 20_000)
    ours, theirs = (
        np.diff(np.searchsorted([s for s, _ in stories[1:]], [times, times + k]), axis=0) > 0
        for stories in (found, expected)
    )
    assert pk(found, expected) == pytest.approx(np.mean(ours != theirs), abs=0.002)


def test_stories_match_when_they_share_over_half_of_their_time():
    assert match_stories(starting_at(25), EXPECTED) == [0, None, 1]
    assert match_stories([(0, 60)], EXPECTED) == [None, None, None]
