"""Practice programmes: stories, with all that a station puts around them."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from recipes.segments.phrasebook import phrase
from recipes.segments.stories import MAINLAND, TAIWAN, Item, Newsroom
from textproc.segments.spans import FORMULA, HEADLINES, STORY, TEASER
from textproc.sentences import split_sentences

Part = tuple[str, str]
"""A kind, and its text."""

# The round-ups' transcripts keep the sign-off in the last story.
_SIGN_OFF = re.compile(r"(?<=[\n。])[^\n。]{0,40}再见\W*$")


@dataclass(frozen=True)
class Format:
    """How often a programme has each thing, besides its stories."""

    greetings: float = 0
    headlines: float = 0
    breaks: float = 0
    services: float = 0
    links: float = 0
    reporters: float = 0
    credits: float = 0
    long_headlines: float = 0


BARE = Format()
TALK = Format(greetings=0.8)
STATE = Format(greetings=0.8, headlines=0.7, links=0.08, reporters=0.12)
COMMERCIAL = Format(0.9, 0.75, 0.2, 0.7, 0.07, 0.4)
CREDITED = replace(COMMERCIAL, credits=0.6)
FLAGSHIP = replace(STATE, greetings=1, headlines=1, reporters=0.25, long_headlines=0.4)

Sort = tuple[float, Callable[[], list[Item]], str, Format]
"""A sort of programme: its share, its stories, its region and its format."""
Mix = Callable[[Newsroom, str, bool], list[Sort]]


def broad_mix(news: Newsroom, region: str, is_costly: bool) -> list[Sort]:
    """With `is_costly`, long stories are rarer and shorter, to spare BERT's time."""
    rng, local, summary = news.rng, partial(news.local, region), partial(news.summary, region)
    clipped = rng.choice((news.national, news.national, news.television, news.commentary, local))
    return [
        (6, news.national, MAINLAND, STATE),
        (3, news.national, MAINLAND, BARE),
        (4 if is_costly else 10, news.commentary, MAINLAND, TALK),
        (8 if is_costly else 0, news.short_commentary, MAINLAND, TALK),
        (4, news.television, TAIWAN, BARE),
        (1, news.television, TAIWAN, COMMERCIAL),
        (28 if is_costly else 16, local, region, COMMERCIAL),
        (3, local, region, BARE),
        (4, summary, region, rng.choice((BARE, COMMERCIAL))),
        (3, news.magazine, MAINLAND, COMMERCIAL),
        (25, partial(news.clip, clipped), MAINLAND, rng.choice((BARE, BARE, BARE, TALK))),
        (1, lambda: [news.feature()], MAINLAND, BARE),
    ]


def hard_mix(news: Newsroom, region: str, _: bool) -> list[Sort]:
    """Long stories, long headlines, and packages whose scenes sound like new stories."""
    return [
        (35, news.commentary, MAINLAND, TALK),
        (20, news.flagship, MAINLAND, FLAGSHIP),
        (30, partial(news.packages, region), region, CREDITED),
        (5, lambda: [news.feature()], MAINLAND, BARE),
    ]


def long_mix(news: Newsroom, _: str, __: bool) -> list[Sort]:
    """Real programmes' long stories, whose turns sound like openings."""
    return [(3, news.commentary, MAINLAND, TALK), (1, news.flagship, MAINLAND, FLAGSHIP)]


def short_mix(news: Newsroom, region: str, _: bool) -> list[Sort]:
    """A few briefs at most."""
    few = news.summary(region)[: news.rng.randint(1, 4)]
    return [(1, lambda: few, region, form) for form in (BARE, TALK, CREDITED)]


def practice_programme(folder: Path, seed: str, mix: Mix, is_costly: bool) -> list[Part]:
    rng = random.Random(seed)
    sorts = mix(Newsroom(folder, rng), rng.choice((MAINLAND, MAINLAND, TAIWAN)), is_costly)
    [(_, order, region, form)] = rng.choices(sorts, [sort[0] for sort in sorts])
    return [part for part in _Station(region, form, rng).broadcast(order()) if part[1].strip()]


@dataclass(frozen=True)
class _Station:
    region: str
    form: Format
    rng: random.Random

    def broadcast(self, items: list[Item]) -> Iterator[Part]:
        yield from self._top(items)
        for number, item in enumerate(items):
            if number:
                yield from self._between(items[number:])
            yield STORY, self._story(_SIGN_OFF.sub("", item.text))
        yield from self._service("traffic", 0.4)
        yield from self._service("weather", 0.8)
        if self._has(self.form.greetings):
            yield FORMULA, self._say("closing")
        if self._has(self.form.breaks):
            yield from self._adverts()

    def _top(self, items: list[Item]) -> Iterator[Part]:
        if self._has(self.form.breaks):
            yield from self.rng.sample([(FORMULA, self._say("link")), *self._adverts()], 2)
        if self._has(self.form.greetings):
            yield FORMULA, self._say("opening")
        yield from self._service("weather", 0.08)
        if self._has(self.form.headlines) and len(items) > 2:
            yield HEADLINES, self._headlines(items)

    def _between(self, coming: list[Item]) -> Iterator[Part]:
        yield from self._service(self.rng.choice(("weather", "traffic")), 0.06)
        if self._has(self.form.breaks):
            if self._has(0.65):
                headlines = [self._headline(item) for item in coming[:4]]
                self.rng.shuffle(headlines)
                yield TEASER, phrase(self.region, "teaser", self.rng, headlines)
            if self._has(0.9):
                yield from self._adverts()
            if self._has(0.5):
                yield FORMULA, self._say("link")
        elif self._has(self.form.links):
            yield FORMULA, self._say("link")

    def _story(self, text: str) -> str:
        sentences, often = [f"{s}\n" for s in split_sentences(text)], self.form.reporters
        if len(sentences) > 2:
            while self._has(often * 1.3):
                sentences.insert(self.rng.randint(2, len(sentences)), self._say("quote"))
            if self._has(often / 2):
                sentences.insert(self.rng.randint(1, 2), self._say("handover"))
            if self.form.credits and self._has(self.form.credits):
                sentences.append(self._say("credit"))
            elif self._has(often * 0.7):
                sentences.append(self._say("sign_off"))
        return self._say("lead_in") * self._has(often * 0.7) + "".join(sentences)

    def _headlines(self, items: list[Item]) -> str:
        count = self.rng.randint(2, min(len(items), 8))
        chosen = sorted(self.rng.sample(range(len(items)), count))
        lines = [self._headline(items[number]) + "。" for number in chosen]
        lines[-1] = self._say("headline_joint") * self._has(0.3) + lines[-1]
        opening = self._say("headlines_open") * self._has(0.9)
        return opening + "".join(lines) + self._say("headlines_close") * self._has(0.55)

    def _headline(self, item: Item) -> str:
        """The title, or as some stations have it, the story's first sentence."""
        if self.form.long_headlines and self._has(self.form.long_headlines):
            return self._summary(item)
        lead = "".join(split_sentences(item.text)[:1])
        is_lead = not item.headline or (self.form is STATE and self._has(0.2))
        return re.sub(r"\s+", "，", (lead[:90] if is_lead else item.headline).strip("。！？ "))

    def _summary(self, item: Item) -> str:
        """A flagship bulletin announces its main stories in whole sentences of their own."""
        sentences = split_sentences(item.text)[:4]
        chosen = sorted(self.rng.sample(range(len(sentences)), min(len(sentences), 2)))
        return "".join(sentences[number][:110] for number in chosen).rstrip("。")

    def _adverts(self) -> Iterator[Part]:
        for _ in range(self.rng.randint(1, 3)):
            yield "advert", self._say("advert")

    def _service(self, kind: str, chance: float) -> Iterator[Part]:
        if self._has(self.form.services * chance):
            reports = [self._say(kind) for _ in range(self.rng.choice((1, 1, 2)))]
            yield kind, self._say(f"{kind}_open") * self._has(0.85) + "".join(reports)

    def _say(self, name: str) -> str:
        return phrase(self.region, name, self.rng)

    def _has(self, chance: float) -> bool:
        return self.rng.random() < chance
