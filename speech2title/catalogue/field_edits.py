"""People's titles, topics and dates on one timeline, and the segment that each belongs to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from speech2title.catalogue.edits import Edit
from speech2title.catalogue.same_words import letters
from speech2title.catalogue.timeline import Extent, Stretch
from speech2title.records import STORY

SHARED_FIELDS = ("date",)
"""These hold for every part of a story that is split. The others go with one part."""


@dataclass(eq=False)
class FieldEdit:
    edit: Edit
    span: Extent
    """Where it was made, or where a person's later boundary took it."""


class FieldEdits:
    def __init__(self) -> None:
        self.all: list[FieldEdit] = []
        """Oldest first."""

    def add(self, edit: Edit, span: Extent) -> None:
        """An edit of a much smaller story stays, to return if the two are parted again."""
        self.all = [
            old
            for old in self.all
            if not (old.edit.key in edit.replaces and span.mostly_in(old.span))
        ]
        self.all.append(FieldEdit(edit, span))

    def move(self, keys: Sequence[str], span: Extent) -> None:
        for placed in self.all:
            if placed.edit.key in keys:
                placed.span = span

    def by_segment(self, stretches: Sequence[Stretch]) -> list[list[FieldEdit]]:
        found: list[list[FieldEdit]] = [[] for _ in stretches]
        spans = [stretch.span for stretch in stretches]
        for placed in self.all:
            homes = []
            if placed.edit.field in SHARED_FIELDS:
                homes = [index for index, span in enumerate(spans) if span.meets(placed.span)]
            if not homes and (home := self.home(placed, stretches)) is not None:
                homes = [home]
            for index in homes:
                found[index].append(placed)
        return found

    def home(self, placed: FieldEdit, stretches: Sequence[Stretch]) -> int | None:
        """Of the parts that its story is now in, the one that has most of its title's words."""
        shares = [stretch.span.shared(placed.span) for stretch in stretches]
        most = max(shares, default=0)
        parts = [
            index
            for index, share in enumerate(shares)
            if share and (share == most or stretches[index].span.mostly_in(placed.span))
        ]
        if len(parts) < 2:
            return parts[0] if parts else None
        wanted = set(pairwise(letters(self._title_beside(placed))))

        def fit(index: int) -> tuple[bool, int, float]:
            lines = (line for line in stretches[index].lines if line.span.shared(placed.span))
            said = pairwise(letters("".join(line.heard for line in lines)))
            return stretches[index].kind == STORY, len(wanted.intersection(said)), shares[index]

        return max(parts, key=fit)

    def _title_beside(self, placed: FieldEdit) -> str:
        """A field goes where the title of the same story goes, or else by its own words."""
        alike = [placed, *(other for other in reversed(self.all) if other.span == placed.span)]
        titled = next((other for other in alike if other.edit.field == "title"), placed)
        return titled.edit.value or ""


def shown_edit(found: Sequence[FieldEdit], field: str, span: Extent) -> FieldEdit | None:
    """Of a segment's edits to one field, the one that fits it best, and then the newest."""
    rivals = [placed for placed in reversed(found) if placed.edit.field == field]
    if field in SHARED_FIELDS:
        return next(iter(rivals), None)
    return max(rivals, key=lambda placed: placed.span.closeness(span), default=None)


def hidden_edits(found: Sequence[FieldEdit], shown: FieldEdit) -> list[FieldEdit]:
    """Other values of that field in the segment, unless a person chose over them afterwards."""
    rivals = [placed for placed in found if placed.edit.field == shown.edit.field]
    return [
        placed
        for number, placed in enumerate(rivals, 1)
        if placed.edit.value not in (None, shown.edit.value)
        and not any(placed.span.mostly_in(later.span) for later in rivals[number:])
    ]
