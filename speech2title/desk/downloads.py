"""Any of the desk's lists as a file, with all of its pages."""

import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from speech2title.desk import lists
from speech2title.desk.parameters import DownloadQuery, RecordingsQuery, StoriesQuery
from speech2title.errors import public_errors
from speech2title.exports import json_line
from speech2title.exports.workbook import write_workbook
from speech2title.search.aliases import Aliases
from speech2title.search.counting import count_by
from speech2title.search.finding import find_all
from speech2title.search.index import Index
from speech2title.search.table import ResultTable, story_table

_MEDIA_TYPES = {
    "csv": "text/csv",
    "jsonl": "application/jsonl",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_RECORDING_COLUMNS = ("source", "state", "reasons", "duration", "stories", "unreviewed")
_EVERY_ROW = -1
_PIECE_BYTES = 1 << 18

_Records = Iterable[Mapping[str, Any]]


class Downloads:
    def __init__(self, folder: Path, index: Index) -> None:
        self._folder = folder
        self._index = index

    def respond(self, request: Request) -> Response:
        """It is written whole first, so that a failure gives an error and never half a file."""
        view, given = request.path_params["view"], dict(request.query_params)
        form = DownloadQuery.model_validate(given).format
        with public_errors(), self._index.reading() as database:
            records, table = self._content(database, view, given)
            file = tempfile.TemporaryFile()  # noqa: SIM115
            _write(form, records, table, file)
        headers = {
            "Content-Disposition": f'attachment; filename="{view}.{form}"',
            "Content-Length": str(file.tell()),
        }
        return StreamingResponse(_pieces(file), headers=headers, media_type=_MEDIA_TYPES[form])

    def _content(
        self, database: sqlite3.Connection, view: str, given: dict[str, str]
    ) -> tuple[_Records, ResultTable]:
        """Only one of the two may be read."""
        if view == "recordings":
            state = RecordingsQuery.model_validate(given).state
            listed = lists.recordings(database, state, 1, _EVERY_ROW)["recordings"]
            return _both(
                [row | {"reasons": (*row["reasons"],)} for row in listed], _RECORDING_COLUMNS
            )
        query = StoriesQuery.model_validate(given)
        search = query.search(Aliases.read(self._folder))
        if view == "counts":
            counts = [count.record(query.by) for count in count_by(database, search, query.by)]
            return _both(counts, (query.by, "stories", "seconds"))
        if view == "stories":
            found = find_all(database, search, query.ordering())
            return (story.to_dict() for story, _ in found), story_table(database, found)
        raise HTTPException(404, "there is no such list")


def _both(records: _Records, columns: tuple[str, ...]) -> tuple[_Records, ResultTable]:
    return records, ResultTable(columns, ([record[name] for name in columns] for record in records))


def _write(form: str, records: _Records, table: ResultTable, file: BinaryIO) -> None:
    if form == "xlsx":
        write_workbook(*table, file)
    else:
        lines = map(json_line, records) if form == "jsonl" else table.csv_lines()
        file.writelines(line.encode(errors="replace") for line in lines)


def _pieces(file: BinaryIO) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(_PIECE_BYTES), b"")
