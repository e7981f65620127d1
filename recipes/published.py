"""Stories with their publishers' titles, as the writer is trained on them."""

import random
from collections.abc import Iterator, Mapping
from pathlib import Path

from recipes.mishearing import Mishearing
from recipes.sources import CorpusStory, for_writer
from textproc.normalise import normalise
from textproc.words import Segmenter
from titling.excerpt import COUNTED_CHARACTERS, OPENING_CHARACTERS, Excerpt, labelled_body, opening

# BERT's time goes with the length, and more stories teach more than longer ones.
_OPENINGS = (128, 160, 160, 192, OPENING_CHARACTERS)
_LEAST_FOUND = 0.6  # a title with fewer of its characters in the opening teaches only guessing


def usual_opening(story: CorpusStory) -> int:
    """How much of a story is read, where its labels don't say."""
    if story.source in ("formosa_tv", "taiwan_media"):  # they are few, and their news comes late
        return OPENING_CHARACTERS
    return 128 if story.source == "cctv" else random.Random(story.title).choice(_OPENINGS)


def as_read(story: CorpusStory, most: int) -> str:
    """The story's normalised opening, with its faults."""
    mishearing = Mishearing.drawn(story)
    return normalise(opening(mishearing.in_story(labelled_body(story.text)[: 2 * most]), most))


def as_excerpt(text: str, story: CorpusStory) -> Excerpt:
    whole = Mishearing.drawn(story).in_story(labelled_body(story.text)[:COUNTED_CHARACTERS])
    return Excerpt(text, normalise(whole), Segmenter())


def published_titles(
    data: Path, openings: Mapping[str, int]
) -> Iterator[tuple[str, str, CorpusStory]]:
    """Openings and titles, with the sources mixed. `openings` gives labelled stories' lengths."""
    stories = list(for_writer(data))
    random.Random(0).shuffle(stories)
    for story in stories:
        text = as_read(story, openings.get(story.id) or usual_opening(story))
        title = normalise(Mishearing.drawn(story).in_words(story.title))
        letters = [character for character in title if character.isalnum()]
        found = sum(letter in text for letter in letters)
        if 5 <= len(letters) <= 40 and found >= _LEAST_FOUND * len(letters):
            yield text, title, story
