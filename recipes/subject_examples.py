"""Training stories with their model-labelled subjects and topics."""

import csv
import json
import lzma
import random
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from recipes.labelled import DATA
from textproc.normalise import normalise
from textproc.words import Segmenter
from titling.excerpt import labelled_body
from titling.model.training.topic_states import pooled_text

READ_BY_BERT = 600


@dataclass(frozen=True)
class TopicalStory:
    id: str
    text: str
    topic: str | None
    """The publisher's, or else ours."""
    subjects: tuple[str, ...] = ()

    @cached_property
    def start(self) -> str:
        return pooled_text(self.text)

    @cached_property
    def words(self) -> list[str]:
        return Segmenter().tokens(normalise(labelled_body(self.text)))


def corpus_stories(folder: Path) -> dict[str, TopicalStory]:
    stories = {}
    for path in sorted(folder.glob("*.jsonl.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as file:
            for row in map(json.loads, file):
                stories[row["id"]] = TopicalStory(row["id"], row["text"], row.get("topic"))
    return stories


def read_labels(labels: Path, folder: Path) -> list[TopicalStory]:
    found, stories = [], corpus_stories(folder)
    for row in csv.DictReader(labels.read_text("utf-8").splitlines(), delimiter="\t"):
        story = stories[row["id"]]
        codes = tuple(f"medtop:{number}000000" for number in row["subjects"].split())
        topic = story.topic or row["topic"]
        found.append(TopicalStory(story.id, story.text, topic, codes))
    return found


@cache
def labelled_stories(data: Path) -> list[TopicalStory]:
    """In a seeded order, of which BERT reads the first `READ_BY_BERT`."""
    stories = read_labels(DATA / "subjects.tsv", data / "corpus" / "train")
    random.Random(0).shuffle(stories)
    return stories
