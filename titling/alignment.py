"""Finds where in a story each character of a title was taken from."""

import heapq
import re

from titling.excerpt import Excerpt

NOWHERE = -1
# What an editor adds to a story's own words. The writer may add these and no others.
JOINERS = " :、称传指将拟被遭获致与在若"

_BREAKS = re.compile(r"[\s,。;!|丨—…~]+")
_ADDING_COST, _JUMP_COST = 1.3, 1.0
_MOST_PATHS = 16  # only a run of one character, as in a very long number, has more


def plain_title(normalised: str) -> str:
    """With one space for whatever parts a title's halves."""
    return _BREAKS.sub(" ", normalised).replace(": ", ":").strip()


def _step_cost(excerpt: Excerpt, last: int, place: int) -> float:
    if last == NOWHERE:
        return 0.002 * place
    if place == last + 1:
        return 0.0
    leaves_clause = excerpt.clause_of[place] != excerpt.clause_of[last]
    return _JUMP_COST + 0.5 * leaves_clause + 0.5 * (place <= last) + 0.004 * abs(place - last)


def align_title(title: str, excerpt: Excerpt) -> list[int]:
    """A place for each character, or NOWHERE, in as few and as near pieces as can be (Viterbi)."""
    paths: dict[int, tuple[float, list[int]]] = {NOWHERE: (0.0, [])}  # by the last place taken
    for character in title:
        found = [] if character == " " else re.finditer(re.escape(character), excerpt.text)
        following = {}
        for place in (match.start() for match in found):
            cost, path = min(
                (c + _step_cost(excerpt, last, place), p) for last, (c, p) in paths.items()
            )
            following[place] = (cost, [*path, place])
        if not following or character in JOINERS:
            for last, (cost, path) in paths.items():
                added = (cost + _ADDING_COST, [*path, NOWHERE])
                following[last] = min(following.get(last, added), added)
        paths = dict(heapq.nsmallest(_MOST_PATHS, following.items(), key=lambda path: path[1]))
    return min(paths.values())[1]
