"""Notice what changes while the desk runs: a batch's results, and disks that come and go."""

import threading
import time
from pathlib import Path

from speech2title.errors import Speech2TitleError, public_errors
from speech2title.media.locating import Locator
from speech2title.search.indexer import Indexer

_POLL_SECONDS = 0.5
_LEAST_SECONDS_BETWEEN_SEARCHES = 5.0
_REST_PER_SEARCH = 100


class Watcher:
    def __init__(self, folder: Path, indexer: Indexer) -> None:
        self.share = 0.0
        """How much of what was found changed has been indexed."""
        self.problem: str | None = None
        self._folder = folder
        self._indexer = indexer
        self._next_search = 0.0

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                with public_errors(), self._indexer.explaining():
                    self._look(stop)
                self.problem = None
            except Speech2TitleError as error:
                self.problem = str(error)
            stop.wait(_POLL_SECONDS)

    def _look(self, stop: threading.Event) -> None:
        for share in self._indexer.catch_up():
            if stop.is_set():
                return
            self.share = share or self.share  # a single step is not worth showing
        if self.share < 1 or time.monotonic() >= self._next_search:
            self._search_for_files()
        self.share = 1.0

    def _search_for_files(self) -> None:
        """A disk may be taken away or brought back with no run to notice it."""
        started, locator, index = time.monotonic(), Locator(self._folder), self._indexer.index
        index.set_missing({s for s, path in index.paths().items() if not locator.is_there(path)})
        rest = _REST_PER_SEARCH * (time.monotonic() - started)
        self._next_search = started + max(_LEAST_SECONDS_BETWEEN_SEARCHES, rest)
