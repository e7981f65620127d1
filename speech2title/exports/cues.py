"""Cut a sentence into subtitles that fit a screen."""

import re
from itertools import accumulate

from speech2title.inputs.captions import share_times
from speech2title.inputs.tidy import display_width
from speech2title.records import Sentence

LINE_COLUMNS = 40  # twenty Chinese characters
CUE_LINES = 2
_CLAUSE_END = tuple("，。、；：！？,.;:!?")
_NO_BREAK = re.compile(
    r"(?<=[“‘「『《（(])|(?=[\s，。、；：！？”’」』》）,.;:!?)%])"  # marks stay with their words
    r"|(?<=[0-9万亿萬億])(?=\w)|(?<=[!-~])(?=[!-~])"  # and units with their numbers
)
# What a break costs, in columns of an uneven line.
_BETWEEN_WORDS, _INSIDE_WORD = 14, 100


def cues(sentence: Sentence, columns: int = LINE_COLUMNS) -> list[Sentence]:
    """Their lines are parted by line breaks. Each has its share of the sentence's time."""
    lines = _lines(sentence.text, columns)
    texts = ["\n".join(lines[n : n + CUE_LINES]) for n in range(0, len(lines), CUE_LINES)]
    times = share_times(sentence.start or 0, sentence.end or 0, texts)
    return [Sentence(start, end, text) for (start, end), text in zip(times, texts, strict=True)]


def _lines(text: str, columns: int) -> list[str]:
    if display_width(text) <= columns:
        return [text]
    import rjieba

    edges = set(accumulate(map(len, rjieba.cut(text))))
    edges -= {match.start() for match in _NO_BREAK.finditer(text)}
    widths = [0, *accumulate(map(display_width, text))]
    lines, start = [], 0
    while (left := widths[-1] - widths[start]) > columns:
        even = left / -(-left // columns)
        costs = {
            end: abs(widths[end] - widths[start] - even) + _break_cost(text, end, edges)
            for end in range(start + 1, min(start + columns + 1, len(text)))
            if widths[end] - widths[start] <= columns
        }
        end = min(costs, key=costs.__getitem__)
        lines.append(text[start:end])
        start = end
    return [line.strip() for line in (*lines, text[start:]) if line.strip()]


def _break_cost(text: str, place: int, edges: set[int]) -> int:
    if place not in edges:
        return _INSIDE_WORD
    return 0 if text[max(place - 2, 0) : place].rstrip().endswith(_CLAUSE_END) else _BETWEEN_WORDS
