"""Our own method: of the candidates that are true and read as headlines, the best."""

from collections.abc import Iterator
from typing import NamedTuple

from titling import hedging
from titling.alternatives import differs, distinct
from titling.headline.chooser import Chooser, TitleEstimate, shipped_chooser, weigh
from titling.headline.features import Features
from titling.headline.house import LENGTH_COST
from titling.headline.pool import Pool
from titling.plain import plain_story_title
from titling.story import AnalysedStory
from titling.title import Title
from titling.truth import Status

MOST_CHANCE_FALSE = 0.3
_BEST_JUDGED, _DIFFERENT_JUDGED, _MOST_JUDGED = 4, 2, 16
_MOST_HEDGED = 4
# In F1, where the check has no idea what kind of doubt it is. A needless hedge misleads too.
_MOST_HEDGING_COST = 0.6


class Judged(NamedTuple):
    merit: float
    text: str
    estimate: TitleEstimate
    is_hedged: bool = False


def _in_house(
    estimate: TitleEstimate, text: str, features: Features, story: AnalysedStory
) -> Judged:
    house = story.model.house
    if house is None:
        return Judged(estimate.merit, text, estimate)
    estimate = estimate._replace(f1=estimate.f1 + weigh(house.weights, features))
    return Judged(estimate.merit - LENGTH_COST * features["house_length_gap"], text, estimate)


def _judging_order(texts: list[str]) -> Iterator[int]:
    """Given the best first: a few of those, then any that say something else, then the rest."""
    first = list(range(min(len(texts), _BEST_JUDGED)))
    for place in range(len(first), len(texts)):
        if differs(texts[place], [texts[earlier] for earlier in first], most_alike=0.6):
            first.append(place)
    yield from first
    yield from (place for place in range(len(texts)) if place not in first)


def safe_titles(story: AnalysedStory, pool: Pool, chooser: Chooser) -> list[Judged]:
    """The short list's true titles and hedged ones, best first. It grows until one is true."""
    house, entries = story.model.house, []
    for candidate, features in zip(pool.candidates, pool.features, strict=True):
        own = features | (house.features(candidate.draft.text, story.script) if house else {})
        entries.append((_in_house(chooser.guess(own), candidate.text, own, story), own))
    entries.sort(key=lambda entry: entry[0], reverse=True)
    safe: list[Judged] = []
    hedged: list[Judged] = []
    for count, place in enumerate(_judging_order([guess.text for guess, _ in entries])):
        if count >= (_BEST_JUDGED + _DIFFERENT_JUDGED if safe else _MOST_JUDGED):
            break
        guess, features = entries[place]
        verdict = story.truth.judge(guess.text)
        estimate, doubt = chooser.estimate(features, verdict), verdict.doubt
        if estimate.chance_false < MOST_CHANCE_FALSE:
            if doubt and doubt.status in (Status.DENIED, Status.CANCELLED):  # it omits the outcome
                estimate = estimate._replace(chance_unfit=1.0)
            safe.append(_in_house(estimate, guess.text, features, story))
        elif (
            doubt
            and len(hedged) < _MOST_HEDGED
            and (text := hedging.hedged_title(guess.text, verdict, story))
        ):
            # The guess knows only how the title was cut, which a hedge doesn't mend.
            estimate = estimate._replace(chance_false=guess.estimate.chance_false)
            merit = estimate.merit - _MOST_HEDGING_COST * (1 - doubt.chance)
            hedged.append(Judged(merit, text, estimate, True))
    return sorted(safe + hedged, reverse=True)


def title(story: AnalysedStory) -> Title:
    pool, chooser, house = Pool.of(story), shipped_chooser(), story.model.house
    safe = safe_titles(story, pool, chooser)
    if not safe:
        return (
            plain_story_title(story, pool.trimmed) if pool.candidates or pool.trimmed else Title("")
        )
    slope, intercept = (house and house.calibration) or chooser.calibration
    confidence = round(min(max(slope * safe[0].estimate.f1 + intercept, 0.0), 1.0), 2)
    best, *others = distinct(judged.text for judged in safe)
    if safe[0].is_hedged:
        confidence = min(confidence, hedging.MOST_CONFIDENCE)
        return Title(best, confidence, tuple(others), (hedging.WARNING,))
    return Title(best, confidence, tuple(others))
