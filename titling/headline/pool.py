"""A story's candidates with their features, for choosing and for training the chooser."""

from dataclasses import dataclass

from titling.headline.candidates import HeadlineCandidate, gather
from titling.headline.features import Features, describe
from titling.headline.writer import Writer
from titling.story import AnalysedStory
from titling.trim.choice import TrimCandidates


@dataclass(frozen=True)
class Pool:
    candidates: list[HeadlineCandidate]
    features: list[Features]
    trimmed: TrimCandidates | None

    @classmethod
    def of(cls, story: AnalysedStory) -> "Pool":
        writer, trimmed = Writer(story.reading), TrimCandidates.of_story(story)
        candidates = gather(story, writer, trimmed)
        features = describe(candidates, story, writer, trimmed) if candidates else []
        return cls(candidates, features, trimmed)
