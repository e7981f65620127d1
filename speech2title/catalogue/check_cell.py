"""The catalogue's CSV rows, and the cell that records what each said when it was exported."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from speech2title.catalogue.field_values import comparable
from speech2title.catalogue.ledger import Ledger
from speech2title.catalogue.places import Place
from speech2title.errors import InputError
from speech2title.exports.table import (
    CSV_COLUMNS,
    LATER_COLUMNS,
    METADATA_PREFIX,
    csv_cells,
    metadata_columns,
    spreadsheet_cell,
    unguarded,
)
from speech2title.inputs.corpus import cell_text
from speech2title.inputs.tidy import tidy_label
from speech2title.records import STORY, Story
from speech2title.storage import checksum, short_hash

CHECK_COLUMN = "check"
_OWN_COLUMNS = (*CSV_COLUMNS[:4], "folder", *CSV_COLUMNS[4:], "corrected")
COLUMNS = (*_OWN_COLUMNS, CHECK_COLUMN, "status", "kind", "offline", *LATER_COLUMNS)
METADATA = "metadata"
"""In a check, it stands for all of the user's own columns."""

# A check lists these in order, so that older copies still read if new ones go at the end.
_CHECKED = {
    **dict.fromkeys(("title", "topic", "date", "text"), 8),
    **dict.fromkeys(("source", "start", "end", "id", "status", "kind", "confidence", "method"), 3),
    **dict.fromkeys(("keywords", "alternatives", "warnings"), 3),
    **dict.fromkeys(("summary", "people", "places", "organisations", "subjects"), 6),
    METADATA: 4,
}
_NUMBER_COLUMNS = ("start", "end", "confidence")
_WRITTEN = re.compile(r"k(.+)_(\w+)_([\w.]+)")
_FIRST_RELEASE = re.compile(r"c-(\w{8})-(\w{8})")


def table_columns(ledger: Ledger) -> tuple[str, ...]:
    return (*COLUMNS, *metadata_columns(ledger.metadata_names()))


def row_values(story: Story, columns: Sequence[str]) -> dict[str, object]:
    return dict(zip(columns, csv_cells(story, columns), strict=True)) | {
        "kind": STORY,
        "offline": "offline" if story.offline else None,
    }


def row_cells(story: Story, columns: Sequence[str], place: str, mark: str) -> list[object]:
    """`mark` is that of the recording's corrections: it tells a fresh copy from an older one."""
    values = row_values(story, columns)
    own = {name: exported(name, values[name]) for name in columns[len(COLUMNS) :]}
    said = values | {METADATA: joined_metadata(own)}
    sums = (checksum(exported(name, said[name]))[:size] for name, size in _CHECKED.items())
    values[CHECK_COLUMN] = f"k{place}_{mark[:6] or 0}_{'.'.join(sums)}"
    return list(values.values())


def joined_metadata(cells: Mapping[str, str]) -> str:
    own = sorted(name for name in cells if name.startswith(METADATA_PREFIX) and cells[name])
    return " ".join(f"{name} {cells[name]}" for name in own)


def exported(column: str, value: object) -> str:
    """A value as it reads back from the CSV."""
    return plain_cell(column, spreadsheet_cell(value))


def plain_cell(column: str, cell: object) -> str:
    """Without the differences that opening and saving a table makes."""
    if not (text := cell_text(cell)):
        return ""
    text = " ".join(tidy_label(comparable(column, unguarded(text))).split())
    if column in _NUMBER_COLUMNS and re.fullmatch(r"-?\d{1,9}([.,]\d*)?", text):
        return f"{float(text.replace(',', '.')):.2f}"  # Excel writes the region's decimal mark
    return text


@dataclass(frozen=True)
class Check:
    place: Place | None
    """None in a copy from release 1.0.0, which recorded only the title and the topic."""
    sums: Mapping[str, str]

    @classmethod
    def parse(cls, cell: str) -> "Check | None":
        if found := _FIRST_RELEASE.fullmatch(cell):
            return cls(None, {"title": found[1], "topic": found[2]})
        if found := _WRITTEN.fullmatch(cell):
            sums = dict(zip(_CHECKED, found[3].split("."), strict=False))
            if "warnings" in sums and all(len(sums[name]) == _CHECKED[name] for name in sums):
                return cls(Place.parse(found[1]), sums)
        if cell:
            raise InputError("its check cell is damaged; leave that column as it is")
        return None

    def said(self, column: str, value: object) -> bool:
        """Whether the row had this value when it was exported."""
        if self.place is None:
            return short_hash(tidy_label(cell_text(value)))[:8] == self.sums[column]
        return checksum(exported(column, value)).startswith(self.sums[column])
