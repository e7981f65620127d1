"""Runs the stages on a story, and puts its candidate titles in order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from textproc.facts import missing_facts
from textproc.normalise import normalise
from titling.story import AnalysedStory
from titling.trim.candidates import Builder, Candidate
from titling.trim.compose import Chances, compose
from titling.trim.features import StoryFeatures
from titling.trim.ranking import candidate_rows
from titling.trim.rejection import rejection_chances

REJECTION_COST = 0.3  # the F1 that we give up to avoid a title that a reader would reject


@dataclass(frozen=True)
class TrimCandidates:
    builder: Builder
    candidates: list[Candidate]
    rows: np.ndarray
    readability: np.ndarray

    @classmethod
    def of(cls, features: StoryFeatures) -> "TrimCandidates":
        chances = Chances(features)
        builder = Builder(features, chances)
        candidates = builder.build(compose(features, chances, builder.longest))
        rows = candidate_rows(candidates, builder) if candidates else np.zeros((0, 0))
        return cls(
            builder, candidates, rows, -REJECTION_COST * rejection_chances(candidates, builder)
        )

    @classmethod
    def of_story(cls, story: AnalysedStory) -> "TrimCandidates | None":
        """None if the story has nothing to make a title of."""
        features = StoryFeatures(story)
        return cls.of(features) if features.units else None

    def titles(self) -> Iterator[tuple[str, int]]:
        """Each title with its place, the best first."""
        story = self.builder.features.story.text.normalised.text
        for place in self.order():
            text = self.candidates[place].text
            # A join can put a number beside another unit, or make a name of two words.
            if not missing_facts(normalise(text), story):
                yield text, place

    def order(self) -> list[int]:
        """The candidates' places, the best first."""
        weights = self.builder.features.weights
        lengths = np.array([len(candidate.text) for candidate in self.candidates])
        scores = weights.predict("ranker", self.rows) + self.readability
        scores += weights.style["length_bonus"] * lengths
        return [int(place) for place in np.argsort(-scores, kind="stable")]

    def confidence(self, place: int) -> float:
        weights = self.builder.features.weights
        raw = weights.predict("confidence", self.rows[place : place + 1])[0]
        slope, intercept = weights.style["calibration"]
        return round(float(np.clip(slope * raw + intercept, 0, 1)), 2)
