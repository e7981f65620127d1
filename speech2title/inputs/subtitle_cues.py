"""The cues of SubRip, WebVTT and SubStation files, without their markup."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from speech2title.errors import InputError

_LONGEST_LINE = 10_000
_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,6}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?![\d:])")
_BROKEN_TIMING = re.compile(r"\s*-?[\d:.,]{5,}\s*-+>")
_NOT_A_CUE = re.compile(r"(NOTE|STYLE|REGION|WEBVTT)\b")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_MARKUP = re.compile(
    # A ruby's reading may lack its end tag.
    r"<r[tp]\b[^<>]*>[^<]*|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}"
)


class SubtitleCue(NamedTuple):
    start: float
    end: float
    lines: tuple[str, ...]
    """A line opens with "[NAME]:" where the file names its speaker."""


def parse_cues(text: str, path: Path) -> list[SubtitleCue]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise InputError(
                f"{path}: line {number} is over the limit of {_LONGEST_LINE:,} characters "
                "for a caption; split it"
            )
    is_substation = "[Events]" in text and "Dialogue:" in text
    cues = _substation_cues(text, path) if is_substation else list(_arrow_cues(lines, path))
    if not cues:
        raise InputError(f"{path}: holds no timed captions; if it is plain text, name it .txt")
    return cues


def _substation_cues(text: str, path: Path) -> list[SubtitleCue]:
    import pysubs2
    from pysubs2.formats.substation import parse_tags

    try:
        events = pysubs2.SSAFile.from_string(text, format_="ass").events
    except (pysubs2.Pysubs2Error, ValueError, LookupError, AttributeError) as error:
        raise InputError(f"{path}: the subtitles are damaged; export them again") from error
    cues = []
    for event in sorted(events, key=lambda event: event.start):
        if "\\p" in event.text:
            event.text = "".join(
                part for part, style in parse_tags(event.text) if not style.drawing
            )
        said = "" if event.is_comment else _labelled(event.name.strip(), event.plaintext)
        cues.append(SubtitleCue(event.start / 1000, event.end / 1000, tuple(said.split("\n"))))
    return cues


def _arrow_cues(lines: list[str], path: Path) -> Iterator[SubtitleCue]:
    """Not by pysubs2, which drops a caption that quotes two times, or a last line of digits."""
    timings = {index: match for index, line in enumerate(lines) if (match := _TIMING.match(line))}
    for index, line in enumerate(lines):
        if index not in timings and _BROKEN_TIMING.match(line):
            raise InputError(f"{path}: line {index + 1} has a broken time; repair it")
    starts = list(timings)
    is_numbered = bool(starts) and lines[max(starts[0] - 1, 0)].strip().isdigit()
    for first, stop in zip(starts, [*starts[1:], None], strict=False):
        body = lines[first + 1 : stop]
        if stop and body and _names_next_cue(body, is_numbered):
            body.pop()
        parts = timings[first].groups()
        yield SubtitleCue(_seconds(*parts[:4]), _seconds(*parts[4:]), tuple(_said(body)))


def _names_next_cue(body: list[str], is_numbered: bool) -> bool:
    return (len(body) > 1 and not body[-2].strip()) or (is_numbered and body[-1].strip().isdigit())


def _said(body: list[str]) -> Iterator[str]:
    in_note = False
    for before, line in zip([None, *body], body, strict=False):
        if before is not None and not before.strip():
            in_note = bool(_NOT_A_CUE.match(line))
        if not in_note:
            unvoiced, *voiced = _VOICE.split(line)
            for name, said in zip(["", *voiced[::2]], [unvoiced, *voiced[1::2]], strict=True):
                plain = html.unescape(_labelled(name.strip(), _MARKUP.sub("", said)))
                yield from plain.replace("\\h", " ").split("\\N")


def _labelled(speaker: str, said: str) -> str:
    name = re.sub(r"[\[\]]", "", speaker)[:40]
    return f"[{name}]:{said}" if name else said


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    whole = int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds)
    return round(whole + float(f"0.{fraction or 0}"), 3)
