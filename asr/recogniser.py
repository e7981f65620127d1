"""The way in: recordings to transcripts, with Whisper loaded when the first speech is found."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from asr.errors import AsrError, AudioError, first_line
from asr.settings import DEVICES, ENGINES, Job, OnProgress, Settings
from asr.transcript import Transcript
from asr.whisper.weights import converted_weights, original_weights
from pretrained import WeightsError
from pretrained.hub import OnDownload

if TYPE_CHECKING:
    import numpy as np

    from asr.decoding.decoder import Decoder
    from asr.sound.windows import Window
    from asr.transcription import Transcription
    from asr.whisper.engine import Engine

Label = TypeVar("Label")


class Recogniser:
    def __init__(self, settings: Settings, on_download: OnDownload | None = None) -> None:
        if settings.engine not in ENGINES or settings.device not in DEVICES:
            raise AsrError(
                f"no engine {settings.engine!r} on device {settings.device!r}; "
                f"choose from {', '.join(ENGINES)} and {', '.join(DEVICES)}"
            )
        self._settings = settings
        self._on_download = on_download
        self._decoder: Decoder | None = None

    def transcribe(
        self, source: Path | np.ndarray, on_progress: OnProgress | None = None
    ) -> Transcript:
        """Transcribe a file, or an array of 16 kHz mono floats."""
        [(_, result)] = self._run([(None, source, None)], on_progress)
        if isinstance(result, AudioError):
            raise result
        return result

    def transcribe_many(
        self, jobs: Iterable[Job], on_progress: OnProgress | None = None
    ) -> Iterator[tuple[Job, Transcript | AudioError]]:
        """Results in input order. Windows of several files share batches and cores."""
        return self._run(((job, job.path, job.checkpoint) for job in jobs), on_progress)

    def _run(
        self,
        sources: Iterable[tuple[Label, Path | np.ndarray, Path | None]],
        on_progress: OnProgress | None,
    ) -> Iterator[tuple[Label, Transcript | AudioError]]:
        from asr.transcription import Transcription
        from asr.workers import Workers

        under_way: deque[tuple[Label, Transcription]] = deque()

        def finished(wait: bool) -> Iterator[tuple[Label, Transcript | AudioError]]:
            while under_way and under_way[0][1].collect(wait):
                label, transcription = under_way.popleft()
                yield label, transcription.result()

        workers = Workers(self._load)
        try:
            for label, source, checkpoint in sources:
                transcription = Transcription(source, checkpoint, self._settings, on_progress)
                under_way.append((label, transcription))
                for _ in transcription.read(workers.submit, self._own_share):
                    yield from finished(wait=False)
            workers.finish()
            yield from finished(wait=True)
        finally:
            workers.close()

    def _own_share(self, window: Window) -> float:
        """How likely it is that a window's speech is in the wanted language."""
        return self._load().engine.language_of(window.samples)[self._settings.language]

    def _load(self) -> Decoder:
        from asr.decoding.decoder import Decoder

        if self._decoder is None:
            try:
                self._decoder = Decoder(self._load_engine(), self._settings.language)
            except (ImportError, RuntimeError) as error:  # as where CUDA's libraries are missing
                raise AsrError(
                    f"Whisper can't be started ({first_line(error)}); "
                    "check --device and --engine, or install speech2title again"
                ) from error
        return self._decoder

    def _load_engine(self) -> Engine:
        settings = self._settings
        cores = settings.jobs or _usable_cores()
        if settings.engine == "fast" and settings.device == "cuda":
            from asr.whisper.cuda_engine import CudaEngine, check_device

            check_device()  # before a long download
            return CudaEngine(converted_weights(settings, self._on_download), settings)
        if settings.engine == "fast":
            from asr.whisper.fast_engine import FastEngine

            return FastEngine(converted_weights(settings, self._on_download), settings, cores)
        try:
            from asr.whisper.openai_engine import OpenaiEngine
        except ImportError as error:
            raise WeightsError(
                "the openai engine is not installed; install this package's [openai] extra, "
                "or use --engine fast"
            ) from error
        return OpenaiEngine(original_weights(settings.whisper, self._on_download), settings, cores)


def _usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
