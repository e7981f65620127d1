"""Passages with their names, as written and as a transcript with no punctuation would have them."""

import json
import lzma
import random
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from recipes.labelled import DATA
from recipes.subject_examples import labelled_stories
from textproc.names.spans import KINDS, NameSpan
from textproc.normalise import align
from titling.excerpt import OPENING_CHARACTERS

HELD_OUT = 600
_UNPUNCTUATED_SHARE = 0.3


@dataclass(frozen=True)
class NameExample:
    text: str
    spans: tuple[NameSpan, ...]

    @classmethod
    def labelled(cls, text: str, names: Sequence[tuple[int, int, str]]) -> "NameExample":
        return cls(
            text, tuple(NameSpan(start, end, KINDS.index(kind)) for start, end, kind in names)
        )

    def moved(self, text: str, origins: Sequence[int]) -> "NameExample":
        """The same names in a text whose characters came from these places."""
        spans = (
            NameSpan(bisect_left(origins, span.start), bisect_left(origins, span.end), span.kind)
            for span in self.spans
        )
        return NameExample(text, tuple(span for span in spans if span.end > span.start))

    def normalised(self) -> "NameExample":
        aligned = align(self.text)
        return self.moved(aligned.text, aligned.origins)

    def unpunctuated(self) -> "NameExample":
        kept = spoken_places(self.text)
        return self.moved("".join(self.text[place] for place in kept), kept)


def spoken_places(text: str) -> list[int]:
    return [
        place
        for place, character in enumerate(text)
        if character in "·%." or unicodedata.category(character)[0] not in "PZC"
    ]


def read_sentences(path: Path) -> list[NameExample]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [NameExample.labelled(row["text"], row["names"]) for row in map(json.loads, file)]


def split_sentences(data: Path) -> tuple[list[NameExample], list[NameExample]]:
    """The sentences to train on, and those held out."""
    sentences = read_sentences(data / "names" / "train.jsonl.xz")
    random.Random(0).shuffle(sentences)
    return sentences[HELD_OUT:], sentences[:HELD_OUT]


def _joined(sentences: Sequence[NameExample], seed: int) -> Iterator[NameExample]:
    """Runs of sentences, from one alone to as many as a story's opening holds."""
    chance, rest = random.Random(seed), list(sentences)
    while rest:
        room, run = chance.choice([0, OPENING_CHARACTERS // 2, OPENING_CHARACTERS]), [rest.pop()]
        while rest and sum(len(sentence.text) for sentence in (*run, rest[-1])) <= room:
            run.append(rest.pop())
        starts = accumulate((len(sentence.text) for sentence in run), initial=0)
        spans = (
            span._replace(start=span.start + start, end=span.end + start)
            for sentence, start in zip(run, starts, strict=False)
            for span in sentence.spans
        )
        yield NameExample("".join(sentence.text for sentence in run), tuple(spans))


def sentence_examples(sentences: Sequence[NameExample]) -> list[NameExample]:
    """Normalised, and some of them without their marks."""
    chance = random.Random(1)
    passages = [
        run.unpunctuated() if chance.random() < _UNPUNCTUATED_SHARE else run
        for run in _joined(sentences, 2)
    ]
    return [p.normalised() for p in passages if 0 < len(p.text) <= OPENING_CHARACTERS]


def story_examples(data: Path) -> list[NameExample]:
    """The model-labelled starts of training stories, normalised as the labels' places are."""
    openings = {story.id: story.start for story in labelled_stories(data)}
    rows = map(json.loads, (DATA / "story_names.jsonl").read_text("utf-8").splitlines())
    return [NameExample.labelled(openings[row["id"]], row["names"]) for row in rows]
