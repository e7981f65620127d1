"""What becomes of catalogued files that are no longer where they were."""

from dataclasses import replace
from pathlib import Path, PurePosixPath

from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.ledger import Entry
from speech2title.catalogue.same_words import same_speech
from speech2title.catalogue.sources import Inventory, Item
from speech2title.inputs.folders import is_there
from speech2title.inputs.kinds import Kind, kind_of
from speech2title.records import Result

_NAMESAKES_COMPARED = 5


class Missing:
    """Made before a run's work, while the ledger shows what the archive used to hold."""

    def __init__(self, catalogue: Catalogue, inventory: Inventory, undone: list[Item]) -> None:
        self._catalogue = catalogue
        ledger = catalogue.ledger
        listed = {item.source for item in inventory.items}
        self._failures = [s for s in ledger.failures if s not in listed and inventory.covers(s)]
        dead_links = {item.source for item in undone if not is_there(item.path)}
        unlisted = (entry for source, entry in ledger.entries.items() if source not in listed)
        self._gone = {
            e.source: e for e in unlisted if inventory.covers(e.source) and not is_there(e.path)
        }
        self._gone |= {s: ledger.entries[s] for s in sorted(dead_links) if s in ledger.entries}
        self._dead_links = dead_links
        self._by_digest: dict[str, list[Entry]] = {}
        self._by_stem: dict[str, list[Entry]] = {}
        for source, entry in self._gone.items():
            self._by_digest.setdefault(entry.fingerprint.digest, []).append(entry)
            self._by_stem.setdefault(PurePosixPath(source).stem, []).append(entry)
        remaining = listed.intersection(ledger.entries) - dead_links if self._gone else set()
        self._inhabited = {(folder, _is_heard(s)) for s in remaining for folder in _folders(s)}

    def former_name(self, source: str, digest: str, result: Result) -> str | None:
        """The missing file that a newly seen one is, renamed or in another format."""
        known, name = self._catalogue.ledger.entries.get(source), PurePosixPath(source)
        if known and known.fingerprint.digest == digest:
            return None
        twins = [e for e in self._by_digest.get(digest, ()) if e.source in self._gone]
        twins = twins or self._converted(name, result)
        if not twins:
            return None
        self._inhabited |= {(folder, _is_heard(source)) for folder in _folders(source)}
        best = min(twins, key=lambda e: (PurePosixPath(e.source).name != name.name, e.offline))
        return self._gone.pop(best.source).source

    def _converted(self, name: PurePosixPath, result: Result) -> list[Entry]:
        namesakes = [
            entry
            for entry in self._by_stem.get(name.stem, ())
            if entry.source in self._gone
            and abs((entry.duration or 0) - (result.duration or 0)) < 1
        ]
        namesakes.sort(key=lambda entry: PurePosixPath(entry.source).parent != name.parent)
        load = self._catalogue.results.load
        return [e for e in namesakes[:_NAMESAKES_COMPARED] if same_speech(load(e.source), result)]

    def settle(self, prune: bool) -> tuple[int, int]:
        """How many left the tables, and how many stay as offline. Their own outputs stay too."""
        catalogue, ledger = self._catalogue, self._catalogue.ledger
        present = {d for d, held in ledger.holders.items() if not held.issubset(self._gone)}
        # A folder whose every file has a copy elsewhere was moved, by copying and then deleting.
        unique = (s for s, e in self._gone.items() if e.fingerprint.digest not in present)
        not_moved = {folder for source in unique for folder in _folders(source)}
        offline = 0
        with catalogue.changing(with_log=False):
            for source in self._failures:
                if not is_there(ledger.failures[source]["path"]):
                    ledger.set_failure(source, "", None)
            for source, entry in self._gone.items():
                folder = _folders(source)[0]
                is_deserted = (folder, _is_heard(source)) not in self._inhabited
                may_return = entry.offline or source in self._dead_links or is_deserted
                if _is_hidden(entry) or (may_return and folder in not_moved and not prune):
                    ledger.add(replace(ledger.entries.get(source, entry), offline=True))
                    offline += 1
                    continue
                ledger.remove(source)
                if entry.fingerprint.digest in present:
                    catalogue.results.delete(source)
        return len(self._gone) - offline, offline


def _folders(source: str) -> list[str]:
    """Its own first."""
    return [str(folder) for folder in PurePosixPath(source).parents]


def _is_heard(source: str) -> bool:
    return kind_of(Path(source)) is Kind.RECORDING


def _is_hidden(entry: Entry) -> bool:
    """Whether it may well be there, behind a folder that can't be read."""
    try:
        Path(entry.path).stat()
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
