"""Name each input file within the catalogue, the same way in every run."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath

from speech2title.cache import Fingerprint
from speech2title.catalogue.ledger import Ledger
from speech2title.errors import InputError, UsageError
from speech2title.readers.dates import date_in_path
from speech2title.readers.folders import readable_name
from speech2title.readers.inputs import files_in

_FILES_COMPARED = 5


@dataclass(frozen=True)
class Item:
    path: Path
    source: str
    date: str | None


@dataclass
class Inventory:
    items: list[Item] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    folders: list[PurePosixPath] = field(default_factory=list)
    """The catalogue's folders whose files were all listed."""


def take_inventory(inputs: Sequence[Path], ledger: Ledger) -> Inventory:
    inventory = Inventory()
    files: dict[Path, None] = {}
    listed = []
    for path in (Path(os.path.abspath(path)) for path in inputs):  # noqa: PTH100  (links stay)
        missing = InputError(f"{path}: no such file or folder; check the path")
        found = list(files_in(path)) if path.exists() else [missing]
        errors = [error for error in found if isinstance(error, InputError)]
        files.update(dict.fromkeys(file for file in found if isinstance(file, Path)))
        inventory.errors += errors
        if len(errors) < len(found):
            listed.append((path, path.is_dir() and not errors))
    _place_new_folder([path for path, _ in listed], list(files), ledger)
    roots = _roots(ledger)
    inventory.items = [_item(file, roots) for file in files]
    inventory.folders = [
        PurePosixPath(_item(path, roots).source) for path, whole in listed if whole
    ]
    return inventory


def _roots(ledger: Ledger) -> list[tuple[Path, str]]:
    """Deepest first, so that a file keeps its name when a folder above it is added."""
    roots = [(Path(folder), prefix) for folder, prefix in ledger.roots.items()]
    return sorted(roots, key=lambda root: len(root[0].parts), reverse=True)


def _item(path: Path, roots: Iterable[tuple[Path, str]]) -> Item:
    root, prefix = next(root for root in roots if path.is_relative_to(root[0]))
    within = readable_name(path.relative_to(root).as_posix())
    # Folders above the archive, such as a backup's, say nothing about the broadcast.
    date = date_in_path(PurePosixPath(readable_name(root.name), within))
    return Item(path, str(PurePosixPath(prefix, within)), date)


def _place_new_folder(inputs: list[Path], files: list[Path], ledger: Ledger) -> None:
    """The first archive is the catalogue's top; a later one gets a folder, unless it moved."""
    known = [root for root, _ in _roots(ledger)]
    new = [path for path in inputs if not any(map(path.is_relative_to, known))]
    if not new:
        return
    try:
        root = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in new]))
    except ValueError as error:
        raise UsageError("the inputs are on different drives; run once for each drive") from error
    arrivals = [file for file in files if not any(map(file.is_relative_to, known))]
    prefix = _former_prefix(root, arrivals, ledger) if ledger.entries else ""
    if prefix is None:
        taken = {source.split("/")[0].casefold() for source in ledger.entries}
        name = readable_name(root.name) or "archive"
        names = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
        prefix = next(name for name in names if name.casefold() not in taken)
    ledger.add_root(root, prefix)


def _former_prefix(root: Path, files: list[Path], ledger: Ledger) -> str | None:
    """Where this folder's files already stand in the catalogue, if it was moved or copied."""
    by_size: dict[int, list[str]] = {}
    for entry in ledger.entries.values():
        by_size.setdefault(entry.fingerprint.size, []).append(entry.source)
    alike = (file for file in files if file.exists() and file.stat().st_size in by_size)
    for file in islice(alike, _FILES_COMPARED):
        try:
            found = Fingerprint.of(file)
        except InputError:
            continue
        within = "/" + readable_name(file.relative_to(root).as_posix())
        twins = [
            s
            for s in by_size.get(found.size, ())
            if ledger.entries[s].fingerprint.digest == found.digest
        ]
        for source in twins:
            if f"/{source}".endswith(within):
                return f"/{source}".removesuffix(within).lstrip("/")
        for source in twins:  # moved and also rearranged
            former = Path(ledger.entries[source].path)
            for folder, prefix in _roots(ledger):
                if former.is_relative_to(folder) and not folder.exists():
                    return prefix
    return None
