"""The baseline: the story's first sentence."""

from textproc.sentences import split_sentences
from titling.story import AnalysedStory
from titling.title import Title


def as_title(sentence: str) -> Title:
    return Title(" ".join(sentence.split()).rstrip("。.，,；;"))


def title(story: AnalysedStory) -> Title:
    return as_title(split_sentences(story.body)[0])
