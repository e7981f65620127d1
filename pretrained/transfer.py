"""Download one of the hub's files, carrying on from where any earlier run stopped.

The hub's own client throws an unfinished file away, and retries for ever if a mirror breaks off
and can't resume.
"""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from huggingface_hub import HfFileMetadata

_FRUITLESS_TRIES = 3
_PAUSE_SECONDS = 1.0
_PARTIAL_CONTENT = 206
_SHA256_DIGITS = 64


class Corrupted(Exception):
    """The file is not the one that the hub described."""


def transfer(file: "HfFileMetadata", path: Path, on_size: Callable[[int], None]) -> None:
    from filelock import FileLock

    partial = path.with_name(f"{path.name}.incomplete")
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.parents[1].with_name(f"{path.name}.lock")):
        if path.is_file():
            on_size(path.stat().st_size)
            return
        partial.touch()
        _complete(file, partial, on_size)
        if not _matches(file, partial):
            partial.unlink()
            raise Corrupted(path.name)
        partial.replace(path)


def _complete(file: "HfFileMetadata", partial: Path, on_size: Callable[[int], None]) -> None:
    """Goes on for as long as each few tries get further than any before."""
    furthest, fruitless = partial.stat().st_size, 0
    on_size(furthest)
    while file.size is None or partial.stat().st_size < file.size:
        try:
            _append(file.location, partial, on_size)
            return
        except Exception as error:
            size = partial.stat().st_size
            furthest, fruitless = max(furthest, size), 0 if size > furthest else fruitless + 1
            is_disks_fault = isinstance(error, OSError) and error.errno
            if is_disks_fault or fruitless == _FRUITLESS_TRIES:
                raise
            time.sleep(_PAUSE_SECONDS * fruitless)


def _append(address: str, partial: Path, on_size: Callable[[int], None]) -> None:
    from huggingface_hub import get_session
    from huggingface_hub.constants import HF_HUB_DOWNLOAD_TIMEOUT

    start = partial.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    request = get_session().stream("GET", address, headers=headers, timeout=HF_HUB_DOWNLOAD_TIMEOUT)
    with request as response:
        response.raise_for_status()
        with partial.open("ab" if response.status_code == _PARTIAL_CONTENT else "wb") as target:
            for piece in response.iter_bytes():
                target.write(piece)
                on_size(target.tell())


def _matches(file: "HfFileMetadata", partial: Path) -> bool:
    """The hub names a large file by its SHA-256."""
    if file.size not in (None, partial.stat().st_size):
        return False
    if len(file.etag or "") != _SHA256_DIGITS:
        return True
    with partial.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == file.etag
