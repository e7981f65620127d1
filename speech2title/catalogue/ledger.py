"""Which files of an archive are finished: a log that a crash can at worst leave a line short."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from speech2title.cache import Fingerprint
from speech2title.errors import InputError
from speech2title.storage import write_atomically

LEDGER_VERSION = 1


@dataclass(frozen=True)
class Entry:
    source: str
    """The file's name in the catalogue: its path within the archive."""
    path: str
    """Where it was last seen."""
    fingerprint: Fingerprint
    signature: str
    """The settings that its result was made with."""
    duration: float | None
    corrections: str
    """The corrections that its output files show."""


class Ledger:
    def __init__(self, file: Path | None) -> None:
        """Read the log at `file`, if there is one. None is a ledger that is never written."""
        self.entries: dict[str, Entry] = {}
        self.roots: dict[str, str] = {}
        """Each input folder, with the folder that mirrors it in the catalogue."""
        self.speeds: dict[str, float] = {}
        """Times real time, as last measured for each of the recogniser's settings."""
        self._file = file
        self._is_tidy = False
        if file and file.exists():
            self._read(file)

    def add(self, entry: Entry) -> None:
        if self.entries.get(entry.source) != entry:
            self._append({"entry": asdict(entry)})

    def remove(self, source: str) -> None:
        if source in self.entries:
            self._append({"remove": source})

    def add_root(self, folder: Path, prefix: str) -> None:
        self._append({"roots": {str(folder): prefix}})

    def set_speed(self, signature: str, speed: float) -> None:
        self._append({"speeds": {signature: speed}})

    def detach(self) -> None:
        """Keep later changes in memory only."""
        self._file = None

    def _read(self, file: Path) -> None:
        for line in file.read_bytes().splitlines():
            try:
                change = json.loads(line)
                version = change.get("version", LEDGER_VERSION)
                if version == LEDGER_VERSION:
                    self._apply(change)
            except (ValueError, TypeError, KeyError, AttributeError):
                continue  # a torn line costs one file's titles, which are made again
            if version != LEDGER_VERSION:
                raise InputError(
                    f"{file.parent.parent}: was made by a newer release; upgrade speech2title"
                )

    def _apply(self, change: dict[str, Any]) -> None:
        if entry := change.get("entry"):
            fingerprint = Fingerprint(**entry["fingerprint"])
            self.entries[entry["source"]] = Entry(**entry | {"fingerprint": fingerprint})
        self.entries.pop(change.get("remove", ""), None)
        self.roots.update(change.get("roots", {}))
        self.speeds.update(change.get("speeds", {}))

    def _append(self, change: dict[str, Any]) -> None:
        if self._file:
            if not self._is_tidy:
                self._rewrite(self._file)
            self._is_tidy = False
            with self._file.open("a", encoding="ascii") as log:
                log.write(json.dumps(change) + "\n")
                if "remove" in change:  # must be on disk before the files it covers are replaced
                    log.flush()
                    os.fsync(log.fileno())
            self._is_tidy = True
        self._apply(change)

    def _rewrite(self, file: Path) -> None:
        """Start from whole lines, without those that later ones replaced."""
        head = {"version": LEDGER_VERSION, "roots": self.roots, "speeds": self.speeds}
        changes = [head, *({"entry": asdict(entry)} for entry in self.entries.values())]
        write_atomically(file, "".join(json.dumps(change) + "\n" for change in changes))
