"""The one normalisation, used in training and in use alike."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from textproc.numbers import number_rewrites
from textproc.script import to_simplified


class _Folding(dict[int, str]):
    """NFKC and lower case, wherever they turn one character into one."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = unicodedata.normalize("NFKC", character).lower()
        if unicodedata.category(character) in ("Cc", "Cf", "Cs") and character != "\n":
            folded = " "
        self[code] = folded if len(folded) == 1 else character
        return self[code]


_FOLDING = _Folding(
    str.maketrans({"「": "“", "」": "”", "『": "‘", "』": "’", "・": "·", "‧": "·"})
)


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
