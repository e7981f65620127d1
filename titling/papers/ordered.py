"""What the word-picking methods share: take the L best terms, and order them by Viterbi."""

from collections.abc import Sequence

import numpy as np

from lm.ordering import best_order
from titling.story import AnalysedStory
from titling.title import Title


def best_places(story: AnalysedStory, scores: np.ndarray) -> list[int]:
    found = np.flatnonzero(scores > 0)
    best = found[np.argsort(-scores[found], kind="stable")[: story.model.title_terms_wanted]]
    return [int(place) for place in best]


def ordered_title(story: AnalysedStory, terms: Sequence[str]) -> Title:
    order = best_order([term.split(" ") for term in terms], story.model.news_lm)
    return Title(story.spell(terms[index] for index in order))


def title_from_table(story: AnalysedStory, scores: np.ndarray) -> Title:
    """`scores` has an entry for each of the model's title terms."""
    numbers = story.model.title_terms[best_places(story, scores)]
    return ordered_title(story, [story.model.terms.words[number] for number in numbers])
