"""What kind of input a path is, and which files a folder stands for."""

from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

import asr
from speech2title.errors import InputError
from speech2title.readers.files import plain_suffix
from speech2title.readers.folders import is_catalogue, walk
from speech2title.readers.plain import TEXT_SUFFIXES
from speech2title.readers.subtitles import SUBTITLE_SUFFIXES
from speech2title.readers.tables import TABLE_SUFFIXES


class Kind(Enum):
    RECORDING = auto()
    TEXT = auto()
    SUBTITLES = auto()
    TABLE = auto()


_KINDS = {
    **dict.fromkeys(TEXT_SUFFIXES, Kind.TEXT),
    **dict.fromkeys(SUBTITLE_SUFFIXES, Kind.SUBTITLES),
    **dict.fromkeys((*TABLE_SUFFIXES, ".xls", ".ods"), Kind.TABLE),
}


def kind_of(path: Path) -> Kind:
    """Anything not known to be written is tried as a recording."""
    return _KINDS.get(plain_suffix(path), Kind.RECORDING)


def files_in(path: Path) -> Iterator[Path | InputError]:
    """A file itself; a folder's recordings; or, in a folder without any, its written files."""
    if not path.is_dir():
        yield path
        return
    found = list(walk(path, lambda file: file.suffix.lower() in asr.MEDIA_SUFFIXES))
    if not any(isinstance(file, Path) for file in found):
        found = list(walk(path, lambda file: _is_written_input(file, path)))
    yield from found or [
        InputError(f"{path}: holds no recordings, subtitles, text or tables; check the path")
    ]


def _is_written_input(file: Path, folder: Path) -> bool:
    if kind_of(file) is Kind.RECORDING:
        return False
    return not any(is_catalogue(folder / parent) for parent in file.relative_to(folder).parents)
