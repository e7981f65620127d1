"""Walking a folder tree in a fixed order."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from speech2title.errors import InputError, unreadable

STATE_FOLDER = ".speech2title"
"""Marks a catalogue, and holds what its next run needs."""
CORRECTIONS_FILE = "corrections.jsonl"

# Hidden files include macOS's "._" twins; "~$" marks a workbook that is open in Excel.
_IGNORED_PREFIXES = (".", "~$", "$RECYCLE.BIN", "@eaDir", "System Volume Information")


def is_catalogue(folder: Path) -> bool:
    return (folder / STATE_FOLDER).is_dir()


def walk(folder: Path, wanted: Callable[[Path], bool]) -> Iterator[Path | InputError]:
    """The wanted files under `folder`, and an error for each subfolder that can't be listed."""
    return _walk(folder, wanted, ())


def _walk(
    folder: Path, wanted: Callable[[Path], bool], ancestors: tuple[Path, ...]
) -> Iterator[Path | InputError]:
    try:
        real = folder.resolve()
        with os.scandir(folder) as listing:
            entries = sorted((entry.name, entry.is_dir()) for entry in listing)
    except OSError as error:
        yield unreadable(folder, error)
        return
    if real in ancestors:  # a link back up the tree
        return
    for name, is_folder in entries:
        if name.startswith(_IGNORED_PREFIXES):
            continue
        if is_folder:
            yield from _walk(folder / name, wanted, (*ancestors, real))
        elif wanted(folder / name):
            yield folder / name


def readable_name(path: os.PathLike[str] | str) -> str:
    """A path as text, even one that an old Chinese system wrote in its own encoding."""
    name = os.fspath(path)
    try:
        name.encode()
    except UnicodeEncodeError:
        return "/".join(map(_readable_part, os.fsencode(name).split(b"/")))
    return name


def system_name(name: str) -> str:
    """A name that the file system accepts, even where its locale has no Chinese."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode(errors="replace"))
    return name


def _readable_part(raw: bytes) -> str:
    from speech2title.readers.encoding import decode

    try:
        return decode(raw, "")
    except InputError:
        return raw.decode("ascii", "backslashreplace")
