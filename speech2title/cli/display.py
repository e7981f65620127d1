"""The main command's standard output, in each format."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from speech2title.cli.console import Reporter
from speech2title.exports import (
    BYTE_ORDER_MARK,
    csv_cells,
    csv_columns,
    csv_line,
    json_line,
    kind_label,
    one_line,
)
from speech2title.inputs.kinds import is_table
from speech2title.inputs.tidy import display_width
from speech2title.records import Result, Segment, Story, clock

_TOPIC_COLUMNS = 4
_QUOTED_CHARACTERS = 24


@dataclass(frozen=True)
class Printing:
    output_format: str
    all_segments: bool = False


class Display:
    def __init__(
        self,
        reporter: Reporter,
        printing: Printing,
        methods: Sequence[str],
        name_sources: bool,
        metadata_names: Callable[[], Iterable[str]],
    ) -> None:
        """`metadata_names` is asked only for a CSV's header, when the first result is ready."""
        self._reporter = reporter
        self._format, self._all_segments = printing.output_format, printing.all_segments
        self._methods = methods
        self._metadata_names = metadata_names
        self._columns: Sequence[str] = ()
        self._name_sources = name_sources
        self._source: str | None = None

    def write_header(self) -> None:
        """Once. A CSV has one even if there are no results."""
        if self._format == "csv" and not self._columns:
            kind = ("kind",) if self._all_segments else ()
            self._columns = (*csv_columns(self._methods, self._metadata_names()), *kind)
            self._reporter.write(BYTE_ORDER_MARK + csv_line(self._columns))

    def show(self, result: Result) -> None:
        self.write_header()
        self._reporter.write(self._render(result))
        for warning in result.warnings:
            self._reporter.warn(f"{result.source}: {warning}")
        for story in result.stories:
            for warning in story.warnings:
                self._reporter.warn(f"{story.id}: {warning}")

    def _render(self, result: Result) -> str:
        segments = [s for s in result.segments if s.story or self._all_segments]
        if self._format == "jsonl":
            return "".join(json_line(_record(segment, result)) for segment in segments)
        if self._format == "csv":
            return "".join(csv_line(self._cells(segment, result)) for segment in segments)
        lines = running_order(result, segments)
        if lines and self._name_sources and result.source != self._source:
            lines = [*([""] if self._source else []), result.source, *lines]
            self._source = result.source
        return "".join(one_line(line) + "\n" for line in lines)

    def _cells(self, segment: Segment, result: Result) -> list[object]:
        if segment.story:
            return csv_cells(segment.story, self._columns)
        return list(map(_record(segment, result).get, self._columns))


def _record(segment: Segment, result: Result) -> dict[str, object]:
    if segment.story:
        return segment.story.to_dict()
    times = {"start": segment.start, "end": segment.end}
    return {"kind": segment.kind, "source": result.source, **times, "text": segment.text}


def running_order(result: Result, segments: Sequence[Segment]) -> list[str]:
    """A line a story: time, topic, title. Table rows show their id in place of a time."""
    time_columns = len(clock(result.duration or 0))
    topic_columns = max([_TOPIC_COLUMNS, *(display_width(s.topic or "") for s in result.stories)])
    lines = []
    for segment in segments:
        if part := segment.story:
            topic = part.topic or ""
            padding = " " * (topic_columns - display_width(topic))
            cells = [_place(part, result, time_columns), topic and topic + padding]
            lead = "".join(f"{cell}  " for cell in cells if cell)
            lines += [lead + part.title, *_other_titles(part, display_width(lead))]
        else:
            time = "" if segment.start is None else f"{clock(segment.start):>{time_columns}}  "
            lines.append(time + _quoted(segment))
    return lines


def _place(story: Story, result: Result, columns: int) -> str:
    if is_table(story.source, result):
        return story.id.removeprefix(story.source)
    return "" if story.start is None else f"{clock(story.start):>{columns}}"


def _other_titles(story: Story, indent: int) -> list[str]:
    titles = story.titles or {}
    width = max(map(len, titles), default=0)
    return [f"{'':{indent}}  {method:{width}}  {title}" for method, title in titles.items()]


def _quoted(segment: Segment) -> str:
    text = segment.text
    cut = text[:_QUOTED_CHARACTERS] + "…" if len(text) > _QUOTED_CHARACTERS else text
    return f"{kind_label(segment.kind)} {cut}"
