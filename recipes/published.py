"""Stories with their publishers' titles, as the writer is trained on them."""

import random
from collections.abc import Iterator
from pathlib import Path

from recipes.faults import Faults
from recipes.sources import CorpusStory, for_writer
from textproc.normalise import normalise
from textproc.words import Segmenter
from titling.excerpt import COUNTED_CHARACTERS, OPENING_CHARACTERS, Excerpt, labelled_body, opening

# BERT's time goes with the length, and more stories teach more than longer ones.
_OPENINGS = (128, 160, 160, 192, OPENING_CHARACTERS)
_LEAST_FOUND = 0.6  # a title with fewer of its characters in the opening teaches only guessing


def as_read(story: CorpusStory, most: int = OPENING_CHARACTERS) -> tuple[str, Faults]:
    """The story's normalised opening, and the faults that it was given."""
    faults = Faults.drawn(story.id)
    return normalise(opening(faults.in_story(labelled_body(story.text)[: 2 * most]), most)), faults


def as_excerpt(text: str, story: CorpusStory) -> Excerpt:
    whole = Faults.drawn(story.id).in_story(labelled_body(story.text)[:COUNTED_CHARACTERS])
    return Excerpt(text, normalise(whole), Segmenter())


def published_titles(data: Path, whole: set[str]) -> Iterator[tuple[str, str, CorpusStory]]:
    """Openings and titles, with the sources mixed. Stories in `whole` get the longest opening."""
    stories = list(for_writer(data))
    random.Random(0).shuffle(stories)
    for story in stories:
        is_whole = story.id in whole or story.source in ("formosa_tv", "taiwan_media")
        most = OPENING_CHARACTERS if is_whole else random.Random(story.title).choice(_OPENINGS)
        text, faults = as_read(story, 128 if story.source == "cctv" and not is_whole else most)
        title = normalise(faults.in_words(story.title))
        letters = [character for character in title if character.isalnum()]
        if 5 <= len(letters) <= 40 and sum(c in text for c in letters) >= _LEAST_FOUND * len(
            letters
        ):
            yield text, title, story
