"""Find the story that a row of a librarian's file is about, or refuse to guess."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from rapidfuzz import fuzz

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.check_cell import Check
from speech2title.catalogue.draft import Draft
from speech2title.catalogue.places import Place
from speech2title.catalogue.same_words import letters, same_letters
from speech2title.catalogue.spreadsheet_damage import LOST_CHARACTERS, is_retyped
from speech2title.catalogue.timeline import Extent
from speech2title.catalogue.view import PlacedSegment
from speech2title.errors import InputError
from speech2title.records import Story

Cells = Mapping[str, str]

_SAME_TIMES_SECONDS = 1.0
_OPENING_LETTERS = 60
_ALIKE_PERCENT = 50
_PAGE_CHARACTERS = 150  # the page sends only a story's opening, of this length or more
_UNKNOWN_DIGEST = "0"


@dataclass(frozen=True)
class Found:
    place: Place
    """As the person saw it."""
    segment: PlacedSegment | None
    """What is there now; None if the file has been replaced."""

    @property
    def story(self) -> Story | None:
        return self.segment.story if self.segment else None


def source_of(cells: Cells, check: Check | None, catalogue: Catalogue) -> str:
    """By content where the row gives it, since the recording may have been renamed."""
    ledger, named = catalogue.ledger, cells.get("source", "")
    digest = check.place.digest if check and check.place else cells.get("digest", "")
    later = [new for new, old in catalogue.log.followed.items() if digest in old]
    holders = sorted(s for d in (digest, *later) for s in ledger.holders.get(d, ()))
    if check and check.place:
        if named and "?" not in named and named not in holders and not check.said("source", named):
            raise InputError("its source is not the one that was exported; leave that column alone")
        holders = [source for source in holders if check.said("source", source)] or holders
    if named in ledger.entries and (named in holders or not holders):
        return named
    if len(holders) == 1:
        return holders[0]
    if "?" in named and not holders:
        raise InputError(LOST_CHARACTERS)
    raise InputError("it names a recording that is not in this catalogue; check its source")


def parse_time(text: str | None) -> datetime | None:
    try:
        time = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def is_alike(text: str, other: str) -> bool:
    return fuzz.partial_ratio(letters(text[:1000]), letters(other[:1000])) >= _ALIKE_PERCENT


class Finder:
    """For the rows of one recording."""

    def __init__(self, draft: Draft, segments: tuple[PlacedSegment, ...]) -> None:
        self.draft = draft
        self._by_row: dict[int, list[tuple[Place, PlacedSegment]]] = {}
        for segment in segments:
            place = Place.parse(segment.place)
            self._by_row.setdefault(place.row_number, []).append((place, segment))
        self._stories = [Found(p, s) for row in self._by_row.values() for p, s in row if s.story]

    def find(self, cells: Cells, check: Check | None) -> Found:
        if check and check.place:
            return self._at(check.place)
        is_timed = (
            self.draft.machine.duration is not None and cells.get("start") and cells.get("end")
        )
        found = self._by_times(cells) if is_timed else self._by_name(cells, check)
        text = self._words_at(found) if cells.get("text") else ""
        if self._was_replaced(cells, check):
            if not _opens_alike(cells.get("text", ""), text):
                digest = cells.get("digest") or _UNKNOWN_DIGEST
                return Found(found.place._replace(digest=digest, words="0" * 8), None)
        elif text and "?" not in cells["text"] and not is_alike(cells["text"], text):
            raise InputError("its text is not that of the story in its place; use a fresh copy")
        return found

    def _at(self, place: Place) -> Found:
        part = self.draft.find(place)
        row = self._by_row.get(-1 if part is None or part.row is None else part.row, [])
        there = [(now.span.shared(place.span), segment) for now, segment in row if part]
        shared, segment = max(there, key=lambda pair: pair[0], default=(0, None))
        return Found(place, segment if shared else None)

    def _words_at(self, found: Found) -> str:
        part = self.draft.find(found.place)
        return part.timeline.text(part.timeline.within(found.place.span)) if part else ""

    def _was_replaced(self, cells: Cells, check: Check | None) -> bool:
        """Whether the row is known to come from before the file got its present content."""
        if cells.get("digest"):
            return cells["digest"] not in self.draft.corrections.trusted
        replaced, made = parse_time(self.draft.entry.replaced), parse_time(cells.get("made"))
        return bool(replaced and (made < replaced if made else check or cells.get("text")))

    def _by_times(self, cells: Cells) -> Found:
        """The times that the librarian saw, even if the recording is split anew since."""
        span = Extent(_seconds(cells["start"]), _seconds(cells["end"]))
        for found in self._stories:
            story = found.story
            times = zip(span, (story.start, story.end) if story else (), strict=False)
            if sum(abs(seen - (now or 0)) for seen, now in times) < _SAME_TIMES_SECONDS:
                return found
        if not any(found.place.span.shared(span) for found in self._stories):
            raise InputError("its times match no story; keep the start and end columns unchanged")
        return self._at(self._stories[0].place._replace(span=span))

    def _by_name(self, cells: Cells, check: Check | None) -> Found:
        """Ids can repeat or be retyped, so the row's other cells help to tell them apart."""
        id = cells.get("id", "").removeprefix(cells.get("source", ""))
        found = self._by_opening.get(letters(cells.get("text", ""))[:_OPENING_LETTERS], [])
        found = [one for one in found if _opens_alike(cells["text"], self._words_at(one))]
        named = self._by_id.get(id, [])
        if "version" not in cells and any(character.isdigit() for character in id):
            named = named + [
                f for own in self._codes if is_retyped(id, own) for f in self._by_id[own]
            ]
        tests: list[Callable[[Found], object]] = [
            lambda one: one in named,
            lambda one: str(one.place.row_number) == cells.get("row"),
            lambda one: check and one.story and check.said("title", one.story.title),
        ]
        found = found or named
        for test in tests:
            found = list(filter(test, found)) or found
        if len(found) > 1:
            raise InputError("its id fits several stories; edit a fresh copy of catalogue.csv")
        if not found:
            raise InputError(
                "it matches no story; keep the source, id, start, end and check columns"
            )
        return found[0]

    @cached_property
    def _by_id(self) -> dict[str, list[Found]]:
        ids: dict[str, list[Found]] = {}
        for found in self._stories:
            own = found.story.id if found.story else ""
            ids.setdefault(own.removeprefix(self.draft.entry.source), []).append(found)
        return ids

    @cached_property
    def _codes(self) -> list[str]:
        """The ids that a spreadsheet may not leave as they are."""
        plain = (id for id in self._by_id if not (id.isdigit() and id[0] != "0" and len(id) < 12))
        return [id for id in plain if id[:1].isdigit()]

    @cached_property
    def _by_opening(self) -> dict[str, list[Found]]:
        openings: dict[str, list[Found]] = {}
        for found in self._stories:
            if opening := letters(found.story.text if found.story else "")[:_OPENING_LETTERS]:
                openings.setdefault(opening, []).append(found)
        return openings


def _opens_alike(sent: str, text: str) -> bool:
    first, second = letters(sent), letters(text)
    return same_letters(first, second[: len(first)] if len(sent) >= _PAGE_CHARACTERS else second)


def _seconds(cell: str) -> float:
    try:
        seconds = float(cell)
    except ValueError:
        seconds = math.nan
    if not abs(seconds) < 1e9:
        raise InputError("it has a time that is not in seconds; keep start and end unchanged")
    return seconds
