"""What the text says of each line of a programme, from the tagger or without it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from textproc.boilerplate import is_announcement
from textproc.segments.clauses import Clauses
from textproc.segments.gaps.features import log_odds, probability
from textproc.segments.spans import FORMULA, KINDS, STORY
from textproc.segments.tagger import Tags

_CLAUSE_SYMBOLS = 12
_WITHIN_LINE_SHARE = 0.5
_GAP_MODEL_SHARE = 0.7
_SURE = 12.0
_HEARD_SHARE, _HEARD_BONUS = 0.7, 0.7
_REPORT_SCALE = 1  # the column of `SCALES` for stories of about a minute
_CLEAR_COHESION, _MOST_FROM_COHESION = 2.0, 4.0
# A recording of a sentence or two is all opening and closing, which misleads the tagger.
_FEWEST_SYMBOLS_FOR_KINDS = 80


@dataclass(frozen=True)
class LineScores:
    """Line i spans the symbols from `edges[i]` to `edges[i + 1]`, and gap i follows it.

    `cuts` has the log odds that segments part at each gap, and `cohesion` has the same by repeated
    words alone, a column a scale. `kinds` has a row for each line: how much likelier each of
    `KINDS` is than a story. `marks` has a row for each gap: the log chance of each `Mark`, if
    anything can tell.
    """

    lines: Sequence[str]
    edges: np.ndarray
    cuts: np.ndarray
    cohesion: np.ndarray
    kinds: np.ndarray
    marks: np.ndarray | None = None

    @classmethod
    def from_tags(
        cls,
        lines: Sequence[str],
        clauses: Clauses,
        tags: Tags,
        by_gap: np.ndarray,
        cohesion: np.ndarray,
    ) -> "LineScores":
        firsts, stream = clauses.firsts, clauses.stream
        edges, starts = stream.edges[firsts], stream.edges[:-1]
        # Only a whole line has times, so a boundary within one counts for its nearer end.
        line_of = np.repeat(np.arange(len(lines)), np.diff(firsts))
        nearest = line_of + (2 * starts > edges[line_of] + edges[line_of + 1])
        shares = np.full(len(clauses), _WITHIN_LINE_SHARE)
        shares[firsts[:-1]] = 1
        summed = np.zeros((len(edges), 1 + cohesion.shape[1]))
        chances = probability(np.column_stack([tags.starts, cohesion]))
        np.add.at(summed, nearest, shares[:, None] * chances)
        odds = log_odds(summed[1:-1])
        weights = np.clip(stream.lengths / _CLAUSE_SYMBOLS, 0.5, 2)[:, None]
        kinds = np.add.reduceat(weights * (tags.kinds - tags.kinds[:, :1]), firsts[:-1])
        # The gap model cuts seldom but well, and it alone has learned from a user's own archive.
        cuts = odds[:, 0] + _GAP_MODEL_SHARE * np.maximum(by_gap - odds[:, 0], 0)
        # The tagger doubts openings in a style new to it, even where all the words change.
        cuts += np.clip(odds[:, 1 + _REPORT_SCALE] - _CLEAR_COHESION, 0, _MOST_FROM_COHESION)
        if edges[-1] < _FEWEST_SYMBOLS_FOR_KINDS:
            cuts, kinds = _by_formulas(lines, cuts)
        return cls(lines, edges, cuts, odds[:, 1:], kinds, tags.marks[firsts[1:-1]])

    @classmethod
    def from_gaps(
        cls, lines: Sequence[str], edges: np.ndarray, cuts: np.ndarray, cohesion: np.ndarray
    ) -> "LineScores":
        """For a language that the tagger can't read."""
        cuts, kinds = _by_formulas(lines, cuts)
        return cls(lines, edges, cuts, cohesion[1:], kinds)

    def as_heard(self) -> "LineScores":
        """A misheard opening looks like none, so recognised text has less say beside its sound."""
        return replace(self, cuts=_HEARD_SHARE * self.cuts + _HEARD_BONUS)


def _by_formulas(lines: Sequence[str], cuts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The cuts and kinds, if fixed announcements are formulas and all else is news."""
    is_formula = np.array(_formulas(lines))
    kinds = np.full((len(lines), len(KINDS)), -_SURE * 100)
    kinds[:, KINDS.index(STORY)] = 0
    kinds[is_formula, KINDS.index(FORMULA)] = 2 * _SURE
    changes = is_formula[1:] != is_formula[:-1]
    return np.where(changes, np.maximum(cuts, 0), cuts), kinds


def _formulas(lines: Sequence[str]) -> list[bool]:
    """Whether each line is a fixed announcement, or a piece cut off from one."""
    found = list(map(is_announcement, lines))
    for is_found, run in groupby(range(len(lines)), found.copy().__getitem__):
        numbers = list(run)
        with_neighbours = lines[max(numbers[0] - 1, 0) : numbers[-1] + 2]
        if not is_found and is_announcement("，".join(with_neighbours)):
            found[numbers[0] : numbers[-1] + 1] = [True] * len(numbers)
    return found
