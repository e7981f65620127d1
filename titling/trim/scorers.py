"""The learned parts of `trim`, as a model stores them."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from lm.scoring import LanguageModel
from textproc.tags import part_of_speech
from titling.model.model_folder import Parts
from titling.trim.forest import Forest

# The columns of the table of statistics: what a word does in stories and in titles.
WORD_STATISTICS = (
    "rarity",
    "kept",
    "kept_from_lead",
    "title_use",
    "opens_title",
    "closes_title",
    "verb",
    "after_de",
    "opens_clause",
    "closes_clause",
    "next_kept",
    "previous_kept",
)
VERB_STATISTIC = WORD_STATISTICS.index("verb")
_UNTAUGHT = 0.3  # the answer of a forest whose corpus gave it no examples


def word_class(word: str) -> str:
    """What stands for a word that is too rare to have figures of its own."""
    return f"<{part_of_speech(word)}>"


def word_key(word: str) -> str:
    """Numbers behave alike, but for their scale."""
    return "0" + word[-1] * (word[-1] in "%万亿") if word[0].isdigit() else word


@dataclass(frozen=True)
class Abbreviation:
    short: str
    followers: frozenset[str]  # how titles go on after it; empty if it can stand anywhere


class TrimScorers:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._forests: dict[str, Forest | None] = {}
        self.lm_word = lru_cache(maxsize=40_000)(self._lm_word)
        self.statistics = parts.read_arrays("headline/habits")["table"].astype(np.float32)
        self._rows = {word: row for row, word in enumerate(parts.read_lines("headline/words"))}
        self.style: dict[str, Any] = json.loads(parts.read_bytes("headline/style.json"))

    def row(self, word: str) -> int:
        """The word's row of statistics, or its class's, or the last row."""
        row = self._rows.get(word_key(word))
        return self._rows.get(word_class(word), -1) if row is None else row

    def knows(self, word: str) -> bool:
        return word_key(word) in self._rows

    @cached_property
    def title_lm(self) -> LanguageModel:
        return LanguageModel(self._parts.unpack("headline/titles.arpa"))

    def _lm_word(self, word: str) -> str:
        key = word_key(word)
        return key if key in self.title_lm else word_class(word)

    @cached_property
    def abbreviations(self) -> dict[str, Abbreviation]:
        rows = (line.split("\t") for line in self._parts.read_lines("headline/abbreviations"))
        return {word: Abbreviation(short, frozenset(rest)) for word, short, *rest in rows}

    def forest_text(self, name: str) -> bytes:
        """Empty if the corpus gave the forest no examples."""
        return self._parts.unpack(f"headline/{name}.txt")

    def predict(self, name: str, rows: np.ndarray) -> np.ndarray:
        if name not in self._forests:
            text = self.forest_text(name)
            self._forests[name] = Forest(text) if text else None
        forest = self._forests[name]
        return forest.predict(rows) if forest and len(rows) else np.full(len(rows), _UNTAUGHT)
