"""Have the tables and the static page follow the changes, without slowing the desk."""

import multiprocessing
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from speech2title.catalogue.operations import Operations
from speech2title.errors import Speech2TitleError
from speech2title.observer import Observer

_PAUSE_SECONDS = 1.0
_RETRY_SECONDS = 10.0
_REST_PER_WRITING = 2


class Publisher:
    """A large catalogue is slow to write, so that is done in a process of its own."""

    def __init__(self, folder: Path, observer: Observer) -> None:
        self.problem: str | None = None
        self._folder = folder
        self._observer = observer
        self._lock = threading.Lock()
        # A desk that was killed may have left them behind, so they start as out of date.
        self._changes, self._published = 1, 0

    @property
    def is_current(self) -> bool:
        return self._published == self._changes

    def note_change(self) -> None:
        self._changes += 1

    def run(self, stop: threading.Event) -> None:
        rest = _PAUSE_SECONDS
        while not stop.wait(rest):
            started = time.monotonic()
            self.publish()
            rest = _PAUSE_SECONDS + _REST_PER_WRITING * (time.monotonic() - started)
            rest += _RETRY_SECONDS * bool(self.problem)

    def publish(self) -> None:
        with self._lock:
            changes = self._changes
            if changes == self._published:
                return
            warnings, problem = _in_another_process(self._folder)
            for warning in (*warnings, *filter(None, {problem} - {self.problem})):
                self._observer.warn(warning)
            self.problem = problem
            self._published = self._published if problem else changes


def _in_another_process(folder: Path) -> tuple[list[str], str | None]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_publish, args=(folder, theirs), daemon=True)
    try:
        with theirs:
            process.start()
        with ours:
            return ours.recv()
    except (EOFError, OSError):
        return [], f"{folder}: writing the tables was cut short; it will be tried again"
    finally:
        if process.pid:
            process.join()


class _Collector(Observer):
    def __init__(self) -> None:
        self.messages: list[str] = []

    def warn(self, message: str) -> None:
        self.messages.append(message)

    fail = warn


def _publish(folder: Path, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C stops the desk, which waits for this
    collector, problem = _Collector(), None
    try:
        Operations(folder, collector).refresh()
    except Speech2TitleError as error:
        problem = str(error)
    with suppress(BrokenPipeError):
        parent.send((collector.messages, problem))
