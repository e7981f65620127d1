"""A practice programme as a recogniser or a captioner would have written it down."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import rjieba

from recipes.segments.programmes import Part
from textproc.segments.clauses import split_clauses
from textproc.segments.gaps.practice import homophones
from textproc.segments.symbols import Mark, closing_mark

_MARKS = "，。！？；：!?;,:”’」』）) \n"


@dataclass(frozen=True)
class Clause:
    """`mark` is the one that belongs after it, or None where its source has no punctuation."""

    words: str
    kind: str
    opens: bool
    mark: Mark | None


def heard_clauses(parts: Sequence[Part], rng: random.Random) -> list[Clause]:
    """With wrong characters, and clauses run together or broken."""
    misheard, run_on = rng.choice((0, 0, 0.02, 0.05)), rng.choice((0, 0, 0.05, 0.2))
    widest, broken = rng.choice((14, 18, 24, 99, 99, 99)), rng.choice((0, 0.03, 0.12))
    clauses: list[Clause] = []
    for kind, text in parts:
        for number, written in enumerate(split_clauses(text)):
            words = "".join(_heard(c, misheard, rng) for c in written.rstrip(_MARKS))
            clause = Clause(words, kind, number == 0, closing_mark(written) or None)
            if number and rng.random() < run_on and len(clauses[-1].words + words) < 30:
                last = clauses.pop()
                clause = replace(clause, words=last.words + words, opens=last.opens)
            clauses.append(clause)
    return [piece for clause in clauses for piece in _broken(clause, widest, broken, rng)]


def _heard(character: str, misheard: float, rng: random.Random) -> str:
    if misheard and rng.random() < misheard:
        return chr(rng.choice(homophones().get(ord(character), [ord(character)])))
    return character


def _broken(clause: Clause, widest: int, chance: float, rng: random.Random) -> Iterator[Clause]:
    words = clause.words
    if len(words) > widest or (len(words) > 8 and rng.random() < chance):
        edges = [
            edge
            for edge in accumulate(map(len, rjieba.cut(words)))
            if 4 <= edge <= min(widest, len(words) - 4) and words[edge - 1 : edge + 1].isalpha()
        ]
        if edges:
            edge = rng.choice(edges[len(edges) // 3 :])
            yield replace(clause, words=words[:edge], mark=Mark.NONE)
            yield from _broken(replace(clause, words=words[edge:], opens=False), widest, 0, rng)
            return
    yield clause


@dataclass(frozen=True)
class Layout:
    """The chances that a line ends at a comma, and that a mark is kept, or is the wrong one."""

    cut_at_comma: float
    marked: float
    mistaken: float = 0


LAYOUTS = (
    *(Layout(0, 1), Layout(0.1, 0.95, 0.1), Layout(0.25, 0.4, 0.1), Layout(0.4, 1)),
    *(Layout(1, 1), Layout(0.9, 1, 0.12), Layout(1, 0), Layout(1, 0), Layout(0.8, 0)),
)


def as_lines(clauses: Sequence[Clause], layout: Layout, rng: random.Random) -> list[str]:
    lines, pending = [], ""
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        is_stop = (clause.mark == Mark.STOP) != (rng.random() < layout.mistaken)
        ends_line = is_stop or clause.mark is None or rng.random() < layout.cut_at_comma
        if following is None or following.opens or ends_line:
            is_marked = clause.mark and rng.random() < layout.marked
            lines.append(
                pending + clause.words + (("。" if is_stop else "，") if is_marked else "")
            )
            pending = ""
        else:
            pending += clause.words + ("，" if layout.marked else "\n")
    return lines
