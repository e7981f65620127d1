"""Which files of an archive are finished: a log that a crash can at worst leave a line short."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from speech2title.cache import Fingerprint
from speech2title.catalogue.line_file import LineFile
from speech2title.errors import NewerFormat
from speech2title.storage import write_atomically

LEDGER_VERSION = 2
OUT_OF_DATE = "1"
"""No corrections have this mark, so the files of an entry with it are written again."""
_SPARE_LINES = 100


@dataclass(frozen=True)
class Entry:
    source: str
    """The file's name in the catalogue: its path within the archive."""
    path: str
    """Where it was last seen."""
    fingerprint: Fingerprint
    signature: str
    """Changes with anything that its result depends on, besides its content."""
    duration: float | None
    corrections: str
    """The corrections that its output files show."""
    options: str = ""
    """Names the options that it was titled with, in `Ledger.options`."""
    silence: str | None = None
    """Why the machine found no story in it."""
    date: str | None = None
    """From its path, for the stories that people may find in it."""
    offline: bool = False
    replaced: str | None = None
    """When other speech last took this name. Edits from before then may be of the old file."""
    metadata: Mapping[str, str] = field(default_factory=dict)
    """Its row of the archive's own table, with the date apart."""
    listed_date: str | None = None
    columns: Sequence[str] = field(default_factory=list)
    """For a table, the names of its other columns."""

    @property
    def facts(self) -> tuple[object, ...]:
        """All that its stories depend on, besides people's edits."""
        content = self.fingerprint.digest, self.signature
        return (*content, self.path, self.offline, self.metadata, self.listed_date)


class Ledger:
    """Several processes may keep one open. They write to it under the catalogue's lock."""

    def __init__(self, file: Path | None) -> None:
        """Read the log at `file`, if there is one. None is a ledger that is never written."""
        self._file = file and LineFile(file)
        self.touched: set[str] = set()
        """Each source that has changed, until a reader empties the set."""
        self.entries: dict[str, Entry] = {}
        self.failures: dict[str, dict[str, str]] = {}
        """The path and reason of each file that could not be done, or not wholly."""
        self._clear()
        self.sync()

    def add(self, entry: Entry) -> None:
        if self.entries.get(entry.source) != entry:
            self._append({"entry": asdict(entry)})

    def remove(self, source: str) -> None:
        if source in self.entries:  # must be on disk before the files it covers are replaced
            self._append({"remove": source}, durably=True)

    def set_written(self, source: str, digests: Sequence[str]) -> None:
        """Must be on disk before the files are, or a crash would leave them looking edited."""
        if self.written.get(source) != digests:
            self._append({"written": {source: digests}}, durably=True)

    def set_failure(self, source: str, path: str, reason: str | None) -> None:
        failure = {"path": path, "reason": reason} if reason else None
        if self.failures.get(source) != failure:
            self._append({"failures": {source: failure}})

    def add_root(self, folder: Path, prefix: str) -> None:
        if self.roots.get(str(folder)) != prefix:
            self._append({"roots": {str(folder): prefix}})

    def add_options(self, name: str, options: dict[str, Any]) -> None:
        if name not in self.options:
            self._append({"options": {name: options}})

    def set_speed(self, signature: str, speed: float) -> None:
        self._append({"speeds": {signature: speed}})

    def metadata_names(self) -> list[str]:
        entries = (self.entries[source] for source in sorted(self.entries))
        return list(dict.fromkeys(name for e in entries for name in (*e.metadata, *e.columns)))

    def copy(self) -> "Ledger":
        """What is needed to plan a run. Changes to it stay in memory."""
        other = Ledger(None)
        other.entries, other.roots, other.speeds = {**self.entries}, {**self.roots}, self.speeds
        return other

    def sync(self) -> None:
        """Read what any process has added."""
        new = self._file.read() if self._file else None
        if not self._file or not new:
            return
        if new.from_start:
            self._clear()
        for line in new.lines:
            try:
                self._apply(json.loads(line))
            except (ValueError, TypeError, KeyError, AttributeError):
                continue  # a torn line costs one file's titles, which are made again
            if self.version > LEDGER_VERSION:
                self._file.forget()
                raise NewerFormat(f"{self._file.path.parent.parent}: the catalogue")

    def tidy(self) -> None:
        """Drop the lines that later ones replaced, once they would slow the next start."""
        if self._lines > 1.5 * len(self.written) + _SPARE_LINES:
            self.rewrite()

    def rewrite(self) -> None:
        if self._file:
            lines = (json.dumps(change) + "\n" for change in self._whole_state())
            write_atomically(self._file.path, "".join(lines))
            self.sync()

    def _whole_state(self) -> Iterator[dict[str, Any]]:
        yield {"version": LEDGER_VERSION, "roots": self.roots, "speeds": self.speeds}
        yield {"options": self.options, "failures": self.failures, "written": self.written}
        yield from ({"entry": asdict(entry)} for entry in self.entries.values())

    def _clear(self) -> None:
        self.touched.update(self.entries, self.failures)
        self.version = LEDGER_VERSION
        self.entries, self.failures = {}, {}
        self.removed: dict[str, Entry] = {}
        """Until the next `tidy`, so that a run killed while it redoes a file forgets nothing."""
        self.holders: dict[str, set[str]] = defaultdict(set)
        """The sources that have each digest."""
        self.written: dict[str, Sequence[str]] = {}
        """The digests that each source's output files have if they are as we wrote them."""
        self.roots: dict[str, str] = {}
        """Each input folder, with the folder that mirrors it in the catalogue."""
        self.options: dict[str, dict[str, Any]] = {}
        self.speeds: dict[str, float] = {}
        """Times real time, as last measured for each of the recogniser's settings."""
        self._lines = 0

    def _apply(self, change: dict[str, Any]) -> None:
        self._lines += 1
        if fields := change.get("entry"):
            entry = Entry(**fields | {"fingerprint": Fingerprint(**fields["fingerprint"])})
            self._drop(entry.source)
            self.entries[entry.source] = entry
            self._touch_twins(entry)
            self.holders[entry.fingerprint.digest].add(entry.source)
            return
        self.version = int(change.get("version", self.version))
        if self.version > LEDGER_VERSION:
            return
        if change.get("remove") in self.entries:
            self.removed[change["remove"]] = self.entries[change["remove"]]
            self._drop(change["remove"])
        for name in ("roots", "speeds", "options", "written"):
            getattr(self, name).update(change.get(name, {}))
        for source, failure in change.get("failures", {}).items():
            self.touched.add(source)
            self.failures[source] = failure
            if not failure:
                del self.failures[source]

    def _drop(self, source: str) -> None:
        self.touched.add(source)
        if entry := self.entries.pop(source, None):
            self.holders[entry.fingerprint.digest].discard(source)
            self._touch_twins(entry)

    def _touch_twins(self, entry: Entry) -> None:
        """A copy shows its original's corrections once the original is gone."""
        if entry.corrections:
            self.touched.update(self.holders[entry.fingerprint.digest])

    def _append(self, change: dict[str, Any], durably: bool = False) -> None:
        if not self._file:
            self._apply(change)
            return
        if not self._lines:
            self.rewrite()
        self._file.append(json.dumps(change) + "\n", durably=durably)
        self.sync()
