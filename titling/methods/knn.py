"""The title of the nearest training story, by ATC weights (Chen and Lee, 2003)."""

from titling.records import Title
from titling.story import Story


def title(story: Story) -> Title:
    return Title(story.in_own_script(story.neighbours[0].title) if story.neighbours else "")
