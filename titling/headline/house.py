"""What `train` learns of an archive's own titles, on top of the shipped heads."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log

from textproc.script import Script

FILE = "house.json"
LENGTH_COST = 0.3  # in F1, for a title e times as long or as short as the house's


def groups(text: str) -> set[str]:
    """A normalised text's characters and pairs of them."""
    letters = "".join(filter(str.isalnum, text))
    return {*letters, *map(str.__add__, letters, letters[1:])}


@dataclass(frozen=True)
class House:
    lengths: tuple[float, float]  # the mean title's, in Simplified and in Traditional script
    wording: Mapping[str, float] = field(default_factory=dict)
    """How much oftener than most a character or pair goes from a story into its title."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """Added to those of the chooser's F1."""
    calibration: tuple[float, float] | None = None

    def length(self, script: Script | None) -> float:
        return self.lengths[script == "traditional"]

    def features(self, title: str, script: Script | None) -> dict[str, float]:
        length, own = self.length(script), sorted(groups(title))
        sums = [sum(self.wording.get(g, 0) for g in own if len(g) == size) for size in (1, 2)]
        return {
            "house_characters": 2 * sums[0] / (len(title) + length),
            "house_pairs": 2 * sums[1] / (len(title) + length),
            "house_length_gap": log(len(title) / length) ** 2,
        }
