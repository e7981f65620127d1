"""The fast method: the story's key statement, shortened as an editor would, and ranked."""

from titling import hedging, plain
from titling.alternatives import MOST_ALTERNATIVES, differs
from titling.story import AnalysedStory
from titling.title import Title
from titling.trim import english
from titling.trim.choice import Choice

# Higher than `headline`'s, since `trim` has fewer true titles to turn to.
_MOST_CHANCE_FALSE = 0.7
_MOST_REFUSED = 8


def title(story: AnalysedStory) -> Title:
    if story.model.language != "zh" or story.language == "en":
        return english.title(story)
    choice = Choice.of_story(story)
    if choice is None:
        return Title("")
    chosen: dict[str, int] = {}
    refused, hedged = 0, None
    for text, place in choice.titles():
        if (chosen and choice.candidates[place].failed_checks) or not differs(text, chosen):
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
        return plain.plain_story_title(story, choice)
    if not chosen:
        return Title(choice.builder.noun_phrase(), plain.CONFIDENCE)
    best, *rest = chosen
    return Title(best, choice.confidence(chosen[best]), tuple(rest))
