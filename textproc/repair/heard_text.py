"""A stretch of recognised text, with what Whisper made of each character."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from textproc.glossary import Glossary
from textproc.normalise import align
from textproc.script import to_simplified

Rating = tuple[float, Sequence[tuple[str, float]]]
"""Whisper's probability for a letter or digit, and its runners-up with theirs."""
Change = tuple[tuple[int, str], ...]
"""Places, each with its new character."""

_STRETCH = re.compile(r".{1,120}(?:[,。!?;:]|$)|.{1,120}")
_LEAST_PROBABILITY = 0.002
_NEIGHBOURS = 2


@dataclass(frozen=True)
class HeardText:
    """Normalised text. `origins` are places in the sentence, and `locked` places may not change.

    `heard` has Whisper's probability for each character that it weighed at a place. It is empty
    if the transcript has no ratings.
    """

    text: str
    origins: Sequence[int]
    locked: frozenset[int]
    heard: Sequence[dict[str, float]]

    def sureness(self, place: int) -> float:
        return self.heard[place].get(self.text[place], 1.0)

    def whisper_features(self, change: Change) -> dict[str, float]:
        old = [min(max(self.sureness(i), 0.05), 1 - _LEAST_PROBABILITY) for i, _ in change]
        new = [self.heard[place].get(character, 0) for place, character in change]
        log_odds = [math.log(p / (1 - p)) for p in old]
        near = range(max(change[0][0] - _NEIGHBOURS, 0), change[-1][0] + _NEIGHBOURS + 1)
        around = [i for i in near if i < len(self.text) and i not in dict(change)]
        return {
            "doubt_nearby": sum(1 - self.sureness(place) for place in around),
            "whisper_sureness": sum(log_odds),
            "whisper_least_sureness": min(log_odds),
            "runners_up": sum(map(bool, new)),
            "runner_up_odds": sum(math.log1p(p / _LEAST_PROBABILITY) for p in new),
        }


def heard_texts(
    sentence: str, ratings: Sequence[Rating], glossary: Glossary | None
) -> Iterator[HeardText]:
    """Pieces short enough for BERT. Numbers and glossary names are locked."""
    names = glossary.find(sentence) if glossary else []
    kept = {start + offset for start, name in names for offset in range(len(name))}
    heard, aligned = _weighed_characters(sentence, ratings), align(sentence)
    for match in _STRETCH.finditer(aligned.text):
        origins = aligned.origins[match.start() : match.end()]
        locked = (
            place
            for place, origin in enumerate(origins)
            if origin in kept or sentence[origin] != match[0][place]
        )
        rated = [heard[origin] for origin in origins] if heard else []
        yield HeardText(match[0], origins, frozenset(locked), rated)


def _weighed_characters(sentence: str, ratings: Sequence[Rating]) -> list[dict[str, float]]:
    """A runner-up in the other script is the same character, so its probability is added."""
    places = [place for place, character in enumerate(sentence) if character.isalnum()]
    if len(places) != len(ratings):
        return []
    weighed: list[dict[str, float]] = [{} for _ in sentence]
    for place, (probability, runners_up) in zip(places, ratings, strict=True):
        for text, share in ((sentence[place], probability), *runners_up):
            character = to_simplified(text[:1])
            weighed[place][character] = weighed[place].get(character, 0) + share
    return weighed
