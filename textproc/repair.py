"""Repair a recogniser's homophones (稳不增长 for 稳步增长) with pinyin and the news model.

A change is made when the language model's gain exceeds its price. The price rises with how
unlike the two spellings sound and with the risk that the heard one is right. Both are in log10.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from lm.scoring import LanguageModel
from textproc.glossary import Glossary
from textproc.normalise import align
from textproc.script import HAN
from textproc.sounds import SoundIndex, distance
from textproc.tags import is_name
from textproc.words import Segmenter

P = dict(cap=9, base=2.5, char=0.5, dist=0.6, known=1.0, name=2.5, single=1.0, seen=1.0, unk=1.0, repeated=0.5)
FEWEST_STORIES, FEWEST_STORIES_SINGLE = 5, 1000
CLAUSE = re.compile(r"[^，。！？；：,!?;:\s]{1,60}")
ALL_HAN = re.compile(f"[{HAN}]{{1,6}}")
# Sound can't choose between these, and a language model would only pick the commoner.
FIXED = frozenset("他她它的地得零一二两三四五六七八九十百千万亿")


@dataclass(frozen=True)
class _Token:
    start: int
    end: int
    word: str


class HomophoneRepair:
    def __init__(
        self, language_model: LanguageModel, segmenter: Segmenter, word_counts: Mapping[str, int]
    ) -> None:
        self._model = language_model
        self._segmenter = segmenter
        self._counts = word_counts

    def repair(self, sentences: Sequence[str], glossary: Glossary | None = None) -> list[str]:
        """Repair one recording's sentences, in Simplified. Lengths and glossary names are kept."""
        said = Counter(word for text in sentences for word in self._segmenter.cut(align(text).text))
        return [
            CLAUSE.sub(lambda clause: self._repair_clause(clause[0], said, glossary), text)
            for text in sentences
        ]

    @cached_property
    def _index(self) -> SoundIndex:
        return SoundIndex(
            word
            for word, stories in self._counts.items()
            if stories >= (FEWEST_STORIES if len(word) > 1 else FEWEST_STORIES_SINGLE)
            and ALL_HAN.fullmatch(word)
        )

    def _repair_clause(self, clause: str, said: Counter[str], glossary: Glossary | None) -> str:
        aligned = align(clause)
        text, origins = aligned.text, aligned.origins
        names = glossary.find(clause) if glossary else []
        kept = {start + offset for start, name in names for offset in range(len(name))}
        locked = {i for i in range(len(text)) if origins[i] in kept or text[i] in FIXED}
        characters = list(clause)
        while best := max(self._changes(text, said, locked), default=None):
            _, start, word = best
            for position, character in enumerate(word, start):
                if character != text[position]:
                    characters[origins[position]] = character
                locked.add(position)
            text = text[:start] + word + text[start + len(word) :]
        return "".join(characters)

    def _changes(
        self, text: str, said: Counter[str], locked: set[int]
    ) -> Iterator[tuple[float, int, str]]:
        """Each change that is worth its price: its profit, where it starts, and the new word."""
        pieces = self._segmenter.tokens(text)
        ends = accumulate(map(len, pieces))
        tokens = [_Token(end - len(w), end, w) for w, end in zip(pieces, ends, strict=True)]
        token_at = [token for token in tokens for _ in token.word]
        score = self._score(self._segmenter.cut(text))
        for start in range(len(text)):
            for word in self._index.starting_at(text, start):
                changed = [i for i, new in enumerate(word, start) if new != text[i]]
                if not changed or not locked.isdisjoint(changed):
                    continue
                if any(word[i - start] in FIXED for i in changed):
                    continue
                broken = {token_at[i].word for i in changed}
                price = self._price(text[start : start + len(word)], word, broken, said)
                if price > P["cap"]:
                    continue
                words = self._segmenter.cut(text[:start] + word + text[start + len(word) :])
                profit = self._score(words) - score - price
                if profit > 0 and word in words:
                    yield profit, start, word

    def _price(self, heard: str, word: str, broken: set[str], said: Counter[str]) -> float:
        """What it takes to write `word` for `heard`, which spoils the `broken` words."""
        distances = [distance(a, b) or 0 for a, b in zip(heard, word, strict=True) if a != b]
        price = P["base"] + P["char"] * len(distances) + P["dist"] * sum(distances)
        price += P["single"] * (len(word) == 1) - P["seen"] * (len(word) > 1 and word in said)
        words = [old for old in broken if len(old) > 1]
        price += P["known"] * any(old in self._counts for old in words)
        price += P["repeated"] * any(said[old] > 1 for old in words)
        if any(map(is_name, words)):
            price += math.inf if is_name(word) and len(word) < 4 else P["name"]
        return price

    def _score(self, words: list[str]) -> float:
        """The model gives every unknown word one score, so long ones pay more here."""
        unknown = sum(len(w) - 1 for w in words if w not in self._model and not w.isascii())
        return self._model.score(words) - P["unk"] * unknown
