"""The addresses at which the page looks for a recording."""

import os
from pathlib import Path
from urllib.parse import quote


class Links:
    """Relative, so that an archive and its catalogue can move together.

    A browser takes ".." from the address as it was typed, not from where a symbolic link leads,
    so a catalogue that is reached through one needs an address for each way in.
    """

    def __init__(self, catalogue: Path) -> None:
        self._named = catalogue.absolute()
        self._real = catalogue.resolve()

    def to(self, recording: Path) -> list[str]:
        """The last one holds from the catalogue's real folder."""
        real = Path(os.path.realpath(recording.parent), recording.name)
        urls = [_relative(recording, self._named), _relative(real, self._real)]
        return urls[1:] if urls[0] == urls[1] else urls

    def real_folder(self) -> str:
        return f"{self._real.as_uri()}/"


def _relative(path: Path, folder: Path) -> str:
    try:
        return quote(os.fsencode(Path(os.path.relpath(path, folder)).as_posix()))
    except ValueError:  # another drive
        return path.as_uri()
