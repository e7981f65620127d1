"""Find a recording whose archive has moved together with its catalogue since the last run."""

import os
from functools import lru_cache
from pathlib import Path

from speech2title.errors import InputError, unreadable
from speech2title.storage import file_digest


class Locator:
    """Remembers the folders that it has looked for, so make one for each round of questions."""

    def __init__(self, catalogue: Path) -> None:
        homes = (catalogue.absolute(), catalogue.resolve())
        self._near = list(dict.fromkeys(f for home in homes for f in (home, *home.parents[:2])))
        self._folders: dict[Path, list[Path]] = {}

    def is_there(self, path: Path) -> bool:
        return _is_file(path) or bool(self._namesakes(path))

    def locate(self, path: Path, digest: str | None) -> Path:
        """A file in another place counts only if its content is the recording's."""
        if _is_file(path):
            return path
        alike = (file for file in self._namesakes(path) if _digest(file, _times(file)) == digest)
        try:
            return next(alike)
        except OSError as error:
            raise unreadable(path, error) from error
        except StopIteration:
            raise InputError(f"{path}: is not there now; connect its disk or run again") from None

    def _namesakes(self, path: Path) -> list[Path]:
        if path.parent not in self._folders:
            parts = path.parent.parts
            tails = (parts[first:] for first in range(1, len(parts) + 1))
            guesses = (near.joinpath(*tail) for tail in tails for near in self._near)
            self._folders[path.parent] = list(filter(os.path.isdir, guesses))
        return list(filter(_is_file, (f / path.name for f in self._folders[path.parent])))


# Unlike Path's method, it says no where a folder may not be read.
_is_file = os.path.isfile


def _times(file: Path) -> tuple[int, int]:
    stat = file.stat()
    return stat.st_size, stat.st_mtime_ns


@lru_cache(maxsize=1024)
def _digest(file: Path, _times: tuple[int, int]) -> str:
    return file_digest(file)
