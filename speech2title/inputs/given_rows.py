"""A table that a program holds: a list of rows, or a data frame."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from speech2title.errors import UsageError
from speech2title.inputs.columns import Columns
from speech2title.inputs.tables import Record, check_columns

_Cells = tuple[tuple[str, ...], Sequence[Any]]
# Known by name, so that pandas need not be installed.
_MISSING_TYPES = ("NAType", "NaTType")


@dataclass(frozen=True, eq=False)
class GivenRows:
    name: str
    """Stands for a file's name, in ids and messages."""
    rows: Sequence[_Cells | None]
    """Each with its own headers; None for an item that is no row."""

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, given: object, name: str = "rows") -> "GivenRows":
        if hasattr(given, "itertuples"):
            return cls(name, _frame_rows(given))
        if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
            raise UsageError(
                f"got a {type(given).__name__} in place of rows; "
                "pass a list of dictionaries or of texts, or a pandas DataFrame"
            )
        return cls(name, list(map(_row, given)))

    def records(self, columns: Columns) -> Iterator[Record]:
        rename = cache(lambda headers: columns.rename(headers, self.name))
        seen: dict[str, None] = {}
        for number, row in enumerate(self.rows, 1):
            if row is None:
                yield Record(f"row {number}", damage="is neither a dictionary nor a text")
                continue
            values = dict(zip(rename(row[0]), map(_plain, row[1]), strict=True))
            seen.update(dict.fromkeys(values))
            yield Record(f"row {number}", values)
        if seen:
            check_columns(list(seen), columns, self.name)


def _frame_rows(frame: Any) -> list[_Cells]:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)  # a named index is one of the columns
    headers = tuple(map(str, frame.columns))
    return [(headers, cells) for cells in frame.itertuples(index=False, name=None)]


def _row(item: object) -> _Cells | None:
    if isinstance(item, Mapping):
        return tuple(map(str, item)), list(item.values())
    is_missing = item is None or _plain(item) is None or (isinstance(item, float) and item != item)
    return (("text",), [item]) if isinstance(item, str) or is_missing else None


def _plain(value: Any) -> Any:
    if type(value).__name__ in _MISSING_TYPES:
        return None
    return value.tolist() if hasattr(value, "tolist") else value
