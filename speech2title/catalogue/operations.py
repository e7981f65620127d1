"""All that a librarian can read and change in a catalogue, with no interface of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from speech2title.catalogue import names
from speech2title.catalogue.catalogue import Catalogue
from speech2title.catalogue.changes import Changes, Outcome
from speech2title.catalogue.corrections import corrections_of
from speech2title.catalogue.edits import FOLLOW, Edit
from speech2title.catalogue.log import undone_changes
from speech2title.catalogue.refresh import refresh
from speech2title.catalogue.requests import Request
from speech2title.catalogue.view import ListedRecording, View
from speech2title.errors import public_errors
from speech2title.observer import Observer
from speech2title.storage import short_hash


@dataclass(frozen=True)
class HistoryItem:
    change: str
    time: str | None
    """None for a correction from release 1.0.0, which kept no time."""
    edits: tuple[Edit, ...]
    undone: bool


class Operations:
    """Keep one open: each call then costs the same in a catalogue of any size.

    It is safe in several threads and processes, and beside a running batch.
    """

    def __init__(self, folder: Path, observer: Observer | None = None) -> None:
        with public_errors():
            self._catalogue = Catalogue.open(folder, observer or Observer())
            with self._catalogue.changing():
                pass  # an older catalogue is upgraded, and a damaged log is reported now

    def recordings(self) -> dict[str, ListedRecording]:
        with public_errors(), self._catalogue.changing():
            ledger = self._catalogue.ledger
            found = map(self._recording, sorted({*ledger.entries, *ledger.failures}))
            return {recording.source: recording for recording in found if recording}

    def recording(self, source: str) -> ListedRecording | None:
        with public_errors(), self._catalogue.changing():
            return self._recording(source)

    def poll(self) -> set[str]:
        """The sources that may have changed, come or gone since the last call. At first, all."""
        with public_errors(), self._catalogue.changing():
            ledger = self._catalogue.ledger
            changed, ledger.touched = ledger.touched, set()
            return changed

    def view(self, source: str) -> View:
        with public_errors(), self._catalogue.changing():
            return self._catalogue.view(self._catalogue.stored_draft(source))

    def apply(self, requests: Sequence[Request], change: str | None = None) -> Outcome:
        """Make the requests as one change, which is on disk when this returns.

        A change that is sent again under the same name is made once. A request that makes no sense
        raises InputError, and then none is made.
        """
        with public_errors(), self._catalogue.changing():
            changes = Changes(self._catalogue)
            outcome = changes.add(requests, change, None)
            changes.save()
            return outcome

    def undo(self, target: str, change: str | None = None) -> Outcome:
        """Undo a change, unless a later one builds on it. An undo can itself be undone."""
        with public_errors(), self._catalogue.changing():
            changes = Changes(self._catalogue)
            outcome = changes.undo(target, change)
            changes.save()
            return outcome

    def history(self, source: str | None = None) -> list[HistoryItem]:
        """Oldest first: a recording's changes, or the whole catalogue's."""
        with public_errors(), self._catalogue.changing():
            log, ledger = self._catalogue.log, self._catalogue.ledger
            if source is None:
                edits = [edit for edit in log.edits if edit.action != FOLLOW]
            elif source in ledger.entries:
                edits = list(corrections_of(ledger.entries[source], log, ledger).edits)
            else:
                edits = [log.edits[index] for index in log.by_source.get(source, ())]
        undone, changes = undone_changes(edits), dict[str, list[Edit]]()
        for edit in edits:
            changes.setdefault(edit.change, []).append(edit)
        return [HistoryItem(c, own[0].time, (*own,), c in undone) for c, own in changes.items()]

    def add_name(self, name: str) -> None:
        """Add to the catalogue's glossary. The next run spells the name so in every transcript."""
        with public_errors(), self._catalogue.changing():
            names.add_name(self._catalogue.folder, name)

    def refresh(self) -> None:
        """Bring the tables and the static page up to date. It holds up no other call."""
        with public_errors():
            refresh(Catalogue(self._catalogue.folder, self._catalogue.observer))

    def _recording(self, source: str) -> ListedRecording | None:
        catalogue = self._catalogue
        if entry := catalogue.ledger.entries.get(source):
            mark = corrections_of(entry, catalogue.log, catalogue.ledger).mark
            return catalogue.describe(entry, mark)
        if failure := catalogue.ledger.failures.get(source):
            path, reason = failure["path"], failure["reason"]
            return ListedRecording(
                source, path, None, None, "failed", reason, short_hash(path, reason)
            )
        return None
