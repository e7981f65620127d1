"""Running orders of stories, as different sorts of programme have them."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path

from recipes.segments.phrasebook import phrase
from recipes.sources import CorpusStory, read_source
from textproc.boilerplate import strip_boilerplate
from textproc.sentences import split_sentences

MAINLAND, TAIWAN = "mainland", "taiwan"
_ASIDE = re.compile(r"[（(][^（()）]{0,30}[）)]")
_SERIES_CHARACTERS = 9


@dataclass(frozen=True)
class Item:
    headline: str
    text: str


@dataclass(frozen=True)
class Newsroom:
    """Draws stories from the tables in `folder`."""

    folder: Path
    rng: random.Random

    def national(self) -> list[Item]:
        """A stretch of state television: reports and briefs, sometimes with a very long one."""
        items = self._neighbours("cctv", self.rng.randint(8, 22))
        if self.rng.random() < 0.25:
            items.insert(self.rng.randrange(3), self.feature())
        return items

    def flagship(self) -> list[Item]:
        """The top of a state bulletin, where the longest reports are."""
        items = self._neighbours("cctv", self.rng.randint(6, 12))
        return [self.feature()] * (self.rng.random() < 0.3) + items

    def packages(self, region: str) -> list[Item]:
        items = self._written(region, "package", self.rng.randint(1, 3)) + self.local(region)[:5]
        return self.rng.sample(items, len(items)) + self.summary(region)[: self.rng.randint(0, 4)]

    def feature(self) -> Item:
        """Reports of one series, run together as a story of up to ten minutes."""
        first, *others = self.rng.choice(_series(self.folder))[: self.rng.randint(2, 3)]
        rest = ("".join(split_sentences(_spoken(other).text)[1:]) for other in others)
        return Item(first.title, _spoken(first).text + "".join(rest))

    def commentary(self) -> list[Item]:
        """An episode of a spoken round-up, whose long stories lead into one another."""
        episode = self.rng.choice(_episodes(self.folder))
        return [Item(story.title, story.text) for story in episode]

    def short_commentary(self) -> list[Item]:
        """The same without the middles of its stories: more boundaries for BERT's time."""
        return [self._abridged(item) for item in self.commentary()]

    def television(self) -> list[Item]:
        return self._neighbours("formosa_tv", self.rng.randint(5, 16))

    def local(self, region: str) -> list[Item]:
        """Packages with interviews, articles cut short, and a run of briefs."""
        sources = {
            MAINLAND: ("chinanews", "chinanews", "sina", "cctv", "peoples_daily", "voa"),
            TAIWAN: ("formosa_tv", "formosa_tv", "taiwan_media", "cna_rti", "tainan"),
        }[region]
        items = [
            self._shortened(item, 80, 600)
            for source in self.rng.sample(sources, 2)
            for item in self._neighbours(source, self.rng.randint(1, 4))
        ]
        items += self._written(region, "story", self.rng.randint(1, 3))
        self.rng.shuffle(items)
        place = self.rng.randint(1, len(items))
        items[place:place] = self.briefs(region, self.rng.choice(sources), self.rng.randint(0, 4))
        return items

    def magazine(self) -> list[Item]:
        """Briefs, then one long piece."""
        long = self.rng.choice(self.commentary())
        return [*self.briefs(MAINLAND, "sina", self.rng.randint(2, 5)), long]

    def summary(self, region: str) -> list[Item]:
        """Nothing but briefs."""
        sources = ("cctv", "chinanews", "voa") if region == MAINLAND else ("cna_rti", "tainan")
        return self.briefs(region, self.rng.choice(sources), self.rng.randint(4, 10))

    def briefs(self, region: str, source: str, count: int) -> list[Item]:
        written = self._written(region, "brief", self.rng.randint(0, min(count, 3)))
        real = self._neighbours(source, count - len(written))
        items = [*written, *(self._shortened(item, 15, 130) for item in real)]
        return self.rng.sample(items, len(items))

    def clip(self, order: Callable[[], list[Item]]) -> list[Item]:
        items = order()
        return items[self.rng.randrange(len(items)) :][: self.rng.choice((1, 1, 1, 2, 3))]

    def _neighbours(self, source: str, count: int) -> list[Item]:
        """One day's stories share names and dates, so they are harder to part than random ones."""
        stories = _stories(self.folder, source)
        first = self.rng.randrange(len(stories) - count)
        return list(map(_spoken, stories[first : first + count]))

    def _written(self, region: str, name: str, count: int) -> list[Item]:
        lines = dict.fromkeys(phrase(region, name, self.rng) for _ in range(count))
        return [Item(*line.split("=")) for line in lines]

    def _shortened(self, item: Item, least: int, most: int) -> Item:
        wanted, text = self.rng.uniform(least**0.5, most**0.5) ** 2, ""
        for sentence in split_sentences(item.text):
            if len(text) < wanted:
                text += sentence + "\n"
        return replace(item, text=text)

    def _abridged(self, item: Item) -> Item:
        sentences = split_sentences(item.text)
        kept = round(len(sentences) * self.rng.uniform(0.15, 0.3)) + 1
        if 2 * kept >= len(sentences):
            return item
        return replace(item, text="\n".join([*sentences[:kept], *sentences[-kept:]]))


def _spoken(story: CorpusStory) -> Item:
    return Item(story.title, _ASIDE.sub("", strip_boilerplate(story.text)))


@cache
def _stories(folder: Path, source: str) -> list[CorpusStory]:
    return read_source(folder / f"{source}.jsonl.xz")


@cache
def _episodes(folder: Path) -> list[list[CorpusStory]]:
    stories = _stories(folder, "roundups")
    return [list(run) for _, run in groupby(stories, lambda story: story.id.partition("-")[0])]


@cache
def _series(folder: Path) -> list[list[CorpusStory]]:
    """Long reports whose titles begin alike."""
    long = [story for story in _stories(folder, "cctv") if len(story.text) > 500]
    long.sort(key=lambda story: story.title)
    runs = [list(run) for _, run in groupby(long, lambda story: story.title[:_SERIES_CHARACTERS])]
    return [run for run in runs if 2 <= len(run) <= 5]
