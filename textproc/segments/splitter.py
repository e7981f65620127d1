"""Splitting a bulletin's sentences into stories."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from textproc.boilerplate import is_announcement
from textproc.segments.cues import sound_evidence
from textproc.segments.cutting import choose_cuts
from textproc.segments.gaps import storage
from textproc.segments.gaps.cohesion import Vocabulary
from textproc.segments.gaps.features import Gaps
from textproc.segments.gaps.network import Network
from textproc.segments.gaps.wording import Wording
from textproc.segments.spans import Cue, Span
from textproc.segments.symbols import Stream

# Sentences are compared in overlapping blocks, so time grows in step with length.
BLOCK_SENTENCES = 128
_MARGIN_SENTENCES = 40
_ANNOUNCEMENT_LOG_ODDS = 3.0


@dataclass(frozen=True, eq=False)
class Splitter:
    """Finds the boundaries between stories. `fit_splitter` makes one.

    The first network judges each gap alone. The second judges it again, knowing roughly where
    the stories on either side begin and end.
    """

    language: str
    wording: Wording
    vocabulary: Vocabulary
    networks: tuple[Network, Network]

    @classmethod
    def load(cls, folder: Path) -> "Splitter":
        """Raises ValueError if the folder's splitter is missing, damaged or of another format."""
        return cls(*storage.read(folder))

    def save(self, folder: Path) -> None:
        storage.write(folder, self.language, self.wording, self.vocabulary, self.networks)

    def split(self, sentences: Sequence[str], cues: Sequence[Cue] | None = None) -> list[Span]:
        """Spans that hold every sentence once, in order.

        Announcements before, between and after stories get spans of their own. One that
        interrupts a story stays in it, so that the story stays whole.
        """
        if cues is not None and len(cues) != len(sentences):
            raise ValueError(f"{len(cues)} cues were given for {len(sentences)} sentences")
        news = _news(sentences)
        stream = Stream.of([sentences[i] for i in news])
        # The matrices are small: more threads would only wait on those of the recogniser.
        with threadpool_limits(1, "blas"):
            log_odds = self._log_odds(stream)
        log_odds += _ANNOUNCEMENT_LOG_ODDS * (np.diff(news) > 1)
        if cues is not None and len(news) > 1:
            gaps = [_strongest(cues[i + 1 : j + 1]) for i, j in pairwise(news)]
            log_odds += sound_evidence(gaps, log_odds)
        starts = [0, *choose_cuts(log_odds, stream.edges), len(news)] if news else []
        stories = [Span(news[first], news[stop - 1] + 1) for first, stop in pairwise(starts)]
        return _with_announcements(stories, len(sentences))

    def gap_log_odds(self, lines: Sequence[str]) -> np.ndarray:
        """The odds of a boundary at each gap between lines."""
        stream = Stream.of(lines)
        log_odds = np.zeros(max(len(stream) - 1, 0))
        alone, again = self.networks
        step = BLOCK_SENTENCES - 2 * _MARGIN_SENTENCES
        for gap in range(0, len(log_odds), step):
            first = max(gap - _MARGIN_SENTENCES, 0)
            block = stream.part(first, min(first + BLOCK_SENTENCES, len(stream)))
            gaps = Gaps.of(block, self.wording, self.vocabulary)
            found = again.log_odds(gaps.in_context(alone.log_odds(gaps.local)))
            log_odds[gap : gap + step] = found[gap - first :][:step]
        return log_odds


def _news(sentences: Sequence[str]) -> list[int]:
    """The numbers of the sentences that are no announcement, nor a piece cut off from one."""
    announced = [is_announcement(sentence) for sentence in sentences]
    news = []
    for is_announced, run in groupby(range(len(sentences)), announced.__getitem__):
        numbers = list(run)
        # Subtitles leave 各位观众 or a date on a line of its own. Next to news that could be the
        # news's own, so it counts only when nothing else lies between two announcements.
        with_neighbours = sentences[max(numbers[0] - 1, 0) : numbers[-1] + 2]
        if not is_announced and not is_announcement("，".join(with_neighbours)):
            news += numbers
    return news


def _strongest(cues: Sequence[Cue]) -> Cue:
    """One cue for a gap that has announcements in it."""
    return Cue(
        cues[-1].start,
        cues[-1].end,
        max(cue.pause_before for cue in cues),
        max(cue.music for cue in cues),
        max(cue.voice_change for cue in cues),
    )


def _with_announcements(stories: Sequence[Span], count: int) -> list[Span]:
    spans, reached = [], 0
    for story in stories:
        spans += [Span(reached, story.first, is_story=False), story]
        reached = story.stop
    spans.append(Span(reached, count, is_story=False))
    return [span for span in spans if span.first < span.stop]
