"""The catalogue's CSV rows, and the cell that records what each said when it was exported."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from speech2title.catalogue.places import Place
from speech2title.errors import InputError
from speech2title.exports import CSV_COLUMNS, csv_cells, spreadsheet_cell, unguarded
from speech2title.readers.corpus import cell_text
from speech2title.readers.tidy import tidy_label
from speech2title.records import STORY, Story
from speech2title.storage import checksum, short_hash

CHECK_COLUMN = "check"
_OWN_COLUMNS = (*CSV_COLUMNS[:4], "folder", *CSV_COLUMNS[4:], "corrected")
_LATER_COLUMNS = ("status", "kind", "offline")
COLUMNS = (*_OWN_COLUMNS, CHECK_COLUMN, *_LATER_COLUMNS)

# A check lists these in order, so that older copies still read if new ones go at the end.
_CHECKED = {
    **dict.fromkeys(("title", "topic", "date", "text"), 8),
    **dict.fromkeys(("source", "start", "end", "id", "status", "kind", "confidence", "method"), 3),
    **dict.fromkeys(("keywords", "alternatives", "warnings"), 3),
}
_NUMBER_COLUMNS = ("start", "end", "confidence")
_WRITTEN = re.compile(r"k(.+)_(\w+)_([\w.]+)")
_FIRST_RELEASE = re.compile(r"c-(\w{8})-(\w{8})")


def row_values(story: Story) -> dict[str, object]:
    return dict(zip(COLUMNS, csv_cells(story, COLUMNS), strict=True)) | {
        "kind": STORY,
        "offline": "offline" if story.offline else None,
    }


def row_cells(story: Story, place: str, mark: str) -> list[object]:
    """`mark` is that of the recording's corrections: it tells a fresh copy from an older one."""
    values = row_values(story)
    sums = (checksum(exported(name, values[name]))[:size] for name, size in _CHECKED.items())
    values[CHECK_COLUMN] = f"k{place}_{mark[:6] or 0}_{'.'.join(sums)}"
    return list(values.values())


def exported(column: str, value: object) -> str:
    """A value as it reads back from the CSV."""
    return plain_cell(column, spreadsheet_cell(value))


def plain_cell(column: str, cell: object) -> str:
    """Without the differences that opening and saving a table makes."""
    text = " ".join(tidy_label(unguarded(cell_text(cell))).split())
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
