"""Words a title so that it reports what the story denies, cancels or only claims, as such."""

from collections.abc import Iterator

from titling.story import AnalysedStory
from titling.truth import Doubt, Status, Verdict

MOST_CONFIDENCE = 0.2  # it should always come up for review
WARNING = "the story doesn't give this as a fact, so the title is hedged; check it"

# These say what became of the matter, so the story must have the word, and a head must agree.
_OUTCOMES = {
    Status.DENIED: {
        "否认": "传{} 遭否认",
        "谣言": "传{} 系谣言",
        "造谣": "传{} 系谣言",
        "不实": "传{} 消息不实",
        "不属实": "传{} 消息不实",
        "捏造": "传{} 纯属捏造",
    },
    Status.CANCELLED: {"取消": "{}一事取消"},
}
# These assert nothing.
_ANY_HEDGE = "{}？有待核实"
_HEDGES = {
    Status.DENIED: _ANY_HEDGE,
    Status.CANCELLED: "{}？计划恐生变",
    Status.SUPPOSED: "{}？尚未确定",
    Status.RUMOURED: "传{}",
    Status.CLAIMED: "据称{}",
}
_MOST_CHANCE_FALSE = 0.5
_LEAST_CHANCE = 0.5  # below it, the check can't tell which kind of doubt it is


def _wordings(title: str, doubt: Doubt, story: AnalysedStory) -> Iterator[str]:
    for outcome, frames in _OUTCOMES.items() if doubt.is_first else ():
        for word in filter(story.reading.excerpt.text.__contains__, frames):
            text = story.in_own_script(frames[word]).format(title)
            if doubt.status == outcome or story.truth.judge(text).chance_false < _MOST_CHANCE_FALSE:
                yield text
    frame = _HEDGES[doubt.status] if doubt.chance >= _LEAST_CHANCE else _ANY_HEDGE
    # A hedge at the end would seem to cover only the second half of a title.
    if frame.endswith("{}") or " " not in title:
        yield story.in_own_script(frame).format(title)


def hedged_title(title: str, verdict: Verdict, story: AnalysedStory) -> str | None:
    """For a refused title. None if it has another fault, or no wording is short enough."""
    if verdict.doubt is None or verdict.invented or verdict.loses_negation:
        return None
    longest = story.settings.max_length
    wordings = _wordings(title, verdict.doubt, story)
    return next((text for text in wordings if len(text) <= (longest or len(text))), None)
