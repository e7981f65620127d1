"""Splitting a programme's lines into stories and other segments."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from textproc.boilerplate import is_announcement
from textproc.language import detect_language
from textproc.segments.clause_states import clause_states
from textproc.segments.clauses import Clauses
from textproc.segments.cues import sound_evidence
from textproc.segments.cutting import choose_spans
from textproc.segments.gaps import model_file
from textproc.segments.gaps.cohesion import GramWeights
from textproc.segments.gaps.features import Gaps
from textproc.segments.gaps.network import Network
from textproc.segments.gaps.wording import Wording
from textproc.segments.headlines import with_announced, with_missed_headlines
from textproc.segments.inputs import COHESION_UNIT, clause_features
from textproc.segments.line_scores import LineScores
from textproc.segments.long_stories import with_warnings
from textproc.segments.openings import announced_cuts
from textproc.segments.repetition import Repeats
from textproc.segments.scale import cuts_at_scale
from textproc.segments.spans import Cue, Span
from textproc.segments.symbols import Stream
from textproc.segments.tagger import shipped_tagger

if TYPE_CHECKING:
    from lm.bert import Bert

# Sentences are compared in overlapping blocks, so time grows in step with length.
BLOCK_SENTENCES = 128
_MARGIN_SENTENCES = 40


@dataclass(frozen=True, eq=False)
class Splitter:
    """Finds a programme's segments. `fit_splitter` makes one; its fields are the gap model.

    The first network judges each gap alone. The second judges it again, knowing roughly where
    the stories on either side begin and end. In Chinese, the shipped tagger has the last word.
    """

    language: str
    wording: Wording
    vocabulary: GramWeights
    networks: tuple[Network, Network]

    @classmethod
    def load(cls, folder: Path) -> "Splitter":
        """Raises ValueError if the folder's splitter is missing, damaged or of another format."""
        return cls(*model_file.read(folder))

    def save(self, folder: Path) -> None:
        model_file.write(folder, self.language, self.wording, self.vocabulary, self.networks)

    def read(self, lines: Sequence[str], bert: "Bert | None" = None) -> LineScores:
        """What the text alone says of one line or more: sentences, captions or clauses."""
        # The matrices are small: more threads would only wait on those of the recogniser.
        with threadpool_limits(1, "blas"):
            by_gap = self.gap_log_odds(lines)
            sample = "".join(line[:40] for line in lines[:: len(lines) // 50 + 1])
            if self.language != "zh" or detect_language(sample) != "zh":
                stream = Stream.of(lines)
                cohesion = Repeats.of(stream, self.vocabulary, 1).cut_log_odds()
                return LineScores.from_gaps(lines, stream.edges, by_gap, cohesion)
            clauses, is_formula = Clauses.of(lines), list(map(is_announcement, lines))
            features = clause_features(clauses, self.vocabulary, by_gap, is_formula)
            states = clause_states(clauses.spoken(), bert) if bert else None
            tags = shipped_tagger().tag(clauses.stream, features, states)
        return LineScores.from_tags(
            lines, clauses, tags, by_gap, features["cohesion"] * COHESION_UNIT
        )

    def split(self, scores: LineScores, cues: Sequence[Cue] | None = None) -> list[Span]:
        """Spans that hold every line once, in order."""
        lines, edges = scores.lines, scores.edges
        if cues is not None and len(cues) != len(lines):
            raise ValueError(f"{len(cues)} cues were given for {len(lines)} lines")

        is_news = scores.kinds.max(axis=1) <= 0
        in_news = is_news[1:] & is_news[:-1]

        def with_sound(cuts: np.ndarray) -> np.ndarray:
            return cuts + sound_evidence(cues[1:], cuts, in_news) if cues and len(cuts) else cuts

        def choose(cuts: np.ndarray) -> list[Span]:
            found = choose_spans(cuts, scores.kinds, edges)
            return with_missed_headlines(found, lines, self.vocabulary)

        cuts = with_sound(scores.cuts)
        spans = choose(cuts)
        announced = announced_cuts(scores, spans, self.vocabulary)
        if announced.any():
            spans = choose(cuts := cuts + announced)
        if (rescaled := cuts_at_scale(scores, spans)) is not None:
            spans = choose(rescaled := with_sound(rescaled) + announced)
            cuts = np.maximum(cuts, rescaled)  # a cut that only the scale forbade earns a warning
        return with_warnings(with_announced(spans, lines, self.vocabulary), cuts, edges)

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
