"""Which titles need a person's eye, and which first."""

from speech2title.records import Story

DOUBTFUL_BELOW = 0.4
DOUBTFUL_ABOVE = 1 - DOUBTFUL_BELOW
"""The same line, drawn on `doubt`."""


def is_unreviewed(story: Story) -> bool:
    return "title" not in (story.corrected or ())


def doubt(story: Story) -> float:
    """A warning outweighs any confidence. A method that gives none ranks with the borderline."""
    confidence = DOUBTFUL_BELOW if story.confidence is None else story.confidence
    return bool(story.warnings) + (1 - confidence)
