"""Lines joined into sentences. Captions are cut to fit a screen, and often have no punctuation."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from speech2title.inputs.captions import Caption, would_join_numbers
from speech2title.inputs.tidy import display_width, ends_sentence, join_text
from speech2title.programme.lines import ends_in_mark, pause_between
from speech2title.records import Sentence
from textproc.negation import awaits_clause, may_await_clause
from textproc.normalise import normalise
from textproc.segments.symbols import Mark

_NEARBY_LINES = 5
_PUNCTUATED_SHARE = 0.2
_SENTENCE_PAUSE_SECONDS, _LONG_PAUSE_SECONDS = 0.5, 2.0
_FULL_SENTENCE_COLUMNS = 80
# Log odds to add to no mark, a comma and a full stop.
_AFTER_PAUSE = np.array([-2.0, 0.0, 1.5])
_IN_LONG_SENTENCE = np.array([0.0, 0.0, 1.5])
# A comma that parts a negation from what it governs turns the news into its opposite.
_AFTER_NEGATION = np.array([3.0, 0.0, 0.0])
_NEGATION_REACH = 5
_WITHOUT_TAGGER = np.array([-2.0, 0.0, -1.0])


class Punctuator:
    """`guess` gives the log chance of each mark at each gap, and is called only if need be."""

    def __init__(
        self,
        lines: Sequence[Caption],
        guess: Callable[[], np.ndarray | None],
        negates: Callable[[str], bool],
    ) -> None:
        self._lines, self._guess, self._negates = lines, guess, negates
        self._is_marked = [
            ends_in_mark(line.text) or bool(re.search("[，。]", line.text)) for line in lines
        ]

    def sentences(self, first: int, stop: int) -> Iterator[Sentence]:
        texts: list[str] = []
        for index in range(first, stop):
            line, width = self._lines[index], sum(map(display_width, texts))
            mark = Mark.STOP if index + 1 == stop else self._mark_after(index, width)
            texts.append(line.text + self._written(index, mark))
            if mark == Mark.STOP:
                start = self._lines[index + 1 - len(texts)].start
                yield Sentence(_rounded(start), _rounded(line.end), join_text(texts), line.speaker)
                texts = []

    def _is_punctuated(self, index: int) -> bool:
        nearby = self._is_marked[max(index - _NEARBY_LINES, 0) : index + _NEARBY_LINES + 1]
        return sum(nearby) > _PUNCTUATED_SHARE * len(nearby)

    def _mark_after(self, index: int, width: int) -> Mark:
        line, following = self._lines[index : index + 2]
        pause, width = pause_between(line, following), width + display_width(line.text)
        is_parted = line.speaker != following.speaker or pause >= _LONG_PAUSE_SECONDS
        if ends_sentence(line.text) or is_parted or width >= 4 * _FULL_SENTENCE_COLUMNS:
            return Mark.STOP
        parts_numbers = would_join_numbers(line.text, following.text)
        if self._is_punctuated(index) or awaits_clause(normalise(line.text)):
            return Mark.COMMA if parts_numbers else Mark.NONE
        guessed = self._guess()
        odds = _WITHOUT_TAGGER if guessed is None else guessed[index]
        odds = odds + _AFTER_PAUSE * (pause >= _SENTENCE_PAUSE_SECONDS)
        odds += _IN_LONG_SENTENCE * (width // _FULL_SENTENCE_COLUMNS)
        odds += _AFTER_NEGATION * self._negates(line.text[-_NEGATION_REACH:])
        odds += _AFTER_NEGATION * may_await_clause(normalise(line.text))
        return max(Mark(int(odds.argmax())), Mark.COMMA if parts_numbers else Mark.NONE)

    def _written(self, index: int, mark: Mark) -> str:
        text = self._lines[index].text
        if ends_in_mark(text) or ends_sentence(text) or text.endswith("、"):
            return ""
        if text.isascii() and any(map(str.isalpha, text)):
            return "." if mark == Mark.STOP and not self._is_punctuated(index) else ""
        return ("", "，", "" if self._is_punctuated(index) else "。")[mark]


def _rounded(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 2)
