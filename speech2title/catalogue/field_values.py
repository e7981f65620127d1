"""A person's value for a field: as typed, as the log keeps it, and as the record has it.

The log keeps each as one text: a list with " | " between its items, and subjects by their codes.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from speech2title.catalogue.edits import FIELDS
from speech2title.errors import InputError
from speech2title.exports.table import LIST_SEPARATOR
from speech2title.inputs.dates import date_in_cell
from speech2title.inputs.tidy import tidy_label
from speech2title.records import NAME_FIELDS, Story, Subject
from textproc.media_topics import MEDIA_TOPICS, MOST_SUBJECTS, subject_name
from textproc.script import detect_script, in_script
from titling import SUMMARY_CHARACTERS

LIST_FIELDS = (*NAME_FIELDS, "subjects")

_LONGEST_VALUE = 1000
_BETWEEN_ITEMS = re.compile(r"[|｜;；\n]")
# The name of an organisation or a subject may hold a 、 itself.
_BETWEEN_SHORT_NAMES = re.compile(r"[|｜;；\n、，]")


def clean_value(field: str, value: str | None) -> str | None:
    """What the log keeps of a typed value."""
    if field not in FIELDS:
        raise InputError(f"{field!r} can't be corrected; choose from {', '.join(FIELDS)}")
    if value is None:
        return None
    if len(value) > _LONGEST_VALUE:
        raise InputError(f"the {field} is over the limit of {_LONGEST_VALUE:,} characters")
    if field not in LIST_FIELDS:
        return _CLEANERS.get(field, str)(tidy_label(value))
    items = _items(field, value)
    return LIST_SEPARATOR.join(_subject_codes(items) if field == "subjects" else items)


def comparable(field: str, text: str) -> str:
    """A list in the log's form, however it is written. Any other text stays as it is."""
    with suppress(InputError):
        return (clean_value(field, text) or "") if text and field in LIST_FIELDS else text
    return text


def as_text(story: Story, field: str) -> str:
    """A story's field in the log's form."""
    if field == "subjects":
        return LIST_SEPARATOR.join(subject["code"] for subject in story.subjects)
    value = getattr(story, field)
    return LIST_SEPARATOR.join(value) if field in NAME_FIELDS else value or ""


def in_record(field: str, value: str, story: Story) -> Any:
    """The log's value as the record has it. Subjects are named in the story's script."""
    if field not in LIST_FIELDS:
        return value or None
    items = _items(field, value)
    if field in NAME_FIELDS:
        return tuple(items)
    script = detect_script(story.text)
    codes = filter(None, map(_code_of, items))  # the log may have been edited by hand
    return tuple(Subject(code=c, name=subject_name(c, script)) for c in codes)


def _items(field: str, text: str) -> list[str]:
    between = _BETWEEN_SHORT_NAMES if field in ("people", "places") else _BETWEEN_ITEMS
    return list(dict.fromkeys(filter(None, map(tidy_label, between.split(text)))))


def _subject_codes(names: list[str]) -> list[str]:
    codes = []
    for name in names:
        if not (code := _code_of(name)):
            choices = LIST_SEPARATOR.join(topic.chinese for topic in MEDIA_TOPICS.values())
            raise InputError(f"{name[:40]!r} is not a subject; choose from {choices}")
        codes += [code] * (code not in codes)
    if len(codes) > MOST_SUBJECTS:
        raise InputError(f"a story has at most {MOST_SUBJECTS} subjects; keep the best")
    return codes


def _code_of(name: str) -> str | None:
    return _codes().get(in_script(name, "simplified").casefold())


@cache
def _codes() -> dict[str, str]:
    return {name: code for code, topic in MEDIA_TOPICS.items() for name in (code, *topic)}


def _clean_title(title: str) -> str:
    if not title:
        raise InputError("a title can't be empty; type one, or undo the correction")
    return title


def _clean_date(text: str) -> str:
    date = date_in_cell(text, None) if text else ""
    if date is None:
        raise InputError(f"{text!r} is ambiguous or not a date; write dates as 2025-03-01")
    return date


def _clean_summary(summary: str) -> str:
    if len(summary) > SUMMARY_CHARACTERS:
        raise InputError(f"a summary has at most {SUMMARY_CHARACTERS} characters; shorten it")
    return summary


_CLEANERS: dict[str, Callable[[str], str]] = {
    "title": _clean_title,
    "date": _clean_date,
    "summary": _clean_summary,
}
