"""Results as text: one small writer a format."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence

from speech2title.readers.subtitles import NOT_A_STORY
from speech2title.readers.tidy import join_text
from speech2title.records import Result, Sentence, Story, clock

CSV_COLUMNS = (
    *("title", "topic", "confidence", "date", "source", "start", "end", "id", "method"),
    *("keywords", "alternatives", "warnings", "text"),
)
BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as the system's own encoding
CUT_NOTE = "… [cut to fit a spreadsheet; whole in the JSON]"

_EXCEL_CELL_CHARACTERS = 32_000
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """Text that can't move a terminal's cursor or start a new line of a subtitle file."""
    return _UNPRINTABLE.sub(" ", text)


def json_line(record: object) -> str:
    line = json.dumps(record, ensure_ascii=False)
    # Some readers of JSON Lines break at these, and terminals obey a few.
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(spreadsheet_cell, cells))
    return line.getvalue()


def csv_cells(story: Story, columns: Sequence[str]) -> list[object]:
    """The story's fields, and each method's title under title_METHOD."""
    titles = {f"title_{method}": title for method, title in (story.titles or {}).items()}
    values = vars(story) | titles
    return [values.get(column) for column in columns]


def csv_columns(methods: Sequence[str]) -> tuple[str, ...]:
    return (*CSV_COLUMNS, *(f"title_{method}" for method in methods if len(methods) > 1))


def spreadsheet_cell(value: object) -> object:
    if isinstance(value, tuple):
        value = " | ".join(value)
    if not isinstance(value, str):
        return value
    if len(value) > _EXCEL_CELL_CHARACTERS:
        value = value[:_EXCEL_CELL_CHARACTERS] + CUT_NOTE
    value = "\n".join(map(one_line, value.split("\n")))
    return f"'{value}" if _FORMULA.match(value) else value


def unguarded(cell: str) -> str:
    """A cell of our own CSV, without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def as_json(result: Result) -> str:
    return json.dumps(result.to_dict(), ensure_ascii=False, indent=1) + "\n"


def as_srt(result: Result) -> str:
    captions = [
        (sentence, "" if isinstance(part, Story) else f"{NOT_A_STORY} ")
        for part in result.running_order()
        for sentence in _sentences(part)
        if sentence.start is not None
    ]
    return "".join(
        f"{number}\n{_span([sentence], ',')}\n{mark}{_without_markup(sentence.text)}\n\n"
        for number, (sentence, mark) in enumerate(captions, 1)
    )


def as_chapters(result: Result) -> str:
    parts = [part for part in result.running_order() if _sentences(part)[0].start is not None]
    names = [part.title if isinstance(part, Story) else NOT_A_STORY for part in parts]
    return "WEBVTT\n\n" + "".join(
        f"{number}\n{_span(_sentences(part), '.')}\n{html.escape(one_line(name), quote=False)}\n\n"
        for number, (part, name) in enumerate(zip(parts, names, strict=True), 1)
    )


def as_text(result: Result) -> str:
    blocks = [one_line(line) for line in (result.source, *map("! {}".format, result.warnings))]
    for part in result.running_order():
        start = _sentences(part)[0].start
        heading = [] if start is None else [clock(start)]
        if isinstance(part, Story):
            heading += [f"[{part.topic}]", part.title] if part.topic else [part.title]
            body = [*map("! {}".format, part.warnings), *part.text.split("\n")]
        else:
            heading.append(NOT_A_STORY)
            body = [join_text(sentence.text for sentence in part)]
        blocks.append("\n".join(map(one_line, ["  ".join(heading), *body])))
    return "\n\n".join(blocks) + "\n"


WRITERS: dict[str, Callable[[Result], str]] = {
    ".json": as_json,
    ".srt": as_srt,
    ".vtt": as_chapters,
    ".txt": as_text,
}


def _sentences(part: Story | tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    if isinstance(part, Story):  # a row of mere punctuation has no sentences
        return part.sentences or (Sentence(None, None, part.text),)
    return part


def _without_markup(text: str) -> str:
    # SubRip has no escapes, so look-alikes stand in for what players would take as tags.
    return one_line(text).translate(str.maketrans("<>{}", "＜＞｛｝"))


def _span(sentences: Sequence[Sentence], decimal_mark: str) -> str:
    return " --> ".join(
        _timestamp(seconds or 0, decimal_mark)
        for seconds in (sentences[0].start, sentences[-1].end)
    )


def _timestamp(seconds: float, decimal_mark: str) -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return (
        f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{decimal_mark}{milliseconds:03}"
    )
