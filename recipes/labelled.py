"""Reads the model-labelled data in `recipes/data`, whose README gives the formats."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from recipes.sources import SHARES, CorpusStory, shuffled
from titling.excerpt import OPENING_CHARACTERS

DATA = Path(__file__).with_name("data")
FIT, UNFIT, FALSE = "+", "~", "-"
_MARKED = re.compile(r"\{([A-Z])\|([^{}]*)\}")


@dataclass(frozen=True)
class LabelledStory:
    story: CorpusStory
    titles: tuple[tuple[str, str], ...]  # each a verdict and a title
    marks: tuple[tuple[str, str], ...] | None  # each a letter and a stretch that is not plain fact
    opening: int = OPENING_CHARACTERS  # how much of the story was labelled

    def with_verdict(self, verdict: str) -> list[str]:
        return [title for given, title in self.titles if given == verdict]


def contrast_stories(folder: str = "contrasts") -> Iterator[LabelledStory]:
    """The fictional stories. Twins follow each other."""
    for path in sorted((DATA / folder).glob("*.txt")):
        for number, block in enumerate(path.read_text("utf-8").strip().split("\n\n")):
            marked, *lines = block.strip().split("\n")
            titles = tuple((line[0], line[2:].strip()) for line in lines)
            story = CorpusStory(folder, f"{path.stem}#{number}", _MARKED.sub(r"\2", marked), "")
            yield LabelledStory(story, titles, tuple(_MARKED.findall(marked)))


def with_judged_candidates(
    stories: Iterable[LabelledStory], name: str = "contrast_candidates"
) -> Iterator[LabelledStory]:
    """The fictional stories, with verdicts on the writer's candidates for them too."""
    judged = json.loads((DATA / f"{name}.json").read_text("utf-8"))
    for each in stories:
        added = ((line[0], line[2:]) for line in judged.get(each.story.id, ()))
        yield replace(each, titles=(*each.titles, *added))


def corpus_labels(data: Path, name: str) -> Iterator[LabelledStory]:
    """Labels on training stories, which hold places in a story and not its words."""
    stories = {story.id: story for source in SHARES for story in shuffled(data, source)}
    for row in map(json.loads, (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()):
        story = stories[row["id"]]
        titles = tuple((verdict, _spelled(pieces, story)) for verdict, *pieces in row["titles"])
        marks = tuple((letter, story.text[a:b]) for letter, a, b in row.get("marks", ()))
        yield LabelledStory(story, titles, marks if "marks" in row else None, row["opening"])


def judged_candidates(data: Path) -> Iterator[LabelledStory]:
    """The held-out stories, with both rounds of verdicts on their candidates."""
    further = {each.story.id: each.titles for each in corpus_labels(data, "further_candidates")}
    for each in corpus_labels(data, "judged_candidates"):
        yield replace(each, titles=(*each.titles, *further.get(each.story.id, ())))


def _spelled(pieces: list[str | list[int]], story: CorpusStory) -> str:
    return "".join(p if isinstance(p, str) else story.text[p[0] : p[1]] for p in pieces)
