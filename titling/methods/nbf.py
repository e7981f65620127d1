"""Naive Bayes with the full vocabulary: Σ tf(k, d) P(l | k) (Chen and Lee, 2003)."""

from titling.methods.ordered import title_from_table
from titling.records import Title
from titling.story import Story


def title(story: Story) -> Title:
    return title_from_table(story, story.associated("nbf", story.tf))
