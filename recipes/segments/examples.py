"""Practice programmes as the arrays that the tagger learns from."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lm.bert import Bert
from recipes.segments.programmes import Mix, practice_programme
from recipes.segments.transcripts import LAYOUTS, Clause, Layout, as_lines, heard_clauses
from textproc.boilerplate import is_announcement
from textproc.segments import Splitter
from textproc.segments.clause_states import clause_states
from textproc.segments.clauses import Clauses
from textproc.segments.inputs import clause_features
from textproc.segments.spans import KINDS
from textproc.segments.symbols import Stream

UNKNOWN = -100  # PyTorch's losses pass over it


@dataclass(frozen=True)
class Example:
    stream: Stream
    features: np.ndarray
    states: np.ndarray | None
    opens: np.ndarray
    kinds: np.ndarray
    marks: np.ndarray


def programme_examples(
    folder: Path, seed: str, mix: Mix, splitter: Splitter, bert: Bert | None
) -> Iterator[Example]:
    rng = random.Random(seed)
    heard = heard_clauses(practice_programme(folder, seed, mix, is_costly=bert is not None), rng)
    return laid_out(heard, states_of(heard, bert) if bert else None, splitter, rng)


def states_of(heard: list[Clause], bert: Bert) -> np.ndarray | None:
    clauses = Clauses.of([clause.words for clause in heard])
    if len(clauses) != len(heard) or len(heard) < 2:
        return None
    return clause_states(clauses.spoken(), bert).astype(np.float16)


def laid_out(
    heard: list[Clause], states: np.ndarray | None, splitter: Splitter, rng: random.Random
) -> Iterator[Example]:
    """One programme. BERT's states don't depend on the layout, so with them there are two."""
    for layout in rng.sample(LAYOUTS, 1 if states is None else 2):
        lines = as_lines(heard, layout, rng)
        clauses = Clauses.of(lines)
        if len(clauses) != len(heard) or len(heard) < 2:
            continue
        odds, formulas = splitter.gap_log_odds(lines), list(map(is_announcement, lines))
        features = clause_features(clauses, splitter.vocabulary, odds, formulas)
        yield Example(
            clauses.stream,
            np.hstack(list(features.values())).astype(np.float16),
            states,
            np.array([clause.opens for clause in heard]),
            np.array([KINDS.index(clause.kind) for clause in heard]),
            _marks_to_learn(heard, layout),
        )


def _marks_to_learn(heard: list[Clause], layout: Layout) -> np.ndarray:
    marks = [UNKNOWN if layout.marked or c.mark is None else c.mark for c in heard]
    return np.array([UNKNOWN, *marks[:-1]])
