"""Stories as rows of a table that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from speech2title.exports.text import printable_lines
from speech2title.records import NAME_FIELDS, Story

CSV_COLUMNS = (
    *("title", "topic", "confidence", "date", "source", "start", "end", "id", "method"),
    *("keywords", "alternatives", "warnings", "text"),
)
LATER_COLUMNS = ("summary", *NAME_FIELDS, "subjects", "speakers")
"""These follow release 1.0.0's, since scripts may take a column by its position."""
METADATA_PREFIX = "metadata."
BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as the system's own encoding
CUT_NOTE = "… [cut to fit a spreadsheet; whole in the JSON]"
LIST_SEPARATOR = " | "

_EXCEL_CELL_CHARACTERS = 32_000
_MOST_METADATA_COLUMNS = 200
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(spreadsheet_cell, cells))
    return line.getvalue()


def csv_cells(story: Story, columns: Sequence[str]) -> list[object]:
    """The story's fields, with each method's title and each of the user's columns."""
    values = {
        **vars(story),
        "kind": story.kind,
        "speakers": story.speakers,
        "subjects": tuple(subject["name"] for subject in story.subjects),
        **{f"title_{method}": title for method, title in (story.titles or {}).items()},
        **{METADATA_PREFIX + name: value for name, value in story.metadata.items()},
    }
    return [values.get(column) for column in columns]


def csv_columns(methods: Sequence[str], metadata: Iterable[str] = ()) -> tuple[str, ...]:
    titles = (f"title_{method}" for method in methods if len(methods) > 1)
    return (*CSV_COLUMNS, *titles, *LATER_COLUMNS, *metadata_columns(metadata))


def metadata_columns(names: Iterable[str]) -> list[str]:
    """The prefix keeps a user's column from being taken for one of ours."""
    return [METADATA_PREFIX + name for name in dict.fromkeys(names)][:_MOST_METADATA_COLUMNS]


def spreadsheet_cell(value: object) -> object:
    if isinstance(value, tuple):
        value = LIST_SEPARATOR.join(value)
    if not isinstance(value, str):
        return value
    if len(value) > _EXCEL_CELL_CHARACTERS:
        value = value[:_EXCEL_CELL_CHARACTERS] + CUT_NOTE
    value = printable_lines(value)
    return f"'{value}" if _FORMULA.match(value) else value


def unguarded(cell: str) -> str:
    """A cell of our own CSV, without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell
