"""What subtitles show twice though it was said once: layers, translations and rolling lines."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from speech2title.inputs.subtitle_cues import SubtitleCue
from textproc.script import HAN

_TOUCHING_SECONDS = 0.15
_ROLLING_SHARE = 0.3
_REPEAT_LENGTHS = range(400, 3, -1)
_LAYERS_AT_ONCE = 8
_FEWEST_TRANSLATED_WORDS = 4


def without_translation(cues: Sequence[SubtitleCue], language: str) -> list[SubtitleCue]:
    """Where most of the Chinese is shown with another language, only `language` stays."""
    chinese, other = (_Showing(cues, is_chinese) for is_chinese in (True, False))
    kept, dropped = (chinese, other) if language == "zh" else (other, chinese)
    words = sum(len(line.split()) for cue in other.cues for line in cue.lines if other.has(line))
    translated = sum(map(other.is_during, chinese.cues))
    if 2 * translated <= len(chinese.cues) or words < max(_FEWEST_TRANSLATED_WORDS, translated):
        return list(cues)
    return [
        cue._replace(lines=tuple(line for line in cue.lines if not dropped.has(line)))
        if kept.is_during(cue)
        else cue
        for cue in cues
    ]


class _Showing:
    """When lines in Chinese, or lines in another language, are on the screen."""

    def __init__(self, cues: Sequence[SubtitleCue], is_chinese: bool) -> None:
        self._is_chinese = is_chinese
        self.cues = sorted(cue for cue in cues if any(map(self.has, cue.lines)))
        self._reached = list(accumulate((cue.end for cue in self.cues), max))

    def has(self, line: str) -> bool:
        said = re.sub(r"^\[[^\]]*\]:", "", line)
        is_chinese = bool(re.search(f"[{HAN}]", said)) and not re.search("[ぁ-ヺ]", said)
        return any(map(str.isalpha, said)) and is_chinese == self._is_chinese

    def is_during(self, cue: SubtitleCue) -> bool:
        middle = (cue.start + cue.end) / 2
        begun = bisect_left(self.cues, middle, key=lambda shown: shown.start)
        return begun > 0 and self._reached[begun - 1] > middle


def without_layers(cues: Sequence[SubtitleCue]) -> list[SubtitleCue]:
    """An outline or a shadow is the same text again, at the same time."""
    kept: list[SubtitleCue] = []
    for cue in cues:
        middle, recent = (cue.start + cue.end) / 2, kept[-_LAYERS_AT_ONCE:]
        if not any(cue.lines == old.lines and old.start <= middle < old.end for old in recent):
            kept.append(cue)
    return kept


def without_rolling(cues: Sequence[SubtitleCue]) -> list[SubtitleCue]:
    """Roll-up captions show a line again above the next, and paint-on ones as it grows.

    People repeat themselves too, so only a file that does it often loses its repeats.
    """
    repeats = [0, *(_repeated(before, cue) for before, cue in pairwise(cues))]
    count = sum(map(bool, repeats))
    has_rolled = any(len(cue.lines) > 1 and size for cue, size in zip(cues, repeats, strict=False))
    if count < _ROLLING_SHARE * len(cues) or (count < 2 and not has_rolled):
        return list(cues)
    kept: list[SubtitleCue] = []
    for cue, size in zip(cues, repeats, strict=False):
        growth, *new = "\n".join(cue.lines)[size:].split("\n") if size else ("", *cue.lines)
        if size:
            *earlier, last = kept[-1].lines
            end = min(kept[-1].end, cue.start) if new else cue.end
            kept[-1] = kept[-1]._replace(end=end, lines=(*earlier, last + growth))
        if new:
            kept.append(cue._replace(lines=tuple(new)))
    return kept


def _repeated(before: SubtitleCue, cue: SubtitleCue) -> int:
    """How many of a cue's first characters were the last of the cue before."""
    if cue.start - before.end > _TOUCHING_SECONDS:
        return 0
    old, new = "\n".join(before.lines), "\n".join(cue.lines)
    sizes = (*_REPEAT_LENGTHS[-min(len(old), len(new)) :], len(old), len(before.lines[-1]))
    return max(
        (size for size in sizes if size <= len(new) and old[-size:] == new[:size]), default=0
    )
