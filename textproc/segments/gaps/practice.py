"""Practice bulletins: a corpus's stories joined, and spoilt the way a recogniser spoils them."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

import numpy as np

from textproc.boilerplate import strip_boilerplate
from textproc.segments.symbols import Stream

_MOST_STORIES = 14
_FEWEST_STORIES = 6
_LONGEST_STORY = 3000
_ARTICLE_CHARACTERS = 500
_SHORTENED_SHARE = 0.4
_SHORTENED_CHARACTERS = (30, 350)
_SUMMARY_SHARE = 0.1
_SUMMARY_CHARACTERS = (10, 70)
_MISHEARD_SHARE = 0.05
_CLAUSE = re.compile(
    r"(.+?)(?:([。！？!?]+|\.(?<!\b[A-Z]\.)(?=[\"']?\s)|\n|$)|([，；：]|[,;:](?!\d)))[”’」』\"']*\s*"
)
_STOP = re.compile(r"[。！？!?][”」]?|\.(?=\n)")
_DATELINE_SIGN = re.compile(r"日[电電]|[讯訊]|[报報][导導]|^[(（【\[]")
_ASIDE = re.compile(r"[（(][^（()）]{0,30}[）)]")


@dataclass(frozen=True)
class Style:
    """The chances that a transcript cuts at a full stop or a comma, and keeps the mark there."""

    cut_at_stop: float
    cut_at_comma: float
    marked: float
    heard: bool = True


WRITTEN = Style(1, 0, 1, heard=False)
RECOGNISED = Style(0.92, 0.1, 0.9)
UNPUNCTUATED = Style(0.95, 0.25, 0.2)
SUBTITLED = Style(1, 0.9, 0)
_STYLES = (WRITTEN, WRITTEN, WRITTEN, RECOGNISED, RECOGNISED, RECOGNISED, UNPUNCTUATED, SUBTITLED)


@dataclass(frozen=True)
class Bulletin:
    """Joined stories, and the number of the story that each sentence belongs to."""

    stream: Stream
    story_of: np.ndarray

    @classmethod
    def of(cls, stories: Sequence[Sequence[str]]) -> "Bulletin":
        stream = Stream.of([sentence for story in stories for sentence in story])
        return cls(stream, np.repeat(np.arange(len(stories)), [len(story) for story in stories]))

    @property
    def boundaries(self) -> np.ndarray:
        return np.diff(self.story_of) > 0


def running_orders(texts: Sequence[str], dates: Sequence[str | None]) -> list[list[str]]:
    """Neighbouring stories, a day's at a time, with those most like a broadcast's first.

    One day's stories share names and dates, so they are harder to part than random ones.
    """
    orders: list[list[str]] = []
    day = None
    for text, date in zip(texts, dates, strict=True):
        full = not orders or len(orders[-1]) >= _MOST_STORIES
        if full or (date != day and len(orders[-1]) >= _FEWEST_STORIES):
            orders.append([])
        if text.strip():
            orders[-1].append(text)
        day = date
    rng = random.Random(0)
    orders = [_as_broadcast(order, rng) for order in orders if order]
    # A weighted draw that favours short stories: broadcasts have them, and they cost least.
    return sorted(orders, key=lambda order: rng.expovariate(1) * fmean(map(len, order)))


def _as_broadcast(order: list[str], rng: random.Random) -> list[str]:
    """Radio takes only the first sentences of an article, and in a summary only one or two."""
    if rng.random() < _SUMMARY_SHARE:
        least = _SUMMARY_CHARACTERS
    elif fmean(map(len, order)) > _ARTICLE_CHARACTERS and rng.random() < _SHORTENED_SHARE:
        least = _SHORTENED_CHARACTERS
    else:
        return order
    ends = (_STOP.search(text, rng.randrange(*least)) for text in order)
    return [text[: end.end()] if end else text for text, end in zip(order, ends, strict=True)]


def practice_bulletins(orders: Sequence[Sequence[str]], rng: random.Random) -> Iterator[Bulletin]:
    """Each running order, shuffled, in a random style."""
    for order in orders:
        yield join_stories(rng.sample(order, len(order)), rng.choice(_STYLES), rng)


def join_stories(texts: Sequence[str], style: Style, rng: random.Random) -> Bulletin:
    stories = [cut_sentences(_read_aloud(text[:_LONGEST_STORY]), style, rng) for text in texts]
    bulletin = Bulletin.of(stories)
    if not style.heard:
        return bulletin
    stream = replace(bulletin.stream, symbols=_misheard(bulletin.stream.symbols, rng))
    return replace(bulletin, stream=stream)


def cut_sentences(text: str, style: Style, rng: random.Random) -> list[str]:
    """A story's sentences as a transcript in this style might give them."""
    if style.heard and rng.random() < 0.5:
        text = _ASIDE.sub("", text)  # readers often skip what is in brackets
    clauses = _CLAUSE.findall(text) or [(text, "", "")]
    sentences, pending = [], ""
    for number, (words, _, comma) in enumerate(clauses, 1):
        pending += words + " "
        chance = style.cut_at_comma if comma else style.cut_at_stop
        if number == len(clauses) or rng.random() < chance:
            sentences.append(pending + _mark(bool(comma), style, rng))
            pending = ""
    return sentences


def _read_aloud(text: str) -> str:
    """Datelines would give the boundaries away, and nobody reads them out."""
    if not _DATELINE_SIGN.search(text, 0, 40):  # spares most stories the slower patterns
        return text
    first_line, _, rest = text.partition("\n")
    return f"{strip_boilerplate(first_line)}\n{rest}"


def _mark(at_comma: bool, style: Style, rng: random.Random) -> str:
    if rng.random() >= style.marked:
        return ""
    mistaken = style.heard and rng.random() < (0.6 if at_comma else 0.1)
    return "，" if at_comma != mistaken else "。"


def _misheard(symbols: np.ndarray, rng: random.Random) -> np.ndarray:
    symbols, alike_by_code = symbols.copy(), homophones()
    for position in rng.sample(range(len(symbols)), int(len(symbols) * _MISHEARD_SHARE)):
        # A word of another language is mistaken for any other.
        alike = alike_by_code.get(int(symbols[position]), symbols)
        symbols[position] = alike[rng.randrange(len(alike))]
    return symbols


@cache
def homophones() -> dict[int, list[int]]:
    from pypinyin import lazy_pinyin

    # GB 2312's first level holds the 3,755 everyday characters.
    codes = b"".join(bytes((row, cell)) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
    by_sound = defaultdict(list)
    for character in codes[:7510].decode("gb2312"):
        by_sound[lazy_pinyin(character)[0]].append(ord(character))
    return {code: alike for alike in by_sound.values() for code in alike}
