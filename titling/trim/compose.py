"""Shortens each promising statement by Viterbi, over the permitted cuts and the title trigram."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from lm.scoring import State
from titling.trim.checks import has_relative_day, is_broken
from titling.trim.edits import Cut, Edits, find_edits
from titling.trim.features import StoryFeatures
from titling.trim.statements import Statement
from titling.trim.units import Unit

MOST_STATEMENTS = 6
PER_STATEMENT = 4
_BEAM = 4
_LENGTH_STEP = 3
_LM_WEIGHT = 0.05
_EDIT_WEIGHT = 0.25
# A cut is tried only if editors make it at least this often.
LEAST_JOIN = {Cut.LIGHT: 0.03, Cut.DAY: 0.0, Cut.APPOSITION: 0.03, Cut.PLACE: 0.05, Cut.ITEM: 0.05,
              Cut.RELATIVE: 0.12, Cut.MODIFIER: 0.12, Cut.INNER_MODIFIER: 0.3}  # fmt: skip
_DAY_JOIN = 0.8  # the record has the date, whether or not the house style does
_LEAST_BOLD_OPENING = 0.15
_LEAST_EARLY_CLOSE = 0.15

Join = tuple[list[Unit], int, int, Cut]


class Chances:
    """For each unit: that a title has it, and if so, that it opens or closes the title."""

    def __init__(self, features: StoryFeatures) -> None:
        self._features = features
        keep = features.weights.predict("keep", features.rows)
        self.keep: list[float] = keep.tolist()
        # F1 gains from a character that is likelier than half of the F1 within reach.
        self.threshold = 0.45 * float(np.sort(keep)[-10:].mean())
        self.opens: dict[int, float] = {}
        self.closes: dict[int, float] = {}

    def judge_edges(self, firsts: set[int], lasts: set[int]) -> None:
        """Few units can start or end a title, so only those are put to the forests."""
        for name, known, wanted in (("opens", self.opens, firsts), ("closes", self.closes, lasts)):
            places = sorted(wanted)
            answers = self._features.weights.predict(name, self._features.rows[places])
            known.update(zip(places, answers.tolist(), strict=True))


class Compression(NamedTuple):
    """A statement, shortened."""

    statement: Statement
    units: tuple[Unit, ...]
    score: float
    joins: tuple[float, ...]  # each cut's probability
    boldest: int


class _Path(NamedTuple):
    score: float
    length: int
    units: tuple[Unit, ...]
    joins: tuple[float, ...]
    boldest: int
    state: State


def possible_joins(statement: Statement, edits: Edits) -> list[Join]:
    units = statement.units
    inner = range(1, len(units))
    return [
        (units, a, b, cut) for a in inner for b, cut in edits.jumps[a].items() if b < len(units)
    ]


def _is_stale(units: list[Unit], edits: Edits, place: int) -> bool:
    """Whether a 今天 stands here that can go. It means nothing in a catalogue."""
    return has_relative_day(units[place : place + 1]) and place + 1 in edits.jumps[place]


def _promising(features: StoryFeatures, chances: Chances) -> list[Statement]:
    def worth(statement: Statement) -> float:
        gains = {
            u.text: len(u.text) * (chances.keep[u.index] - chances.threshold / 2)
            for u in statement.units
        }
        return sum(gain for gain in gains.values() if gain > 0)

    return sorted(features.statements, key=worth, reverse=True)[:MOST_STATEMENTS]


@dataclass
class _Search:
    features: StoryFeatures
    chances: Chances
    longest: int

    def _extend(self, path: _Path, unit: Unit, join: float = 1.0, cut: int = -1) -> _Path:
        letters = self.features.letters[unit.index]
        repeated = any(earlier.text == unit.text for earlier in path.units)
        chance = 0 if repeated else self.chances.keep[unit.index]
        words = self.features.lm_words[unit.index]
        fluency, state = self.features.weights.title_lm.advance(path.state, words)
        # Measured against a typical word's score, so that the trigram doesn't just favour brevity.
        gain = len(letters) * (chance - self.chances.threshold) + _LM_WEIGHT * (
            fluency + 3 * len(words)
        )
        return _Path(
            path.score + gain + _EDIT_WEIGHT * log(join),
            path.length + len(unit.text),
            (*path.units, unit),
            path.joins if cut < 0 else (*path.joins, join),
            max(path.boldest, cut),
            state,
        )

    def _openings(self, units: list[Unit], edits: Edits) -> Iterator[tuple[int, _Path]]:
        start = self.features.weights.title_lm.start()
        for place, cut in [(0, -1), *edits.jumps[0].items()]:
            if place < len(units) and not _is_stale(units, edits, place):
                opens = self.chances.opens[units[place].index]
                if cut < Cut.RELATIVE or opens >= _LEAST_BOLD_OPENING:
                    empty = _Path(_EDIT_WEIGHT * log(opens + 0.01), 0, (), (), cut, start)
                    yield place, self._extend(empty, units[place])

    def _survivors(self, paths: list[_Path]) -> list[_Path]:
        """The best path of each length, so that the ranker has a choice."""
        best: dict[int, _Path] = {}
        for path in sorted(paths, key=lambda path: -path.score):
            if path.length <= self.longest:
                best.setdefault(path.length // _LENGTH_STEP, path)
        kept = list(best.values())
        return kept if len(kept) <= _BEAM else [*kept[: _BEAM - 1], best[min(best)]]

    def shorten(
        self, statement: Statement, edits: Edits, joins: dict[tuple[int, int], float]
    ) -> list[Compression]:
        units, finished = statement.units, []
        arriving: list[list[_Path]] = [[] for _ in units]
        for place, path in self._openings(units, edits):
            if place < statement.borrowed or not statement.borrowed:
                arriving[place].append(path)
        for place, unit in enumerate(units):
            paths, after = self._survivors(arriving[place]), place + 1
            steps = [(after, 1.0, -1)] if after < len(units) else []
            for target, cut in edits.jumps[after].items():
                if joins.get((after, target), -1) >= LEAST_JOIN[cut]:
                    floor = _DAY_JOIN if cut == Cut.DAY else 0
                    steps.append((target, max(joins[after, target], floor), cut))
            for target, join, boldness in steps:
                if _is_stale(units, edits, target):
                    continue
                arriving[target] += [self._extend(p, units[target], join, boldness) for p in paths]
            at_end = after == len(units) or len(units) in edits.jumps[after]
            if at_end or (
                after in edits.ends and self.chances.closes[unit.index] > _LEAST_EARLY_CLOSE
            ):
                finished += [p for p in paths if not is_broken(p.units, self.features.grammar)]
        finished.sort(key=lambda path: -path.score)
        return [
            Compression(statement, p.units, p.score, p.joins, p.boldest)
            for p in finished[:PER_STATEMENT]
        ]


def compose(features: StoryFeatures, chances: Chances, longest: int) -> list[Compression]:
    statements = _promising(features, chances)
    edits = [find_edits(statement.units, features.grammar) for statement in statements]
    joins = list(map(possible_joins, statements, edits))
    firsts, lasts = set(), set()
    for statement, its in zip(statements, edits, strict=True):
        units, size = statement.units, len(statement.units)
        firsts |= {units[place].index for place in (0, *its.jumps[0]) if place < size}
        lasts |= {u.index for a, u in enumerate(units, 1) if a in its.ends or size in its.jumps[a]}
    chances.judge_edges(firsts, lasts)
    rows = features.join_rows([join for some in joins for join in some])
    likelihoods = iter(features.weights.predict("joins", rows).tolist())
    search, phrases = _Search(features, chances, longest), []
    for statement, its_edits, its_joins in zip(statements, edits, joins, strict=True):
        by_place = {(a, b): next(likelihoods) for _, a, b, _ in its_joins}
        phrases += search.shorten(statement, its_edits, by_place)
    return phrases
