"""Each recording's rows in the tables as they were last written.

Working a recording's corrections out costs several times as much as copying its rows, and most
recordings of a large catalogue have not changed since the last run.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from speech2title.catalogue.check_cell import row_cells
from speech2title.catalogue.ledger import Entry
from speech2title.catalogue.view import View
from speech2title.exports import csv_line, json_line
from speech2title.inputs.folders import STATE_FOLDER
from speech2title.records import Result
from speech2title.storage import short_hash, write_atomically
from speech2title.version import __version__

_ROWS_VERSION = 1


@dataclass(frozen=True)
class Rows:
    """One recording as the CSV, the JSON Lines and the page show it."""

    csv: bytes
    jsonl: bytes
    result: Result
    rest: dict[str, Any]
    """The result's record without its stories."""

    @classmethod
    def of(cls, entry: Entry, view: View, columns: Sequence[str]) -> "Rows":
        rest = view.result.to_dict()
        jsonl = "".join(map(json_line, rest.pop("stories")))
        csv = "".join(
            csv_line(row_cells(segment.story, columns, segment.place, entry.corrections))
            for segment in view.segments
            if segment.story
        )
        return cls(csv.encode(errors="replace"), jsonl.encode(errors="replace"), view.result, rest)


class WrittenRows:
    """Rows are known by their checksums, so those of an edited or older table are never used."""

    def __init__(self, catalogue: Path, columns: Sequence[str]) -> None:
        self._file = catalogue / STATE_FOLDER / "rows.json"
        self._layout = short_hash(_ROWS_VERSION, __version__, columns)
        self._old_tables: list[BinaryIO] = []
        self._old: dict[str, Any] = {}
        self._new: dict[str, Any] = {}

    @contextmanager
    def copying_from(self, csv: Path, jsonl: Path) -> Iterator[None]:
        with ExitStack() as stack:
            with suppress(OSError, ValueError, KeyError, TypeError):
                self._old_tables = [stack.enter_context(file.open("rb")) for file in (csv, jsonl)]
                self._old = dict(json.loads(self._file.read_bytes())[self._layout])
            yield

    def find(self, entry: Entry) -> Rows | None:
        """The entry's corrections must be the log's."""
        if not (known := self._old.get(_key(entry))):
            return None
        *pieces, rest = known
        csv, jsonl = map(_read, self._old_tables, pieces)
        if csv is None or jsonl is None:
            return None
        stories = list(map(json.loads, jsonl.splitlines()))
        return Rows(csv, jsonl, Result.from_dict(rest | {"stories": stories}), rest)

    def write(self, entry: Entry, rows: Rows, csv: BinaryIO, jsonl: BinaryIO) -> None:
        self._new[_key(entry)] = [_write(csv, rows.csv), _write(jsonl, rows.jsonl), rows.rest]

    def save(self) -> None:
        write_atomically(self._file, json_line({self._layout: self._new}))


def _key(entry: Entry) -> str:
    return short_hash(entry.source, entry.facts, entry.corrections)


def _write(table: BinaryIO, data: bytes) -> list[int]:
    return [table.tell(), table.write(data), zlib.crc32(data)]


def _read(table: BinaryIO, piece: Sequence[int]) -> bytes | None:
    offset, size, checksum = piece
    table.seek(offset)
    data = table.read(size)
    return data if zlib.crc32(data) == checksum else None
