"""What one row of a librarian's file asks for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from speech2title.catalogue.check_cell import METADATA, Check, exported, joined_metadata, row_values
from speech2title.catalogue.draft import Draft
from speech2title.catalogue.edits import FIELDS, SENTENCE, Edit
from speech2title.catalogue.field_values import as_text
from speech2title.catalogue.finding import Cells, Found, is_alike, parse_time
from speech2title.catalogue.places import Place
from speech2title.catalogue.requests import Accept, Correct, Request, SetKind
from speech2title.catalogue.spreadsheet_damage import (
    LOST_CHARACTERS,
    date_readings,
    has_lost_characters,
    is_retyped,
)
from speech2title.catalogue.text_edits import mends_for
from speech2title.errors import InputError
from speech2title.exports.table import CUT_NOTE, LATER_COLUMNS, METADATA_PREFIX
from speech2title.inputs.dates import date_in_cell
from speech2title.records import ACCEPTED, MACHINE, STORY
from speech2title.storage import short_hash

EDITABLE = (*FIELDS, "text", "status", "kind")
"""In the order of their edits: a story that changes its kind takes no more."""
_MACHINES = ("confidence", "method", "keywords", "alternatives", "warnings")
_TIMES = ("start", "end")
_NAMES = ("source", "id")
_NOTHING = "-"
"""Typed to empty a field, since an empty cell is more often a slip."""


@dataclass(frozen=True)
class EditedRow:
    place: str
    """Where a person would look for it in the file."""
    cells: Cells
    check: Check | None
    was: Mapping[str, Any] | None
    """What the page showed, if the row is from a page that says."""

    @property
    def is_from_page(self) -> bool:
        """The page saves only what was edited."""
        return "version" in self.cells or "made" in self.cells

    def changed_columns(self) -> list[str]:
        """Those that differ from the check, or that only the catalogue can tell about."""
        if self.is_from_page:
            return [name for name in FIELDS if self._is_typed(name)]
        columns = [name for name in (*EDITABLE, *_TIMES, *_MACHINES, *_NAMES) if name in self.cells]
        if not (self.check and self.check.place):
            columns = [name for name in columns if name in EDITABLE]
        columns = [name for name in columns if not self._is_as_exported(name)]
        check = self.check if self.check and METADATA in self.check.sums else None
        if check and not check.said(METADATA, joined_metadata(self.cells)):
            columns += [name for name in self.cells if name.startswith(METADATA_PREFIX)]
        return columns

    def occasion(self) -> str:
        return self.cells.get("made") or self.cells.get("check", "")

    def change_name(self, name: str) -> str:
        """The same whenever this edit of this copy is taken in, so that it counts once."""
        if not self.occasion():
            return ""
        is_placed = self.check and self.check.place
        story = [] if is_placed else [self.cells.get(c) for c in ("source", "id", "start", "row")]
        return short_hash(name, self.cells[name], self.occasion(), story)[:12]

    def _is_typed(self, name: str) -> bool:
        # A line of release 1.0.0's log has the machine's date beside the person's title.
        is_emptied = name in self.cells and name in (self.was or ())
        return is_emptied or (
            bool(self.cells.get(name)) and (name != "date" or "made" in self.cells)
        )

    def _is_as_exported(self, name: str) -> bool:
        if not self.check or name not in self.check.sums:
            return False
        readings = date_readings(self.cells[name]) if name == "date" else set()
        return any(self.check.said(name, value) for value in {self.cells[name], *readings})


@dataclass(frozen=True)
class FileFacts:
    is_unicode: bool
    day_first: bool | None


@dataclass
class RowEdits:
    row: EditedRow
    found: Found
    draft: Draft
    facts: FileFacts
    left_out: dict[str, bool] = field(default_factory=dict)
    """Each reason for which a cell was not taken, and whether that is an error."""

    def wishes(self) -> Iterator[tuple[str, list[Request] | Edit]]:
        """Each change with its name: requests, or an edit that is already a conflict."""
        for name in self._edited_columns():
            cell = self.row.cells[name]
            if name in _TIMES:
                self.left_out["times can't be changed in a table; move the boundary instead"] = True
            elif name.startswith(METADATA_PREFIX):
                self.left_out[f"{name} is the archive's; change it in its own table"] = True
            elif name not in EDITABLE:
                self.left_out[f"the {name} column is the machine's, and can't be corrected"] = False
            elif not (cell or self.row.is_from_page):
                self.left_out[f"the {name} cell is empty, which changes nothing"] = False
            elif not self._was_taken_by_first_release(name):
                try:
                    yield self.row.change_name(name), self._requests(name, cell)
                except InputError as error:
                    self.left_out[str(error)] = True

    def _edited_columns(self) -> list[str]:
        cells, check = self.row.cells, self.row.check
        now = row_values(self.found.story, list(cells)) if self.found.story else {}
        shown = {name: exported(name, now.get(name)) for name in self.row.changed_columns()}
        differing = [name for name in shown if cells[name] != shown[name]]
        is_unicode = self.facts.is_unicode
        lost = {n for n in differing if has_lost_characters(cells[n], shown[n], is_unicode)}
        if lost and not self.row.is_from_page:
            self.left_out[LOST_CHARACTERS] = True
            lost |= {name for name in shown if "?" in cells[name] or name in _MACHINES}
        elif (
            now
            and {"text", "keywords"} <= {*differing}
            and not is_alike(cells["text"], shown["text"])
        ):
            raise InputError(
                "it is garbled, or its cells are from different rows; use a fresh copy"
            )
        else:
            lost = set()
        known = set(shown) if self.row.is_from_page else set(check.sums if check else ())
        return [
            name
            for name in shown
            if name not in lost
            and not is_retyped(cells[name], shown[name] * (name not in ("date", *_TIMES)))
            and (name in known or self._differs_from_catalogue(name, shown[name]))
        ]

    def _differs_from_catalogue(self, name: str, shown: str) -> bool:
        cell = self.row.cells[name]
        readings = date_readings(cell) if name == "date" else set()
        return bool(cell) and shown not in {cell, *readings}

    def _requests(self, name: str, cell: str) -> list[Request] | Edit:
        source, place = self.draft.entry.source, str(self.found.place)
        if name == "text":
            return self._text(cell)
        if name == "status":
            return self._status(cell.lower())
        if name == "kind":
            return [SetKind(source, place, cell.lower(), STORY)]
        if cell == _NOTHING and name in ("date", *LATER_COLUMNS):
            cell = ""
        if name == "date":
            cell = date_in_cell(cell, self.facts.day_first) or cell
        seen = self._seen(name, cell)
        if name == "title" and self.row.is_from_page and cell == seen:
            return [Accept(source, place, cell)]
        return [Correct(source, place, name, cell, seen)]

    def _status(self, status: str) -> list[Request]:
        source, place, story = self.draft.entry.source, str(self.found.place), self.found.story
        typed = [name for name in FIELDS if name in self._edited_columns()]
        if status == MACHINE:
            own = {*(story.corrected or ()), *["title"] * story.is_reviewed} if story else set()
            names = [name for name in FIELDS if name in own and name not in typed]
            return [Correct(source, place, name, None, self._seen(name, "")) for name in names]
        if "title" in typed or (typed and status != ACCEPTED):
            return []
        if status != ACCEPTED:
            raise InputError(f"a status can be set to {ACCEPTED}, or back to {MACHINE}")
        titles = [story.title if story else "", self.row.cells.get("title", "")]
        if self.row.check:
            titles = [title for title in titles if self.row.check.said("title", title)]
        if not any(titles):
            raise InputError("the title to accept has changed since; use a fresh copy")
        return [Accept(source, place, next(filter(None, titles)))]

    def _text(self, text: str) -> list[Request] | Edit:
        check, segment, story = self.row.check, self.found.segment, self.found.story
        if text.endswith(CUT_NOTE):
            raise InputError("its text was cut to fit a spreadsheet, so it can't be edited there")
        if story and exported("text", story.text) == text:
            return []
        if not (check and check.place):
            # Release 1.0.0's check omits the text, which a run since may have changed as well.
            reason = "its text differs from the catalogue's; if you edited it, use a fresh copy"
            self.left_out[reason] = not (check and self.draft.entry.options)
            return []
        if segment and story and check.said("text", story.text):
            return [*mends_for(self.draft.entry.source, segment, text)]
        now = Place.parse(segment.place) if segment else self.found.place
        return Edit(
            change=self.row.change_name("text"),
            action=SENTENCE,
            value=text,
            was=story and story.text,
            source=self.draft.entry.source,
            digest=now.digest,
            id=story.id if story and story.start is None else None,
            row=now.row_number if now.row else None,
            start=now.span.start,
            end=now.span.end,
            text=story.text if story else "",
        )

    def _seen(self, name: str, value: str) -> str:
        """The value that the edit was made on, as far as it may be a person's."""
        row, story = self.row, self.found.story
        if row.was is not None and name in row.was:
            return str(row.was[name] or "")
        current = as_text(story, name) if story else ""
        edits = [edit for edit in self.draft.corrections.edits if edit.field == name]
        if row.check and name in row.check.sums:
            values = (current, *(edit.value for edit in edits))
            return next((v for v in values if v and row.check.said(name, v)), "")
        latest = next((e for e in reversed(edits) if e.value == current and not e.conflict), None)
        made, then = (
            parse_time(row.cells.get("made")),
            latest and parse_time(latest.made or latest.time),
        )
        if made:
            return "" if then and made < then else current
        # With nothing to date the row by, a value that the story has had before is a stale one.
        earlier = {e.was for e in edits if e.start is not None and self._is_here(e)}
        earlier |= {as_text(machines, name) for machines in self.draft.machine.stories}
        return "" if value in earlier else current

    def _is_here(self, edit: Edit) -> bool:
        place = self.found.place
        if self.draft.is_table:
            return edit.row == place.row_number or edit.id == self.row.cells.get("id")
        return edit.start is None or (
            edit.start < place.span.end and place.span.start < (edit.end or 0)
        )

    def _was_taken_by_first_release(self, name: str) -> bool:
        mark = short_hash(name, self.row.cells[name], self.row.occasion())
        return any(mark in e.taken and self._is_here(e) for e in self.draft.corrections.edits)
