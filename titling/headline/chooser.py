"""Linear models of a candidate's F1, and of its chances of being false or unfit to file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from scipy.special import expit

from titling.head_files import HEADS
from titling.headline.features import Features
from titling.truth import Verdict

Weights = Mapping[str, float]  # by feature; the intercept is under "bias"

# What a title's truth and readability are worth, in character F1.
FALSE_COST, UNFIT_COST = 2.0, 0.5


def weigh(weights: Weights, features: Features) -> float:
    return weights.get("bias", 0) + sum(weights.get(name, 0) * x for name, x in features.items())


class TitleEstimate(NamedTuple):
    f1: float
    chance_false: float
    chance_unfit: float

    @property
    def merit(self) -> float:
        return self.f1 - FALSE_COST * self.chance_false - UNFIT_COST * self.chance_unfit


@dataclass(frozen=True)
class Chooser:
    """The truth check is costly, so the first guesses go without it, to make a short list."""

    f1: Weights
    false_guess: Weights
    unfit_guess: Weights
    false: Weights
    unfit: Weights
    calibration: tuple[float, float]  # a line from a chosen title's F1 estimate to its real F1

    def guess(self, features: Features) -> TitleEstimate:
        chances = (expit(weigh(w, features)) for w in (self.false_guess, self.unfit_guess))
        return TitleEstimate(weigh(self.f1, features), *chances)

    def all_odds(self, features: Features, verdict: Verdict) -> Features:
        return {
            "false_guess": weigh(self.false_guess, features),
            "unfit_guess": weigh(self.unfit_guess, features),
            "false_odds": verdict.false_odds,
            "unfit_odds": verdict.unfit_odds,
        }

    def estimate(self, features: Features, verdict: Verdict) -> TitleEstimate:
        judged = self.all_odds(features, verdict)
        false, unfit = (expit(weigh(weights, judged)) for weights in (self.false, self.unfit))
        # The check saw far more denials and claims than the chooser did, so it keeps a veto.
        return TitleEstimate(weigh(self.f1, features), max(false, verdict.chance_false), unfit)


@cache
def shipped_chooser() -> Chooser:
    return Chooser(**json.loads(HEADS.read("chooser.json")))
