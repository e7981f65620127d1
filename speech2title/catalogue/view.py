"""A recording as the catalogue shows it: the machine's work under people's."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from speech2title.catalogue.draft import Draft, Part
from speech2title.catalogue.edits import ACCEPT, FIELDS, SEGMENTS, SENTENCE, Edit, shown
from speech2title.catalogue.field_edits import FieldEdit, hidden_edits, shown_edit
from speech2title.catalogue.field_values import in_record
from speech2title.catalogue.timeline import Extent, Stretch
from speech2title.records import (
    ACCEPTED,
    CORRECTED,
    FORMULA,
    MACHINE,
    STORY,
    Result,
    Segment,
    Story,
    clock,
)

Retitle = Callable[[str], Story]
"""The machine's story for a text."""

_TIMED_WARNING = re.compile(r"([\d:]+)-([\d:]+): ")
_QUOTED_CHARACTERS = 60


@dataclass(frozen=True)
class ListedRecording:
    source: str
    path: str
    digest: str | None
    duration: float | None
    state: str
    """ok, silent, offline or failed. Only a failed one has no view."""
    reason: str | None
    revision: str
    """Changes whenever its view does, and is the same after a restart."""


@dataclass(frozen=True)
class PlacedSegment(Segment):
    place: str
    sentence_places: tuple[str, ...]


@dataclass(frozen=True)
class Conflict:
    """An edit that was not applied, because what it was made on has changed."""

    change: str
    source: str
    place_name: str
    field: str
    yours: Any
    current: Any
    reason: str

    @classmethod
    def of(cls, edit: Edit) -> "Conflict":
        field = "text" if edit.field == SENTENCE else edit.field
        if edit.was is None:
            reason = f"the file has been replaced, so the {field} {_quoted(edit.value)}"
        elif edit.action == SEGMENTS:
            reason = f"the segments are now {shown(edit.was)}, so the change to them"
        else:
            reason = f"the {field} is now {_quoted(edit.was)}, so {_quoted(edit.value)}"
        reason += " is kept but not applied"
        return cls(edit.change, edit.source, edit.place_name, field, edit.value, edit.was, reason)

    def describe(self) -> str:
        return f"{self.source} at {self.place_name}: conflict: {self.reason}"


@dataclass(frozen=True)
class View:
    recording: ListedRecording
    result: Result
    segments: tuple[PlacedSegment, ...]
    conflicts: tuple[Conflict, ...]
    unplaced: tuple[Edit, ...]
    """Edits that are kept, but that fit nothing in the file as it now is."""


def make_view(
    draft: Draft, recording: ListedRecording, retitle: Retitle, with_sentences: bool
) -> View:
    """Without `with_sentences`, the sentences get no places, which saves time."""
    parts = draft.parts()
    segments = [s for part in parts for s in _segments(draft, part, retitle, with_sentences)]
    open_edits = [placed.edit for part in parts for placed in part.conflicts]
    conflicts = tuple(Conflict.of(edit) for edit in open_edits if edit.action != SEGMENTS)
    return View(recording, _result(draft, segments), tuple(segments), conflicts, (*draft.unplaced,))


def _result(draft: Draft, segments: Sequence[Segment]) -> Result:
    stories = tuple(segment.story for segment in segments if segment.story)
    said = [(segment, [s for s in segment.sentences if s.text]) for segment in segments]
    said = [(segment, sentences) for segment, sentences in said if sentences or segment.story]
    other = tuple(s for segment, sentences in said if not segment.story for s in sentences)
    # A result without stories has only the warning that says so, which a person may have outdated.
    warnings = draft.machine.warnings[bool(stories and not draft.machine.stories) :]
    missed = [f"no story now fits the correction {edit.describe()}" for edit in draft.unplaced]
    is_rearranged = any(edit.action == SEGMENTS for edit in draft.placed)
    layout = tuple((segment.kind, len(sentences)) for segment, sentences in said)
    return replace(
        draft.machine,
        stories=stories,
        other_speech=other,
        warnings=(*warnings, *missed),
        layout=layout if is_rearranged or draft.machine.layout else None,
    )


def _segments(
    draft: Draft, part: Part, retitle: Retitle, with_sentences: bool
) -> Iterator[PlacedSegment]:
    number = 0
    for stretch, edits in part.segments():
        story = None
        if stretch.kind == STORY and part.timeline.text(stretch.lines):
            number += 1
            story = corrected_story(draft, part, stretch, edits, retitle)
            story = replace(
                story, id=_story_id(draft, part, number), offline=draft.entry.offline or None
            )
        yield PlacedSegment(
            FORMULA if stretch.kind == STORY and not story else stretch.kind,
            tuple(line.sentence for line in stretch.lines),
            story,
            str(draft.place(part, stretch.lines)),
            tuple(str(draft.place(part, [line])) for line in stretch.lines if with_sentences),
        )


def _story_id(draft: Draft, part: Part, number: int) -> str:
    if not (draft.is_table and part.original):
        return f"{draft.entry.source}#{number}"
    return part.original.id if number == 1 else f"{part.original.id}/{number}"


def corrected_story(
    draft: Draft, part: Part, stretch: Stretch, edits: list[FieldEdit], retitle: Retitle
) -> Story:
    story = _machine_story(draft, part, stretch, retitle)
    chosen = {name: shown_edit(edits, name, stretch.span) for name in FIELDS}
    set_by = {name: c.edit for name, c in chosen.items() if c and c.edit.value is not None}
    values = {name: in_record(name, edit.value, story) for name, edit in set_by.items()}
    is_accepted = "title" in set_by and _accepts_the_machines(set_by["title"])
    if title := set_by.get("title"):
        values |= {"method": title.method or CORRECTED, "confidence": title.confidence}
    corrected = [name for name in set_by if not (is_accepted and name == "title")]
    corrected += ["text"] * any(line.mend for line in stretch.lines)
    status = ACCEPTED if is_accepted else CORRECTED if corrected else MACHINE
    corrected += ["boundaries"] * stretch.is_set_by_a_person
    return replace(
        story,
        **values,
        corrected=tuple(corrected) or None,
        status=status,
        warnings=(*story.warnings, *_warnings(part, stretch, edits, chosen)),
    )


def _accepts_the_machines(edit: Edit) -> bool:
    return edit.action == ACCEPT and edit.method != CORRECTED


def _machine_story(draft: Draft, part: Part, stretch: Stretch, retitle: Retitle) -> Story:
    """The stored story if its words and edges are unchanged, and otherwise a new one."""
    span, text = stretch.span, part.timeline.text(stretch.lines)
    sentences = tuple(line.sentence for line in stretch.lines if line.sentence.text)
    before = [(at, s.story) for at, s in part.timeline.originals if s.story and at.shared(span)]
    for at, story in before:
        if at == span and story.sentences in (sentences, ()) and story.text.strip() == text:
            return story
    dated = part.original or next(iter(draft.machine.stories), None)
    story = retitle(text)
    heard = [w for _, old in before for w in old.warnings if _concerns(w, span, old)]
    return replace(
        story,
        source=draft.entry.source,
        folder="/".join(PurePosixPath(draft.entry.source).parent.parts),
        start=sentences[0].start,
        end=sentences[-1].end,
        date=dated.date if dated else draft.entry.listed_date or draft.entry.date,
        metadata=dated.metadata if dated else draft.entry.metadata,
        text=text,
        sentences=sentences,
        warnings=tuple(dict.fromkeys((*story.warnings, *heard))),
    )


def _concerns(warning: str, span: Extent, old: Story) -> bool:
    """Whether it is about the sound, and in or next to this part of the old story."""
    found = _TIMED_WARNING.match(warning)
    if not found:
        return False
    start, end = (
        sum(int(unit or 0) * 60**power for power, unit in enumerate(reversed(time.split(":"))))
        for time in found.groups()
    )
    # Its times are rounded down, and may lie just outside the story.
    start, end = min(start, old.end or 0), max(end + 1, old.start or 0)
    return start <= span.end and end >= span.start


def _warnings(
    part: Part, stretch: Stretch, edits: list[FieldEdit], chosen: dict[str, FieldEdit | None]
) -> Iterator[str]:
    for placed in filter(None, chosen.values()):
        for hidden in hidden_edits(edits, placed):
            yield f"also covers the corrected story {hidden.edit.describe()}"
    title = chosen["title"]
    if title and title.edit.value and part.timeline.is_timed:
        is_wider = not title.span.mostly_in(stretch.span)
        if is_wider or not (stretch.is_set_by_a_person or stretch.span.mostly_in(title.span)):
            times = f"{clock(title.span.start)}-{clock(title.span.end)}"
            yield f"its title was written for {times}, before the recording was split anew"
    for conflict in part.conflicts:
        if conflict.edit.action != SEGMENTS and conflict.span.meets(stretch.span):
            yield f"conflict: {Conflict.of(conflict.edit).reason}"


def _quoted(value: Any) -> str:
    text = shown(value)
    return f"“{text[:_QUOTED_CHARACTERS]}{'…' * (len(text) > _QUOTED_CHARACTERS)}”"
