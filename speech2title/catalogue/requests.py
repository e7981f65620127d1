"""What a person can ask for. Each `place` is one that a view gave, so it says what they saw."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Request:
    source: str
    place: str


@dataclass(frozen=True)
class Accept(Request):
    """Fix a story's title as the person saw it."""

    title: str


@dataclass(frozen=True)
class Correct(Request):
    """Set one of `edits.FIELDS`. An empty value empties it; None hands it to the machine."""

    field: str
    value: str | None
    was: str | None


@dataclass(frozen=True)
class DateRecording(Request):
    """Set the date of every story in the file, those of later splits included."""

    value: str | None


@dataclass(frozen=True)
class Mend(Request):
    """Replace the words of the sentence at `place`. An empty text strikes it out."""

    text: str
    was: str


@dataclass(frozen=True)
class Split(Request):
    at: int
    """How many of the segment's sentences stay in the first part."""


@dataclass(frozen=True)
class Merge(Request):
    next_place: str


@dataclass(frozen=True)
class MoveBoundary(Request):
    next_place: str
    at: int
    """How many of the two segments' sentences the first one gets."""


@dataclass(frozen=True)
class SetKind(Request):
    kind: str
    was: str
