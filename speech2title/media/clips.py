"""Cut a story's sound into a file of its own."""

import filecmp
import os
import secrets
import wave
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from asr.settings import OPEN_CHOICE, Choice
from asr.sound.audio import SAMPLE_RATE
from asr.sound.media import open_sound
from speech2title.errors import InputError
from speech2title.exports import one_line
from speech2title.inputs.folders import system_name
from speech2title.media.formats import read_format
from speech2title.media.sound import samples_from
from speech2title.records import Story

# File systems take 255 bytes, and a number and a suffix must still fit.
_LONGEST_STEM_BYTES = 200
_LOOK_ALIKES = str.maketrans('<>:"/\\|?*', "＜＞：＂／＼｜？＊")
# A recogniser's times may be a little late or early.
_MARGIN_SECONDS = 0.2


def clip_stem(story: Story) -> str:
    """It starts with a date or a word, so it is never hidden, an option or a Windows device."""
    words = one_line(f"{story.date or 'undated'} {story.title}").translate(_LOOK_ALIKES).split()
    stem = " ".join(words).encode(errors="ignore")[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    return stem.rstrip(". ")


def cut_clip(
    story: Story, recording: Path, duration: float, folder: Path, choice: Choice = OPEN_CHOICE
) -> Path:
    """A mono WAV file at the recording's own rate. No file is replaced, or made twice."""
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f".{secrets.token_hex(8)}.part"
    try:
        _write(story, recording, duration, partial, choice)
        target = next(name for name in _names(folder, clip_stem(story)) if _suits(name, partial))
        return target if target.exists() else partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)


def _names(folder: Path, stem: str) -> Iterator[Path]:
    for number in count(1):
        yield folder / system_name(f"{stem}{f' ({number})' * (number > 1)}.wav")


def _suits(name: Path, clip: Path) -> bool:
    is_same = name.is_file() and filecmp.cmp(clip, name, shallow=False)
    return is_same or not os.path.lexists(name)


def _write(story: Story, recording: Path, duration: float, target: Path, choice: Choice) -> None:
    with open_sound(recording, choice.track) as (_, stream):
        rate = stream.codec_context.rate or SAMPLE_RATE
    first = round(max(0, (story.start or 0) - _MARGIN_SECONDS) * rate)
    left = round(((story.end or 0) + _MARGIN_SECONDS) * rate) - first
    can_seek = read_format(recording, duration, choice).has_true_clock
    with wave.open(str(target), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        for samples in samples_from(recording, first, can_seek, rate, choice):
            file.writeframesraw(samples[:left].tobytes())
            if (left := left - len(samples)) <= 0:
                break
        if not file.getnframes():
            raise InputError(f"{recording}: ends before this story does; run again")
