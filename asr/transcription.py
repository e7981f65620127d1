"""One recording on its way through recognition: its windows go out and their text comes back."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from asr.checkpoint import Checkpoint
from asr.decoding.decoder import Heard
from asr.decoding.phrases import Phrase
from asr.errors import AsrError, AudioError, first_line
from asr.sentences import Trace, build_sentences
from asr.settings import OPEN_CHOICE, OnProgress, Settings
from asr.sound.audio import Sound
from asr.sound.detection import detect_frames
from asr.sound.utterances import find_utterances
from asr.sound.windows import Window, pack_windows
from asr.survey import OwnShare, Survey, survey
from asr.transcript import Problem, Transcript
from pretrained import WeightsError


class Transcription:
    def __init__(
        self,
        source: Path | np.ndarray,
        checkpoint: Path | None,
        settings: Settings,
        on_progress: OnProgress | None,
    ) -> None:
        self._source, self._asked = source, settings.choice
        self._survey = Survey(OPEN_CHOICE)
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

    def read(
        self, submit: Callable[[Window], Future[Heard]], own_share: OwnShare
    ) -> Iterator[None]:
        """Hand out the windows that the checkpoint lacks, yielding after each window."""
        with self._failing_alone():
            if isinstance(self._source, Path):
                self._survey = survey(self._source, self._asked, own_share)
                self._sound = Sound(self._source, choice=self._survey.choice)
            for window in pack_windows(find_utterances(detect_frames(self._sound))):
                if self._error:
                    break
                self._traces += map(Trace.of, window.utterances)
                key = self._checkpoint.key(window)
                stored = self._checkpoint.get(key)
                future = _finished(stored) if stored else submit(window)
                self._awaited.append((key, window.utterances[-1].end, future))
                yield
        self._is_read = True
        yield

    def collect(self, wait: bool) -> bool:
        """Take in the windows that are done, in order; return whether that was all of them."""
        while self._awaited and (wait or self._awaited[0][2].done()):
            key, end, future = self._awaited.popleft()
            heard = None
            with self._failing_alone():
                heard = future.result()
            if heard:
                self._checkpoint.add(key, heard)
                self._phrases += heard.phrases
                self._problems += heard.problems
                self._report(end)
        return self._is_read and not self._awaited

    def result(self) -> Transcript | AudioError:
        if not self._error:
            self._report(round(self._sound.seconds, 2))
            with self._failing_alone():
                return self._transcript()
        assert self._error
        return self._error

    def _transcript(self) -> Transcript:
        duration = round(self._sound.seconds, 2)
        # The last frame is padded, and may reach past the end.
        phrases = [
            replace(p, start=min(p.start, duration), end=min(p.end, duration))
            for p in self._phrases
        ]
        return Transcript(
            tuple(build_sentences(phrases, self._traces, self._language)),
            tuple(_merge(self._problems + self._sound.problems)),
            duration,
            self._language,
            self._survey.notes(self._asked, self._sound.tracks_heard),
            *self._survey.choice,
        )

    @contextmanager
    def _failing_alone(self) -> Iterator[None]:
        """Make any fault this recording's failure, unless it would fail all the others too."""
        try:
            yield
        except AudioError as error:
            self._error = error
        except (AsrError, WeightsError):
            raise
        except Exception as error:
            name = self._source if isinstance(self._source, Path) else "audio"
            self._error = AudioError(
                f"{name}: brought out a fault in recognition ({first_line(error)}); "
                "convert it to WAV, and please report it"
            )
            self._error.__cause__ = error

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
