"""Which titles need a person's eye, and which first."""

from speech2title.page.writer import DOUBTFUL_BELOW
from speech2title.records import Story

DOUBTFUL_ABOVE = 1 - DOUBTFUL_BELOW
"""The static page's line, drawn on `doubt`."""

# These warnings put a person's own work in question, and go once it has been looked at again.
_REOPENING = ("conflict: ", "its title was written for ", "also covers the corrected story ")


def is_unreviewed(story: Story) -> bool:
    return not story.is_reviewed or any(w.startswith(_REOPENING) for w in story.warnings)


def doubt(story: Story) -> float:
    """A warning outweighs any confidence. A method that gives none ranks with the borderline."""
    confidence = DOUBTFUL_BELOW if story.confidence is None else story.confidence
    return bool(story.warnings) + (1 - confidence)
