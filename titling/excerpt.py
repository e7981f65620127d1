"""The part of a story that BERT reads."""

import re

import numpy as np

from textproc.words import Segmenter
from titling.tokens import story_body

OPENING_CHARACTERS = 256
COUNTED_CHARACTERS = 900  # how much of the story the counts of its words are taken from
FEATURES = (
    "place",
    "sentence",
    "clause",
    "word_edges",
    "character_count",
    "pair_count",
    "previous_pair_count",
    "word_count",
    "story_length",
)
FEATURE_VALUES = 40

_SENTENCE_MARKS = "。!?\n"
_CLAUSE_MARKS = _SENTENCE_MARKS + ",;: "

# 【网传】 looks like a byline, and only a reader of Chinese can tell that it isn't one.
_LEADING_LABEL = re.compile(r"\s*([(（【\[〔][^()（）【】\[\]〔〕\n]{1,8}[)）】\]〕])")
_CLAUSE_END = re.compile(r"(?s).*[，,。；;！!？?\n ][”」』]?")


def labelled_body(text: str) -> str:
    """The story without its boilerplate, but with any short label that stood before it."""
    body, label = story_body(text), _LEADING_LABEL.match(text)
    return label[1] + body if label and not body.startswith(label[1]) else body


def opening(body: str, most: int = OPENING_CHARACTERS) -> str:
    """Up to the last clause that fits, unless that loses much."""
    if len(body) <= most:
        return body
    whole_clauses = _CLAUSE_END.match(body, 0, most)
    return whole_clauses[0] if whole_clauses and whole_clauses.end() > 0.7 * most else body[:most]


def _running_count(flags: np.ndarray) -> np.ndarray:
    """How many flagged places come before each place."""
    return np.cumsum(flags) - flags


class Excerpt:
    """Normalised text, with each character's word, clause and sentence."""

    def __init__(self, text: str, whole: str, segmenter: Segmenter) -> None:
        self.text, self.whole = text, whole
        self.words = segmenter.tokens(text)
        lengths = list(map(len, self.words))
        self.word_of = np.repeat(np.arange(len(lengths)), lengths)
        self.starts_word = np.diff(self.word_of, prepend=-1) > 0
        self.ends_word = np.diff(self.word_of, append=len(lengths)) > 0
        self.clause_of = _running_count(np.array([c in _CLAUSE_MARKS for c in text]))
        self.sentence_of = _running_count(np.array([c in _SENTENCE_MARKS for c in text]))
        self.codes = np.array(list(map(ord, text)))

    def features(self) -> np.ndarray:
        """What the heads know of each character besides its state: a column each of `FEATURES`."""
        text, places = self.text, np.arange(len(self.text))
        pairs = [self.whole.count(text[place : place + 2]) for place in places]
        columns = {
            "place": places // 6,
            "sentence": self.sentence_of,
            "clause": self.clause_of,
            "word_edges": self.starts_word + 2 * self.ends_word,
            "character_count": _scaled([self.whole.count(character) for character in text]),
            "pair_count": _scaled(pairs),
            "previous_pair_count": _scaled([0, *pairs[:-1]]),
            "word_count": _scaled([self.whole.count(word) for word in self.words])[self.word_of],
            "story_length": _scaled([len(self.whole) // 40] * len(text)),
        }
        return np.column_stack([columns[name] for name in FEATURES]).clip(0, FEATURE_VALUES - 1)


def _scaled(counts: list[int]) -> np.ndarray:
    return np.round(2.5 * np.log1p(counts)).astype(np.int64)
