"""A corpus: a table of stories, a folder of tables, or a catalogue's corrected stories."""

import datetime as dt
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from speech2title.errors import InputError
from speech2title.inputs import limits
from speech2title.inputs.columns import Columns
from speech2title.inputs.dates import date_in_cell, day_comes_first
from speech2title.inputs.files import plain_suffix
from speech2title.inputs.folders import (
    CORRECTIONS_FILE,
    is_catalogue,
    readable_name,
    system_name,
    walk,
)
from speech2title.inputs.given_rows import GivenRows
from speech2title.inputs.tables import TABLE_SUFFIXES, Record, read_table
from speech2title.inputs.tidy import tidy_label, tidy_story

_FIELDS = ("id", "text", "title", "topic", "date", "audio")
_PLACES_SHOWN = 10


@dataclass(frozen=True, kw_only=True)
class Row:
    source: str
    place: str
    id: str
    """The table's own, or else the table's name and the row's position."""
    text: str = ""
    title: str | None = None
    topic: str | None = None
    date: str | None = None
    audio: Path | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def metadata(self) -> dict[str, str]:
        return metadata_of(self.extra)


@dataclass(frozen=True)
class Skipped:
    source: str
    place: str
    reason: str
    damaged: bool
    """False when the row is merely empty where it matters."""


@dataclass
class Corpus:
    rows: list[Row] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    marked_bulletins: list[tuple[tuple[str, ...], ...]] = field(default_factory=list)
    """Runs of stories whose boundaries people have set, each story as its sentences."""

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def warnings(self) -> list[str]:
        """Everything the user should hear about, a line each."""
        return [*describe_skipped(self.skipped), *self.notes]


def describe_skipped(skipped: Sequence[Skipped]) -> list[str]:
    places: dict[tuple[str, str], list[str]] = {}
    for row in skipped:
        places.setdefault((row.source, row.reason), []).append(row.place)
    return [
        f"{source}: skipped {len(found):,} {'row' if len(found) == 1 else 'rows'} "
        f"({some_places(found)}): {reason}"
        for (source, reason), found in places.items()
    ]


def read_corpus(
    path: str | Path | GivenRows,
    columns: Mapping[str, str] | None = None,
    needed: Sequence[str] = ("text", "audio"),
    encoding: str | None = None,
) -> Corpus:
    """Read the rows that have a value in at least one of the `needed` columns."""
    if not isinstance(path, GivenRows) and (folder := _catalogue_at(Path(path))):
        from speech2title.catalogue.reviewed import reviewed_corpus

        return _with_values(reviewed_corpus(folder), needed, path)
    corpus = Corpus()
    named = {ours: theirs for ours, theirs in (columns or {}).items() if ours != "file"}
    for table in [path] if isinstance(path, GivenRows) else _tables(Path(path)):
        _add_table(corpus, table, Columns(needed, named), encoding)
    if not corpus.rows:
        cause = "; ".join(line.split(": ", 1)[1] for line in describe_skipped(corpus.skipped))
        raise InputError(f"{path}: holds no usable rows; {cause or 'add some under the header'}")
    return corpus


def table_name(table: Path | GivenRows) -> str:
    return table.name if isinstance(table, GivenRows) else readable_name(table)


def _catalogue_at(path: Path) -> Path | None:
    folder = path.parent if path.name == CORRECTIONS_FILE else path
    return folder if is_catalogue(folder) else None


def _with_values(corpus: Corpus, needed: Sequence[str], path: str | Path) -> Corpus:
    corpus.rows = [row for row in corpus if any(getattr(row, column) for column in needed)]
    if not corpus.rows:
        raise InputError(f"{path}: has no story with a corrected or accepted {needed[0]}")
    return corpus


def _tables(path: Path) -> list[Path]:
    if not path.is_dir():
        if not path.exists():
            raise InputError(f"{path}: no such file or folder; check the path")
        return [path]
    tables = []
    for found in walk(path, lambda file: plain_suffix(file) in TABLE_SUFFIXES):
        if isinstance(found, InputError):
            raise found
        tables.append(found)
    if not tables:
        raise InputError(f"{path}: holds no tables; add CSV, TSV, XLSX, JSON or JSONL files")
    return tables


def _add_table(
    corpus: Corpus, table: Path | GivenRows, columns: Columns, encoding: str | None
) -> None:
    source = table_name(table)
    if isinstance(table, GivenRows):
        records, folder = list(table.records(columns)), Path()
    else:
        records, folder = list(read_table(table, columns, encoding)), table.parent
    dates = dates_of(records, source, corpus.notes)
    for number, (record, date) in enumerate(zip(records, dates, strict=True), 1):
        if damage := record.damage or _damage(record):
            corpus.skipped.append(Skipped(source, record.place, damage, damaged=True))
            continue
        row = _row(record, folder, source, number, date)
        if any(getattr(row, column) for column in columns.needed):
            corpus.rows.append(row)
        else:
            reason = f"has no {columns.needed[0]}"
            corpus.skipped.append(Skipped(source, record.place, reason, damaged=False))


def _damage(record: Record) -> str | None:
    text = record.values.get("text")
    if isinstance(text, dict) or (
        isinstance(text, list) and not all(isinstance(part, str) for part in text)
    ):
        return "has nested data in place of its text"
    if len(cell_text(text)) > limits.STORY_CHARACTERS:
        return f"is over the limit of {limits.STORY_CHARACTERS:,} characters for one story"
    return None


def _row(record: Record, folder: Path, source: str, number: int, date: str | None) -> Row:
    cells = {name: cell_text(record.values.get(name)) for name in _FIELDS}
    audio = cells["audio"].replace("\\", "/").replace("\0", "")
    return Row(
        source=source,
        place=record.place,
        id=cells["id"] or f"{source}#{number}",
        text=tidy_story(cells["text"]),
        title=tidy_label(cells["title"]) or None,
        topic=tidy_label(cells["topic"]) or None,
        date=date,
        audio=(folder / system_name(audio)).absolute() if audio else None,
        extra={name: value for name, value in record.values.items() if name not in _FIELDS},
    )


def cell_text(value: object) -> str:
    """A cell as it was typed: 7 rather than 7.0, and nothing for a data frame's NaN."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list):
        return "\n".join(map(str, value))
    return str(value).strip()


def metadata_of(cells: Mapping[str, Any]) -> dict[str, str]:
    """The user's own cells as text, without the empty ones."""
    texts = {name: _metadata_text(value) for name, value in cells.items() if name}
    return {name: text for name, text in texts.items() if text}


def _metadata_text(value: object) -> str:
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str) if value else ""
    text = cell_text(value)
    # A workbook gives each date a time of day.
    return text.removesuffix(" 00:00:00") if isinstance(value, dt.datetime) else text


def dates_of(records: list[Record], source: str, notes: list[str]) -> list[str | None]:
    cells = [tidy_label(cell_text(record.values.get("date"))[:60]) for record in records]
    day_first = day_comes_first(set(cells))
    dates = {cell: date_in_cell(cell, day_first) for cell in set(cells)}
    unread = [index for index, cell in enumerate(cells) if cell and not dates[cell]]
    if unread:
        notes.append(
            f"{source}: left the date empty ({some_places([records[i].place for i in unread])}): "
            f"{cells[unread[0]]!r} is ambiguous or not a date; write dates as 2025-03-01"
        )
    return [dates[cell] for cell in cells]


def some_places(places: Sequence[str]) -> str:
    more = len(places) - _PLACES_SHOWN
    return ", ".join(places[:_PLACES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
