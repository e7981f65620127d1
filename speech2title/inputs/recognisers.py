"""Other recognisers' transcripts: Whisper's, faster-whisper's, WhisperX's and FunASR's."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from speech2title.errors import InputError
from speech2title.inputs import limits
from speech2title.inputs.caption_times import in_time_order
from speech2title.inputs.captions import (
    Caption,
    Captions,
    only_speech,
    take_speaker,
    without_word_spaces,
)
from speech2title.inputs.columns import Columns
from speech2title.inputs.corpus import cell_text
from speech2title.inputs.files import plain_suffix, read_text
from speech2title.inputs.tidy import display_width, join_text, tidy_label
from textproc.script import HAN

TRANSCRIPT_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson", ".tsv"})

_Segment = Mapping[str, Any]
_STORY_COLUMNS = Columns(needed=("title", "topic", "date", "audio"))
_RECOGNISERS_KEYS = {"seek", "tokens", "avg_logprob", "words", "speaker", "spk", "timestamp"}
_TELLING_KEY = re.compile(r'"(?:start|segments|sentence_info|timestamp)"\s*:')
_TSV_HEADERS = ({"start", "end", "text"}, {"start", "end", "text", "speaker"})
_WIDEST_USUAL_SEGMENT = 120
# A character takes about 0.2 seconds to say, or 200 milliseconds.
_MOST_SECONDS_A_CHARACTER = 8
_LATEST_TIME = 1e10
_WORD_PAUSE_SECONDS = 0.5
_FUNASR_TOKEN = re.compile(rf"\W*(?:[{HAN}]|[^\W{HAN}]+(?:'[a-z]+)?)\W*")


def read_transcript(path: Path, encoding: str | None = None) -> Captions | None:
    """None if the file is something else, such as a table of stories."""
    suffix = plain_suffix(path)
    if suffix not in TRANSCRIPT_SUFFIXES:
        return None
    text = read_text(path, limits.TABLE_BYTES, encoding, long_lines=suffix == ".json")
    segments = _tsv_segments(text) if suffix == ".tsv" else _json_segments(text)
    if segments is None:
        return None
    for number, segment in enumerate(segments, 1):
        if not isinstance(segment, dict) or not isinstance(segment.get("text"), str):
            raise InputError(f"{path}: segment {number} has no text; export the transcript again")
    scale = _seconds_a_unit(segments)
    captions = [caption for segment in segments for caption in _captions(segment, scale)]
    return in_time_order(without_word_spaces([caption for caption in captions if caption.text]))


def _tsv_segments(text: str) -> list[Any] | None:
    header, _, body = text.strip("\n").partition("\n")
    names = [name.strip().lower() for name in header.split("\t")]
    if set(names) not in _TSV_HEADERS:
        return None
    rows = (line.split("\t", len(names) - 1) for line in body.split("\n") if line.strip())
    # A row with cells missing still ends in what was said.
    return [
        dict(zip(names, row, strict=True)) if len(row) == len(names) else _short(row)
        for row in rows
    ]


def _short(row: list[str]) -> _Segment:
    return {"text": "" if _time(row[-1]) is not None else row[-1]}


def _json_segments(text: str) -> list[Any] | None:
    document = _parsed(text) if _TELLING_KEY.search(text) else None
    rows: list[Any] = document if isinstance(document, list) else [document]
    if not rows or not isinstance(rows[0], dict) or _STORY_COLUMNS.is_header(rows[0]):
        return None
    if len(rows) == 1 and (inner := _segments_within(rows[0])) is not None:
        return inner
    if not all(isinstance(row, dict) and "text" in row for row in rows):
        return None
    is_short = median(display_width(str(row["text"])) for row in rows) <= _WIDEST_USUAL_SEGMENT
    is_timed = any("start" in row and "end" in row for row in rows)
    return rows if is_timed and (is_short or _RECOGNISERS_KEYS & rows[0].keys()) else None


def _parsed(text: str) -> Any:
    try:
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError:
            return [json.loads(line, strict=False) for line in text.split("\n") if line.strip()]
    except (ValueError, RecursionError):
        return None


def _segments_within(document: _Segment) -> list[Any] | None:
    for key in ("segments", "sentence_info"):
        if isinstance(segments := document.get(key), list):
            objects = [segment for segment in segments if isinstance(segment, dict)]
            if "stories" in document or (objects and _STORY_COLUMNS.is_header(objects[0])):
                return None
            if segments or not document.get("text"):
                return segments
            return [{"text": document["text"]}]
    if isinstance(document.get("timestamp"), list) and isinstance(document.get("text"), str):
        return _funasr_tokens(document["text"], document["timestamp"])
    return None


def _funasr_tokens(text: str, times: list[Any]) -> list[_Segment]:
    """Without `sentence_info`, FunASR gives a start and an end for each character or word."""
    tokens = _FUNASR_TOKEN.findall(text)
    if len(tokens) != len(times) or not all(isinstance(t, list) and len(t) == 2 for t in times):
        return [{"text": text}]
    return [
        {"text": token, "start": a, "end": b} for token, (a, b) in zip(tokens, times, strict=True)
    ]


def _seconds_a_unit(segments: Sequence[_Segment]) -> float:
    """The formats don't say, and people convert between them; the speed of speech tells."""
    paces = []
    for segment, following in zip(segments, [*segments[1:], {}], strict=False):
        start, end = _time(segment.get("start")), _time(segment.get("end", following.get("start")))
        if start is not None and end is not None and end != start and segment["text"].strip():
            paces.append(abs(end - start) / len(segment["text"]))
    return 0.001 if paces and median(paces) > _MOST_SECONDS_A_CHARACTER else 1.0


def _time(value: Any, scale: float = 1.0) -> float | None:
    """From a number, or from text such as "7.5" or "0:01:07,500"."""
    try:
        parts = value.replace(",", ".").split(":") if isinstance(value, str) else [value]
        time = math.fsum(float(part) * 60**place for place, part in enumerate(reversed(parts)))
    except (TypeError, ValueError, OverflowError):
        return None
    return round(time * scale, 3) if 0 <= time < _LATEST_TIME else None


def _captions(segment: _Segment, scale: float) -> Iterator[Caption]:
    label, said = take_speaker(tidy_label(segment["text"]))
    speaker = tidy_label(cell_text(segment.get("speaker", segment.get("spk")))) or label
    for part in _between_pauses(segment, scale) or [{**segment, "text": said}]:
        times = _time(part.get("start"), scale), _time(part.get("end"), scale)
        yield Caption(*times, only_speech(tidy_label(part["text"])), speaker)


def _between_pauses(segment: _Segment, scale: float) -> list[_Segment]:
    """A segment can run for 30 seconds, across stories. Its words' own times divide it."""
    words = segment.get("words")
    if not isinstance(words, list) or not all(isinstance(word, dict) for word in words):
        return []
    texts = [str(word.get("word", "")) for word in words]
    if "".join("".join(texts).split()) != "".join(segment["text"].split()):
        return []
    glue = "".join if "".join(texts).strip() == segment["text"].strip() else join_text
    parts, first, start, end = [], 0, segment.get("start"), None
    for index, word in enumerate(words):
        begins, ended = _time(word.get("start"), scale), _time(end, scale)
        pause = -1.0 if begins is None or ended is None else begins - ended
        least = 0 if texts[index - 1].endswith(tuple("。！？")) else _WORD_PAUSE_SECONDS
        if pause >= least and any(map(str.isalnum, texts[index])):
            parts.append({"start": start, "end": end, "text": glue(texts[first:index])})
            first, start = index, word["start"]
        end = word.get("end", end)
    last = {"start": start, "end": segment.get("end"), "text": glue(texts[first:])}
    return [*parts, last] if parts else []
