"""The archive's own table of its files, joined to them on the column `file`."""

import os
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from speech2title.errors import InputError
from speech2title.inputs.columns import Columns
from speech2title.inputs.corpus import cell_text, dates_of, metadata_of, read_corpus, some_places
from speech2title.inputs.folders import readable_name
from speech2title.inputs.kinds import Kind, is_table, kind_of
from speech2title.inputs.recognisers import read_transcript
from speech2title.inputs.tables import read_table
from speech2title.observer import Observer
from speech2title.options import Options
from speech2title.records import Result


@dataclass(frozen=True)
class Listing:
    """What the table says of one file."""

    metadata: Mapping[str, str] = field(default_factory=dict)
    date: str | None = None


class MetadataTable:
    def __init__(self, path: Path, options: Options) -> None:
        self.path, columns = path, options.columns
        named = {name: columns[name] for name in ("file", "date") if name in columns}
        records = list(
            read_table(path, Columns(("file",), named, optional=("date",)), options.encoding)
        )
        self._notes: list[str] = []
        self._rows: list[tuple[str, str, Listing]] = []
        dates = dates_of(records, readable_name(path), self._notes)
        for record, date in zip(records, dates, strict=True):
            if record.damage:
                raise InputError(f"{path}: {record.place} {record.damage}")
            # A date that can't be read, such as "about 1980", stays among the user's columns.
            ours = ("file", "date") if date else ("file",)
            own = metadata_of({n: cell for n, cell in record.values.items() if n not in ours})
            file = cell_text(record.values.get("file"))
            self._rows.append((record.place, file, Listing(own, date)))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for *_, row in self._rows for name in row.metadata))

    def join(self, files: Mapping[str, Path], observer: Observer) -> dict[str, Listing]:
        """Each file's row, under the same key. Rows that can't be used go to the observer."""
        index, listed = _FileIndex(files, self.path.parent), dict[str, Listing]()
        unused: dict[str, list[str]] = {}
        for place, file, listing in self._rows:
            found = index.find(file)
            if not found:
                reason = "no file has that name"
            elif len(found) > 1:
                reason = "several files have that name; add its folder"
            elif listed.setdefault(found[0], listing) != listing:
                reason = "an earlier row is about the same file"
            else:
                continue
            unused.setdefault(reason, []).append(f"{place}: {file[:60]}" if file else place)
        for note in self._notes:
            observer.warn(note)
        for reason, places in unused.items():
            rows = f"{len(places):,} {'row' if len(places) == 1 else 'rows'}"
            observer.warn(f"{self.path}: left out {rows} ({some_places(places)}): {reason}")
        return listed


class _FileIndex:
    """Finds a file by its whole path, or by as much of its end as a row gives."""

    def __init__(self, files: Mapping[str, Path], table_folder: Path) -> None:
        self._table_folder = table_folder
        self._by_key = {_normal(key): key for key in files}
        self._by_path: dict[str, str] = {}
        self._by_ending: dict[str, list[str]] = {}
        for key, path in files.items():
            whole = _absolute(path)
            self._by_path[whole] = key
            parts = whole.casefold().split("/")
            for ending in ("/".join(parts[first:]) for first in range(len(parts))):
                for name in {ending, ending.removesuffix(path.suffix.casefold())}:
                    self._by_ending.setdefault(name, []).append(key)

    def find(self, written: str) -> list[str]:
        name = _normal(written)
        exact = self._by_key.get(name) or self._by_path.get(_absolute(self._table_folder / name))
        return [exact] if exact else self._by_ending.get(name.casefold(), [])


def _absolute(path: Path) -> str:
    return _normal(readable_name(os.path.abspath(path)))  # noqa: PTH100  (links stay)


def _normal(name: str) -> str:
    """Tables come from Windows, and macOS stores accents apart from their letters."""
    return str(PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/")))


def with_metadata(result: Result, metadata: Mapping[str, str], date: str | None) -> Result:
    """A listed date beats a guessed one, but a table's rows keep their own cells."""
    if not (metadata or date):
        return result
    has_rows = is_table(result.source, result)
    stories = (
        replace(
            story,
            metadata={**metadata, **story.metadata},
            date=(story.date or date) if has_rows else (date or story.date),
        )
        for story in result.stories
    )
    return replace(result, stories=tuple(stories))


def metadata_names(
    table: MetadataTable | None, inputs: Iterable[Path], options: Options
) -> Sequence[str]:
    """The user's columns that the stories of these inputs will have."""
    names = dict.fromkeys(table.names if table else ())
    for path in (path for path in inputs if kind_of(path) is Kind.TABLE):
        with suppress(InputError):  # it is reported when the table is titled
            if read_transcript(path, options.encoding):
                continue
            rows = read_corpus(path, options.columns, encoding=options.encoding)
            names |= {name: None for row in rows for name in row.metadata}
    return list(names)
