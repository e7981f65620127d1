"""Turn a request into the edit that the log keeps, or into a conflict."""

from dataclasses import replace
from typing import Any

from speech2title.catalogue import requests
from speech2title.catalogue.draft import Draft, Part
from speech2title.catalogue.edits import ACCEPT, SEGMENTS, SENTENCE, Edit
from speech2title.catalogue.field_edits import SHARED_FIELDS, FieldEdit, hidden_edits, shown_edit
from speech2title.catalogue.field_values import as_text, clean_value, comparable
from speech2title.catalogue.places import Place
from speech2title.catalogue.reshaping import reshaped
from speech2title.catalogue.timeline import Extent
from speech2title.catalogue.view import Retitle, corrected_story
from speech2title.errors import InputError
from speech2title.inputs.limits import check_story_length
from speech2title.inputs.tidy import tidy_label
from speech2title.records import CORRECTED, STORY


def edit_for(request: requests.Request, blank: Edit, draft: Draft, retitle: Retitle) -> Edit | None:
    """None if all is as asked already. `blank` has the change's name and time."""
    place = Place.parse(request.place)
    action, value = _action_and_value(request)
    edit = replace(blank, action=action, value=value, source=request.source, digest=place.digest)
    edit = replace(edit, start=place.span.start, end=place.span.end)
    part = draft.find(place)
    if part is None:
        was_at = [{"start": edit.start, "end": edit.end, "kind": STORY}]
        row = place.row_number if place.row else None
        return replace(edit, value=was_at if action == SEGMENTS else value, row=row, conflict=True)
    edit = replace(edit, digest=draft.entry.fingerprint.digest)
    if isinstance(request, requests.DateRecording):
        was = next((story.date for story in draft.machine.stories), None)
        dates = [e for e in draft.placed if e.action == "date" and e.start is None]
        was = dates[-1].value if dates and dates[-1].value is not None else was
        return replace(edit, start=None, end=None, was=was, replaces=tuple(e.key for e in dates))
    if isinstance(request, requests.Mend):
        return _mend(request, _anchored(edit, part), part)
    if isinstance(request, requests.Accept | requests.Correct):
        return _field_edit(request, _anchored(edit, part), draft, part, retitle)
    shaped = reshaped(request, edit, draft, part)
    return shaped and _anchored(shaped, part)


def _anchored(edit: Edit, part: Part) -> Edit:
    """With the words that tie it to its story if the file changes."""
    lines = part.timeline.within(_span(edit))
    text, words = part.timeline.text(lines), part.words(lines)
    id = part.original.id if part.original else None
    return replace(edit, id=id, row=part.row, text=text, heard=None if words == text else words)


def _span(edit: Edit) -> Extent:
    return Extent(edit.start or 0, edit.end or 0)


def _action_and_value(request: requests.Request) -> tuple[str, Any]:
    match request:
        case requests.Accept(title=title):
            clean_value("title", title)
            return ACCEPT, title
        case requests.Correct(field=field, value=value):
            return field, clean_value(field, value)
        case requests.DateRecording(value=value):
            return "date", clean_value("date", value)
        case requests.Mend(text=text):
            check_story_length(text, request.source)
            return SENTENCE, tidy_label(text)
    return SEGMENTS, None


def _field_edit(
    request: requests.Accept | requests.Correct,
    edit: Edit,
    draft: Draft,
    part: Part,
    retitle: Retitle,
) -> Edit | None:
    """Only another person's value is a rival. The machine's gives way, even if it has changed."""
    span, segments = _span(edit), part.segments()
    home = part.fields.home(FieldEdit(edit, span), [stretch for stretch, _ in segments])
    seen = request.title if isinstance(request, requests.Accept) else request.was
    if home is None or segments[home][0].kind != STORY:
        return replace(edit, was="no story", conflict=True)
    stretch, edits = segments[home]
    story = corrected_story(draft, part, stretch, edits, retitle)
    edit = replace(edit, was=as_text(story, edit.field))
    rival = shown_edit([placed for placed in edits if placed.span.meets(span)], edit.field, span)
    theirs = rival.edit.value if rival else None
    if theirs is not None and theirs not in (comparable(edit.field, seen or ""), edit.value):
        return replace(edit, was=theirs, conflict=True)
    is_open = any(c.edit.field == edit.field and c.span.meets(span) for c in part.conflicts)
    is_settled = not rival or (rival.span.closeness(span) > 0.9 and not hidden_edits(edits, rival))
    if theirs == edit.value and is_settled and not is_open:
        return None
    if edit.action == ACCEPT:
        is_shown = story.title == edit.value
        method = story.method if is_shown or story.method != CORRECTED else None
        edit = replace(edit, method=method, confidence=story.confidence if is_shown else None)
    if rival and edit.field in SHARED_FIELDS and not rival.span.mostly_in(span):
        return edit  # the older value still holds for the other stories
    return replace(edit, replaces=(rival.edit.key,) if rival else ())


def _mend(request: requests.Mend, edit: Edit, part: Part) -> Edit | None:
    timeline = part.timeline
    lines = timeline.within(_span(edit))
    current = lines[0].sentence.text if len(lines) == 1 else timeline.text(lines)
    mends = [line.mend for line in lines if line.mend]
    if current == edit.value:
        return None
    if (mends and current != request.was) or not (timeline.is_timed or len(lines) == 1):
        return replace(edit, was=current, conflict=True)
    for stretch, _ in part.segments():
        others = [line for line in stretch.lines if not _span(edit).holds_middle(line.span)]
        if stretch.kind == STORY and not edit.value and not timeline.text(others):
            raise InputError("a story can't be left without words; change its kind instead")
    return replace(edit, was=current, replaces=tuple(mend.key for mend in mends))
