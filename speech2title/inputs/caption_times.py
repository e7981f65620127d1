"""Puts right the times of captions that are missing, overlap or run backwards, and says so."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from speech2title.inputs.captions import Caption, Captions, share_times

_SLACK_SECONDS = 0.05
_SECONDS_A_CHARACTER = 0.22


def in_time_order(captions: Sequence[Caption]) -> Captions:
    """Every caption, each ending before the next starts; or every caption with no times."""
    warnings = []
    if _is_only_shuffled(captions):
        captions = sorted(captions, key=_start)
        warnings.append("its lines are out of order, so they were sorted by time")
    trusted = _trusted(captions)
    timed = _estimated(captions, trusted) if trusted else []
    if captions and not _is_usable(timed, trusted):
        untimed = [caption._replace(start=None, end=None) for caption in captions]
        return Captions(untimed, ("its times are missing or run backwards, so none are given",))
    if doubtful := [c for i, c in enumerate(captions) if i not in trusted or not _has_end(c)]:
        warnings.append(
            f"{_some(doubtful)} missing or backward times, which were estimated from the others"
        )
    pairs = pairwise(captions[index] for index in sorted(trusted))
    if overlapping := [later for earlier, later in pairs if _overlap(earlier, later)]:
        warnings.append(f"{_some(overlapping)} times that overlap the line before, now cut short")
    return Captions(timed, tuple(warnings))


def _is_usable(timed: Sequence[Caption], trusted: set[int]) -> bool:
    """Not if most times are guesses, or several lines had no room between their neighbours."""
    guessed = [caption for index, caption in enumerate(timed) if index not in trusted]
    squeezed = sum((c.end or 0) - _start(c) < _saying([c]) / 4 for c in guessed)
    return bool(trusted) and len(guessed) <= len(trusted) and squeezed <= max(1, len(timed) / 5)


def _start(caption: Caption) -> float:
    return caption.start or 0.0


def _has_end(caption: Caption) -> bool:
    return caption.start is not None and caption.end is not None and caption.end >= caption.start


def _overlap(earlier: Caption, later: Caption) -> bool:
    return (earlier.end or 0) > _start(later) + _SLACK_SECONDS


def _is_only_shuffled(captions: Sequence[Caption]) -> bool:
    """Sorting would interleave the parts of a file whose clock starts again."""
    ordered = sorted(captions, key=_start)
    if ordered == list(captions) or not all(map(_has_end, captions)):
        return False
    return all(c.end != c.start for c in ordered) and not any(map(_overlap, ordered, ordered[1:]))


def _trusted(captions: Sequence[Caption]) -> set[int]:
    """The longest run of captions, not all neighbours, whose starts never go back."""
    if len(captions) > 1 and len({(caption.start, caption.end) for caption in captions}) == 1:
        return set()
    tails: list[int] = []
    before: dict[int, int | None] = {}
    for index, caption in enumerate(captions):
        if caption.start is not None:
            place = bisect_right(tails, caption.start, key=lambda tail: _start(captions[tail]))
            before[index] = tails[place - 1] if place else None
            tails[place : place + 1] = [index]
    kept, last = set(), tails[-1] if tails else None
    while last is not None:
        kept.add(last)
        last = before[last]
    return kept


def _estimated(captions: Sequence[Caption], trusted: set[int]) -> list[Caption]:
    """Each trusted start opens a stretch, which the doubtful captions after it share."""
    timed: list[Caption] = []
    for first, stop in pairwise(sorted({0, *trusted, len(captions)})):
        stretch = list(captions[first:stop])
        limit = _start(captions[stop]) if stop < len(captions) else math.inf
        start = _start(stretch[0]) if first in trusted else max(limit - _saying(stretch), 0)
        if first in trusted and _has_end(stretch[0]):
            start = min(stretch[0].end or 0, limit)
            timed.append(stretch.pop(0)._replace(end=start))
        times = share_times(start, min(start + _saying(stretch), limit), [c.text for c in stretch])
        timed += [c._replace(start=a, end=b) for c, (a, b) in zip(stretch, times, strict=True)]
    return timed


def _saying(captions: Sequence[Caption]) -> float:
    return _SECONDS_A_CHARACTER * sum(len(caption.text) for caption in captions)


def _some(captions: Sequence[Caption]) -> str:
    first = repr(captions[0].text[:12])
    if len(captions) == 1:
        return f"the line {first} has"
    return f"{len(captions):,} lines, from {first}, have"
