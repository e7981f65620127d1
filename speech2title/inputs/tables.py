"""CSV, TSV, JSON, JSON Lines and Excel files as numbered records under our column names."""

import csv
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from speech2title.errors import InputError, unreadable
from speech2title.inputs import limits
from speech2title.inputs.columns import Columns
from speech2title.inputs.files import plain_suffix, read_text

_JSON_SUFFIXES = frozenset({".jsonl", ".ndjson", ".json"})
_EXCEL_SUFFIXES = frozenset({".xlsx", ".xlsm"})
TABLE_SUFFIXES = _JSON_SUFFIXES | _EXCEL_SUFFIXES | {".csv", ".tsv"}
_HEADER_ROWS = 30  # how far down a header may stand, below titles and notes

_Rows = Iterable[tuple[str, Sequence[Any]]]


@dataclass(frozen=True)
class Record:
    place: str
    """Where a person would look for it: "line 7", "item 7" or "sheet 三月, row 7"."""
    values: dict[str, Any] = field(default_factory=dict)
    damage: str | None = None


def read_table(path: Path, columns: Columns, encoding: str | None = None) -> Iterator[Record]:
    suffix = plain_suffix(path)
    if suffix in _EXCEL_SUFFIXES:
        return _read_excel(path, columns)
    if suffix not in TABLE_SUFFIXES and suffix != ".txt":  # Excel's "Unicode Text" is a TSV
        raise InputError(f"{path}: is not a table; save it as CSV, TSV, XLSX, JSON or JSONL")
    text = read_text(path, limits.TABLE_BYTES, encoding, long_lines=suffix == ".json")
    if not text or text.isspace():
        raise InputError(f"{path}: the file is empty; check that it was saved or copied whole")
    if suffix in _JSON_SUFFIXES:
        return _named_objects(_json_items(text, columns, path), columns, path)
    return _under_header(_csv_rows(text, columns, path), columns, path)


def _lines(text: str) -> Iterator[str]:
    # str.splitlines would also break at separators that JSON and CSV allow inside a value.
    return (match[0] for match in re.finditer("[^\n]*\n|[^\n]+", text))


def _json_items(text: str, columns: Columns, path: Path) -> Iterator[tuple[str, object]]:
    """Objects from JSON or JSON Lines; people give either suffix to both."""
    first = _parse_json(next(line for line in _lines(text) if line.strip()))
    whole = _parse_json(text) if not isinstance(first, dict) or "\n" not in text.strip() else None
    if isinstance(whole, dict):
        whole = _unwrap(whole, Columns(named=columns.named))
    if isinstance(whole, list):
        yield from ((f"item {number}", item) for number, item in enumerate(whole, 1))
    elif isinstance(first, dict) or plain_suffix(path) != ".json":
        for number, line in enumerate(_lines(text), 1):
            if line.strip():
                yield f"line {number}", _parse_json(line.rstrip().removesuffix(","))
    else:
        place = f" at line {whole.lineno}" if isinstance(whole, json.JSONDecodeError) else ""
        raise InputError(f"{path}: is not a valid JSON list{place}; repair or export it again")


def _parse_json(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return error


def _unwrap(document: dict[str, Any], columns: Columns) -> list[Any]:
    """The rows of {"data": [...]}, or the object itself as the only row."""
    lists = [v for v in document.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    return lists[0] if len(lists) == 1 and not columns.is_header(document) else [document]


def _named_objects(
    items: Iterable[tuple[str, object]], columns: Columns, path: Path
) -> Iterator[Record]:
    rename = cache(lambda keys: columns.rename(keys, str(path)))
    seen: dict[str, None] = {}
    for place, item in items:
        if not isinstance(item, dict):
            yield Record(place, damage="is not a valid JSON object")
        elif item:
            values = dict(zip(rename(tuple(item)), item.values(), strict=True))
            seen.update(dict.fromkeys(values))
            yield Record(place, values)
    if seen:
        check_columns(list(seen), columns, path)


def check_columns(names: list[str], columns: Columns, path: Path | str) -> None:
    if not set(names).intersection(columns.needed):
        raise columns.missing(names, str(path))
    for column in columns.named:
        if column not in names:
            raise columns.missing(names, str(path), column)


def _csv_rows(text: str, columns: Columns, path: Path) -> _Rows:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    start = [line[:10_000] for line in islice(_lines(text), _HEADER_ROWS)]
    delimiter = max(
        "\t,;|，" if plain_suffix(path) == ".tsv" else ",;\t|，",
        key=lambda mark: max(columns.count(line.split(mark)) for line in start),
    )
    quoted = delimiter != "\t" or _quotes_pair_up(text)
    reader = csv.reader(
        _lines(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield f"line {line}", cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}: line {line} has a quotation mark that is not closed or not doubled; "
            "repair it, or save the table as XLSX"
        ) from error


def _quotes_pair_up(text: str) -> bool:
    """Spreadsheets quote a tab-separated cell as in CSV; other programs leave quotes as typed."""
    try:
        for _ in csv.reader(_lines(text), delimiter="\t", strict=True):
            pass
    except csv.Error:
        return False
    return True


def _under_header(rows: _Rows, columns: Columns, path: Path) -> Iterator[Record]:
    filled = ((place, cells) for place, cells in rows if any(map(_has_value, cells)))
    top = list(islice(filled, _HEADER_ROWS))
    labels = [["" if cell is None else str(cell) for cell in cells] for _, cells in top]
    candidates = [index for index, row in enumerate(labels) if columns.is_header(row)]
    if not candidates:
        widest = max(labels[:5] or [[]], key=len)
        raise _NoHeader(*columns.missing(widest, str(path)).args)
    index = max(candidates, key=lambda index: columns.count(labels[index]))
    names = columns.rename(labels[index], str(path))
    check_columns(names, columns, path)
    for place, cells in chain(top[index + 1 :], filled):
        if any(map(_has_value, cells[len(names) :])):
            yield Record(place, damage="has more cells than the header; check its quotation marks")
        elif list(cells) != list(top[index][1]):  # joined exports repeat their header
            yield Record(place, dict(zip(names, cells, strict=False)))


class _NoHeader(InputError):
    """No row names a needed column. In a workbook, another sheet still may."""


def _has_value(cell: object) -> bool:
    return cell is not None and bool(str(cell).strip())


def _read_excel(path: Path, columns: Columns) -> Iterator[Record]:
    sheets = _excel_sheets(path)
    failures = []
    for name, rows in sheets.items():
        prefix = f"sheet {name}, " if len(sheets) > 1 else ""
        numbered = ((f"{prefix}row {number}", row) for number, row in enumerate(rows, 1))
        try:
            yield from _under_header(numbered, columns, path)
        except _NoHeader as error:
            failures.append(error)
            yield Record(f"sheet {name}", {"sheet": name})
    if len(failures) == len(sheets):
        raise failures[0] if failures else columns.missing([], str(path))


def _excel_sheets(path: Path) -> dict[str, list[list[Any]]]:
    """Every sheet that holds anything."""
    import openpyxl

    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            if (
                sum(part.file_size for part in zipfile.ZipFile(file).infolist())
                > limits.TABLE_BYTES
            ):
                raise limits.too_large(path, limits.TABLE_BYTES)
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets = {sheet.title: _sheet_rows(sheet) for sheet in workbook.worksheets}
    except InputError:
        raise
    except (FileNotFoundError, PermissionError) as error:
        raise unreadable(path, error) from error
    except Exception as error:  # openpyxl passes on whatever zipfile and the XML parser raise
        raise InputError(
            f"{path}: is damaged, locked with a password or not an XLSX workbook; "
            "save it again as .xlsx"
        ) from error
    return {name: rows for name, rows in sheets.items() if any(map(any, rows))}


def _sheet_rows(sheet: Any) -> list[list[Any]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some exporters declare one cell, others a million rows
    return [
        [unescape(cell) if isinstance(cell, str) else cell for cell in row]
        for row in sheet.iter_rows(values_only=True)
    ]
