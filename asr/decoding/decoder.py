"""Decode windows, check the text against the detected speech, and decode again what fails."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import reduce
from itertools import groupby
from typing import Any

from asr.decoding.languages import foreign_stretches
from asr.decoding.passages import SLOWEST_PACE, Passage, find_passages, usual_pace
from asr.decoding.phrases import Phrase, time_phrases
from asr.decoding.segments import echoes, read_segments
from asr.sound.audio import SAMPLE_RATE
from asr.sound.windows import Window, halve
from asr.transcript import FOREIGN, LOST, Problem
from asr.whisper.engine import PROMPTS, Engine, Hypothesis

MAX_RETRIES = 2
CLEAR_GAIN_SECONDS = 0.3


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
        hypotheses = self.engine.decode(encodings, self._prompt, self._language)
        return [self._finish(*row) for row in zip(windows, encodings, hypotheses, strict=True)]

    def _finish(self, window: Window, encoding: Any, hypothesis: Hypothesis) -> Heard:
        heard = self._checked(window, hypothesis)
        foreign = [*foreign_stretches(self.engine, self._language, window, encoding, heard.phrases)]
        if not foreign:
            return heard
        results = [self._hear_apart(*part) for part in _by_language(window, foreign)]
        warnings = [_problem(window, a, b, FOREIGN.format(code)) for a, b, code in foreign]
        return Heard(
            tuple(phrase for result in results for phrase in result.phrases),
            (*(problem for result in results for problem in result.problems), *warnings),
        )

    def _hear_apart(self, window: Window, language: str | None) -> Heard:
        """Beside another language, Whisper skips speech and loses its place in time."""
        # Only the languages that have a prompt are told surely enough to be written down.
        reader = Decoder(self.engine, language) if language in PROMPTS else self
        [hypothesis] = reader._decode([window], reader._prompt)
        return reader._checked(window, hypothesis)

    def _decode(self, windows: list[Window], prompt: str) -> list[Hypothesis]:
        encodings = [self.engine.encode(window.samples) for window in windows]
        return self.engine.decode(encodings, prompt, self._language)

    def _checked(self, window: Window, hypothesis: Hypothesis) -> Heard:
        passages = _passages(window, hypothesis, self._prompt)
        pace = usual_pace(passages)
        passages = self._mend(passages, pace, attempt=1)
        problems = (
            _problem(p.window, p.first, p.stop, LOST) for p in passages if _is_lost(p, pace)
        )
        phrases = (phrase for p in passages if not p.is_crammed for phrase in time_phrases(p))
        return Heard(tuple(phrases), tuple(problems))

    def _mend(self, passages: list[Passage], pace: float, attempt: int) -> list[Passage]:
        """Replace each doubtful stretch of one window by a new decoding, if that is better."""
        if attempt > MAX_RETRIES:
            return passages
        waiting = deque(_join_doubtful(passages, pace))
        mended: list[Passage] = []
        while waiting:
            passage = waiting.popleft()
            if not _is_doubtful(passage, pace):
                mended.append(passage)
                continue
            again = self._retry(passage, pace, attempt)
            if (
                mended
                and mended[-1].window is passage.window
                and _repeats(again, passage, mended[-1])
            ):
                mended[-1] = mended[-1].joined(passage)
            elif waiting and _repeats(again, passage, waiting[0]):
                mended.append(passage.joined(waiting.popleft()))
            elif _shortfall(again, pace) < _shortfall([passage], pace) - CLEAR_GAIN_SECONDS:
                mended += again
            else:
                mended.append(passage)
        return mended

    def _retry(self, passage: Passage, pace: float, attempt: int) -> list[Passage]:
        """Alone, skipped speech is usually heard. The last attempt drops the prompt too.

        So does any attempt after an echo of it: words that are heard without it were really said.
        """
        whole = passage.window.utterances
        utterances = whole[passage.first : passage.stop]
        windows = list(map(Window, halve(whole) if len(utterances) == len(whole) else [utterances]))
        has_echo = any(echoes(segment.text, self._prompt) for segment in passage.segments)
        prompt = "" if has_echo or attempt == MAX_RETRIES else self._prompt
        hypotheses = self._decode(windows, prompt)
        return [
            mended
            for window, hypothesis in zip(windows, hypotheses, strict=True)
            for mended in self._mend(_passages(window, hypothesis, prompt), pace, attempt + 1)
        ]


def _by_language(
    window: Window, foreign: list[tuple[int, int, str]]
) -> Iterator[tuple[Window, str | None]]:
    """Runs of utterances, each with its language if that is foreign."""
    codes = {number: code for first, stop, code in foreign for number in range(first, stop)}
    for code, run in groupby(range(len(window.utterances)), codes.get):
        yield Window([window.utterances[number] for number in run]), code


def _passages(window: Window, hypothesis: Hypothesis, prompt: str) -> list[Passage]:
    segments = read_segments(hypothesis, len(window.samples) / SAMPLE_RATE, prompt)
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


def _join_doubtful(passages: list[Passage], pace: float) -> Iterator[Passage]:
    for is_doubtful, run in groupby(passages, lambda passage: _is_doubtful(passage, pace)):
        alike = list(run)
        yield from [reduce(Passage.joined, alike)] if is_doubtful else alike


def _repeats(again: list[Passage], before: Passage, neighbour: Passage) -> bool:
    """Whether the speech was not skipped at all, but given to a neighbour by a wrong timestamp."""
    old, new = before.text, "".join(passage.text for passage in again)
    blocks = SequenceMatcher(None, new, neighbour.text, autojunk=False).get_matching_blocks()
    shared = [new[b.a : b.a + b.size] for b in blocks if b.size >= min(3, len(new))]
    repeated = sum(len(text) for text in shared if text not in old)
    # Words that are really said twice leave the neighbour no text to spare.
    pace = (before.syllables + neighbour.syllables) / (before.seconds + neighbour.seconds)
    return pace >= SLOWEST_PACE and repeated > 0.6 * max(len(new) - len(old), 2)


def _problem(window: Window, first: int, stop: int, message: str) -> Problem:
    start, end = window.utterances[first].start, window.utterances[stop - 1].end
    return Problem(round(start, 2), round(end, 2), message)
