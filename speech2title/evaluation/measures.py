"""How close one title is to another, and one transcript to another.

Each measure returns its counts, so that a caller can average scores or pool counts. A measure
whose title or reference has nothing to count scores 0.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from rapidfuzz.distance import LCSseq, Levenshtein

_HAN = "\u3400-\u9fff\U00020000-\U0003134f"
# A run of Chinese, or one word in another script with its inner marks: u.s, 3.5, o'neill.
_RUN = re.compile(rf"([{_HAN}]+)|([^\W_{_HAN}]+(?:(?:[.']|(?<=\d),(?=\d))[^\W_{_HAN}]+)*)")


@dataclass(frozen=True)
class Overlap:
    """Units (characters, words, boundaries) that a result and its reference share, and have."""

    shared: int
    found: int
    expected: int

    @property
    def precision(self) -> float:
        return self.shared / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.shared / self.expected if self.expected else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.shared / (self.found + self.expected) if self.shared else 0.0

    def __add__(self, other: "Overlap") -> "Overlap":
        return Overlap(
            self.shared + other.shared, self.found + other.found, self.expected + other.expected
        )


@dataclass(frozen=True)
class Errors:
    """Edits that turn a transcript into its reference, and the reference's length."""

    edits: int
    length: int

    @property
    def rate(self) -> float:
        """Against an empty reference every edit counts in full, so invented speech shows."""
        return self.edits / max(self.length, 1)

    def __add__(self, other: "Errors") -> "Errors":
        return Errors(self.edits + other.edits, self.length + other.length)


def scored_characters(text: str) -> str:
    """NFKC, Simplified, lower case, letters and digits only."""
    return "".join(filter(str.isalnum, folded(text)))


def scored_words(text: str) -> list[str]:
    """Words by jieba's stock dictionary, so that no model's own phrases move its score."""
    words: list[str] = []
    for chinese, other in _RUN.findall(folded(text)):
        if chinese:
            import rjieba

            words += rjieba.cut(chinese)
        else:
            words.append(other)
    return words


def character_overlap(title: str, reference: str) -> Overlap:
    """Characters shared as multisets: the measure of Chen and Lee (2003), and ROUGE-1."""
    return _overlap(scored_characters(title), scored_characters(reference))


def character_f1(title: str, reference: str) -> float:
    return character_overlap(title, reference).f1


def word_overlap(title: str, reference: str, ignore: frozenset[str] = frozenset()) -> Overlap:
    """Words shared as multisets, less those in `ignore`: Jin and Hauptmann's (2001) measure."""
    found, expected = (
        [word for word in scored_words(text) if word not in ignore] for text in (title, reference)
    )
    return _overlap(found, expected)


def rouge_2(title: str, reference: str) -> Overlap:
    """Pairs of adjacent characters shared as multisets."""
    return _overlap(pairwise(scored_characters(title)), pairwise(scored_characters(reference)))


def rouge_l(title: str, reference: str) -> Overlap:
    """The longest common subsequence of characters."""
    found, expected = scored_characters(title), scored_characters(reference)
    return Overlap(LCSseq.similarity(found, expected), len(found), len(expected))


def character_errors(transcript: str, reference: str) -> Errors:
    """Edit distance, with script, case, punctuation and the form of numbers set aside."""
    from textproc.normalise import normalise

    heard, said = (scored_characters(normalise(text)) for text in (transcript, reference))
    return Errors(Levenshtein.distance(heard, said), len(said))


def _overlap(found: Iterable[Hashable], expected: Iterable[Hashable]) -> Overlap:
    ours, theirs = Counter(found), Counter(expected)
    return Overlap((ours & theirs).total(), ours.total(), theirs.total())


def folded(text: str) -> str:
    # OpenCC takes neither NUL nor a lone surrogate, and no measure counts them.
    text = re.sub("[\0\ud800-\udfff]", " ", unicodedata.normalize("NFKC", text))
    return (text if text.isascii() else _simplifier().convert(text)).lower()


@cache
def _simplifier() -> Any:
    # Plain t2s on both sides, whatever their script: a score must not hang on script detection.
    import opencc

    return opencc.OpenCC("t2s")
