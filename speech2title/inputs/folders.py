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


def is_there(path: os.PathLike[str] | str) -> bool:
    """Unlike Path.exists, it raises nothing for a dead network share or a closed folder."""
    return os.path.exists(path)  # noqa: PTH110


def walk(folder: Path, wanted: Callable[[Path], bool]) -> Iterator[Path | InputError]:
    """The wanted files under `folder`, and an error for each entry that can't be read."""
    return _walk(folder, wanted, ())


def _walk(
    folder: Path, wanted: Callable[[Path], bool], ancestors: tuple[Path, ...]
) -> Iterator[Path | InputError]:
    try:
        real = Path(os.path.realpath(folder))
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield unreadable(folder, error)
        return
    if real in ancestors:  # a link back up the tree
        return
    for entry in (entry for entry in entries if not entry.name.startswith(_IGNORED_PREFIXES)):
        path = folder / entry.name
        try:
            is_folder = entry.is_dir()
        except OSError as error:  # such as a link to itself
            yield unreadable(path, error)
            continue
        if is_folder:
            yield from _walk(path, wanted, (*ancestors, real))
        elif (entry.is_file() or not is_there(path)) and wanted(path):  # a pipe would never end
            yield path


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
    from speech2title.inputs.encoding import decode

    try:
        return decode(raw, "")
    except InputError:
        return raw.decode("ascii", "backslashreplace")
