"""One recording as the browser is sent it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from speech2title.catalogue.edits import FIELDS
from speech2title.catalogue.field_values import as_text
from speech2title.catalogue.operations import HistoryItem
from speech2title.catalogue.places import Place
from speech2title.catalogue.view import PlacedSegment, View
from speech2title.records import Story
from speech2title.search.doubt import is_unreviewed

_ROWS_A_PAGE = 100
_CHANGES_SHOWN = 100
_STORY_FIELDS = "id start end status confidence warnings alternatives metadata".split()


def programme(view: View, history: Sequence[HistoryItem], story_id: str) -> dict[str, Any]:
    """A table is sent in pages: the one that holds the story with `story_id`."""
    segments = view.segments
    first, stop = _page(view, story_id)
    sizes = {item.change: len(item.edits) for item in history}
    rows = [Place.parse(segment.place).row for segment in segments[first:stop]]
    shown = [
        _segment(segment, view, sizes)
        | {"can_join": number > 0 and rows[number - 1] == rows[number]}
        for number, segment in enumerate(segments[first:stop])
    ]
    recording = asdict(view.recording)
    del recording["path"]
    return recording | {
        "warnings": view.result.warnings,
        "segments": shown,
        "previous_id": _first_id(segments[:first][::-1]),
        "next_id": _first_id(segments[stop:]),
        "history": [_change(item) for item in history[: -_CHANGES_SHOWN - 1 : -1]],
    }


def _page(view: View, story_id: str) -> tuple[int, int]:
    if view.recording.duration is not None:
        return 0, len(view.segments)
    found = (n for n, s in enumerate(view.segments) if s.story and s.story.id == story_id)
    first = next(found, 0) // _ROWS_A_PAGE * _ROWS_A_PAGE
    return first, first + _ROWS_A_PAGE


def _first_id(segments: Sequence[PlacedSegment]) -> str | None:
    return next((segment.story.id for segment in segments if segment.story), None)


def _segment(segment: PlacedSegment, view: View, sizes: dict[str, int]) -> dict[str, Any]:
    story = segment.story
    sentences = zip(segment.sentences, segment.sentence_places, strict=True)
    return {
        "kind": segment.kind,
        "place": segment.place,
        "sentences": [vars(sentence) | {"place": place} for sentence, place in sentences],
        "story": story and _story(story),
        "conflicts": [
            asdict(conflict) | {"is_whole_change": sizes.get(conflict.change) == 1}
            for conflict in view.conflicts
            if story and f"conflict: {conflict.reason}" in story.warnings
        ],
    }


def _story(story: Story) -> dict[str, Any]:
    """What can be corrected is sent as the log has it, which is how it must come back."""
    fixed = {name: getattr(story, name) for name in _STORY_FIELDS}
    correctable = {name: as_text(story, name) for name in FIELDS}
    return fixed | correctable | {"unreviewed": is_unreviewed(story)}


def _change(item: HistoryItem) -> dict[str, Any]:
    edit = item.edits[0]
    typed = {name: getattr(edit, name) for name in ("value", "was")}
    return {
        "change": item.change,
        "time": item.time,
        "undone": item.undone,
        "edits": len(item.edits),
        "action": edit.action,
        "conflict": edit.conflict,
        **{name: value if isinstance(value, str) else None for name, value in typed.items()},
    }
