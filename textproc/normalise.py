"""The one normalisation, used in training and in use alike."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from textproc.character_table import CharacterTable
from textproc.numbers import number_rewrites
from textproc.script import to_simplified

_MARKS = {"「": "“", "」": "”", "『": "‘", "』": "’", "・": "·", "‧": "·"}


def _fold(character: str) -> str:
    """NFKC and lower case, wherever they turn one character into one."""
    if unicodedata.category(character) in ("Cc", "Cf", "Cs") and character != "\n":
        return " "
    folded = _MARKS.get(character) or unicodedata.normalize("NFKC", character).lower()
    return folded if len(folded) == 1 else character


_FOLDING = CharacterTable(_fold)


@dataclass(frozen=True)
class Normalised:
    """Normalised text that remembers where each character came from."""

    original: str
    text: str
    origins: Sequence[int]

    def source(self, start: int, end: int) -> str:
        """The user's own characters for text[start:end]."""
        return self.original[self.origins[start] : self.origins[end]]


def align(original: str) -> Normalised:
    folded = to_simplified(original.translate(_FOLDING))
    pieces: list[str] = []
    origins: list[int] = []
    done = 0
    for start, end, digits in number_rewrites(folded):
        if "，" in original[start:end]:
            continue  # a clause's comma between two numbers, not a thousands mark
        pieces += [folded[done:start], digits]
        origins += [*range(done, start), *[start] * len(digits)]
        done = end
    origins += range(done, len(folded) + 1)
    return Normalised(original, "".join(pieces) + folded[done:], origins)


def normalise(text: str) -> str:
    """Half-width, lower-case Simplified text with its numbers in digits."""
    return align(text).text
