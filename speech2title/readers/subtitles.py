"""Subtitle files as timed sentences."""

import html
import re
from pathlib import Path
from typing import NamedTuple

from speech2title.errors import InputError
from speech2title.readers import limits
from speech2title.readers.files import read_text
from speech2title.readers.tidy import display_width, ends_sentence, join_text, tidy_label

SUBTITLE_SUFFIXES = frozenset({".srt", ".vtt", ".ass", ".ssa"})
NOT_A_STORY = "[not a story]"
"""Marks greetings and announcements in the subtitles that we write."""

_SENTENCE_PAUSE_SECONDS = 0.5
_LONG_PAUSE_SECONDS = 2.0
_FULL_SENTENCE_COLUMNS = 80
_LONGEST_CAPTION = 10_000
_TIMING = re.compile(r"\d:\d\d[.,]\d+\s*-->\s*[\d:]+:\d\d[.,]\d")


class Caption(NamedTuple):
    start: float
    end: float
    text: str


def read_subtitles(path: Path) -> list[Caption]:
    """The file's captions in time order, joined into sentences."""
    text = read_text(path, limits.TEXT_FILE_BYTES)
    captions = sorted(_captions(text, path), key=lambda caption: caption.start)
    return _sentences(captions)


def _captions(text: str, path: Path) -> list[Caption]:
    import pysubs2

    if "[Events]" in text and "Dialogue:" in text:
        form = "ass"
    else:
        form = "srt" if re.search(r"\d:\d\d,\d+\s*-->", text) else "vtt"
        text = _caption_blocks(text, path)
    try:
        events = pysubs2.SSAFile.from_string(text, format_=form).events
    except (pysubs2.Pysubs2Error, ValueError, LookupError, AttributeError) as error:
        raise InputError(f"{path}: the subtitles are damaged; export them again") from error
    if not events:
        raise InputError(f"{path}: holds no timed captions; if it is plain text, name it .txt")
    captions = [
        Caption(event.start / 1000, max(event.start, event.end) / 1000, _words(event.plaintext))
        for event in events
        if not event.is_comment
    ]
    return [caption for caption in captions if caption.text]


def _caption_blocks(text: str, path: Path) -> str:
    """Drop the notes, styles and cue names that pysubs2 would take for speech."""
    kept: list[str] = []
    lines = text.split("\n")
    in_note = False
    for index, line in enumerate(lines):
        opens_block = index == 0 or not lines[index - 1].strip()
        if opens_block:
            in_note = bool(re.match(r"(NOTE|STYLE|REGION|WEBVTT)\b", line))
        if len(line) > _LONGEST_CAPTION:
            raise InputError(
                f"{path}: line {index + 1} is over the limit of {_LONGEST_CAPTION:,} characters "
                "for a caption; split it"
            )
        if _TIMING.search(line):
            in_note = False
        elif re.match(r"\s*[\d:.,]{5,}\s*-+>", line):
            raise InputError(f"{path}: line {index + 1} has a broken time; repair it")
        elif opens_block and _TIMING.search("".join(lines[index + 1 : index + 2])[:100]):
            continue
        if line.strip() and not in_note:
            kept.append(line)
    return "\n".join(kept)


def _words(text: str) -> str:
    text = re.sub(r"<[\d:.]+>", "", text).removeprefix(NOT_A_STORY)
    return join_text(map(tidy_label, html.unescape(text).split("\n")))


def _sentences(captions: list[Caption]) -> list[Caption]:
    """Captions are cut to fit a screen, and Chinese ones often have no punctuation."""
    punctuated = sum(ends_sentence(caption.text) for caption in captions) > len(captions) / 10
    sentences = []
    parts: list[Caption] = []
    for index, caption in enumerate(captions):
        parts.append(caption)
        last = index + 1 == len(captions)
        if last or _is_complete(parts, captions[index + 1].start - caption.end, punctuated):
            texts = [part.text for part in parts]
            text = join_text(texts) if punctuated else _punctuate(texts)
            sentences.append(Caption(parts[0].start, max(part.end for part in parts), text))
            parts = []
    return sentences


def _is_complete(parts: list[Caption], pause: float, punctuated: bool) -> bool:
    if ends_sentence(parts[-1].text):
        return True
    width = sum(display_width(part.text) for part in parts)
    if punctuated:
        return pause >= _LONG_PAUSE_SECONDS or width >= 4 * _FULL_SENTENCE_COLUMNS
    return pause >= _SENTENCE_PAUSE_SECONDS or width >= _FULL_SENTENCE_COLUMNS


def _punctuate(clauses: list[str]) -> str:
    if all(clause.isascii() for clause in clauses):
        text, stop = " ".join(clauses), "."
    else:
        text, stop = "，".join(clause.rstrip("，、,") for clause in clauses), "。"
    return text if ends_sentence(text) else text + stop
