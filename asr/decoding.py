"""Decode windows, check the text against the detected speech, and decode again what fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any

from asr.audio import SAMPLE_RATE
from asr.engine import PROMPTS, Engine, Hypothesis
from asr.passages import Passage, find_passages, usual_pace
from asr.phrases import Phrase, time_phrases
from asr.records import Problem
from asr.segments import read_segments
from asr.windows import Window, halve

LOST = "speech here could not be recognised, in whole or in part"
MAX_RETRIES = 2
FOREIGN_SECONDS = 4.0  # the shortest stretch whose language can be told
FOREIGN_PROBABILITY = 0.5


@dataclass(frozen=True)
class Heard:
    """All that is kept of one window."""

    phrases: tuple[Phrase, ...]
    problems: tuple[Problem, ...]


class Decoder:
    def __init__(self, engine: Engine, language: str) -> None:
        self.engine = engine
        self._language = language
        self._prompt = PROMPTS.get(language, "")

    def hear(self, windows: Sequence[Window], encodings: Sequence[Any]) -> list[Heard]:
        hypotheses = self.engine.decode(encodings, self._prompt)
        return [self._finish(*row) for row in zip(windows, encodings, hypotheses, strict=True)]

    def _finish(self, window: Window, encoding: Any, hypothesis: Hypothesis) -> Heard:
        passages = _passages(window, hypothesis)
        pace = usual_pace(passages)
        passages = self._mend(passages, pace, attempt=1)
        lost = [p for p in passages if _is_lost(p, pace)]
        problems = [_problem(p.window, p.first, p.stop, LOST) for p in lost]
        phrases = [phrase for p in passages if not p.is_crammed for phrase in time_phrases(p)]
        return Heard(tuple(phrases), (*problems, *self._foreign(window, encoding)))

    def _mend(self, passages: list[Passage], pace: float, attempt: int) -> list[Passage]:
        """Replace each run of doubtful passages by a new decoding of its sound, if that is better."""
        if attempt > MAX_RETRIES:
            return passages
        runs = [(bad, list(run)) for bad, run in groupby(passages, lambda p: _is_doubtful(p, pace))]
        mended: list[Passage] = []
        for index, (is_doubtful, run) in enumerate(runs):
            if is_doubtful:
                again = self._mend(self._retry(run, attempt), pace, attempt + 1)
                following = runs[index + 1][1][:1] if index + 1 < len(runs) else []
                if _repeats_neighbour(again, run, mended[-1:] + following):
                    run = [passage for passage in run if passage.text]
                elif _shortfall(again, pace) < _shortfall(run, pace) - 0.3:
                    run = again
            mended += run
        return mended

    def _retry(self, run: list[Passage], attempt: int) -> list[Passage]:
        """Alone, skipped speech is usually heard. The last attempt drops the prompt too."""
        whole = run[0].window.utterances
        utterances = whole[run[0].first : run[-1].stop]
        parts = halve(utterances) if len(utterances) == len(whole) else [utterances]
        prompt = self._prompt if attempt < MAX_RETRIES else ""
        windows = [Window(part) for part in parts]
        hypotheses = self.engine.decode([self.engine.encode(w.samples) for w in windows], prompt)
        return [p for pair in zip(windows, hypotheses, strict=True) for p in _passages(*pair)]

    def _foreign(self, window: Window, encoding: Any) -> list[Problem]:
        ranges, first = [], 0
        for number, (_, end) in enumerate(window.spans):
            if end - window.spans[first][0] >= FOREIGN_SECONDS:
                ranges.append((first, number + 1))
                first = number + 1
        spans = [(window.spans[first][0], window.spans[stop - 1][1]) for first, stop in ranges]
        problems = []
        for (first, stop), odds in zip(ranges, self.engine.languages(encoding, spans), strict=True):
            likeliest = max(odds, key=odds.__getitem__)
            if likeliest != self._language and odds[likeliest] > FOREIGN_PROBABILITY:
                message = (
                    f"this seems to be in another language ({likeliest}), so the text may be wrong"
                )
                problems.append(_problem(window, first, stop, message))
        return problems


def _passages(window: Window, hypothesis: Hypothesis) -> list[Passage]:
    segments = read_segments(hypothesis, len(window.samples) / SAMPLE_RATE)
    return find_passages(window, segments, round(hypothesis.log_probability, 3))


def _is_doubtful(passage: Passage, pace: float) -> bool:
    if passage.is_invented or not passage.text:
        return True
    return passage.missing_seconds(pace) > min(1 + 0.2 * passage.seconds, 4)


def _is_lost(passage: Passage, pace: float) -> bool:
    return passage.is_invented or passage.missing_seconds(pace) > 0.5 + 0.4 * passage.seconds


def _shortfall(passages: list[Passage], pace: float) -> float:
    """Seconds of speech without trustworthy text, with a further second for each invention."""
    return sum(
        (p.seconds if p.is_crammed else max(p.missing_seconds(pace), 0)) + p.is_invented
        for p in passages
    )


def _repeats_neighbour(again: list[Passage], before: list[Passage], near: list[Passage]) -> bool:
    """Whether the speech was not skipped at all, but given to a neighbour by a wrong timestamp."""
    old, new = ("".join(p.text for p in passages) for passages in (before, again))
    for neighbour in near:
        blocks = SequenceMatcher(None, new, neighbour.text, autojunk=False).get_matching_blocks()
        shared = [new[b.a : b.a + b.size] for b in blocks if b.size >= min(3, len(new))]
        if sum(len(text) for text in shared if text not in old) > 0.6 * max(len(new) - len(old), 2):
            return True
    return False


def _problem(window: Window, first: int, stop: int, message: str) -> Problem:
    start, end = window.utterances[first].start, window.utterances[stop - 1].end
    return Problem(round(start, 2), round(end, 2), message)
