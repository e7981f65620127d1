"""Naive Bayes with a limited vocabulary: the story's own terms, by G(w) = tf(w, d) P(w).

Both papers have it. Chen and Lee (2003) count occurrences; Jin and Hauptmann (2001), stories.
"""

from titling.papers.ordered import best_places, ordered_title
from titling.story import AnalysedStory
from titling.title import Title


def title(story: AnalysedStory) -> Title:
    terms = list(story.counts)
    places = best_places(story, story.tf * story.title_rates)
    return ordered_title(story, [terms[place] for place in places])
