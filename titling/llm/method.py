"""The model's title, if it passes our checks."""

from textproc.normalise import normalise
from titling.excerpt import labelled_body
from titling.headline.method import MOST_CHANCE_FALSE
from titling.llm.client import Client, ServerError
from titling.llm.prompt import messages, title_in
from titling.story import AnalysedStory
from titling.title import LLM_METHOD, SERVER_FAILURE, Title

LONGEST_TITLE = 60  # without --max-length; anything longer is prose
_LEAST_FROM_STORY = 0.5


class NoTitle(Exception):
    """The model gave no title that can be used. The message says why."""


def title(story: AnalysedStory, client: Client) -> Title:
    if not story.has_bert:  # it isn't sent, since the answer could not be used
        raise NoTitle("the truth check needs BERT and a story in Chinese")
    asked = messages(labelled_body(story.original), story.script, story.settings.max_length)
    try:
        text = story.in_own_script(title_in(client.complete(asked)))
    except ServerError as error:
        raise NoTitle(f"{SERVER_FAILURE} {error}") from error
    if fault := _fault(text, story):
        raise NoTitle(fault)
    return Title(text, method=LLM_METHOD)


def _fault(text: str, story: AnalysedStory) -> str | None:
    letters, longest = set(filter(str.isalnum, normalise(text))), story.settings.max_length
    if not letters:
        return "the language model gave no title"
    if len(text) > (longest or LONGEST_TITLE):
        return f"the language model's title had over {longest or LONGEST_TITLE} characters"
    # The truth check learned from titles, and not from refusals or stray remarks.
    if len(letters & set(story.text.normalised.text)) < _LEAST_FROM_STORY * len(letters):
        return "the language model's answer was not about the story"
    if story.truth.judge(text).chance_false >= MOST_CHANCE_FALSE:
        return "the language model's title failed the truth check"
    return None
