"""Programmes that were written whole, where anchors chat and one story leads into the next."""

import random
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from lm.bert import Bert
from recipes.segments.examples import Example, laid_out, states_of
from recipes.segments.programmes import Part
from recipes.segments.transcripts import Clause, heard_clauses
from textproc.segments import Splitter
from textproc.segments.spans import KINDS, STORY

FOLDER = Path(__file__).parents[1] / "data" / "programmes" / "whole"
_PLAIN_COPIES = 3


def read_programme(path: Path) -> list[Part]:
    _, *pieces = re.split(r"(?m)^@(\w+)\n", path.read_text("utf-8"))
    if unknown := set(pieces[::2]) - set(KINDS):
        raise ValueError(f"{path}: no such kind as {unknown.pop()}")
    return list(zip(pieces[::2], pieces[1::2], strict=True))


def written_examples(path: Path, splitter: Splitter, bert: Bert) -> Iterator[Example]:
    """As written, with its stories in another order, and one of them alone. BERT reads it once."""
    parts, rng = read_programme(path), random.Random(path.name)
    heard = heard_clauses(parts, rng)
    states, segments = states_of(heard, bert), _segments(heard)
    stories = [segment for segment in segments if heard[segment[0]].kind == STORY]
    others = iter(rng.sample(stories, len(stories)))
    shuffled = [next(others) if segment in stories else segment for segment in segments]
    for order in (segments, shuffled, rng.choices(stories, list(map(len, stories)))):
        places = [place for segment in order for place in segment]
        own = None if states is None else states[places]
        yield from laid_out([heard[place] for place in places], own, splitter, rng)
    for _ in range(_PLAIN_COPIES):
        yield from laid_out(heard_clauses(parts, rng), None, splitter, rng)


def _segments(heard: list[Clause]) -> list[range]:
    firsts = [place for place, clause in enumerate(heard) if clause.opens]
    return [range(first, stop) for first, stop in pairwise([*firsts, len(heard)])]
