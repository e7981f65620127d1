"""Sentences as one stream of symbols, free of whatever a recogniser gets wrong at random.

A symbol is a Chinese character, a word of a spaced language, or "a number". Punctuation, case,
script and the form of numbers are gone, so written and recognised text look alike.
"""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any

import numpy as np

from textproc.character_table import CharacterTable

NUMBER = "0"
_HAN = "\u3400-\u9fff\U00020000-\U0003134f"
_DIGIT = "[0-9零〇一二两三四五六七八九十百千万亿]"
_NUMBER = re.compile(rf"(?:百分之)?{_DIGIT}+(?:[.,点]{_DIGIT}+)*")
_WORD = re.compile(rf"[^\W\d_{_HAN}]+")
_NUMBER_WORDS = re.compile(
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand|[mb]illion"
    "|(?:twen|thir|for|four|fif|six|seven|eigh|nine)(?:teen|ty)"
)
# Words take the unassigned code points, so that a story stays one string.
_FIRST_WORD, _WORD_COUNT = 0x40000, 0xA0000
_NO_SYMBOL = re.compile(f"[^{NUMBER}{_HAN}\U00040000-\U000dffff]+")
_MIX = np.uint64(0x9E3779B97F4A7C15)
KEY_BITS = 24


class Mark(IntEnum):
    """How a sentence's text ends."""

    NONE = 0
    COMMA = 1
    STOP = 2


@dataclass(frozen=True)
class Stream:
    """Sentence i is `symbols[edges[i]:edges[i + 1]]`, and ends with `marks[i]`."""

    symbols: np.ndarray
    edges: np.ndarray
    marks: np.ndarray

    @classmethod
    def of(cls, sentences: Sequence[str]) -> "Stream":
        folded = [_symbols(sentence) for sentence in sentences]
        return cls(
            np.frombuffer("".join(folded).encode("utf-32-le"), "<u4"),
            np.cumsum([0, *map(len, folded)]),
            np.array([closing_mark(sentence) for sentence in sentences], np.int8),
        )

    def __len__(self) -> int:
        return len(self.marks)

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.edges)

    def sentence_numbers(self) -> np.ndarray:
        """For each symbol, the sentence that holds it."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def part(self, first: int, stop: int) -> "Stream":
        edges = self.edges[first : stop + 1]
        return Stream(self.symbols[edges[0] : edges[-1]], edges - edges[0], self.marks[first:stop])


def ngram_hashes(symbols: np.ndarray, longest: int) -> list[np.ndarray]:
    """For each n up to `longest`, a hash of the n symbols that start at each position."""
    padded = np.concatenate([symbols, np.zeros(longest, symbols.dtype)]).astype(np.uint64)
    hashes = [np.ones(len(symbols), np.uint64)]
    for offset in range(longest):
        mixed = (hashes[-1] ^ padded[offset : offset + len(symbols)]) * _MIX
        hashes.append(mixed ^ (mixed >> np.uint64(29)))
    return hashes[1:]


def keys(hashes: np.ndarray, salt: int = 0) -> np.ndarray:
    """Short keys for hashes; each salt gives unrelated ones."""
    return (((hashes + np.uint64(salt)) * _MIX) >> np.uint64(64 - KEY_BITS)).astype(np.int32)


def look_up(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each wanted key stands among the sorted known ones; `len(known)` if it doesn't."""
    if not len(known):
        return np.zeros(wanted.shape, np.intp)
    found = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
    return np.where(known[found] == wanted, found, len(known))


def _fold(character: str) -> str:
    folded = unicodedata.normalize("NFKC", character).lower()
    if re.fullmatch(f"[{_HAN}]", folded):
        folded = _simplifier().convert(folded)
    return "日" if folded == "号" else folded  # dates are read either way


_FOLDING = CharacterTable(_fold)


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def _symbols(sentence: str) -> str:
    text = _NUMBER.sub(NUMBER, sentence.translate(_FOLDING))
    text = _NO_SYMBOL.sub("", _WORD.sub(lambda word: _word_symbol(word[0]), text))
    return re.sub(f"{NUMBER}{{2,}}", NUMBER, text)


@lru_cache(maxsize=1 << 16)
def _word_symbol(word: str) -> str:
    if _NUMBER_WORDS.fullmatch(word):
        return NUMBER
    return chr(_FIRST_WORD + zlib.crc32(word.encode()) % _WORD_COUNT)


def closing_mark(sentence: str) -> Mark:
    last = sentence.rstrip(" \t\r\n\u3000”’\"'」』）)》")[-1:]
    if last and last in "。！？.!?…":
        return Mark.STOP
    return Mark.COMMA if last and last in "，、；：,;:" else Mark.NONE
