"""One line of the corrections log, and how it is written and read."""

import json
import math
from dataclasses import dataclass, fields, replace
from typing import Any

from speech2title.errors import NewerFormat
from speech2title.exports import json_line
from speech2title.records import KINDS, NAME_FIELDS, clock
from speech2title.storage import checksum, short_hash

CORRECTIONS_VERSION = 2
FIELDS = ("title", "topic", "date", "summary", *NAME_FIELDS, "subjects")
"""The fields of a story that a person can set. Each is also the action that sets it."""
ACCEPT, SENTENCE, SEGMENTS, UNDO = "accept", "sentence", "segments", "undo"
FOLLOW = "follow"
"""The program's note that a recording's content has a new digest, and still takes its edits.

With one digest in both places, it notes that this name held that content until it was replaced.
"""

_TEXT, _NUMBER, _NOTHING = (str,), (int, float), (type(None),)
_VALUE_TYPES = {
    **dict.fromkeys(FIELDS, _TEXT + _NOTHING),
    **dict.fromkeys((ACCEPT, SENTENCE, UNDO, FOLLOW), _TEXT),
    SEGMENTS: (list,),
}
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("change", "action", "source", "digest", "text"), _TEXT),
    **dict.fromkeys(("time", "made", "id", "heard", "method"), _TEXT + _NOTHING),
    **dict.fromkeys(("start", "end", "confidence"), _NUMBER + _NOTHING),
    **dict.fromkeys(("version", "number"), (int,)),
    **dict.fromkeys(("conflict", "whole"), (bool,)),
    "row": (int, *_NOTHING),
    "was": (str, list, *_NOTHING),
    "replaces": (list,),
}
_FIRST_TYPES = {
    **{name: _TYPES[name] for name in ("version", "source", "digest", "start", "end", "text")},
    **dict.fromkeys(("title", "topic", "date"), _TEXT + _NOTHING),
    "id": _TEXT,
    "edits": (list,),
}
_TYPE_NAMES = {str: "text in quotation marks", int: "a number", list: "a list", bool: "true"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit:
    """`start` and `end` are seconds. In written text they count sentences, from 0."""

    change: str
    """Edits made together share this, and are undone together."""
    number: int = 0
    time: str | None = None
    made: str | None = None
    """When it was typed on the static page, which is before the log got it."""
    action: str
    value: Any
    """For a field, None gives it back to the machine. For an undo, the change to undo."""
    was: Any = None
    conflict: bool = False
    """The value had changed since the person saw it, so this edit is kept but not applied."""
    source: str
    digest: str
    id: str | None = None
    row: int | None = None
    start: float | None = None
    end: float | None = None
    text: str = ""
    heard: str | None = None
    """The machine's words by which its place is recognised, if they are not `text`."""
    replaces: tuple[str, ...] = ()
    method: str | None = None
    confidence: float | None = None
    whole: bool = False
    """For `follow`: all the speech and its times are the same in both contents."""
    taken: tuple[str, ...] = ()
    """The changes that a line of version 1 stands for."""
    checksum: str = ""

    @property
    def key(self) -> str:
        return f"{self.change}.{self.number}"

    @property
    def field(self) -> str:
        return "title" if self.action == ACCEPT else self.action

    @property
    def words(self) -> str:
        return self.text if self.heard is None else self.heard

    @property
    def place_name(self) -> str:
        return self.id or clock(self.start or 0)

    def describe(self) -> str:
        return f"at {self.place_name}: {shown(self.value)}"

    def to_line(self) -> str:
        """The value goes under its own name, so that the file reads like a table of titles."""
        record: dict[str, Any] = {"version": CORRECTIONS_VERSION}
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name == "value":
                record[self.field] = value
            elif field.name in _ALWAYS_WRITTEN or (field.name in _TYPES and value != field.default):
                record[field.name] = value
        return json_line(record)


_ALWAYS_WRITTEN = ("was", "start", "end")


def shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(f"{part['kind']} from {clock(part['start'])}" for part in value)
    return "(the machine's)" if value is None else value or "(empty)"


def parse_line(line: str, place: str) -> list[Edit]:
    """Raises ValueError with the cause. A line of version 1 can hold a title and a topic."""
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"{error.msg.removesuffix(' at')} at column {error.colno}") from error
    except RecursionError as error:
        raise ValueError("too many brackets") from error
    if not isinstance(record, dict):
        raise ValueError("it is not a {...} object")
    version = record.get("version")
    if isinstance(version, int) and version > CORRECTIONS_VERSION:
        raise NewerFormat(place)
    if version not in (1, CORRECTIONS_VERSION):
        raise ValueError(f'"version" should be 1 or {CORRECTIONS_VERSION}')
    return _first_version(record, line) if version == 1 else [_current_version(record, line)]


def _current_version(record: dict[str, Any], line: str) -> Edit:
    action = record.get("action")
    if not isinstance(action, str) or action not in _VALUE_TYPES:
        raise ValueError(f'"action" should be one of {", ".join(_VALUE_TYPES)}')
    name = "title" if action == ACCEPT else action
    _check(record, _TYPES | {name: _VALUE_TYPES[action]}, ("change", "source", "digest", name))
    value = record.pop(name)
    if action == SEGMENTS:
        _check_segments(value)
    if action in (SEGMENTS, SENTENCE) and record.get("start") is None:
        raise ValueError('"start" is missing')
    if isinstance(record.get("was"), list):
        _check_segments(record["was"])
    del record["version"]
    record["replaces"] = tuple(map(str, record.get("replaces", ())))
    return Edit(**record, value=value, checksum=checksum(line))


def _first_version(record: dict[str, Any], line: str) -> list[Edit]:
    _check(record, _FIRST_TYPES, ("source", "digest", "id", "start", "end", "text"))
    numbered = record["start"] is not None and record["id"].startswith(f"{record['source']}#")
    blank = Edit(
        # Not from the title, so that retyping it by hand leaves later edits' references whole.
        change=short_hash([record[name] for name in ("source", "digest", "id", "start")])[:12],
        action="",
        value=None,
        id=None if numbered else record["id"],
        taken=tuple(map(str, record.get("edits", ()))),
        checksum=checksum(line),
        **{name: record[name] for name in ("source", "digest", "start", "end", "text")},
    )
    return [
        replace(blank, number=number, action=name, value=record[name])
        for number, name in enumerate(("title", "topic"))
        if record.get(name)
    ]


def _check(record: dict[str, Any], types: dict[str, Any], needed: tuple[str, ...]) -> None:
    for name, value in record.items():
        if name not in types:
            raise ValueError(f'"{name}" is not a field of this line')
        if type(value) not in types[name] or (type(value) is float and not math.isfinite(value)):
            raise ValueError(f'"{name}" should be {_TYPE_NAMES[types[name][0]]}')
    for name in needed:
        if name not in record:
            raise ValueError(f'"{name}" is missing')
    start, end = record.get("start"), record.get("end")
    if (start is None) != (end is None) or (start or 0) > (end or 0):
        raise ValueError('"start" should come before "end"')


def _check_segments(segments: list[Any]) -> None:
    types = {"start": _NUMBER, "end": _NUMBER, "kind": _TEXT, "keeps": (list,)}
    for segment in segments or [None]:
        if not isinstance(segment, dict):
            raise ValueError("each segment should be a {...} object")
        _check(segment, types, ("start", "end", "kind"))
        if segment["kind"] not in KINDS:
            raise ValueError(f'"kind" should be one of {", ".join(KINDS)}')
