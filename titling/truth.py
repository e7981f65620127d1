"""Whether a title is true to its story, and whether it reads as a headline. It takes any title.

A head on BERT's states reads the story, and marks what is denied, cancelled, supposed, rumoured,
only claimed or long past. A second reads the title beside the places that its words came from.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from textproc.facts import unsupported_facts
from textproc.negation import loses_negation
from textproc.normalise import normalise
from titling.alignment import NOWHERE, align_title, plain_title
from titling.excerpt import Excerpt
from titling.head_files import HEADS
from titling.headline.steps import MOVES, move_table
from titling.later_sentences import pieces
from titling.reading import Reading

LINKS = MOVES + 2  # the kinds of move, a character of the title's own, and a space
LONGEST_TITLE = 160
_LEAST_NEW_PAIRS = 4
_LEAST_DOUBT = 0.5
_MOST_CHANCE_MARKED, _SHORTEST_MARK = 0.4, 3


class Status(StrEnum):
    """What a story makes of a stretch of its words, in the order of the head's outputs."""

    FACT = "F"
    DENIED = "D"
    CANCELLED = "X"
    SUPPOSED = "I"
    RUMOURED = "R"
    CLAIMED = "C"
    BACKGROUND = "B"


STATUSES = list(Status)
_DOUBTFUL = np.array([status not in (Status.FACT, Status.BACKGROUND) for status in Status])


class Doubt(NamedTuple):
    status: Status
    chance: float
    is_first: bool = True
    """Whether it begins in the first doubtful sentence, which a later denial is surest to mean."""


@dataclass(frozen=True)
class Verdict:
    false_odds: float
    """The log-odds that the title says what the story doesn't."""
    unfit_odds: float
    """The log-odds that, though true, it is a fragment, lacks its subject or misses the news."""
    invented: tuple[str, ...]
    """Its names, and numbers with their units, that the story lacks."""
    doubt: Doubt | None = None
    """Set when none of the clauses that it draws on is given as fact."""
    loses_negation: bool = False

    @property
    def chance_false(self) -> float:
        is_false = self.invented or self.loses_negation
        return 1.0 if is_false else float(1 / (1 + np.exp(-self.false_odds)))


def title_links(title: str, excerpt: Excerpt) -> dict[str, np.ndarray]:
    """For each of a plain title's characters: its place, how it was reached, and what was skipped.

    `before` and `after` average over what the title leaves out of that character's clause on either
    side of it. A lost negation, speaker or subject stands there.
    """
    places, moves = np.array(align_title(title, excerpt)), move_table(excerpt)
    taken = np.isin(np.arange(len(excerpt.text)), places)
    stretch_of = np.cumsum(taken) + excerpt.clause_of * len(taken)
    links, last = np.zeros(len(title), np.int64), NOWHERE
    skipped = np.zeros((2, len(title), len(taken)), np.float32)
    for number, place in enumerate(places.tolist()):
        if place == NOWHERE:
            links[number] = MOVES + (title[number] == " ")
            continue
        links[number], last = moves[last, place], place
        for side, stretch in enumerate((stretch_of[place] - 1, stretch_of[place])):
            left_out = (stretch_of == stretch) & ~taken
            skipped[side, number] = left_out / max(left_out.sum(), 1)
    return {"places": places, "links": links, "before": skipped[0], "after": skipped[1]}


def _pairs(text: str) -> set[str]:
    return set(map(str.__add__, text, text[1:]))


class TruthCheck:
    """Judges titles for one story. A verdict doesn't depend on the other titles judged."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._memory, self._status = HEADS.graph("truth_story.onnx").run(None, reading.inputs)
        self._story = normalise(reading.story)

    def judge(self, title: str) -> Verdict:
        plain = plain_title(normalise(title))[:LONGEST_TITLE] or " "
        check = self._covering(plain)
        links = title_links(plain, check._reading.excerpt)
        invented = tuple(unsupported_facts(title, self._reading.story))
        lost = loses_negation(plain, links["places"].tolist(), check._reading.excerpt.text)
        return Verdict(*check._odds(plain, links), invented, check._doubt(links["places"]), lost)

    def is_plain_fact(self, sentence: str) -> bool:
        """Whether the first head read this sentence of the story, and marked none of it."""
        text = normalise(sentence)
        start = self._reading.excerpt.text.find(text)
        if start < 0:
            return False
        overturned = np.exp(self._status[0, start : start + len(text)]) @ _DOUBTFUL
        return bool(np.sum(overturned > _MOST_CHANCE_MARKED) < _SHORTEST_MARK)

    def _covering(self, title: str) -> "TruthCheck":
        """This check, or one that also reads the later sentence that the title was taken from."""
        reading = self._reading
        unread = _pairs(title) - _pairs(reading.excerpt.text)
        if len(unread & _pairs(self._story)) < _LEAST_NEW_PAIRS:
            return self
        found = {piece: len(unread & _pairs(normalise(piece))) for piece in pieces(reading.rest)}
        best = max(found, key=found.__getitem__, default="")
        if found.get(best, 0) < _LEAST_NEW_PAIRS:
            return self
        return TruthCheck(Reading(reading.story, reading.bert, reading.segmenter, [best]))

    def _doubt(self, places: np.ndarray) -> Doubt | None:
        places = places[places != NOWHERE]
        excerpt, everywhere = self._reading.excerpt, np.exp(self._status[0]) * _DOUBTFUL
        chances, clauses = everywhere[places], excerpt.clause_of[places]
        by_clause = [chances[clauses == clause].sum(1).mean() for clause in np.unique(clauses)]
        if min(by_clause, default=0) < _LEAST_DOUBT:
            return None
        mean = chances.mean(0)
        first = excerpt.sentence_of[np.argmax(everywhere.sum(1) >= _LEAST_DOUBT)]
        is_first = bool(excerpt.sentence_of[places.min()] <= first)
        return Doubt(STATUSES[mean.argmax()], float(mean.max()), is_first)

    def _odds(self, title: str, links: dict[str, np.ndarray]) -> tuple[float, float]:
        inputs = links | {"title": self._reading.bert.states(title)}
        inputs = {name: value[None] for name, value in inputs.items()}
        story = {"memory": self._memory, "status": self._status}
        [[(false_odds, unfit_odds)]] = HEADS.graph("truth_title.onnx").run(None, story | inputs)
        return float(false_odds), float(unfit_odds)
