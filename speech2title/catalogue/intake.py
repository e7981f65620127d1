"""Take in a librarian's edits: a file saved from the page, or an edited copy of the CSV."""

from collections.abc import Iterator
from pathlib import Path

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.changes import Changes
from speech2title.catalogue.check_cell import CHECK_COLUMN, COLUMNS, Check, plain_cell
from speech2title.catalogue.edits import CORRECTIONS_VERSION, Edit
from speech2title.catalogue.finding import Finder, source_of
from speech2title.catalogue.requests import Request
from speech2title.catalogue.row_edits import EDITABLE, EditedRow, FileFacts, RowEdits
from speech2title.catalogue.spreadsheet_damage import holds_any_character
from speech2title.catalogue.view import Conflict
from speech2title.errors import InputError, NewerFormat
from speech2title.exports.table import METADATA_PREFIX, unguarded
from speech2title.inputs.columns import Columns
from speech2title.inputs.corpus import cell_text, some_places
from speech2title.inputs.dates import day_comes_first
from speech2title.inputs.folders import CORRECTIONS_FILE
from speech2title.inputs.tables import Record, read_table

PAGE_FILE_VERSION = 1
_PAGE_COLUMNS = ("version", "made", "digest", "row")
_VERBATIM = ("source", "id")
_COLUMNS = Columns(
    needed=("source", CHECK_COLUMN), remedy="edit a copy of catalogue.csv, and keep its header"
)


def take_in(file: Path, catalogue: Catalogue, encoding: str | None = None) -> int:
    """Add the file's edits to the log, and return how many stories changed.

    Each edit that is not taken is named to the catalogue's observer.
    """
    return _Intake(file, catalogue, encoding).run()


def has_waiting_edits(file: Path, catalogue: Catalogue) -> bool:
    """Whether the file is an edited copy of a catalogue's table, with edits that the log lacks."""
    try:
        rows = _Intake(file, catalogue).rows if file.is_file() else []
    except InputError:  # no such copy
        return False
    with catalogue.changing():
        names = (row.change_name(n) for row in rows for n in row.changed_columns() if n in EDITABLE)
        return not all(map(catalogue.log.has, names))


class _Intake:
    def __init__(self, file: Path, catalogue: Catalogue, encoding: str | None = None) -> None:
        self._file = file
        self._catalogue = catalogue
        self._left_out: dict[tuple[str, bool], list[str]] = {}
        self.rows: list[EditedRow] = []
        dates = set()
        for record in read_table(file, _COLUMNS, encoding):
            try:
                row = _row(record)
            except InputError as error:
                self._leave_out(record.place, str(error))
                continue
            dates.add(row.cells.get("date", ""))
            if row.changed_columns():
                self.rows.append(row)
        self._facts = FileFacts(holds_any_character(file), day_comes_first(dates))

    def run(self) -> int:
        by_source: dict[str, list[EditedRow]] = {}
        with self._catalogue.changing():
            for row in self.rows:
                try:
                    source = source_of(row.cells, row.check, self._catalogue)
                    by_source.setdefault(source, []).append(row)
                except InputError as error:
                    self._refuse(row, error)
        taken = sum(self._take(source, rows) for source, rows in by_source.items())
        observer = self._catalogue.observer
        for (reason, is_error), places in self._left_out.items():
            rows = (
                f"{len(places):,} {'row' if len(places) == 1 else 'rows'} ({some_places(places)})"
            )
            (observer.fail if is_error else observer.warn)(
                f"{self._file}: not taken from {rows}: {reason}"
            )
        return taken

    def _take(self, source: str, rows: list[EditedRow]) -> int:
        """One recording at a time, so that nobody waits long for the lock."""
        taken, finder = 0, None
        with self._catalogue.changing():
            changes = Changes(self._catalogue)
            for row in rows:
                try:
                    finder = finder or self._finder(source)
                    edits = RowEdits(
                        row, finder.find(row.cells, row.check), finder.draft, self._facts
                    )
                    taken += any([*self._make(edits, changes)])
                except NewerFormat:
                    raise
                except InputError as error:
                    self._refuse(row, error)
            changes.save()
        return taken

    def _finder(self, source: str) -> Finder:
        draft = self._catalogue.stored_draft(source)
        return Finder(draft, self._catalogue.view(draft).segments)

    def _make(self, edits: RowEdits, changes: Changes) -> Iterator[bool]:
        """Whether each of a row's edits was applied."""
        for name, wish in edits.wishes():
            if self._catalogue.log.has(name):  # the same file again
                kept = [placed.edit for part in edits.draft.parts() for placed in part.conflicts]
                kept += [edit for edit in edits.draft.unplaced if edit.conflict]
                conflicts = [Conflict.of(edit) for edit in kept if edit.change == name]
            elif isinstance(wish, Edit):
                conflicts = [changes.keep_as_conflict(wish)]
            else:
                applied, conflicts = self._request(wish, name, edits, changes)
                yield applied
            for conflict in conflicts:
                self._catalogue.observer.fail(
                    f"{self._file}: {edits.row.place}: {conflict.describe()}"
                )
        for reason, is_error in edits.left_out.items():
            self._leave_out(edits.row.place, reason, is_error)

    def _request(
        self, requests: list[Request], name: str, edits: RowEdits, changes: Changes
    ) -> tuple[bool, list[Conflict]]:
        try:
            outcome = changes.add(requests, name or None, edits.row.cells.get("made") or None)
        except InputError as error:
            edits.left_out[str(error)] = True
            return False, []
        return outcome.applied > 0, list(outcome.conflicts)

    def _refuse(self, row: EditedRow, error: InputError) -> None:
        """An unedited row of a copy from release 1.0.0 is no loss, wherever it belongs."""
        is_old_copy = row.check and not row.check.place
        if not is_old_copy or {"title", "topic"}.intersection(row.changed_columns()):
            self._leave_out(row.place, str(error))

    def _leave_out(self, place: str, reason: str, is_error: bool = True) -> None:
        self._left_out.setdefault((reason, is_error), []).append(place)


def _row(record: Record) -> EditedRow:
    if record.damage:
        raise InputError(f"it {record.damage}")
    values = record.values
    names = [name for name in (*COLUMNS, *_PAGE_COLUMNS) if name in values]
    names += [name for name in values if name.startswith(METADATA_PREFIX)]
    cells = {name: plain_cell(name, values[name]) for name in names}
    cells |= {name: unguarded(cell_text(values[name])) for name in _VERBATIM if name in values}
    cells = {name: cell for name, cell in cells.items() if cell or name not in _PAGE_COLUMNS}
    if cells.get("version") == str(CORRECTIONS_VERSION) and "change" in values:
        raise InputError(f"it is from a catalogue's own log; add its lines to {CORRECTIONS_FILE}")
    if cells.get("version", str(PAGE_FILE_VERSION)) != str(PAGE_FILE_VERSION):
        raise NewerFormat("it")
    was = values["was"] if isinstance(values.get("was"), dict) else None
    return EditedRow(record.place, cells, Check.parse(cells.get(CHECK_COLUMN, "")), was)
