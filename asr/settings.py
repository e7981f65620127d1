"""What goes into recognition."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

ENGINES = ("fast", "openai")
DEVICES = ("cpu", "cuda")

OnProgress = Callable[[float], None]
"""Called with the seconds of audio finished since the last call."""


class Choice(NamedTuple):
    """Which of a file's sound to hear. Both count from 1, and None leaves it open."""

    track: int | None = None
    channel: int | None = None


OPEN_CHOICE = Choice()


@dataclass(frozen=True)
class Settings:
    """`whisper` is an official size or a path; `jobs` of None means every core."""

    whisper: str = "small"
    engine: str = "fast"
    language: str = "zh"
    device: str = "cpu"
    jobs: int | None = None
    choice: Choice = OPEN_CHOICE


@dataclass(frozen=True)
class Job:
    """A recording to transcribe, and the file that keeps its finished windows meanwhile."""

    path: Path
    checkpoint: Path | None = None
