"""A search's stories in the catalogue's own columns, so that `correct` takes an edited copy."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from speech2title.catalogue.check_cell import COLUMNS, row_cells
from speech2title.exports.table import BYTE_ORDER_MARK, csv_line, metadata_columns
from speech2title.search.rows import PlacedStory


class ResultTable(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]

    def csv_lines(self) -> Iterator[str]:
        yield BYTE_ORDER_MARK + csv_line(self.columns)
        yield from map(csv_line, self.rows)


def story_table(database: sqlite3.Connection, found: Iterable[PlacedStory]) -> ResultTable:
    names = database.execute(
        "SELECT DISTINCT label FROM labels WHERE field = 'metadata' ORDER BY 1"
    )
    columns = (*COLUMNS, *metadata_columns(name for [name] in names))
    # A revision changes whenever the corrections do, which is all that a check cell asks of it.
    revisions = dict(database.execute("SELECT source, revision FROM recordings").fetchall())
    rows = (row_cells(story, columns, place, revisions[story.source]) for story, place in found)
    return ResultTable(columns, rows)
