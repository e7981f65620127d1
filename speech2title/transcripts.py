"""Recognition behind a cache, so that no recording is transcribed twice."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path

from platformdirs import user_cache_path

import asr
from asr.download import SIZES
from speech2title.errors import InputError, unreadable
from speech2title.storage import file_digest, revision, short_hash, write_atomically

OnSeconds = Callable[[float], None]
Outcome = tuple[Path, asr.Transcript | InputError]

# The recogniser reads ahead for work; past this many cached files it is told there is none.
_LOOK_AHEAD_FILES = 32


def user_cache() -> Path:
    folder = os.environ.get("SPEECH2TITLE_CACHE") or user_cache_path("speech2title", False)
    return Path(folder) / "transcripts"


def is_weights_path(whisper: str) -> bool:
    """An official size wins over a folder that happens to bear its name."""
    return whisper not in SIZES and Path(whisper).expanduser().exists()


@dataclass(frozen=True)
class Fingerprint:
    """A file's content, with the size and time that let a later run trust it unread."""

    size: int
    modified_ns: int
    digest: str

    @classmethod
    def of(cls, path: Path, known: "Fingerprint | None" = None) -> "Fingerprint":
        try:
            if known and known.is_current(path):
                return known
            stat = path.stat()
            return cls(stat.st_size, stat.st_mtime_ns, file_digest(path))
        except OSError as error:
            raise unreadable(path, error) from error

    def is_current(self, path: Path) -> bool:
        try:
            stat = path.stat()
        except OSError:
            return False
        return (stat.st_size, stat.st_mtime_ns) == (self.size, self.modified_ns)


@dataclass
class _Wanted:
    path: Path
    key: str = ""
    error: InputError | None = None
    needs_whisper: bool = False
    checkpoint: Path | None = None
    held: ExitStack = field(default_factory=ExitStack)


class Transcriber:
    """Transcripts are read from any of `folders`, and kept in each that can be written."""

    def __init__(
        self, settings: asr.Settings, folders: Sequence[Path], recogniser: "asr.Recogniser"
    ) -> None:
        self.recogniser = recogniser
        self.heard_seconds = 0.0
        self._settings = settings
        self._folders = folders
        self._fingerprints: dict[Path, Fingerprint] = {}

    @cached_property
    def signature(self) -> str:
        """All that a transcript depends on, besides the recording."""
        whisper = self._settings.whisper
        if is_weights_path(whisper):
            whisper = revision(Path(whisper).expanduser())
        return short_hash(whisper, self._settings.engine, self._settings.language)

    def fingerprint(self, path: Path, known: Fingerprint | None = None) -> Fingerprint:
        self._fingerprints[path] = Fingerprint.of(path, self._fingerprints.get(path, known))
        return self._fingerprints[path]

    def is_cached(self, digest: str) -> bool:
        return self._load(short_hash(digest, self.signature)) is not None

    def transcribe_many(
        self,
        paths: Iterable[Path],
        on_progress: OnSeconds,
        on_reuse: OnSeconds,
    ) -> Iterator[Outcome]:
        """In input order. The callbacks get seconds recognised, and seconds found in the cache."""
        wanted = map(self._want, paths)
        for first in wanted:
            if first.needs_whisper:
                yield from self._recognise(chain([first], wanted), on_progress, on_reuse)
            else:
                yield self._reuse(first, on_reuse)

    def _want(self, path: Path) -> _Wanted:
        try:
            digest = self.fingerprint(path).digest
        except InputError as error:
            return _Wanted(path, error=error)
        key = short_hash(digest, self.signature)
        return _Wanted(path, key, needs_whisper=self._load(key) is None)

    def _recognise(
        self, wanted: Iterator[_Wanted], on_progress: OnSeconds, on_reuse: OnSeconds
    ) -> Iterator[Outcome]:
        waiting: deque[_Wanted] = deque()

        def heard(seconds: float) -> None:
            self.heard_seconds += seconds
            on_progress(seconds)

        outcomes = self.recogniser.transcribe_many(self._jobs(wanted, waiting), heard)
        try:
            for _, outcome in outcomes:
                while not waiting[0].needs_whisper:
                    yield self._reuse(waiting.popleft(), on_reuse)
                finished = self._finish(waiting[0], outcome)
                yield waiting.popleft().path, finished
            while waiting:
                yield self._reuse(waiting.popleft(), on_reuse)
        finally:
            for unfinished in list(waiting):
                unfinished.held.close()

    def _jobs(self, wanted: Iterator[_Wanted], waiting: deque[_Wanted]) -> Iterator[asr.Job]:
        cached_in_a_row = 0
        for item in wanted:
            waiting.append(item)
            if item.needs_whisper:
                self._claim_checkpoint(item)
                yield asr.Job(item.path, item.checkpoint)
            cached_in_a_row = 0 if item.needs_whisper else cached_in_a_row + 1
            if cached_in_a_row >= _LOOK_AHEAD_FILES:
                return

    def _claim_checkpoint(self, item: _Wanted) -> None:
        """Two jobs on the same content must not append to one file, so the second goes without."""
        from filelock import FileLock, Timeout

        for folder in self._writable[:1]:
            lock = folder / f"{item.key}.lock"
            with suppress(Timeout):
                item.held.enter_context(FileLock(lock, timeout=0, thread_local=False))
                item.checkpoint = lock.with_suffix(".checkpoint")

    def _finish(
        self, item: _Wanted, outcome: asr.Transcript | asr.AudioError
    ) -> asr.Transcript | InputError:
        with item.held:
            # A file that grew meanwhile no longer has the content that the key names.
            unchanged = self._fingerprints[item.path].is_current(item.path)
            if isinstance(outcome, asr.Transcript) and unchanged:
                self._store(item.key, outcome)
            if item.checkpoint:
                item.checkpoint.unlink(missing_ok=True)
        if item.checkpoint:
            with suppress(OSError):
                item.checkpoint.with_suffix(".lock").unlink()
        return outcome if isinstance(outcome, asr.Transcript) else InputError(str(outcome))

    def _reuse(self, item: _Wanted, on_reuse: OnSeconds) -> Outcome:
        transcript = None if item.error else self._load(item.key)
        if transcript is None:
            vanished = InputError(f"{item.path}: its transcript was just deleted; run again")
            return item.path, item.error or vanished
        self._store(item.key, transcript, replace=False)
        on_reuse(transcript.duration)
        return item.path, transcript

    @cached_property
    def _writable(self) -> list[Path]:
        for folder in self._folders:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
        return [folder for folder in self._folders if os.access(folder, os.W_OK)]

    def _load(self, key: str) -> asr.Transcript | None:
        for folder in self._folders:
            with suppress(OSError, UnicodeDecodeError, asr.AsrError):
                return asr.Transcript.from_json(_file(folder, key).read_text("utf-8"))
        return None

    def _store(self, key: str, transcript: asr.Transcript, *, replace: bool = True) -> None:
        for folder in self._writable:
            if replace or not _file(folder, key).exists():
                write_atomically(_file(folder, key), transcript.to_json(), locked=False)


def _file(folder: Path, key: str) -> Path:
    return folder / key[:2] / f"{key}.json"
