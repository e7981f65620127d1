"""Our own method: the story's key statement, shortened as an editor would, and ranked."""

from textproc.facts import missing_facts
from textproc.normalise import normalise
from titling.story import AnalysedStory
from titling.title import Title
from titling.trim.choice import Choice
from titling.trim.features import StoryFeatures

MOST_ALTERNATIVES = 3
_MOST_ALIKE = 0.8
_LABEL_CONFIDENCE = 0.1  # a bare noun phrase should always come up for review


def _is_new(text: str, chosen: list[str]) -> bool:
    characters = set(text)
    return all(len(characters & set(c)) < _MOST_ALIKE * len(characters | set(c)) for c in chosen)


def title(story: AnalysedStory) -> Title:
    features = StoryFeatures(story)
    if not features.units:
        return Title("")
    choice = Choice.of(features)
    chosen: dict[str, int] = {}
    for place in choice.order():
        candidate = choice.candidates[place]
        if (chosen and candidate.failed_checks) or not _is_new(candidate.text, list(chosen)):
            continue
        # A join can put a number beside another unit, or make a name of two words.
        if not missing_facts(normalise(candidate.text), story.text.normalised.text):
            chosen[candidate.text] = place
        if len(chosen) > MOST_ALTERNATIVES:
            break
    if not chosen:
        return Title(choice.builder.noun_phrase(), _LABEL_CONFIDENCE)
    best, *others = chosen
    return Title(best, choice.confidence(chosen[best]), tuple(others))
