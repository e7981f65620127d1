"""The stories that a manifest says a bulletin holds."""

import json
import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from speech2title.errors import InputError
from speech2title.evaluation.boundaries import Times
from speech2title.inputs.corpus import Row, cell_text
from speech2title.inputs.tidy import join_text, tidy_label, tidy_story


@dataclass(frozen=True)
class ReferenceStory:
    id: str
    times: Times
    title: str
    text: str
    topic: str


def is_bulletin(row: Row) -> bool:
    return row.audio is not None and bool(cell_text(row.extra.get("stories") or None))


def reference_stories(row: Row) -> list[ReferenceStory]:
    """A bulletin's `stories`, in order of time."""
    stories = _timed(row.extra["stories"])
    if not stories or any(_middle(before) >= after["start"] for before, after in pairwise(stories)):
        raise InputError(
            f"{row.source}: {row.place}: its `stories` can't be read; give a list of stories that "
            'follow each other, such as [{"start": 0.5, "end": 31.2, "title": "…"}], in seconds'
        )
    sentences = _timed(row.extra.get("sentences"))
    return [
        ReferenceStory(
            id=cell_text(story.get("id")) or f"{row.id}#{number}",
            times=(story["start"], story["end"]),
            title=tidy_label(cell_text(story.get("title"))),
            text=tidy_story(cell_text(story.get("text"))) or _said(story, sentences) or row.text,
            topic=tidy_label(cell_text(story.get("topic"))),
        )
        for number, story in enumerate(stories, 1)
    ]


def _said(story: dict[str, Any], sentences: list[dict[str, Any]]) -> str:
    within = (s for s in sentences if story["start"] <= _middle(s) <= story["end"])
    return join_text(cell_text(sentence.get("text")) for sentence in within)


def _middle(item: dict[str, Any]) -> float:
    return float(item["start"] + item["end"]) / 2


def _timed(value: Any) -> list[dict[str, Any]]:
    """A list of objects with sound times, or nothing. A CSV cell holds the list as JSON."""
    try:
        items = [
            {**item, "start": float(item["start"]), "end": float(item["end"])}
            for item in (json.loads(value) if isinstance(value, str) else value)
        ]
    except (TypeError, ValueError, KeyError, OverflowError, RecursionError):
        return []
    sound = all(0 <= item["start"] < item["end"] < math.inf for item in items)
    return sorted(items, key=lambda item: item["start"]) if sound else []
