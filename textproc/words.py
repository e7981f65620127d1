"""Word segmentation of normalised text: jieba's, or the AKNN paper's greedy longest match."""

import re
from collections.abc import Callable, Iterable

from textproc.normalise import normalise
from textproc.script import HAN

SEGMENTERS = ("jieba", "longest")

_LETTER = f"[^\\W_{HAN}]"
_PIECE = re.compile(
    # jieba never sees the digits, and would join a date's last character to the next word.
    f"((?<=[0-9])(?:日(?![元圆本])|月(?!份)|号(?!线))|[{HAN}]+)"
    f"|([0-9]+(?:[.:/][0-9]+)*(?:%|[万亿]+|(?!{_LETTER}|\\.[0-9]))"
    f"|{_LETTER}+(?:[-.'&]{_LETTER}+)*|\\s+|.)",
    re.DOTALL,
)
_LONGEST_ENTRY = 16


def longest_match(run: str) -> list[str]:
    from rjieba import has_word

    words, start = [], 0
    while start < len(run):
        ends = range(min(len(run), start + _LONGEST_ENTRY), start + 1, -1)
        end = next((end for end in ends if has_word(run[start:end])), start + 1)
        words.append(run[start:end])
        start = end
    return words


def is_word(token: str) -> bool:
    return token[0].isalnum()


class Segmenter:
    """Cuts normalised text into words. Numbers, foreign words and `names` stay whole."""

    def __init__(self, kind: str = "jieba", names: Iterable[str] = ()) -> None:
        self.kind = kind
        self.names = frozenset(filter(None, map(normalise, names)))

    def of_kind(self, kind: str) -> "Segmenter":
        return self if kind == self.kind else Segmenter(kind, self.names)

    def _cutter(self) -> Callable[[str], list[str]]:
        if self.kind == "longest":
            return longest_match
        import rjieba

        return rjieba.cut

    def tokens(self, text: str) -> list[str]:
        """Words, punctuation and spaces, which join up to the text again."""
        present = sorted((name for name in self.names if name in text), key=len, reverse=True)
        if not present:
            return self._plain_tokens(text)
        names = "|".join(map(_whole_word_pattern, present))
        tokens: list[str] = []
        for index, piece in enumerate(re.split(f"({names})", text)):
            tokens += [piece] if index % 2 else self._plain_tokens(piece)
        return tokens

    def _plain_tokens(self, text: str) -> list[str]:
        cut, tokens = self._cutter(), list[str]()
        for run, other in _PIECE.findall(text):
            if run:
                tokens += cut(run)
            else:
                tokens.append(other)
        return tokens

    def cut(self, text: str) -> list[str]:
        """The words alone."""
        return [token for token in self.tokens(text) if is_word(token)]


def _whole_word_pattern(name: str) -> str:
    before = "(?<![a-z0-9])" if name[0].isascii() else ""
    after = "(?![a-z0-9])" if name[-1].isascii() else ""
    return before + re.escape(name) + after
