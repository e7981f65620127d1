"""One thread per core, each encoding windows one by one and decoding them in batches."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, Queue
from threading import Thread
from typing import Any

from asr.decoding.decoder import Decoder, Heard
from asr.sound.windows import Window
from asr.whisper.engine import Engine

POLL_SECONDS = 0.2

Batch = list[tuple[Window, Any, Future[Heard]]]


class Workers:
    """Workers take single windows, so they all run out of work at about the same time."""

    def __init__(self, load_decoder: Callable[[], Decoder]) -> None:
        self._load_decoder = load_decoder
        self._waiting: Queue[tuple[Window, Future[Heard]]] = Queue()
        self._threads: list[Thread] = []
        self._is_finishing = self._is_abandoned = False

    def submit(self, window: Window) -> Future[Heard]:
        """Blocks while the workers are behind, so a long recording is never read far ahead."""
        if not self._threads:
            decoder = self._load_decoder()
            self._waiting = Queue(2 * decoder.engine.workers)
            for _ in range(decoder.engine.workers):
                thread = Thread(target=self._work, args=[decoder], daemon=True)
                thread.start()
                self._threads.append(thread)
        future: Future[Heard] = Future()
        self._waiting.put((window, future))
        return future

    def finish(self) -> None:
        """No more windows will come: decode the batches as they are."""
        self._is_finishing = True

    def close(self) -> None:
        """Drop unfinished work, and wait for the engine calls under way."""
        self._is_finishing = self._is_abandoned = True
        for thread in self._threads:
            thread.join()

    def _work(self, decoder: Decoder) -> None:
        while batch := self._gather(decoder.engine):
            _hear(decoder, batch)

    def _gather(self, engine: Engine) -> Batch:
        batch: Batch = []
        while len(batch) < engine.batch_size and not self._is_abandoned:
            was_finishing = self._is_finishing
            try:
                window, future = self._waiting.get(not was_finishing, POLL_SECONDS)
            except Empty:
                if batch or was_finishing:
                    break
                continue
            try:
                batch.append((window, engine.encode(window.samples), future))
            except Exception as error:
                future.set_exception(error)
        return [] if self._is_abandoned else batch


def _hear(decoder: Decoder, batch: Batch) -> None:
    windows, encodings, futures = zip(*batch, strict=True)
    try:
        results = decoder.hear(windows, encodings)
    except Exception as error:
        if len(batch) == 1:
            futures[0].set_exception(error)
        else:  # the other windows may be other files'
            for item in batch:
                _hear(decoder, [item])
    else:
        for future, heard in zip(futures, results, strict=True):
            future.set_result(heard)
