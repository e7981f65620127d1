"""Runs the stages on a story, and puts its candidate titles in order."""

from dataclasses import dataclass

import numpy as np

from titling.headline.candidates import Builder, Candidate
from titling.headline.compose import Chances, compose
from titling.headline.doubts import doubts
from titling.headline.evidence import Evidence
from titling.headline.ranking import candidate_rows

DOUBT_COST = 0.3  # the F1 that we give up to avoid a title that a reader would reject


@dataclass(frozen=True)
class Choice:
    builder: Builder
    candidates: list[Candidate]
    rows: np.ndarray
    readability: np.ndarray

    @classmethod
    def of(cls, evidence: Evidence) -> "Choice":
        chances = Chances(evidence)
        builder = Builder(evidence, chances)
        candidates = builder.build(compose(evidence, chances, builder.longest))
        rows = candidate_rows(candidates, builder) if candidates else np.zeros((0, 0))
        return cls(builder, candidates, rows, -DOUBT_COST * doubts(candidates, builder))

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
