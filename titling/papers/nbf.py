"""Naive Bayes with the full vocabulary: Σ tf(k, d) P(l | k) (Chen and Lee, 2003)."""

from titling.papers.ordered import title_from_table
from titling.story import AnalysedStory
from titling.title import Title


def title(story: AnalysedStory) -> Title:
    return title_from_table(story, story.associated("nbf", story.tf))
