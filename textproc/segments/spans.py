"""What the splitter is given and what it returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cue:
    """When a sentence was said, and what was heard just before it.

    Times are seconds. `music` and `voice_change` run from 0 to 1; a subtitle file has neither.
    """

    start: float
    end: float
    pause_before: float = 0.0
    music: float = 0.0
    voice_change: float = 0.0


@dataclass(frozen=True)
class Span:
    """The sentences `first` to `stop - 1`: one story, or announcements between stories."""

    first: int
    stop: int
    is_story: bool = True
