"""Adaptive KNN: adapt a near story's title to the new story (Chen and Lee, 2003).

The paper fills each gap with the next heaviest word, whatever it is. By default a place replaces a
place and a number a number, and terms are weighed by their chance of being in a title.
"""

from titling.frames import slot_of
from titling.neighbours import Neighbour
from titling.records import AKNN_NEIGHBOUR_TEXT, AKNN_UNTYPED, Title
from titling.story import Story

_UNSEEN_RATE = 0.1


def _best_neighbour(story: Story) -> Neighbour:
    if story.settings.uses(AKNN_NEIGHBOUR_TEXT):
        return max(story.neighbours, key=lambda neighbour: neighbour.own_score)
    g = story.by_term(story.tf * story.title_rates)
    return max(story.neighbours, key=lambda n: sum(g.get(t, 0) for t in dict.fromkeys(n.terms)))


def _replacements(story: Story, typed: bool) -> list[str]:
    """The story's terms, the best replacement first."""
    weights = story.tf * story.idf
    if typed:
        weights = weights * (story.title_rates + _UNSEEN_RATE * (story.numbers < 0))
    by_term = story.by_term(weights)
    return sorted(by_term, key=lambda term: -by_term[term])


def title(story: Story) -> Title:
    if not story.neighbours:
        return Title("")
    pattern = _best_neighbour(story).terms
    typed = not story.settings.uses(AKNN_UNTYPED)
    spare = [term for term in _replacements(story, typed) if term not in pattern]
    terms = []
    for term in pattern:
        if term not in story.counts:
            fitting = (other for other in spare if not typed or slot_of(other) == slot_of(term))
            term = next(fitting, "")
            if not term:
                continue
            spare.remove(term)
        terms.append(term)
    return Title(story.spell(terms))
