"""How well a bulletin was split. A story is its (start, end) in seconds; lists are in order."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from speech2title.evaluation.measures import Overlap

TOLERANCE_SECONDS = 3.0

Times = tuple[float, float]


def boundary_overlap(
    found: Sequence[Times], expected: Sequence[Times], tolerance: float = TOLERANCE_SECONDS
) -> Overlap:
    """Count the stories that start within `tolerance` of a pause between the reference's stories.

    A pause can be claimed once. The first story's start is no boundary.
    """
    starts = [start for start, _ in found[1:]]
    pauses = [sorted((before[1], after[0])) for before, after in pairwise(expected)]
    claimed = right = 0
    for start in starts:
        while claimed < len(pauses) and pauses[claimed][1] + tolerance < start:
            claimed += 1
        if claimed < len(pauses) and pauses[claimed][0] - tolerance <= start:
            claimed, right = claimed + 1, right + 1
    return Overlap(right, len(starts), len(pauses))


def pk(found: Sequence[Times], expected: Sequence[Times]) -> float:
    """Beeferman's Pk, over continuous time: 0 is perfect.

    It is the chance that the two disagree on whether moments k apart are in the same story,
    where k is half the reference's mean story length.
    """
    first, last = expected[0][0], expected[-1][1]
    k = (last - first) / len(expected) / 2
    ours, theirs = ([start for start, _ in stories[1:]] for stories in (found, expected))
    # The answer changes only where an end of the probe crosses a boundary.
    crossings = {time for start in ours + theirs for time in (start - k, start)}
    marks = sorted({first, last - k} | {time for time in crossings if first < time < last - k})
    wrong = sum(
        stop - start
        for start, stop in pairwise(marks)
        if _parted(ours, (start + stop) / 2, k) != _parted(theirs, (start + stop) / 2, k)
    )
    return wrong / (last - k - first)


def match_stories(found: Sequence[Times], expected: Sequence[Times]) -> list[int | None]:
    """For each expected story, the found one that shares over half of the time the two cover."""
    return [
        next((index for index, times in enumerate(found) if _shared(times, story) > 0.5), None)
        for story in expected
    ]


def _parted(boundaries: Sequence[float], time: float, k: float) -> bool:
    return bisect_right(boundaries, time) != bisect_right(boundaries, time + k)


def _shared(one: Times, other: Times) -> float:
    both = min(one[1], other[1]) - max(one[0], other[0])
    return both / (max(one[1], other[1]) - min(one[0], other[0]))
