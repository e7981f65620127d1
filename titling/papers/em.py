"""Titling as translation, by IBM Model 1: Σ tf(k, d) P(l | k) (Jin and Hauptmann, 2001)."""

from titling.papers.ordered import title_from_table
from titling.story import AnalysedStory
from titling.title import Title


def title(story: AnalysedStory) -> Title:
    return title_from_table(story, story.associated("em", story.tf))
