"""A recording's stored result with its edits laid over it, one after another."""

from dataclasses import dataclass, field
from functools import cached_property

from speech2title.catalogue.corrections import Corrections
from speech2title.catalogue.edits import SEGMENTS, SENTENCE, Edit
from speech2title.catalogue.field_edits import FieldEdit, FieldEdits
from speech2title.catalogue.ledger import Entry
from speech2title.catalogue.log import in_force, not_replaced
from speech2title.catalogue.places import Place, row_mark
from speech2title.catalogue.same_words import checksums, letters, same_letters, same_words
from speech2title.catalogue.timeline import Extent, Line, Stretch, Timeline, span_of
from speech2title.inputs.kinds import is_table
from speech2title.records import STORY, Result, Segment, Story
from speech2title.storage import checksum

_ALL_TIME = Extent(-1e9, 1e9)


@dataclass
class Part:
    """A whole recording or text, or one row of a table."""

    timeline: Timeline
    row: int | None
    original: Story | None
    """For written text and rows, the machine's story."""
    fields: FieldEdits = field(default_factory=FieldEdits)
    conflicts: list[FieldEdit] = field(default_factory=list)

    def words(self, lines: list[Line]) -> str:
        """What these lines are recognised by in another content. A row is known by all of it."""
        return self.original.text if self.original else self.timeline.heard(lines)

    def checksum(self, lines: list[Line]) -> str:
        return self._whole_checksum if self.original else checksum(self.words(lines))

    @cached_property
    def _whole_checksum(self) -> str:
        return checksum(self.words([]))

    def segments(self) -> list[tuple[Stretch, list[FieldEdit]]]:
        """What a person has titled is a story, unless a person has said otherwise."""
        stretches = self.timeline.stretches()
        found = self.fields.by_segment(stretches)
        for index, (stretch, edits) in enumerate(zip(stretches, found, strict=True)):
            is_titled = any(p.edit.field == "title" and p.edit.value for p in edits)
            if is_titled and not stretch.is_set_by_a_person:
                stretches[index] = stretch._replace(kind=STORY)
        return list(zip(stretches, found, strict=True))

    def apply(self, edit: Edit, span: Extent) -> bool:
        """Whether there is speech where the edit was made."""
        if edit.conflict:
            self.conflicts.append(FieldEdit(edit, span))
            return True
        self.conflicts = [
            c for c in self.conflicts if c.edit.field != edit.field or not c.span.meets(span)
        ]
        if edit.action == SENTENCE:
            lines = self.timeline.within(span)
            is_there = self.timeline.is_timed or len(lines) == 1
            if is_there:
                self.timeline.mend(edit, span)
            return is_there
        if edit.action == SEGMENTS:
            for segment in edit.value:
                self.fields.move(segment.get("keeps", ()), Extent(segment["start"], segment["end"]))
            return self.timeline.set_segments(edit)
        self.fields.add(edit, span)
        return any(line.span.shared(span) for line in self.timeline.lines)


class Draft:
    def __init__(self, entry: Entry, machine: Result, corrections: Corrections) -> None:
        self.entry = entry
        self.machine = machine
        self.corrections = corrections
        self.is_table = is_table(entry.source, machine)
        self._parts: dict[int | None, Part] = {}
        self.placed: list[Edit] = []
        edits, unplaced = in_force(corrections.edits), []
        for edit in edits:
            if not self.apply(edit) and edit.digest not in corrections.elsewhere:
                unplaced.append(edit)
        self.unplaced = [edit for edit in not_replaced(unplaced, edits) if edit.value is not None]

    def part(self, row: int | None) -> Part:
        if row not in self._parts:
            stories = self.machine.stories
            if row is None:
                timeline = Timeline(self.machine.segments)
                original = None if timeline.is_timed or len(stories) != 1 else stories[0]
            else:
                original = stories[row]
                timeline = Timeline([Segment(STORY, original.sentences, original)])
            self._parts[row] = Part(timeline, row, original)
        return self._parts[row]

    def parts(self) -> list[Part]:
        rows = range(len(self.machine.stories)) if self.is_table else [None]
        return [self.part(row) for row in rows]

    def apply(self, edit: Edit) -> bool:
        """Whether the edit has a place in this content."""
        applied = [part.apply(edit, span) for part, span in self._places_of(edit)]
        if any(applied):
            self.placed.append(edit)
        return any(applied)

    def place(self, part: Part, lines: list[Line]) -> Place:
        row = row_mark(part.row, part.original.id) if part.original and self.is_table else ""
        digest = self.entry.fingerprint.digest
        return Place(digest, row, span_of(lines), part.checksum(lines))

    def find(self, place: Place) -> Part | None:
        """The part that a person was looking at, unless the file has other words there now."""
        is_trusted = place.digest in self.corrections.trusted
        if not self.is_table:
            part = self.part(None)
            lines = part.timeline.within(place.span)
            return part if is_trusted or place.words in checksums(part.words(lines)) else None
        stories, row = self.machine.stories, place.row_number
        is_same_row = 0 <= row < len(stories) and row_mark(row, stories[row].id) == place.row
        if is_same_row and (is_trusted or checksum(stories[row].text) == place.words):
            return self.part(row)
        rows = self._rows_by_checksum.get(place.words) or self._rows_by_any_script.get(
            place.words, []
        )
        rows = [r for r in rows if row_mark(row, stories[r].id) == place.row] or rows
        return self.part(rows[0]) if rows else None

    def _places_of(self, edit: Edit) -> list[tuple[Part, Extent]]:
        is_trusted = edit.digest in self.corrections.trusted
        span = _ALL_TIME if edit.start is None else Extent(edit.start, edit.end or 0)
        if span == _ALL_TIME and not edit.words:  # made on the whole file
            return [(part, span) for part in self.parts()] if is_trusted else []
        row = self._row_of(edit, is_trusted) if self.is_table else None
        if self.is_table and row is None:
            return []
        part = self.part(row)
        if span == _ALL_TIME and part.timeline.lines:
            span = span_of(part.timeline.lines)
        if is_trusted or same_words(edit.words, part.words(part.timeline.within(span))):
            return [(part, span)]
        if edit.action in (SENTENCE, SEGMENTS) or part.original:
            return []
        retimed = [
            stretch.span
            for stretch in part.timeline.stretches()
            if same_words(edit.words, part.words(stretch.lines))
        ]
        return [(part, retimed[0])] if len(retimed) == 1 else []

    def _row_of(self, edit: Edit, is_trusted: bool) -> int | None:
        """By its words first: ids repeat, and rows move."""
        stories = self.machine.stories
        own = (edit.id or "").removeprefix(edit.source)

        def is_named(row: int) -> bool:
            return stories[row].id.removeprefix(self.entry.source) == own

        row = -1 if edit.row is None else edit.row
        is_same_row = 0 <= row < len(stories) and is_named(row)
        if is_same_row and (is_trusted or stories[row].text == edit.words):
            return row
        rows = self._rows_by_checksum.get(checksum(edit.words)) or self._rows_like(edit.words)
        if not rows and is_trusted:
            named = list(filter(is_named, range(len(stories))))
            return named[0] if len(named) == 1 else None
        return min(rows, key=lambda row: (not is_named(row), row != edit.row), default=None)

    def _rows_like(self, words: str) -> list[int]:
        wanted = letters(words)
        rows = self._rows_by_length.get(len(wanted), [])
        return [row for row, said in rows if same_letters(wanted, said)]

    @cached_property
    def _rows_by_checksum(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, story in enumerate(self.machine.stories):
            rows.setdefault(checksum(story.text), []).append(row)
        return rows

    @cached_property
    def _rows_by_any_script(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, story in enumerate(self.machine.stories):
            for words in checksums(story.text):
                rows.setdefault(words, []).append(row)
        return rows

    @cached_property
    def _rows_by_length(self) -> dict[int, list[tuple[int, str]]]:
        rows: dict[int, list[tuple[int, str]]] = {}
        for row, story in enumerate(self.machine.stories):
            said = letters(story.text)
            rows.setdefault(len(said), []).append((row, said))
        return rows
