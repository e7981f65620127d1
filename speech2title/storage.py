"""Writing files so that a crash leaves the old content or the new, never half of either."""

import hashlib
import json
import os
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def atomic_writer(path: Path, *, locked: bool = True) -> Iterator[TextIO]:
    """Open `path` for UTF-8 text that takes its place only when the block ends well.

    A caller that holds a lock reuses one temporary name, so a killed run leaves no litter.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{short_hash(path.name) if locked else secrets.token_hex(8)}.part")
    try:
        with temporary.open("w", encoding="utf-8", errors="replace", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        temporary.unlink(missing_ok=True)


def write_atomically(path: Path, text: str, *, locked: bool = True) -> None:
    with atomic_writer(path, locked=locked) as file:
        file.write(text)


def remove_unfinished(folder: Path) -> None:
    """Delete what killed writers left. The caller holds the lock that they all take."""
    for file in folder.glob(f".{'[0-9a-f]' * 20}.part"):
        file.unlink()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def text_digest(text: str) -> str:
    """The `file_digest` of a file that `write_atomically` gave this text."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def checksum(text: str) -> str:
    """Eight characters that tell one text from another. Cheap, and no proof against forgery."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def short_hash(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()[:20]


def revision(path: Path) -> str:
    """A value that changes whenever a file, or a file directly inside a folder, does."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    stats = [(file.name, file.stat()) for file in files if file.is_file()]
    return short_hash([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats])
