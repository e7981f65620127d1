"""One recording on its way through recognition: its windows go out and their text comes back."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

import numpy as np

from asr.checkpoint import Checkpoint
from asr.decoding.decoder import Heard
from asr.decoding.phrases import Phrase
from asr.errors import AudioError
from asr.sentences import Trace, build_sentences
from asr.settings import OnProgress, Settings
from asr.sound.audio import Sound
from asr.sound.detection import detect_frames
from asr.sound.utterances import find_utterances
from asr.sound.windows import Window, pack_windows
from asr.transcript import Problem, Transcript


class Transcription:
    def __init__(
        self,
        source: Path | np.ndarray,
        checkpoint: Path | None,
        settings: Settings,
        on_progress: OnProgress | None,
    ) -> None:
        self._sound = Sound(source)
        self._checkpoint = Checkpoint(checkpoint, settings)
        self._language = settings.language
        self._on_progress = on_progress
        self._reported = 0.0
        self._awaited: deque[tuple[str, float, Future[Heard]]] = deque()
        self._traces: list[Trace] = []
        self._phrases: list[Phrase] = []
        self._problems: list[Problem] = []
        self._error: AudioError | None = None
        self._is_read = False

    def read(self, submit: Callable[[Window], Future[Heard]]) -> Iterator[None]:
        """Hand out the windows that the checkpoint lacks, yielding after each window."""
        try:
            for window in pack_windows(find_utterances(detect_frames(self._sound))):
                self._traces += map(Trace.of, window.utterances)
                key = self._checkpoint.key(window)
                stored = self._checkpoint.get(key)
                future = _finished(stored) if stored else submit(window)
                self._awaited.append((key, window.utterances[-1].end, future))
                yield
        except AudioError as error:
            self._error = error
        self._is_read = True
        yield

    def collect(self, wait: bool) -> bool:
        """Take in the windows that are done, in order; return whether that was all of them."""
        while self._awaited and (wait or self._awaited[0][2].done()):
            key, end, future = self._awaited.popleft()
            heard = future.result()
            self._checkpoint.add(key, heard)
            self._phrases += heard.phrases
            self._problems += heard.problems
            self._report(end)
        return self._is_read and not self._awaited

    def result(self) -> Transcript | AudioError:
        if self._error:
            return self._error
        duration = round(self._sound.seconds, 2)
        self._report(duration)
        # The last frame is padded, and may reach past the end.
        phrases = [
            replace(p, start=min(p.start, duration), end=min(p.end, duration))
            for p in self._phrases
        ]
        sentences = build_sentences(phrases, self._traces, self._language)
        problems = _merge(self._problems + self._sound.problems)
        return Transcript(tuple(sentences), tuple(problems), duration, self._language)

    def _report(self, seconds: float) -> None:
        seconds = min(seconds, self._sound.seconds)
        if self._on_progress and seconds > self._reported:
            self._on_progress(seconds - self._reported)
            self._reported = seconds


def _finished(heard: Heard) -> Future[Heard]:
    future: Future[Heard] = Future()
    future.set_result(heard)
    return future


def _merge(problems: list[Problem]) -> list[Problem]:
    """In order of time, with one problem for each unbroken stretch of the same trouble."""
    merged: list[Problem] = []
    for problem in sorted(problems, key=lambda problem: (problem.message, problem.start)):
        if merged and merged[-1].message == problem.message and problem.start - merged[-1].end < 5:
            merged[-1] = replace(merged[-1], end=max(problem.end, merged[-1].end))
        else:
            merged.append(problem)
    return sorted(merged, key=lambda problem: problem.start)
