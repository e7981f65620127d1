"""A programme as clauses: the one unit that sentences, captions and phrases all come down to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textproc.normalise import normalise
from textproc.script import HAN
from textproc.segments.symbols import Stream

# Captions put a space where a script has a comma.
_CLAUSE_END = re.compile(
    rf"(?:[，。！？；：!?;\n]|(?<!\d)[,:]|[,:](?!\d)|(?<=[{HAN}])\s(?=\s*[{HAN}]))[\s”’」』）)]*"
)
_UNSPOKEN = re.compile(r"[^\w、%.]|_|(?<!\d)\.|\.(?!\d)")


@dataclass(frozen=True)
class Clauses:
    """Line i, as the caller cut it, is the clauses from `firsts[i]` up to `firsts[i + 1]`."""

    texts: Sequence[str]
    stream: Stream
    firsts: np.ndarray

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Clauses":
        parts = [split_clauses(line) or [line] for line in lines]
        texts = [clause for part in parts for clause in part]
        return cls(texts, Stream.of(texts), np.cumsum([0, *map(len, parts)]))

    def __len__(self) -> int:
        return len(self.texts)

    def spoken(self) -> list[str]:
        """Each clause, normalised and without the marks that a transcript may lack."""
        return [_UNSPOKEN.sub("", normalise(text)) for text in self.texts]


def split_clauses(text: str) -> list[str]:
    """The clauses that hold a letter or a digit, each with its closing mark."""
    ends = [match.end() for match in _CLAUSE_END.finditer(text)]
    pieces = (text[a:b].strip() for a, b in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if any(map(str.isalnum, piece))]
