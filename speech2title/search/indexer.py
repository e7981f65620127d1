"""Keep the index in step with the catalogue, whoever changes it."""

import sqlite3
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from speech2title.catalogue.operations import Operations
from speech2title.catalogue.view import ListedRecording
from speech2title.errors import OutputError, Speech2TitleError
from speech2title.inputs.folders import STATE_FOLDER
from speech2title.search.index import Index, IndexedRecording, is_damage

INDEX_FILE = "index.sqlite"
_RECORDINGS_A_STEP = 20
_LOCK_POLL_SECONDS = 0.005


class Indexer:
    """Several processes may each have one, such as the desk and a search."""

    def __init__(self, folder: Path, operations: Operations) -> None:
        self._file = folder / STATE_FOLDER / INDEX_FILE
        self.index = Index(self._file)
        self._operations = operations
        self._one_thread = threading.Lock()
        self._lock = FileLock(self._file.with_suffix(".lock"), poll_interval=_LOCK_POLL_SECONDS)
        self._waiting: set[str] = set()
        self._is_damaged = False
        with self.explaining():
            self._open()

    def catch_up(self) -> Iterator[float]:
        """Index whatever has changed. Yields the share that is done, before each step."""
        with self.explaining():
            if self._is_damaged or not self.index.is_usable():
                self._open()
            self._waiting |= self._operations.poll()
            sources = sorted(self._waiting)
            for first in range(0, len(sources), _RECORDINGS_A_STEP):
                yield first / len(sources)
                self.update(step := sources[first : first + _RECORDINGS_A_STEP])
                self._waiting.difference_update(step)

    def update(self, sources: Collection[str]) -> None:
        """Index those of the recordings that have changed."""
        with self._one_thread, self._lock:
            indexed = self.index.revisions(sources)
            now = {source: self._operations.recording(source) for source in sources}
            gone = [s for s, recording in now.items() if not recording and s in indexed]
            changed = [r for s, r in now.items() if r and r.revision != indexed.get(s)]
            if gone or changed:
                self.index.update([*map(self._listing, changed)], gone)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self.explain(error) from error

    def explain(self, error: sqlite3.Error) -> OutputError:
        """Also has a damaged index rebuilt at the next `catch_up`."""
        if is_damage(error):
            self._is_damaged = True
            return OutputError(f"{self._file}: is damaged, and will be made again")
        return OutputError(
            f"{self._file}: can't be written ({error}); "
            "check free space and permissions, close it if it is open, and run again"
        )

    def clear_if_damaged(self) -> None:
        """For a process that ends before its next `catch_up`."""
        if self._is_damaged:
            self._open()

    def _open(self) -> None:
        with self._one_thread, self._lock:
            if self._is_damaged or not self.index.is_usable():
                self.index.clear()
            self._is_damaged = False
            self._operations.poll()  # all that it has to tell is compared below
            now = {s: recording.revision for s, recording in self._operations.recordings().items()}
            self._waiting |= {source for source, _ in now.items() ^ self.index.revisions().items()}

    def _listing(self, recording: ListedRecording) -> IndexedRecording:
        if recording.state == "failed":
            return IndexedRecording(recording)
        try:
            view = self._operations.view(recording.source)
        except Speech2TitleError as error:
            # With no revision, it is tried again at its next change or the next start.
            return IndexedRecording(
                replace(recording, state="failed", reason=str(error), revision="")
            )
        return IndexedRecording(view.recording, view.result.warnings, view.segments)
