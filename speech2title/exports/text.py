"""Results as text: one small writer a format."""

import html
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from speech2title.exports.cues import LINE_COLUMNS, cues
from speech2title.inputs.subtitles import NOT_A_STORY
from speech2title.records import FORMULA, Result, Sentence, Story, clock

_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """Text that can't move a terminal's cursor or start a new line of a subtitle file."""
    return _UNPRINTABLE.sub(" ", text)


def printable_lines(text: str) -> str:
    """Text that XML, and so a workbook, can hold. It has no escape for most control characters."""
    return "\n".join(map(one_line, _NOT_CHARACTERS.sub(" ", text).split("\n")))


def json_line(record: object) -> str:
    line = json.dumps(record, ensure_ascii=False)
    # Some readers of JSON Lines break at these, and terminals obey a few.
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def as_json(result: Result) -> str:
    return json.dumps(result.to_dict(), ensure_ascii=False, indent=1) + "\n"


def as_srt(result: Result, cut: Callable[[Sentence, int], list[Sentence]] = cues) -> str:
    captions = [
        (cue, mark)
        for part in result.running_order()
        for mark in ["" if isinstance(part, Story) else f"{NOT_A_STORY} "]
        for said in _sentences(part)
        if said.start is not None
        for cue in cut(replace(said, text=_without_markup(said.text)), LINE_COLUMNS - len(mark))
    ]
    return "".join(
        f"{number}\n{_span([cue], ',')}\n{mark}{cue.text}\n\n"
        for number, (cue, mark) in enumerate(captions, 1)
    )


def kind_label(kind: str) -> str:
    return NOT_A_STORY if kind == FORMULA else f"[{kind}]"


def as_chapters(result: Result) -> str:
    parts = [part for part in result.segments if part.start is not None]
    names = [part.story.title if part.story else kind_label(part.kind) for part in parts]
    return "WEBVTT\n\n" + "".join(
        f"{number}\n{_span(part.sentences, '.')}\n{html.escape(one_line(name), quote=False)}\n\n"
        for number, (part, name) in enumerate(zip(parts, names, strict=True), 1)
    )


def as_text(result: Result) -> str:
    blocks = [one_line(line) for line in (result.source, *map("! {}".format, result.warnings))]
    common = common_metadata(result)
    blocks[0] = "\n".join([blocks[0], *map(one_line, _labelled(common, {}))])
    for segment in result.segments:
        heading = [] if segment.start is None else [clock(segment.start)]
        if part := segment.story:
            heading += [f"[{part.topic}]", part.title] if part.topic else [part.title]
            notes = [*_labelled(part.metadata, common), *map("! {}".format, part.warnings)]
            body = [*notes, *part.text.split("\n")]
        else:
            heading.append(kind_label(segment.kind))
            body = [segment.text]
        blocks.append("\n".join(map(one_line, ["  ".join(heading), *body])))
    return "\n\n".join(blocks) + "\n"


WRITERS: dict[str, Callable[[Result], str]] = {
    ".json": as_json,
    ".srt": as_srt,
    ".vtt": as_chapters,
    ".txt": as_text,
}


def common_metadata(result: Result) -> dict[str, str]:
    """What all of a file's stories have alike."""
    own = [story.metadata for story in result.stories]
    return {k: v for k, v in own[0].items() if all(o.get(k) == v for o in own)} if own else {}


def _labelled(metadata: Mapping[str, str], shown: Mapping[str, str]) -> list[str]:
    return [f"{name}: {value}" for name, value in metadata.items() if name not in shown]


def _sentences(part: Story | tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    if isinstance(part, Story):  # a row of mere punctuation has no sentences
        return part.sentences or (Sentence(None, None, part.text),)
    return part


def _without_markup(text: str) -> str:
    # SubRip has no escapes, so look-alikes stand in for what players would take as tags.
    return one_line(text).translate(str.maketrans("<>{}", "＜＞｛｝"))


def _span(sentences: Sequence[Sentence], decimal_mark: str) -> str:
    return " --> ".join(
        timestamp(seconds or 0, decimal_mark) for seconds in (sentences[0].start, sentences[-1].end)
    )


def timestamp(seconds: float, decimal_mark: str = ".") -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return (
        f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{decimal_mark}{milliseconds:03}"
    )
