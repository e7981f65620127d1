"""Runs the stages on a story, and puts its candidate titles in order."""

from dataclasses import dataclass

import numpy as np

from titling.headline.candidates import Builder, Candidate
from titling.headline.compose import Chances, compose
from titling.headline.evidence import Evidence
from titling.headline.ranking import candidate_rows, readability


@dataclass(frozen=True)
class Choice:
    builder: Builder
    candidates: list[Candidate]
    rows: np.ndarray
    readability: np.ndarray

    @classmethod
    def of(cls, evidence: Evidence) -> "Choice":
        story = evidence.story
        usual = evidence.weights.style["longest"][story.script == "traditional"]
        longest = min(story.settings.max_length or usual, usual)
        chances = Chances(evidence)
        builder = Builder(evidence, chances, longest)
        candidates = builder.build(compose(evidence, chances, longest))
        rows = candidate_rows(candidates, builder) if candidates else np.zeros((0, 0))
        return cls(
            builder, candidates, rows, np.array([readability(c, builder) for c in candidates])
        )

    def order(self) -> list[int]:
        """The candidates' places, the best first."""
        weights = self.builder.evidence.weights
        lengths = np.array([len(candidate.text) for candidate in self.candidates])
        scores = weights.predict("ranker", self.rows) + self.readability
        scores += weights.style["length_bonus"] * lengths
        return [int(place) for place in np.argsort(-scores, kind="stable")]

    def confidence(self, place: int) -> float:
        weights = self.builder.evidence.weights
        raw = weights.predict("confidence", self.rows[place : place + 1])[0]
        slope, intercept = weights.style["calibration"]
        return round(float(np.clip(slope * raw + intercept, 0, 1)), 2)
