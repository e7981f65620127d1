"""The fast method: the story's key statement, shortened as an editor would, and ranked."""

from titling import hedging, plain
from titling.alternatives import MOST_ALTERNATIVES, differs
from titling.story import AnalysedStory
from titling.title import Title
from titling.trim import english
from titling.trim.choice import TrimCandidates

# Higher than `headline`'s, since `trim` has fewer true titles to turn to.
_MOST_CHANCE_FALSE = 0.7
_MOST_REFUSED = 8


def title(story: AnalysedStory) -> Title:
    if story.model.language != "zh" or story.language == "en":
        return english.title(story)
    trimmed = TrimCandidates.of_story(story)
    if trimmed is None:
        return Title("")
    chosen: dict[str, int] = {}
    refused, hedged = 0, None
    for text, place in trimmed.titles():
        if (chosen and trimmed.candidates[place].failed_checks) or not differs(text, chosen):
            continue
        verdict = story.truth.judge(text) if story.has_bert else None
        if verdict and verdict.chance_false > _MOST_CHANCE_FALSE:
            if not chosen and not hedged:
                hedged = hedging.hedged_title(text, verdict, story)
            refused += 1
        else:
            chosen[text] = place
        if len(chosen) > MOST_ALTERNATIVES or refused == _MOST_REFUSED:
            break
    if hedged:
        others = tuple(chosen)[:MOST_ALTERNATIVES]
        return Title(hedged, hedging.MOST_CONFIDENCE, others, (hedging.WARNING,))
    if refused and not chosen:
        return plain.plain_story_title(story, trimmed)
    if not chosen:
        return Title(trimmed.builder.noun_phrase(), plain.CONFIDENCE)
    best, *rest = chosen
    return Title(best, trimmed.confidence(chosen[best]), tuple(rest))
