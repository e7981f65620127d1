"""The words around a match, which show why a story was found."""

from collections.abc import Sequence
from dataclasses import dataclass

from speech2title.inputs.tidy import join_text
from speech2title.page.variants import folded
from speech2title.records import Sentence, Story

_BEFORE, _LENGTH = 14, 60


@dataclass(frozen=True)
class Snippet:
    start: float | None
    """When its sentence begins."""
    text: str


def snippet(story: Story, words: Sequence[str]) -> Snippet | None:
    """For the first of the words that is in the text and not in the title."""
    title, text = folded(story.title), folded(story.text)
    word = next((word for word in map(folded, words) if word in text and word not in title), None)
    sentences = story.sentences or (Sentence(None, None, story.text),)
    for number, sentence in enumerate(sentences if word else ()):
        # The word may run on into the next sentence.
        both = join_text(each.text for each in sentences[number : number + 2])
        if word and 0 <= (place := folded(both).find(word)) < len(sentence.text):
            first = max(0, place - _BEFORE)
            stop = max(place + len(word), min(len(sentence.text), first + _LENGTH))
            cut = "…" * bool(first) + both[first:stop] + "…" * (stop < len(sentence.text))
            return Snippet(sentence.start, cut)
    return None
