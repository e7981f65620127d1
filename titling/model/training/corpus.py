"""Turns training stories into numbered words and terms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from textproc.language import is_stop_word
from textproc.phrases import KeyPhrases, learn_phrases
from textproc.sequences import BREAK, MARK, Sequences
from textproc.vocabulary import Vocabulary
from textproc.words import Segmenter, is_word
from titling.model.loaded import story_checksum
from titling.title import Example
from titling.tokens import CLAUSE_MARKS, story_body, tokenise
from titling.workers import in_workers

_BATCH = 2000
_LONGEST_PHRASE = {"zh": 10}
_LONGEST_SPACED_PHRASE = 30
# Particles, and the ends of dates, whose numbers can't join.
_UNJOINABLE = frozenset("的了和与及或在是对为等将也都就年月日号")


@dataclass(frozen=True)
class SegmentedCorpus:
    """Each story's text and title, as numbers into `spellings`. The first two are punctuation."""

    spellings: list[str]
    texts: Sequences
    titles: Sequences

    def with_titles(self, rows: Iterable[int]) -> Sequences:
        """Each of these stories' title, followed by its text."""
        return Sequences.of(np.concatenate([self.titles[row], self.texts[row]]) for row in rows)

    def stories_with_each(self) -> np.ndarray:
        """How many stories have each word, in their text or their title."""
        size = len(self.spellings)
        both = self.texts.counts(size) + self.titles.counts(size)
        return np.bincount(both.indices, minlength=size)

    def vocabulary(
        self, fewest: int, most: int, wanted: Callable[[str], bool] = bool
    ) -> tuple[Vocabulary, np.ndarray]:
        """The commonest words, and each spelling's number among them, or -1."""
        stories = self.stories_with_each()
        stories[[BREAK, MARK]] = 0
        order = np.argsort(-stories, kind="stable")[: np.count_nonzero(stories >= fewest)]
        kept = [number for number in order.tolist() if wanted(self.spellings[number])][:most]
        numbers = np.full(len(stories), -1, np.int32)
        numbers[kept] = np.arange(len(kept))
        words = [self.spellings[number] for number in kept]
        return Vocabulary(words, stories[kept].astype(np.int32), len(self.texts)), numbers


def _numbering() -> dict[str, int]:
    numbers: dict[str, int] = defaultdict(count(2).__next__)
    numbers.update({",": BREAK, "、": MARK})
    return numbers


def _segment_batch(pairs: list[tuple[str, str]], kind: str) -> tuple[SegmentedCorpus, list[int]]:
    segmenter, numbers = Segmenter(kind), _numbering()

    def encode(text: str) -> list[int]:
        return [*map(numbers.__getitem__, tokenise(text, segmenter).tokens), BREAK]

    texts = Sequences.of([encode(story_body(text)) for text, _ in pairs])
    titles = Sequences.of([encode(title) for _, title in pairs])
    return SegmentedCorpus(list(numbers), texts, titles), [
        story_checksum(text) for text, _ in pairs
    ]


def _concatenate(parts: Sequence[Sequences]) -> Sequences:
    sizes = np.concatenate([[0], *(np.diff(part.offsets) for part in parts)])
    return Sequences(np.concatenate([part.ids for part in parts]), np.cumsum(sizes))


def segment(
    examples: Sequence[Example], kind: str, jobs: int | None, on_share: Callable[[float], None]
) -> tuple[SegmentedCorpus, list[int]]:
    """The corpus as words, and each story's checksum."""
    starts = range(0, len(examples), _BATCH)
    tasks = (([(e.text, e.title or "") for e in examples[s : s + _BATCH]], kind) for s in starts)
    numbers, texts, titles, checksums = _numbering(), [], [], []
    for batch, batch_checksums in in_workers(_segment_batch, tasks, jobs if starts[1:] else 1):
        renumbering = np.array(
            [
                numbers[token] if is_word(token) else BREAK if token in CLAUSE_MARKS else MARK
                for token in batch.spellings
            ]
        )
        texts.append(batch.texts.renumbered(renumbering))
        titles.append(batch.titles.renumbered(renumbering))
        checksums += batch_checksums
        on_share(len(checksums) / len(examples))
    return SegmentedCorpus(list(numbers), _concatenate(texts), _concatenate(titles)), checksums


def find_phrases(words: SegmentedCorpus, language: str) -> list[tuple[int, ...]]:
    """Key phrases, learned from each story together with its title."""
    joinable = np.array(
        [
            is_word(word)
            and not (word[0].isdigit() or word in _UNJOINABLE or is_stop_word(word, language))
            for word in words.spellings
        ]
    )
    text = words.with_titles(range(len(words.texts)))
    longest = _LONGEST_PHRASE.get(language, _LONGEST_SPACED_PHRASE)
    return [
        phrase
        for phrase in learn_phrases(text, joinable)
        if sum(len(words.spellings[word]) for word in phrase) <= longest
    ]


def _with_phrases(text: Sequences, numbers: dict[tuple[int, ...], int]) -> Sequences:
    phrases = KeyPhrases(numbers)
    ids, keep = text.ids.copy(), np.ones(len(text.ids), bool)
    for row, offset in enumerate(text.offsets[:-1].tolist()):
        words = text[row].tolist()
        for start, stop in phrases.spans(words):
            ids[offset + start] = numbers[tuple(words[start:stop])]
            keep[offset + start + 1 : offset + stop] = False
    return Sequences(ids, text.offsets).where(keep)


def join_phrases(words: SegmentedCorpus, phrases: Iterable[tuple[int, ...]]) -> SegmentedCorpus:
    """The corpus as terms."""
    numbers = {phrase: number for number, phrase in enumerate(phrases, len(words.spellings))}
    if not numbers:
        return words
    spellings = [" ".join(words.spellings[word] for word in phrase) for phrase in numbers]
    texts, titles = (_with_phrases(text, numbers) for text in (words.texts, words.titles))
    return SegmentedCorpus(words.spellings + spellings, texts, titles)
