"""Titling as translation, by IBM Model 1: Σ tf(k, d) P(l | k) (Jin and Hauptmann, 2001)."""

from titling.methods.ordered import title_from_table
from titling.records import Title
from titling.story import Story


def title(story: Story) -> Title:
    return title_from_table(story, story.associated("em", story.tf))
