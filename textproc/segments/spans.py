"""What the splitter is given and what it returns."""

from collections.abc import Iterable
from dataclasses import dataclass

STORY, HEADLINES, TEASER, FORMULA = "story", "headlines", "teaser", "formula"
KINDS = (STORY, HEADLINES, TEASER, "advert", "weather", "traffic", FORMULA)


@dataclass(frozen=True)
class Cue:
    """What was heard just before a line.

    The pause is in seconds. `music` and `voice_change` run from 0 to 1.
    """

    pause_before: float = 0.0
    music: float = 0.0
    voice_change: float = 0.0


@dataclass(frozen=True)
class Span:
    """The lines `first` to `stop - 1`: one story, or a stretch of another kind."""

    first: int
    stop: int
    kind: str = STORY
    announced: str | None = None
    """The wording of the opening headline that announced this story."""
    warning: str | None = None


def joined(spans: Iterable[Span]) -> list[Span]:
    """Neighbours of one kind become one span, unless they are stories."""
    result: list[Span] = []
    for span in spans:
        if result and span.kind == result[-1].kind != STORY:
            result[-1] = Span(result[-1].first, span.stop, span.kind)
        else:
            result.append(span)
    return result
