"""The sentences of a recording, a text or a table's row, with people's mends and boundaries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from speech2title.catalogue.edits import Edit
from speech2title.inputs.tidy import join_text
from speech2title.records import STORY, Segment, Sentence

_LEAST_SECONDS = 0.001
# Two recognitions of one sentence differ by less than this at its edges.
_EDGE_SECONDS = 1.0
_BREAK = re.compile(r"[，。！？；、,.!?;]\s*|\s+")
_BREAK_REACH = 8


class Extent(NamedTuple):
    """Seconds, or in written text a count of sentences."""

    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start

    def shared(self, other: "Extent") -> float:
        return max(min(self.end, other.end) - max(self.start, other.start), 0)

    def closeness(self, other: "Extent") -> float:
        shared = self.shared(other)
        return shared and shared / (self.length + other.length - shared)

    def mostly_in(self, other: "Extent") -> bool:
        return self.shared(other) >= self.length / 2 > 0

    def meets(self, other: "Extent") -> bool:
        return self.mostly_in(other) or other.mostly_in(self)

    def holds_middle(self, other: "Extent") -> bool:
        return self.start <= (other.start + other.end) / 2 < self.end


@dataclass(slots=True)
class Line:
    """A sentence in its place. Spans never overlap, even where captions' times do."""

    span: Extent
    sentence: Sentence
    heard: str
    """The machine's words."""
    opens: str | None
    """The kind of the segment that starts here, if one does."""
    gap: str = ""
    """In written text, what stands between this sentence and the one before."""
    mend: Edit | None = None
    boundary: Edit | None = None
    """The edit that set the edges and the kind of this sentence's segment."""


class Stretch(NamedTuple):
    """A segment's lines."""

    kind: str
    lines: list[Line]

    @property
    def span(self) -> Extent:
        return span_of(self.lines)

    @property
    def is_set_by_a_person(self) -> bool:
        return self.lines[0].boundary is not None


def span_of(lines: Sequence[Line]) -> Extent:
    return Extent(lines[0].span.start, lines[-1].span.end)


class Timeline:
    def __init__(self, segments: Sequence[Segment]) -> None:
        self.is_timed = all(s.sentences and s.sentences[0].start is not None for s in segments)
        self._ending = ""
        lines_of = [list(self._lines_of(segment)) for segment in segments]
        self.lines = [line for lines in lines_of for line in lines]
        self._space_out()
        self.originals = list(zip(map(span_of, lines_of), segments, strict=True))
        """The machine's segments, each with its span."""

    def stretches(self) -> list[Stretch]:
        found: list[Stretch] = []
        for line in self.lines:
            if line.opens or not found:
                found.append(Stretch(line.opens or STORY, []))
            found[-1].lines.append(line)
        return found

    def within(self, span: Extent) -> list[Line]:
        return [line for line in self.lines if span.holds_middle(line.span)]

    def text(self, lines: Sequence[Line]) -> str:
        if self.is_timed:
            return join_text(line.sentence.text for line in lines)
        text = "".join(line.gap + line.sentence.text for line in lines if line.sentence.text)
        return (text + self._ending * (bool(lines) and lines[-1] is self.lines[-1])).strip()

    def heard(self, lines: Sequence[Line]) -> str:
        return join_text(line.heard for line in lines)

    def mend(self, edit: Edit, span: Extent) -> None:
        """The person's sentence takes the place of whatever the machine now has in its time."""
        reach = min(_EDGE_SECONDS, span.length / 3)
        first, stop = self._index_at(span.start, reach), self._index_at(span.end, reach)
        old = self.lines[first:stop]
        if len(old) == 1 and (old[0].span == span or not self.is_timed):
            old[0].sentence, old[0].mend = replace(old[0].sentence, text=edit.value), edit
            return
        start = max([span.start, *(line.span.end for line in self.lines[:first][-1:])])
        end = min([span.end, *(line.span.start for line in self.lines[stop:][:1])])
        span = Extent(start, end) if start < end else span
        opens = next((line.opens for line in old if line.opens), None)
        speaker = old[0].sentence.speaker if old else None
        line = Line(span, Sentence(*span, edit.value, speaker), self.heard(old), opens, mend=edit)
        line.boundary = next((line.boundary for line in old or self.lines[:first][-1:]), None)
        self.lines[first:stop] = [line]

    def set_segments(self, edit: Edit) -> bool:
        """Whether any speech is now in the edit's time."""
        times = [*(segment["start"] for segment in edit.value), edit.value[-1]["end"]]
        reach = min(_EDGE_SECONDS, *((after - before) / 3 for before, after in pairwise(times)))
        edges = [self._index_at(time, reach) for time in times]
        if edges[0] < edges[-1] < len(self.lines):
            kinds = (line.opens for line in self.lines[edges[-1] :: -1] if line.opens)
            self.lines[edges[-1]].opens = next(kinds, STORY)
        for segment, (first, stop) in zip(edit.value, pairwise(edges), strict=True):
            for number, line in enumerate(self.lines[first:stop]):
                line.opens, line.boundary = None if number else segment["kind"], edit
        return edges[0] < edges[-1]

    def _lines_of(self, segment: Segment) -> Iterator[Line]:
        text, reached = segment.story.text if segment.story else "", 0
        for number, sentence in enumerate(segment.sentences or [Sentence(None, None, text)]):
            line = Line(Extent(0, 0), sentence, sentence.text, None if number else segment.kind)
            if not self.is_timed and (at := text.find(sentence.text, reached)) >= 0:
                line.gap, reached = text[reached:at], at + len(sentence.text)
                self._ending = text[reached:]
            yield line

    def _space_out(self) -> None:
        if not self.is_timed:
            for number, line in enumerate(self.lines):
                line.span = Extent(number, number + 1)
            return
        starts: list[float] = []
        for line in self.lines:
            start = line.sentence.start or 0
            is_early = starts and start <= starts[-1]
            starts.append(round(starts[-1] + _LEAST_SECONDS, 3) if is_early else start)
        for line, (start, limit) in zip(self.lines, pairwise([*starts, float("inf")]), strict=True):
            end = line.sentence.end or 0
            line.span = Extent(start, min(end if end > start else start + _LEAST_SECONDS, limit))

    def _index_at(self, time: float, reach: float) -> int:
        """How many lines come before `time`. A sentence that runs well across it is cut there."""
        for index, line in enumerate(self.lines):
            is_across = line.span.start + reach < time < line.span.end - reach
            if is_across and self.is_timed and len(line.sentence.text) > 1:
                self.lines[index : index + 1] = _cut(line, time)
                return index + 1
            if line.span.start + line.span.end >= 2 * time:
                return index
        return len(self.lines)


def _cut(line: Line, time: float) -> list[Line]:
    share = (time - line.span.start) / line.span.length
    texts, heard = _parted(line.sentence.text, share), _parted(line.heard, share)
    before, after = Extent(line.span.start, time), Extent(time, line.span.end)
    speaker = line.sentence.speaker
    first, second = Sentence(*before, texts[0], speaker), Sentence(*after, texts[1], speaker)
    return [
        replace(line, span=before, sentence=first, heard=heard[0]),
        replace(line, span=after, sentence=second, heard=heard[1], opens=None),
    ]


def _parted(text: str, share: float) -> tuple[str, str]:
    """At the punctuation nearest to that share of the text, if any is near."""
    even = min(max(round(share * len(text)), 1), len(text) - 1)
    breaks = [found.end() for found in _BREAK.finditer(text) if found.end() < len(text)]
    near = [at for at in breaks if abs(at - even) <= _BREAK_REACH]
    at = min(near, key=lambda at: abs(at - even), default=even)
    return text[:at].strip(), text[at:].strip()
