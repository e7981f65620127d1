"""The edit for a split, a merge, a moved boundary or a new kind."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from speech2title.catalogue import requests
from speech2title.catalogue.draft import Draft, Part
from speech2title.catalogue.edits import FIELDS, Edit
from speech2title.catalogue.field_edits import SHARED_FIELDS, FieldEdit, shown_edit
from speech2title.catalogue.places import Place
from speech2title.catalogue.timeline import Extent, Stretch
from speech2title.errors import InputError
from speech2title.inputs.limits import check_story_length
from speech2title.records import KINDS, STORY

_Segment = tuple[Stretch, list[FieldEdit]]


def reshaped(request: requests.Request, edit: Edit, draft: Draft, part: Part) -> Edit | None:
    places = _places(request, draft, part)
    span = Extent(places[0].span.start, places[-1].span.end)
    found = [segment for segment in part.segments() if segment[0].span.shared(span)]
    old = [stretch for stretch, _ in found]
    is_as_seen = [stretch.span for stretch in old] == [place.span for place in places]
    if isinstance(request, requests.SetKind) and is_as_seen:
        is_as_seen = old[0].kind in (request.was, request.kind)
    was = [_outline(stretch) for stretch in old]
    edit = replace(edit, start=span.start, end=span.end, was=was or None)
    if not is_as_seen:
        seen = [{"start": p.span.start, "end": p.span.end, "kind": STORY} for p in places]
        return replace(edit, value=seen, conflict=True)
    new = _new_stretches(request, old)
    for stretch in new:
        _check_has_words(stretch, part, request.source)
    value = [_outline(stretch) for stretch in new]
    if value == was and all(stretch.is_set_by_a_person for stretch in old):
        return None
    for index, placed in _carried(found, new, part):
        value[index].setdefault("keeps", []).append(placed.edit.key)
    earlier = {line.boundary.key: None for s in old for line in s.lines if line.boundary}
    return replace(edit, value=value, replaces=tuple(earlier))


def _places(request: requests.Request, draft: Draft, part: Part) -> list[Place]:
    places = [Place.parse(request.place)]
    if isinstance(request, requests.Merge | requests.MoveBoundary):
        places.append(Place.parse(request.next_place))
        if draft.find(places[1]) is not part:
            raise InputError(f"{request.source}: a table's rows stay apart; join them in the table")
        if places[0].span.end > places[1].span.start:
            raise InputError(f"{request.source}: name two segments, the earlier one first")
    return places


def _new_stretches(request: requests.Request, old: Sequence[Stretch]) -> list[Stretch]:
    lines = [line for stretch in old for line in stretch.lines]
    if isinstance(request, requests.SetKind):
        if request.kind not in KINDS:
            raise InputError(f"unknown kind {request.kind!r}; choose from {', '.join(KINDS)}")
        return [Stretch(request.kind, lines)]
    if isinstance(request, requests.Split | requests.MoveBoundary):
        if not 0 < request.at < len(lines):
            raise InputError(f"{request.source}: a boundary needs a sentence on each side")
        return [
            Stretch(old[0].kind, lines[: request.at]),
            Stretch(old[-1].kind, lines[request.at :]),
        ]
    return [Stretch(STORY if old[1].kind == STORY else old[0].kind, lines)]


def _check_has_words(stretch: Stretch, part: Part, source: str) -> None:
    if stretch.kind == STORY:
        text = part.timeline.text(stretch.lines)
        check_story_length(text, source)
        if not text:
            raise InputError(f"{source}: a story can't be left without words")


def _outline(stretch: Stretch) -> dict[str, Any]:
    return {"start": stretch.span.start, "end": stretch.span.end, "kind": stretch.kind}


def _carried(old: list[_Segment], new: list[Stretch], part: Part) -> list[tuple[int, FieldEdit]]:
    """The new segment that each of a person's values stays with, decided once and then logged.

    In a merge they keep their own spans, so each returns to its story if the two are parted.
    """
    carried = []
    for index, (stretch, edits) in enumerate(old if len(new) > 1 else ()):
        for placed in filter(None, (shown_edit(edits, name, stretch.span) for name in FIELDS)):
            is_shared = placed.edit.field in SHARED_FIELDS
            if len(old) == 1 and not is_shared:
                carried.append((part.fields.home(placed, new) or 0, placed))
            elif len(old) > 1 and (not is_shared or placed.span.closeness(stretch.span) > 0.9):
                carried.append((index, placed))
    return carried
