"""Subtitle files as timed lines of speech."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from speech2title.inputs import limits
from speech2title.inputs.caption_times import in_time_order
from speech2title.inputs.captions import (
    Caption,
    Captions,
    only_speech,
    share_times,
    take_speaker,
    without_word_spaces,
    would_join_numbers,
)
from speech2title.inputs.files import read_text
from speech2title.inputs.subtitle_cues import SubtitleCue, parse_cues
from speech2title.inputs.subtitle_repeats import (
    without_layers,
    without_rolling,
    without_translation,
)
from speech2title.inputs.tidy import join_text, tidy_label

SUBTITLE_SUFFIXES = frozenset({".srt", ".vtt", ".ass", ".ssa"})
NOT_A_STORY = "[not a story]"
"""Marks what is no story in the subtitles that we write."""


def read_subtitles(path: Path, language: str = "zh", encoding: str | None = None) -> Captions:
    """What was said, once and in order. Of bilingual subtitles, the lines in `language`."""
    text = read_text(path, limits.TEXT_FILE_BYTES, encoding)
    shown = _filled(list(map(_spoken, parse_cues(text, path))))
    cues = without_translation(shown, language)
    notes = ("it has two languages; one was left out as a translation",) if cues != shown else ()
    cues = without_rolling(without_layers(_filled(cues)))
    timed = in_time_order(without_word_spaces([one for cue in cues for one in _by_speaker(cue)]))
    return Captions(timed.lines, notes + timed.warnings)


def _spoken(cue: SubtitleCue) -> SubtitleCue:
    lines, label = [], ""
    for line in cue.lines:
        speaker, said = take_speaker(tidy_label(line).removeprefix(NOT_A_STORY))
        label = f"[{speaker}]:" if speaker else label
        if said := only_speech(said):
            lines.append(label + said)
    return cue._replace(lines=tuple(lines))


def _filled(cues: Sequence[SubtitleCue]) -> list[SubtitleCue]:
    return [cue for cue in cues if cue.lines]


def _by_speaker(cue: SubtitleCue) -> Iterator[Caption]:
    turns: list[tuple[str | None, list[str]]] = []
    for speaker, said in map(take_speaker, cue.lines):
        if not turns or speaker != turns[-1][0]:
            turns.append((speaker, []))
        turns[-1][1].append(said)
    texts = [_joined(lines) for _, lines in turns]
    times = share_times(cue.start, cue.end, texts)
    for (speaker, _), text, (start, end) in zip(turns, texts, times, strict=True):
        yield Caption(round(start, 3), round(end, 3), text, speaker)


def _joined(lines: list[str]) -> str:
    return join_text(
        line + "，" * (would_join_numbers(line, following) and not line.isascii())
        for line, following in pairwise([*lines, ""])
    )
