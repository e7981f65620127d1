"""The main command's standard output, in each format."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from speech2title.cli.console import Reporter
from speech2title.exports import (
    BYTE_ORDER_MARK,
    csv_cells,
    csv_columns,
    csv_line,
    json_line,
    one_line,
)
from speech2title.readers.inputs import Kind, kind_of
from speech2title.readers.subtitles import NOT_A_STORY
from speech2title.readers.tidy import display_width, join_text
from speech2title.records import Result, Sentence, Story, clock

_TOPIC_COLUMNS = 4
_QUOTED_CHARACTERS = 24


class Display:
    def __init__(
        self,
        reporter: Reporter,
        output_format: str,
        methods: Sequence[str],
        name_sources: bool,
        metadata_names: Callable[[], Iterable[str]],
    ) -> None:
        """`metadata_names` is asked only for a CSV's header, when the first result is ready."""
        self._reporter = reporter
        self._format = output_format
        self._methods = methods
        self._metadata_names = metadata_names
        self._columns: Sequence[str] = ()
        self._name_sources = name_sources
        self._source: str | None = None

    def write_header(self) -> None:
        """Once. A CSV has one even if there are no results."""
        if self._format == "csv" and not self._columns:
            self._columns = csv_columns(self._methods, self._metadata_names())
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
        if self._format == "jsonl":
            return "".join(json_line(story.to_dict()) for story in result.stories)
        if self._format == "csv":
            return "".join(csv_line(csv_cells(story, self._columns)) for story in result.stories)
        lines = running_order(result)
        if lines and self._name_sources and result.source != self._source:
            lines = [*([""] if self._source else []), result.source, *lines]
            self._source = result.source
        return "".join(one_line(line) + "\n" for line in lines)


def running_order(result: Result) -> list[str]:
    """A line a story: time, topic, title. Table rows show their id in place of a time."""
    time_columns = len(clock(result.duration or 0))
    topic_columns = max([_TOPIC_COLUMNS, *(display_width(s.topic or "") for s in result.stories)])
    lines = []
    for part in result.running_order():
        if isinstance(part, Story):
            topic = part.topic or ""
            padding = " " * (topic_columns - display_width(topic))
            cells = [_place(part, time_columns), topic and topic + padding]
            lead = "".join(f"{cell}  " for cell in cells if cell)
            lines += [lead + part.title, *_other_titles(part, display_width(lead))]
        else:
            time = "" if part[0].start is None else f"{clock(part[0].start):>{time_columns}}  "
            lines.append(time + _quoted(part))
    return lines


def _place(story: Story, columns: int) -> str:
    if kind_of(Path(story.source)) is Kind.TABLE:
        return story.id.removeprefix(story.source)
    return "" if story.start is None else f"{clock(story.start):>{columns}}"


def _other_titles(story: Story, indent: int) -> list[str]:
    titles = story.titles or {}
    width = max(map(len, titles), default=0)
    return [f"{'':{indent}}  {method:{width}}  {title}" for method, title in titles.items()]


def _quoted(speech: Sequence[Sentence]) -> str:
    text = join_text(sentence.text for sentence in speech)
    cut = text[:_QUOTED_CHARACTERS] + "…" if len(text) > _QUOTED_CHARACTERS else text
    return f"{NOT_A_STORY} {cut}"
