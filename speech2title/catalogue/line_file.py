"""A file of lines that several processes add to, and that each reads only the new part of."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_COMPARED_BYTES = 512


class NewLines(NamedTuple):
    from_start: bool
    """The file was replaced or edited, so these lines take the place of all earlier ones."""
    lines: list[bytes]
    rest: bytes
    """What follows the last line end. It comes again with the next lines."""


class LineFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.forget()

    def forget(self) -> None:
        """Make the next `read` start from the top."""
        self._seen: tuple[int, int, int] | None = None
        self._offset = 0
        self._last_bytes = b""

    def read(self) -> NewLines | None:
        """None if nothing has changed, which costs one system call to find out."""
        try:
            if _identity(self.path.stat()) == self._seen:
                return None
            with self.path.open("rb") as file:
                now = _identity(os.fstat(file.fileno()))
                grew = self._seen and now[0] == self._seen[0] and now[1] > self._seen[1]
                file.seek(self._offset - len(self._last_bytes))
                if not grew or file.read(len(self._last_bytes)) != self._last_bytes:
                    self.forget()
                    file.seek(0)
                data = file.read(now[1] - self._offset)
        except (FileNotFoundError, NotADirectoryError):
            was_there = self._seen is not None
            self.forget()
            return NewLines(True, [], b"") if was_there else None
        from_start, self._seen = self._offset == 0, now
        *lines, rest = data.split(b"\n")
        whole = len(data) - len(rest)
        self._offset += whole
        newest = data[max(whole - _COMPARED_BYTES, 0) : whole]
        self._last_bytes = (self._last_bytes + newest)[-_COMPARED_BYTES:]
        return NewLines(from_start, lines, rest)

    def append(self, text: str, *, durably: bool) -> None:
        """Add whole lines, or none if the disk is full. The caller keeps other writers out."""
        data = text.encode(errors="replace")
        with self.path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            if file.read(1) not in (b"", b"\n"):
                data = b"\n" + data
            try:
                while data:
                    data = data[file.write(data) :]
                if durably:
                    os.fsync(file.fileno())
            except OSError as error:
                with suppress(OSError):
                    file.truncate(size)
                raise OSError(error.errno, error.strerror, str(self.path)) from error
        if durably and not size:
            _keep_name(self.path)


def _identity(stat: os.stat_result) -> tuple[int, int, int]:
    return stat.st_ino, stat.st_size, stat.st_mtime_ns


def _keep_name(path: Path) -> None:
    """A new file survives a power cut only once its folder is on disk too."""
    with suppress(OSError):  # Windows can't open a folder, and has no need to
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
