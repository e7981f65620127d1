"""Transcripts on disk, found by a recording's content and the recogniser's settings."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from platformdirs import user_cache_path

import asr
from asr.transcript import TRANSCRIPT_VERSION
from asr.whisper.weights import SIZES, recognition_facts
from speech2title.errors import NewerFormat, unreadable
from speech2title.inputs.folders import is_there
from speech2title.storage import file_digest, revision, short_hash, write_atomically


def user_cache() -> Path:
    chosen = os.environ.get("SPEECH2TITLE_CACHE")
    return Path(chosen or user_cache_path("speech2title", appauthor=False)) / "transcripts"


def is_weights_path(whisper: str) -> bool:
    """An official size wins over a folder that happens to bear its name."""
    return whisper not in SIZES and is_there(os.path.expanduser(whisper))  # noqa: PTH111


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


class TranscriptCache:
    """Transcripts are read from any of `folders`, and kept in each that can be written."""

    def __init__(self, folders: Sequence[Path], settings: asr.Settings) -> None:
        whisper = settings.whisper
        if is_weights_path(whisper):
            whisper = revision(Path(whisper).expanduser())
        self.signature = short_hash(whisper, *recognition_facts(settings))
        self._folders = folders
        self._readable = [self.signature]
        if not any(settings.choice):
            # Release 1.0.0's key. Its transcripts took days to make, and people corrected them.
            self._readable.append(short_hash(whisper, settings.engine, settings.language))

    def load(self, digest: str) -> asr.Transcript | None:
        """None if there is none, or only a damaged one."""
        for file in self._stored(digest):
            with suppress(OSError, UnicodeDecodeError, asr.AsrError):
                return asr.Transcript.from_json(file.read_text("utf-8"))
        return None

    def newer(self, digest: str) -> NewerFormat | None:
        """The error for a transcript that `load` can't read, but that must not be replaced."""
        for file in self._stored(digest):
            with suppress(OSError, ValueError, KeyError, TypeError):
                if json.loads(file.read_bytes())["version"] > TRANSCRIPT_VERSION:
                    return NewerFormat(f"{file}: the transcript")
        return None

    def store(self, digest: str, transcript: asr.Transcript, *, replace: bool = True) -> None:
        for file in (self._file(folder, digest) for folder in self._writable):
            if replace or not file.exists():
                write_atomically(file, transcript.to_json(), locked=False)

    @contextmanager
    def checkpoint(self, digest: str) -> Iterator[Path | None]:
        """A file for a recording's finished windows.

        Two jobs on the same content must not append to one file, so the second gets None.
        """
        from filelock import FileLock, Timeout

        file = None
        with ExitStack() as held:
            for folder in self._writable[:1]:
                lock = folder / self._file(folder, digest).with_suffix(".lock").name
                with suppress(Timeout):
                    held.enter_context(FileLock(lock, timeout=0))
                    file = lock.with_suffix(".checkpoint")
            yield file
        if file:
            with suppress(OSError):
                file.with_suffix(".lock").unlink()

    @cached_property
    def _writable(self) -> list[Path]:
        for folder in self._folders:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
        return [folder for folder in self._folders if os.access(folder, os.W_OK)]

    def _stored(self, digest: str) -> list[Path]:
        return [self._file(f, digest, key) for f in self._folders for key in self._readable]

    def _file(self, folder: Path, digest: str, signature: str = "") -> Path:
        return folder / digest[:2] / f"{digest}-{(signature or self.signature)[:12]}.json"
