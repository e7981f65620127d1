"""The title of last resort, which names what a story is about and asserts nothing."""

from titling.story import AnalysedStory
from titling.title import Title
from titling.trim.choice import TrimCandidates

CONFIDENCE = 0.1  # it should always come up for review
WARNING = "no title could be shown to be true to the story, so this one is plain; check it"
_FRAMES = {"simplified": "关于{}的报道", "traditional": "關於{}的報導"}


def plain_story_title(story: AnalysedStory, trimmed: TrimCandidates | None) -> Title:
    subject = trimmed.builder.noun_phrase() if trimmed else ""
    subject = subject or story.spell(list(story.counts)[:1])
    framed = _FRAMES[story.script or "simplified"].format(subject)
    fits = len(framed) <= (story.settings.max_length or len(framed))
    return Title(framed if fits else subject, CONFIDENCE, warnings=(WARNING,))
