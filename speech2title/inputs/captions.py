"""Timed lines of speech, from subtitles or from another recogniser."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from textproc.script import HAN

_SPEAKER = re.compile(
    r"\s*(?:\[([^\[\]]{1,40})\]\s*[:：]|\[((?i:speaker)[ _]?\d+)\]"
    r"|((?i:speaker|spk|说话人|說話人|发言人|發言人)[ _]?\d+)\s*[:：])"
)
# Brackets hold a sound, a language or a name, unless they hold a figure or a whole clause.
_LABEL = r"(?:[^\W\d]{1,8}|[A-Za-z ._'-]{1,30})"
_SOUNDS = re.compile(
    rf"[\[［]\s*{_LABEL}\s*[\]］]|^\W*?[(（【*]\s*{_LABEL}\s*[)）】*]"
    rf"|[(（【][{HAN}]{{1,4}}[)）】]\s*$"
    r"|[♪♫♬♩🎵🎶]|>>+|^\s*[-–]\s+|<\|[^|<>]*\|>"
)
_NEEDLESS_SPACE = re.compile(r"(?<=[，。、；：！？])\s+|\s+(?=[，。、；：！？])")
_WORD_SPACE = re.compile(rf"(?<=[{HAN}])\s+|\s+(?=[{HAN}])|(?<=(?<![!-~])[!-~]) (?=[!-~](?![!-~]))")
_LONGEST_MEAN_WORD = 2.5
_NUMERALS = "0-9零〇一二两兩三四五六七八九十"


class Caption(NamedTuple):
    """Times are seconds, or None where the file gives none."""

    start: float | None
    end: float | None
    text: str
    speaker: str | None = None
    line_breaks: int = 0
    """Before it, in plain text, where they stand for a pause."""


@dataclass(frozen=True)
class Captions:
    lines: Sequence[Caption]
    warnings: tuple[str, ...] = ()


def take_speaker(text: str) -> tuple[str | None, str]:
    """The label that a line opens with, as in "[SPEAKER_01]: ", and the rest."""
    label = _SPEAKER.match(text)
    return (label[label.lastindex or 0], text[label.end() :]) if label else (None, text)


def only_speech(text: str) -> str:
    """Without the labels of sounds; empty if no word is left."""
    text = _NEEDLESS_SPACE.sub("", " ".join(_SOUNDS.sub("", text).split()))
    return text if any(map(str.isalnum, text)) or text in tuple("，。、；：！？,.?!%") else ""


def without_word_spaces(captions: Sequence[Caption]) -> list[Caption]:
    """Some recognisers put a space after every Chinese character or word.

    Other files keep their spaces, which stand for commas.
    """
    spaced = [c.text.split() for c in captions if " " in c.text and re.search(f"[{HAN}]", c.text)]
    words = [word for line in spaced for word in line]
    is_common = len(spaced) >= len(captions) / 2 and len(words) >= 3 * len(spaced)
    if not is_common or sum(map(len, words)) > _LONGEST_MEAN_WORD * len(words):
        return list(captions)
    return [caption._replace(text=_WORD_SPACE.sub("", caption.text)) for caption in captions]


def would_join_numbers(left: str, right: str) -> bool:
    """Captions never break inside a number, so a numeral on each side makes two numbers."""
    return bool(re.fullmatch(f"[{_NUMERALS}]{{2}}", left[-1:] + right[:1]))


def share_times(start: float, end: float, texts: Sequence[str]) -> Iterator[tuple[float, float]]:
    """A start and an end for each text, in proportion to its length."""
    edges = list(accumulate(map(len, texts), initial=0))
    times = [start + (end - start) * edge / max(edges[-1], 1) for edge in edges]
    return pairwise(times)
