"""The training stories, balanced by source, and split between the writer and what judges it."""

import json
import lzma
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# For each source: stories held out from the writer, and the most that it is trained on.
SHARES = {
    "cctv": (350, 6000),
    "chinanews": (350, 6500),
    "cna_rti": (150, 3000),
    "formosa_tv": (300, 1600),
    "peoples_daily": (50, 1200),
    "sina": (400, 5500),
    "tainan": (300, 4500),
    "taiwan_media": (200, 1100),
    "voa": (300, 4500),
}


@dataclass(frozen=True)
class CorpusStory:
    source: str
    id: str
    text: str
    title: str
    times_as_misheard: float = 1


def read_source(path: Path) -> list[CorpusStory]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    name = path.name.partition(".")[0]
    return [CorpusStory(name, row["id"], row["text"], row.get("title") or "") for row in rows]


@cache
def shuffled(data: Path, source: str) -> list[CorpusStory]:
    """A source's training stories in a fixed order. A title that recurs is taken once."""
    stories = read_source(data / "corpus" / "train" / f"{source}.jsonl.xz")
    random.Random(source).shuffle(stories)
    return list({story.title: story for story in stories if story.title}.values())


def held_out(data: Path) -> Iterator[CorpusStory]:
    for source, (held, _) in SHARES.items():
        yield from shuffled(data, source)[:held]


def for_writer(data: Path) -> Iterator[CorpusStory]:
    for source, (held, most) in SHARES.items():
        yield from shuffled(data, source)[held : held + most]
