"""Name each input file within the catalogue, the same way in every run."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from speech2title.catalogue.ledger import Ledger
from speech2title.catalogue.moves import Contents, former_prefix, would_overwrite
from speech2title.errors import InputError, UsageError
from speech2title.inputs.dates import date_in_path
from speech2title.inputs.folders import readable_name
from speech2title.inputs.kinds import files_in


@dataclass(frozen=True)
class Item:
    path: Path
    source: str
    date: str | None


@dataclass
class Inventory:
    items: list[Item] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    """The number of other files, by suffix."""
    folders: list[PurePosixPath] = field(default_factory=list)
    """The catalogue's folders that the inputs stand for."""
    roots: list[tuple[Path, str]] = field(default_factory=list)
    contents: Contents = field(default_factory=Contents)

    def top_of(self, item: Item) -> Path:
        """The folder of the archive that holds the item."""
        return (_root_of(item.path, self.roots) or (item.path.parent, ""))[0]

    def covers(self, source: str) -> bool:
        """Whether the file would have been listed. Other archives lie in the first one's folder."""
        name = PurePosixPath(source)
        prefixes = (PurePosixPath(prefix) for _, prefix in self.roots)
        own = max(filter(name.is_relative_to, prefixes), key=lambda p: len(p.parts), default=None)
        return any(
            name.is_relative_to(folder) and (own is None or folder.is_relative_to(own))
            for folder in self.folders
        )


def take_inventory(inputs: Sequence[Path], ledger: Ledger) -> Inventory:
    inventory = Inventory()
    files: dict[Path, None] = {}
    paths = [Path(os.path.abspath(path)) for path in inputs]  # noqa: PTH100  (links stay)
    holding = []
    for path in paths:
        missing = [InputError(f"{path}: no such file or folder; check the path")]
        found = list(files_in(path, inventory.passed_over)) if os.path.lexists(path) else missing
        inventory.errors += [error for error in found if isinstance(error, InputError)]
        files.update(dict.fromkeys(file for file in found if isinstance(file, Path)))
        if any(isinstance(file, Path) for file in found):
            holding.append(path)
    _place_new_folder(holding, list(files), ledger, inventory.contents)
    inventory.items = _items(files, _roots(ledger))
    if _part_archives(inventory, ledger):
        inventory.items = _items(files, _roots(ledger))
    inventory.roots = _roots(ledger)
    folders = [p for p in paths if not os.path.isfile(p) and _root_of(p, inventory.roots)]  # noqa: PTH113
    inventory.folders = [PurePosixPath(item.source) for item in _items(folders, inventory.roots)]
    return inventory


def _roots(ledger: Ledger) -> list[tuple[Path, str]]:
    """Deepest first, so that a file keeps its name when a folder above it is added."""
    roots = [(Path(folder), prefix) for folder, prefix in ledger.roots.items()]
    return sorted(roots, key=lambda root: len(root[0].parts), reverse=True)


def _root_of(path: Path, roots: Iterable[tuple[Path, str]]) -> tuple[Path, str] | None:
    return next((root for root in roots if path.is_relative_to(root[0])), None)


def _items(paths: Iterable[Path], roots: Sequence[tuple[Path, str]]) -> list[Item]:
    items = []
    for path in paths:
        root, prefix = _root_of(path, roots) or (path.parent, "")
        within = readable_name(path.relative_to(root).as_posix())
        # Folders above the archive, such as a backup's, say nothing about the broadcast.
        date = date_in_path(PurePosixPath(readable_name(root.name), within))
        items.append(Item(path, str(PurePosixPath(prefix, within)), date))
    return items


def _place_new_folder(
    inputs: list[Path], files: list[Path], ledger: Ledger, contents: Contents
) -> None:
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
    prefix = former_prefix(root, arrivals, ledger, contents) if ledger.entries else ""
    ledger.add_root(root, _free_prefix(root, ledger) if prefix is None else prefix)


def _free_prefix(root: Path, ledger: Ledger) -> str:
    names = (*ledger.entries, *ledger.roots.values())
    taken = {name.split("/")[0].casefold() for name in names}
    name = readable_name(root.name) or "archive"
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in numbered if name.casefold() not in taken)


def _part_archives(inventory: Inventory, ledger: Ledger) -> bool:
    """Give an archive a folder of its own once it has a file that would replace another's."""
    roots, parted = _roots(ledger), set()
    for item in inventory.items if len(roots) > 1 else ():
        entry = ledger.entries.get(item.source)
        if (
            entry
            and entry.path != str(item.path)
            and would_overwrite(item.path, entry, inventory.contents)
        ):
            parted.add((_root_of(item.path, roots) or roots[0])[0])
    for root in sorted(parted):
        ledger.add_root(root, _free_prefix(root, ledger))
    return bool(parted)
