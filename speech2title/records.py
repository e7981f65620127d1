"""What a run produces. Times are seconds from the start of the recording, or None for text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self, TypedDict

from speech2title.errors import NewerFormat
from speech2title.inputs.tidy import join_text

RESULT_VERSION = 1
STORY, FORMULA = "story", "formula"
KINDS = (STORY, "headlines", "teaser", "advert", "weather", "traffic", FORMULA)
MACHINE, ACCEPTED, CORRECTED = "machine", "accepted", "corrected"
NAME_FIELDS = ("people", "places", "organisations")

_OMITTED_IF_NONE = ("titles", "folder", "corrected", "status", "offline")


@dataclass(frozen=True)
class Sentence:
    start: float | None
    end: float | None
    text: str
    speaker: str | None = None
    """The label that an imported transcript gave."""

    def to_dict(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if v is not None or k != "speaker"}


class Subject(TypedDict):
    """One of IPTC's top-level Media Topics."""

    code: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Story:
    """One story with its title: a line of `--format jsonl`."""

    source: str
    id: str
    start: float | None = None
    end: float | None = None
    date: str | None = None
    title: str
    method: str
    confidence: float | None = None
    """The character F1 that the title is expected to score against an editor's."""
    topic: str | None = None
    keywords: tuple[str, ...] = ()
    text: str
    sentences: tuple[Sentence, ...] = ()
    warnings: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()
    titles: Mapping[str, str] | None = None
    """Every method's title, when more than one was asked for."""
    summary: str | None = None
    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    organisations: tuple[str, ...] = ()
    # These two hold dictionaries, and a story must stay usable in a set.
    subjects: tuple[Subject, ...] = field(default=(), hash=False)
    """Best first."""
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The user's own columns."""
    folder: str | None = None
    """In a catalogue, the recording's folder within the archive."""
    corrected: tuple[str, ...] | None = None
    """In a catalogue, the fields that a person has set."""
    status: str | None = None
    """In a catalogue: machine, accepted or corrected."""
    offline: bool | None = None
    """In a catalogue, True while the recording's whole folder is missing."""

    @property
    def kind(self) -> str:
        return STORY

    @property
    def speakers(self) -> tuple[str, ...]:
        """The labels that an imported transcript gave, in the order that they speak."""
        return tuple(dict.fromkeys(s.speaker for s in self.sentences if s.speaker is not None))

    @property
    def is_reviewed(self) -> bool:
        """Whether a person has accepted or written the title."""
        return self.status == ACCEPTED or "title" in (self.corrected or ())

    def to_dict(self) -> dict[str, Any]:
        """The record as plain data, ready for JSON or a data frame."""
        record = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if value is not None or name not in _OMITTED_IF_NONE
        }
        record["subjects"] = [dict(subject) for subject in self.subjects]
        record["metadata"] = dict(self.metadata)
        record["sentences"] = [sentence.to_dict() for sentence in self.sentences]
        return record | {"kind": self.kind, "speakers": list(self.speakers)}

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in record.items()
            if name not in ("kind", "speakers")
        }
        values["sentences"] = tuple(Sentence(**sentence) for sentence in record["sentences"])
        return cls(**values)


@dataclass(frozen=True)
class Segment:
    """A stretch of speech of one kind. Only a story has a record."""

    kind: str
    sentences: tuple[Sentence, ...]
    story: Story | None

    @property
    def start(self) -> float | None:
        return self.sentences[0].start if self.sentences else None

    @property
    def end(self) -> float | None:
        return self.sentences[-1].end if self.sentences else None

    @property
    def text(self) -> str:
        return self.story.text if self.story else join_text(s.text for s in self.sentences)


@dataclass(frozen=True, kw_only=True)
class Result:
    """Everything found in one input."""

    source: str
    duration: float | None = None
    stories: tuple[Story, ...] = ()
    other_speech: tuple[Sentence, ...] = ()
    """Greetings, sign-offs and announcements: said, but part of no story."""
    warnings: tuple[str, ...] = ()
    """What concerns the input as a whole; a story's own warnings are in the story."""
    layout: tuple[tuple[str, int], ...] | None = None
    """Each segment's kind and number of sentences, where times alone don't give them."""
    track: int | None = None
    channel: int | None = None
    """The sound that was heard, if it was not the main track with its channels mixed."""

    @property
    def segments(self) -> list[Segment]:
        """All the speech, in order."""
        if self.layout is None:
            parts = self.running_order() if self.other_speech else self.stories
            return [
                Segment(STORY, part.sentences, part)
                if isinstance(part, Story)
                else Segment(FORMULA, part, None)
                for part in parts
            ]
        stories, other = iter(self.stories), iter(self.other_speech)
        return [
            Segment(kind, (story := next(stories)).sentences, story)
            if kind == STORY
            else Segment(kind, tuple(islice(other, size)), None)
            for kind, size in self.layout
        ]

    def to_dict(self) -> dict[str, Any]:
        record = {
            "version": RESULT_VERSION,
            "source": self.source,
            "duration": self.duration,
            "stories": [story.to_dict() for story in self.stories],
            "other_speech": [sentence.to_dict() for sentence in self.other_speech],
            "warnings": list(self.warnings),
        }
        if self.layout is not None:
            record["segments"] = list(map(_outline, self.segments))
        heard = {"track": self.track, "channel": self.channel}
        return record | {name: number for name, number in heard.items() if number}

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        if record["version"] > RESULT_VERSION:
            raise NewerFormat(f"the result of {record.get('source', 'a recording')}")
        outlines = record.get("segments")
        return cls(
            source=record["source"],
            duration=record["duration"],
            stories=tuple(Story.from_dict(story) for story in record["stories"]),
            other_speech=tuple(Sentence(**sentence) for sentence in record["other_speech"]),
            warnings=tuple(record["warnings"]),
            layout=tuple((o["kind"], o["sentences"]) for o in outlines) if outlines else None,
            track=record.get("track"),
            channel=record.get("channel"),
        )

    def running_order(self) -> list[Story | tuple[Sentence, ...]]:
        """The stories, with each stretch of other speech in its place between them."""
        if self.layout is not None:
            return [segment.story or segment.sentences for segment in self.segments]
        order: list[Story | tuple[Sentence, ...]] = []
        parts: list[Story | Sentence] = [*self.other_speech, *self.stories]
        for part in sorted(parts, key=lambda part: part.start or 0):
            if isinstance(part, Story):
                order.append(part)
            elif order and isinstance(order[-1], tuple):
                order[-1] += (part,)
            else:
                order.append((part,))
        return order


def _outline(segment: Segment) -> dict[str, Any]:
    times = {"start": segment.start, "end": segment.end}
    return {"kind": segment.kind, **times, "sentences": len(segment.sentences)}


def joined(parts: Sequence[Result]) -> Result:
    """One file's results as one. Only a table has several: one a row."""
    return replace(
        parts[0],
        stories=tuple(story for part in parts for story in part.stories),
        warnings=tuple(warning for part in parts for warning in part.warnings),
    )


def clock(seconds: float) -> str:
    """A time as people read it: 0:07, 12:30 or 1:02:03."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
