"""The title of the nearest training story, by ATC weights (Chen and Lee, 2003)."""

from titling.story import AnalysedStory
from titling.title import Title


def title(story: AnalysedStory) -> Title:
    return Title(story.in_own_script(story.neighbours[0].title) if story.neighbours else "")
