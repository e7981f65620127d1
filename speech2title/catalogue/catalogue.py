"""A catalogue's folder: the machine's results, people's edits, and each recording's files."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from speech2title.catalogue.corrections import corrections_of
from speech2title.catalogue.draft import Draft
from speech2title.catalogue.edits import FOLLOW, Edit
from speech2title.catalogue.ledger import LEDGER_VERSION, Entry, Ledger
from speech2title.catalogue.log import Log, now
from speech2title.catalogue.results import ResultFiles
from speech2title.catalogue.retitling import Retitler
from speech2title.catalogue.same_words import same_speech
from speech2title.catalogue.stamp import Stamp
from speech2title.catalogue.upgrade import upgrade
from speech2title.catalogue.view import ListedRecording, View, make_view
from speech2title.errors import InputError, OutputError
from speech2title.inputs.folders import CORRECTIONS_FILE, STATE_FOLDER, is_catalogue
from speech2title.metadata import with_metadata
from speech2title.observer import Observer
from speech2title.page.writer import PageWriter
from speech2title.records import Result
from speech2title.storage import short_hash

CSV_FILE, JSONL_FILE = "catalogue.csv", "catalogue.jsonl"
_LOCK_POLL_SECONDS = 0.005


class CatalogueBusy(OutputError):
    """Another run holds the catalogue."""


class Catalogue:
    """Any number of processes may have one open. Each changes it only inside `changing`."""

    def __init__(self, folder: Path, observer: Observer) -> None:
        _check_is_free(folder)
        self.folder = folder
        self.observer = observer
        self.state = folder / STATE_FOLDER
        self.ledger = Ledger(self.state / "ledger.jsonl")
        self.log = Log(folder / CORRECTIONS_FILE)
        self.results = ResultFiles(folder, self.ledger, observer)
        self.retitler = Retitler(folder, self.ledger, observer)
        self._lock = FileLock(self.state / "corrections.lock", poll_interval=_LOCK_POLL_SECONDS)
        self._one_thread = threading.RLock()

    @classmethod
    def open(cls, folder: Path, observer: Observer) -> "Catalogue":
        if not is_catalogue(folder):
            raise InputError(f"{folder}: is not a catalogue; name the folder that holds index.html")
        return cls(folder, observer)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps out other runs, but not people's changes."""
        self.state.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.state / "run.lock").acquire(timeout=0)
        except Timeout as error:
            raise CatalogueBusy(
                f"{self.folder}: another run is using this folder; wait, or use another --out"
            ) from error
        with lock:
            yield

    @contextmanager
    def changing(self, *, with_log: bool = True) -> Iterator[None]:
        """Held for a moment, with all that other processes have done read in."""
        with self._one_thread, self._lock:
            self.ledger.sync()
            if with_log or self.ledger.version < LEDGER_VERSION:
                self.sync_log()
            if self.ledger.version < LEDGER_VERSION:
                upgrade(self.ledger, self.results, self.log, Stamp(self.folder))
            yield

    def sync_log(self) -> None:
        added = self.log.sync()
        if added is None:
            self.ledger.touched.update(self.ledger.entries)
        for edit in added or ():
            self.ledger.touched.update([edit.source], self.ledger.holders.get(edit.digest, ()))

    def append(self, edits: Sequence[Edit]) -> None:
        if edits:
            self.log.append(edits)
            self.sync_log()

    def add(self, result: Result, entry: Entry, renames: str | None = None) -> Result:
        """Store a file's result, and return it with its corrections.

        `renames` is the source that it takes the place of, if it had another name.
        """
        with self.changing():
            self.results.load(entry.source)  # refuses to replace a newer release's
            entry = self._succeeding(entry, result, renames)
            if renames:
                self.ledger.remove(renames)
                self.results.delete(renames)
            self.ledger.remove(entry.source)
            self.results.keep(result)
            return self.publish(entry, result)

    def publish(self, entry: Entry, machine: Result) -> Result:
        """Write a recording's own files as its corrections now stand."""
        draft = self.draft(replace(entry, offline=False), machine)
        result = self.view(draft, with_sentences=False).result
        self.results.publish(result)
        self.ledger.add(replace(entry, corrections=draft.corrections.mark))
        return result

    def draft(self, entry: Entry, machine: Result) -> Draft:
        listed = with_metadata(machine, entry.metadata, entry.listed_date)
        return Draft(entry, listed, corrections_of(entry, self.log, self.ledger))

    def stored_draft(self, source: str) -> Draft:
        entry = self.ledger.entries.get(source)
        if entry is None:
            raise InputError(f"{source}: has no stories in this catalogue; check the name")
        machine = self.results.load(source)
        if machine is None:
            raise InputError(f"{source}: its stored result is damaged; run again to redo it")
        return self.draft(entry, machine)

    def view(self, draft: Draft, *, with_sentences: bool = True) -> View:
        recording = self.describe(draft.entry, draft.corrections.mark)
        retitle = self.retitler.of(draft.entry, draft.machine)
        return make_view(draft, recording, retitle, with_sentences)

    def describe(self, entry: Entry, mark: str) -> ListedRecording:
        reason = self.ledger.failures.get(entry.source, {}).get("reason") or entry.silence
        state = "silent" if entry.silence else "ok"
        if entry.offline:
            state, reason = "offline", "its folder is missing; connect its disk and run again"
        digest = entry.fingerprint.digest
        revision = short_hash(entry.facts, state, reason, mark)
        return ListedRecording(
            entry.source, entry.path, digest, entry.duration, state, reason, revision
        )

    def _succeeding(self, entry: Entry, result: Result, renames: str | None) -> Entry:
        """The entry, with what it inherits from those whose place it takes."""
        replaced = None
        for former in filter(None, map(self.ledger.entries.get, (renames or "", entry.source))):
            is_same = former.fingerprint.digest == entry.fingerprint.digest or same_speech(
                self.results.load(former.source), result
            )
            replaced = former.replaced if is_same else now()
            self._follow(former, entry, result, is_same)
        for name in (entry.source, renames or ""):
            listed = self.ledger.entries.get(name) or self.ledger.removed.get(name)
            if listed and not (entry.metadata or entry.listed_date):
                entry = replace(entry, metadata=listed.metadata, listed_date=listed.listed_date)
        silence = None if result.stories else next(iter(result.warnings), None)
        columns = list(dict.fromkeys(name for story in result.stories for name in story.metadata))
        return replace(entry, silence=silence, replaced=replaced, columns=columns)

    def _follow(self, former: Entry, entry: Entry, result: Result, is_same: bool) -> None:
        """Note which earlier contents' edits fit this one, so that they outlast a rename too."""
        digest = entry.fingerprint.digest
        corrections = corrections_of(former, self.log, self.ledger)
        earlier = {edit.digest for edit in corrections.edits} - {digest}
        if not (earlier := earlier - set(self.log.followed.get(digest, ()))):
            return
        whole = corrections.trusted if is_same else frozenset()
        trial = Draft(entry, result, replace(corrections, trusted=whole | {digest}))
        fitting = earlier & {*whole, *(edit.digest for edit in trial.placed)}
        blank = Edit(change="", time=now(), action=FOLLOW, value="", source="", digest=digest)
        blank = replace(blank, change=new_change(), source=entry.source)
        notes = [replace(blank, value=old, whole=old in whole) for old in sorted(fitting)]
        # The others stay with this name, to be reported, and to return if their words do.
        renamed = {edit.digest for edit in corrections.edits if edit.source != entry.source}
        left = (renamed & earlier) - fitting - self.log.once_held.get(entry.source, set())
        self.append([*notes, *(replace(blank, value=old, digest=old) for old in sorted(left))])


def new_change() -> str:
    return secrets.token_hex(6)


def _check_is_free(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise OutputError(f"{folder}: is a file; give --out a folder")
    page, page_data = PageWriter.fixed_files(folder)
    if not page_data.exists() and not is_catalogue(folder):
        for file in filter(Path.exists, (page, folder / CSV_FILE, folder / JSONL_FILE)):
            raise OutputError(f"{file}: is not ours and would be replaced; give --out a new folder")
