"""Recognition behind the cache, so that no recording is transcribed twice."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

import asr
from speech2title.cache import Fingerprint, TranscriptCache
from speech2title.errors import InputError
from speech2title.observer import Observer

Outcome = tuple[Path, asr.Transcript | InputError]

# The recogniser reads ahead for work; past this many files it is told there is none for now.
_LOOK_AHEAD_FILES = 64


@dataclass
class _Wanted:
    path: Path
    found: Fingerprint
    needs_whisper: bool
    error: InputError | None = None
    checkpoint: Path | None = None
    held: ExitStack = field(default_factory=ExitStack)


class Transcriber:
    def __init__(
        self, recogniser: asr.Recogniser, cache: TranscriptCache, observer: Observer
    ) -> None:
        self.recogniser = recogniser
        self.cache = cache
        self.heard_seconds = 0.0
        self._observer = observer
        self._fingerprints: dict[Path, Fingerprint] = {}

    def fingerprint(self, path: Path, known: Fingerprint | None = None) -> Fingerprint:
        """Reads the file only if it changed since it was last seen, or since `known` was taken."""
        self._fingerprints[path] = Fingerprint.of(path, self._fingerprints.get(path, known))
        return self._fingerprints[path]

    def reused_or_heard(self, paths: Iterable[Path]) -> Iterator[Outcome]:
        """In input order."""
        wanted = map(self._want, paths)
        for first in wanted:
            if first.needs_whisper:
                yield from self._recognise(chain([first], wanted))
            else:
                yield self._reuse(first)

    def _want(self, path: Path) -> _Wanted:
        try:
            found = self.fingerprint(path)
        except InputError as error:
            return _Wanted(path, Fingerprint(0, 0, ""), needs_whisper=False, error=error)
        if self.cache.load(found.digest) is not None:
            return _Wanted(path, found, needs_whisper=False)
        newer = self.cache.newer(found.digest)
        return _Wanted(path, found, needs_whisper=not newer, error=newer)

    def _recognise(self, wanted: Iterator[_Wanted]) -> Iterator[Outcome]:
        waiting: deque[_Wanted] = deque()
        try:
            for _, outcome in self.recogniser.transcribe_many(
                self._jobs(wanted, waiting), self._heard
            ):
                while not waiting[0].needs_whisper:
                    yield self._reuse(waiting.popleft())
                finished = self._finish(waiting[0], outcome)
                yield waiting.popleft().path, finished
            while waiting:
                yield self._reuse(waiting.popleft())
        finally:
            for unfinished in waiting:
                unfinished.held.close()

    def _heard(self, seconds: float) -> None:
        self.heard_seconds += seconds
        self._observer.heard(seconds)

    def _jobs(self, wanted: Iterator[_Wanted], waiting: deque[_Wanted]) -> Iterator[asr.Job]:
        for item in wanted:
            waiting.append(item)
            if item.needs_whisper:
                item.checkpoint = item.held.enter_context(self.cache.checkpoint(item.found.digest))
                yield asr.Job(item.path, item.checkpoint)
            if len(waiting) >= _LOOK_AHEAD_FILES:
                return

    def _finish(
        self, item: _Wanted, outcome: asr.Transcript | asr.AudioError
    ) -> asr.Transcript | InputError:
        with item.held:
            # A file that grew meanwhile no longer has the content that the digest names.
            if isinstance(outcome, asr.Transcript) and item.found.is_current(item.path):
                self.cache.store(item.found.digest, outcome)
            if item.checkpoint:
                item.checkpoint.unlink(missing_ok=True)
        return outcome if isinstance(outcome, asr.Transcript) else InputError(str(outcome))

    def _reuse(self, item: _Wanted) -> Outcome:
        if item.error:
            return item.path, item.error
        transcript = self.cache.load(item.found.digest)
        if transcript is None:
            return item.path, InputError(f"{item.path}: its transcript was just deleted; run again")
        self.cache.store(item.found.digest, transcript, replace=False)
        self._observer.reused(transcript.duration)
        return item.path, transcript
