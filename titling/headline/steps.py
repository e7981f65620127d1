"""What the writer's decoder is told at each step of a title, in training and in use alike."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from titling.alignment import JOINERS, NOWHERE
from titling.excerpt import Excerpt

# After the story's places come the writer's other choices: each joiner, and these two.
END, FOREIGN = len(JOINERS), len(JOINERS) + 1  # FOREIGN is a character that the story lacks
COPIED, START = FOREIGN + 1, FOREIGN + 2  # never chosen, but what the last step may have been
CHOICES, LAST_STEPS = FOREIGN + 1, START + 1

_DISTANCE_EDGES = np.array([-20, -5, 0, 1, 2, 3, 4, 5, 7, 11, 20, 50])
MOVES = 3 * (len(_DISTANCE_EDGES) + 1) + 1
USES = 3
_LENGTH_EDGES = np.array([10, 13, 16, 19, 22, 26])
ANY_LENGTH = len(_LENGTH_EDGES) + 1


class TitleStyle(IntEnum):
    PUBLISHED = 0  # as the corpus's editors write
    FILED = 1  # the main news, with its subject and its source, in the story's own words


def length_class(characters: float) -> int:
    return int(np.searchsorted(_LENGTH_EDGES, characters, side="right"))


def move_table(excerpt: Excerpt) -> np.ndarray:
    """The kind of move from each place to each other. The last row is for NOWHERE."""
    places, clause, sentence = np.arange(len(excerpt.text)), excerpt.clause_of, excerpt.sentence_of
    distance = np.searchsorted(_DISTANCE_EDGES, places - places[:, None], side="right")
    reach = (clause != clause[:, None]).astype(np.int64) + (sentence != sentence[:, None])
    return np.vstack([3 * distance + reach, np.full(len(places), MOVES - 1)])


def choice_of(character: str, place: int) -> int:
    if place != NOWHERE:
        return COPIED
    return JOINERS.index(character) if character in JOINERS else FOREIGN


def title_steps(
    title: str, places: Sequence[int], excerpt: Excerpt
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """For each character and the end: the last place, the last step, uses, and the right answers.

    A place's use is 1 once its character is in the title, and 2 once it was itself copied.
    """
    size = len(excerpt.text)
    last_places = np.full(len(title) + 1, NOWHERE)
    last_steps = np.array([START, *map(choice_of, title, places)])
    uses = np.zeros((len(title) + 1, size), np.int64)
    answers = np.zeros((len(title) + 1, size + CHOICES), bool)
    for step, (character, place) in enumerate(zip(title, places, strict=True)):
        same = (excerpt.codes == ord(character)) & (character != " ")
        answers[step, :size] = same
        if character in JOINERS or not same.any():
            answers[step, size + choice_of(character, NOWHERE)] = True
        uses[step + 1] = np.maximum(uses[step], same)
        last_places[step + 1] = last_places[step] if place == NOWHERE else place
        if place != NOWHERE:
            uses[step + 1, place] = 2
    answers[-1, size + END] = True
    return last_places, last_steps, uses, answers
