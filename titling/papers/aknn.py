"""Adaptive KNN: adapt a near story's title to the new story (Chen and Lee, 2003).

The paper fills each gap with the next heaviest word, whatever it is. By default a place replaces a
place and a number a number, and a term weighs more if it comes early and is often in titles.
"""

import numpy as np

from titling.papers.frames import slot_of
from titling.papers.neighbours import Neighbour
from titling.story import AnalysedStory
from titling.title import AKNN_NEIGHBOUR_TEXT, AKNN_PLAIN_WEIGHTS, AKNN_UNTYPED, Title

_UNSEEN_RATE = 0.1
_LEAD_BONUS = 8
_LEAD_TERMS = 25


def _earliness(story: AnalysedStory) -> np.ndarray:
    firsts = {term: place for place, (term, _, _) in reversed(list(enumerate(story.term_spans)))}
    return 1 + _LEAD_BONUS * np.exp(-np.array([firsts[t] for t in story.counts]) / _LEAD_TERMS)


def _weights(story: AnalysedStory) -> tuple[np.ndarray, np.ndarray]:
    """The terms' weights for choosing a title, G(w), and for filling its gaps."""
    g = story.tf * story.title_rates
    if story.settings.uses(AKNN_PLAIN_WEIGHTS):
        return g, story.tf * story.idf
    early, rates = _earliness(story), story.title_rates + _UNSEEN_RATE * (story.numbers < 0)
    return g * early, story.tf * np.sqrt(story.idf) * rates * early


def _best_neighbour(story: AnalysedStory, g: dict[str, float]) -> Neighbour:
    if story.settings.uses(AKNN_NEIGHBOUR_TEXT):
        return max(story.neighbours, key=lambda neighbour: neighbour.own_score)
    return max(story.neighbours, key=lambda n: sum(g.get(t, 0) for t in dict.fromkeys(n.terms)))


def title(story: AnalysedStory) -> Title:
    if not story.neighbours:
        return Title("")
    g, filling = map(story.by_term, _weights(story))
    pattern = _best_neighbour(story, g).terms
    typed = not story.settings.uses(AKNN_UNTYPED)
    spare = sorted((term for term in filling if term not in pattern), key=lambda t: -filling[t])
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
