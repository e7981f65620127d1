"""The baseline: the story's first sentence."""

from textproc.sentences import split_sentences
from titling.records import Title
from titling.story import Story


def as_title(sentence: str) -> Title:
    return Title(" ".join(sentence.split()).rstrip("。.，,；;"))


def title(story: Story) -> Title:
    return as_title(split_sentences(story.body)[0])
